import { eq } from "drizzle-orm";
import { organizations, users } from "~/features/accounts/server/tables";
import { entry } from "~/platform/history";
import type { Scope } from "~/platform/server/context";
import { withoutRepeats } from "~/platform/server/merging";
import type { Person } from "~/platform/server/person-rows";
import type { HistorySource, TableRule } from "~/platform/server/table-rules";
import { ABOUT_THE_SCHOOL, partOf, rulesFor } from "~/platform/server/table-rules";
import * as tables from "./tables";
import { savedCandidates } from "./tables";

const saved: HistorySource = {
  turn: "hiring",
  needs: "hiring.read",
  async read(db, { candidateId: id }) {
    const rows = await db
      .select({ at: savedCandidates.savedAt, name: users.name, company: organizations.name })
      .from(savedCandidates)
      .innerJoin(users, eq(users.id, savedCandidates.userId))
      .innerJoin(organizations, eq(organizations.id, users.organizationId))
      .where(eq(savedCandidates.candidateId, id));
    return rows.flatMap(({ at, name, company }) => entry(at, "employer", `Saved by ${name} of ${company}`));
  },
};

function readSaves({ db }: Scope, { candidateId }: Person): Promise<object[]> {
  return db
    .select({ organization: organizations.name, savedAt: savedCandidates.savedAt })
    .from(savedCandidates)
    .innerJoin(users, eq(users.id, savedCandidates.userId))
    .innerJoin(organizations, eq(organizations.id, users.organizationId))
    .where(eq(savedCandidates.candidateId, candidateId));
}

const FROZEN = { aboutNobody: "counts only, frozen so that an erasure cannot be read from them" };

export const TALENT_RULES: TableRule[] = rulesFor(tables, {
  savedCandidates: {
    rows: ({ candidateId }) => eq(savedCandidates.candidateId, candidateId),
    erase: "delete",
    download: { file: "saved-by-employers", read: readSaves },
    merge: {
      by: savedCandidates.candidateId,
      label: "Saved by employers",
      settle: withoutRepeats(savedCandidates, "userId"),
    },
    activity: null,
    history: saved,
  },
  nameHiders: { ...partOf(users), download: { leftOutBecause: "about other people" } },
  requirements: ABOUT_THE_SCHOOL,
  cohortTallies: FROZEN,
  publishedTotals: FROZEN,
});
