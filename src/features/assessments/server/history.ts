import { eq } from "drizzle-orm";
import { MINUTE_MS } from "~/platform/durations";
import type { HistoryEntry } from "~/platform/history";
import { entry } from "~/platform/history";
import type { HistorySource } from "~/platform/server/table-rules";
import { attempts } from "./tables";
import { readVersion } from "./versions";

export const assessed: HistorySource = {
  turn: "assessing",
  needs: "admissions.read",
  async read(db, { candidateId: id }) {
    const entries: HistoryEntry[] = [];
    for (const attempt of await db.select().from(attempts).where(eq(attempts.candidateId, id))) {
      const { startedAt, submittedAt, setAsideAt, disownedAt, upheldAt, retakeGrantedAt, passed, score } = attempt;
      const { title, outOf, passMark } = await readVersion(db, attempt.versionId);
      const minutes = Math.max(1, Math.round(((submittedAt ?? startedAt).getTime() - startedAt.getTime()) / MINUTE_MS));
      const result =
        passed === null
          ? "It waits for the scores of its coding tasks."
          : `${score} of ${outOf} correct in ${minutes} min; the pass mark is ${passMark}`;
      const verdict = passed === null ? "Handed in" : passed ? "Passed" : "Did not pass";
      entries.push(
        ...entry(startedAt, "assessment", `Started the ${title}`),
        ...entry(submittedAt, "assessment", `${verdict} the ${title}`, result),
        ...entry(disownedAt, "assessment", "Said that somebody else made the attempt"),
        ...entry(upheldAt, "assessment", "The school upheld the result"),
        ...entry(
          setAsideAt,
          "assessment",
          "The attempt was set aside",
          !disownedAt && +(setAsideAt ?? 0) !== +(retakeGrantedAt ?? 0) && "They said that somebody else made it.",
        ),
        ...entry(retakeGrantedAt, "assessment", "Was granted a new attempt"),
      );
    }
    return entries;
  },
};
