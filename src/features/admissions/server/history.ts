import { eq } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { MOVED_FROM, NOT_ACCEPTED } from "~/features/admissions/labels";
import { programmes } from "~/features/school/server/tables";
import { labelIn } from "~/platform/choices";
import { entry } from "~/platform/history";
import { readSettings } from "~/platform/server/settings";
import type { HistorySource } from "~/platform/server/table-rules";
import { applications, decisions } from "./tables";

const DECISION_TITLES: Record<typeof decisions.$inferSelect.outcome, string> = {
  admitted: "Admitted",
  rejected: "Not admitted",
  held: "Application put on hold",
  reserved: "Put on the reserve list",
  declined: "Declined their seat",
};

export const applied: HistorySource = {
  turn: "applying",
  needs: "admissions.read",
  async read(db, { candidateId: id }) {
    const rows = await db
      .select()
      .from(applications)
      .innerJoin(programmes, eq(programmes.id, applications.programmeId))
      .where(eq(applications.candidateId, id));
    const lists = rows.length > 0 ? (await readSettings(db)).lists : {};
    return rows.flatMap(({ applications: { submittedAt, answers, mergedAt }, programmes: { name } }) =>
      entry(
        submittedAt,
        "application",
        `Applied to ${name}`,
        answers.campus && `For ${answers.campus}`,
        answers.hearAbout && `Heard about us: ${labelIn(lists.sources, answers.hearAbout)}`,
        answers.bootCamp && `Finished ${labelIn(lists.bootcamps, answers.bootCamp)}`,
        !mergedAt && "Sent from another browser, so it changes this record only once confirmed from the mailed link.",
      ),
    );
  },
};

export const decided: HistorySource = {
  turn: "deciding",
  needs: "admissions.read",
  async read(db, { candidateId: id }) {
    const rows = await db
      .select({ decision: decisions, by: users.name })
      .from(decisions)
      .leftJoin(users, eq(users.id, decisions.decidedBy))
      .where(eq(decisions.candidateId, id))
      .orderBy(decisions.position);
    return rows.flatMap(({ decision, by }, index) => {
      const before = rows
        .slice(0, index)
        .findLast((row) => row.decision.programmeId === decision.programmeId)?.decision;
      const seatedLater =
        decision.outcome === "admitted" && decision.cohortId && before?.outcome === "admitted" && !before.cohortId;
      const moved = decision.outcome === "admitted" && decision.note?.startsWith(MOVED_FROM);
      const lapsed = decision.outcome === "declined" && decision.note?.startsWith(NOT_ACCEPTED);
      const title = lapsed
        ? "Their seat lapsed"
        : moved
          ? "Moved to another cohort"
          : seatedLater
            ? "Given a seat"
            : DECISION_TITLES[decision.outcome];
      return entry(decision.decidedAt, "application", title, by && `By ${by}`, decision.note);
    });
  },
};
