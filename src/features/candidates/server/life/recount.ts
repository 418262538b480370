import { candidates } from "~/features/candidates/server/tables";
import { idsOf } from "~/platform/grouping";
import type { Scope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { noteChange } from "./changes";

const PEOPLE_AT_ONCE = 1000;

/** A migration that mends dated rows, or comes with a new rule, sets `copiesAreStale`. It is safe to stop and repeat. */
export async function recomputeIfStale(outer: Scope): Promise<void> {
  if (!(await readSettings(outer.db)).copiesAreStale) return;
  const everybody = idsOf(await outer.db.select({ id: candidates.id }).from(candidates).orderBy(candidates.id));
  for (let from = 0; from < everybody.length; from += PEOPLE_AT_ONCE) {
    await inTransaction(outer, (scope) => noteChange(scope, "stage", everybody.slice(from, from + PEOPLE_AT_ONCE)));
  }
  await saveSettings(outer.db, { copiesAreStale: false });
}
