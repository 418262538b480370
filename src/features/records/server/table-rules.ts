import { eq, or } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import type { Say } from "~/platform/server/merging";
import type { TableRule } from "~/platform/server/table-rules";
import { kept, NO_TRACE, partOf, rulesFor } from "~/platform/server/table-rules";
import { noteNamesakes } from "./duplicates";
import * as tables from "./tables";
import { namesakes } from "./tables";

/** Whoever was told apart from the other record is not this person either. */
const keepApart: Say = async ({ db }, { kept, other }) => {
  const pairs = await db
    .delete(namesakes)
    .where(or(eq(namesakes.candidateId, other.id), eq(namesakes.otherId, other.id)))
    .returning();
  const partners = pairs.map(({ candidateId, otherId }) => (candidateId === other.id ? otherId : candidateId));
  for (const id of partners) if (id !== kept.id) await noteNamesakes(db, kept.id, id);
  return partners.includes(kept.id) ? ["An admin had marked these two as different people."] : [];
};

export const RECORD_RULES: TableRule[] = rulesFor(tables, {
  namesakes: {
    erase: { leaves: kept("candidateId", "otherId") },
    download: { leftOutBecause: "about other people" },
    merge: { by: null, settle: keepApart },
    ...NO_TRACE,
  },
  savedViews: { ...partOf(users), download: { leftOutBecause: "only staff have them" } },
});
