import type { SQL } from "drizzle-orm";
import { and, eq, lt } from "drizzle-orm";
import { cohortWithin } from "~/features/accounts/server/reach";
import { t } from "~/platform/macros";
import type { ActorTransaction, Scope, TransactionScope } from "~/platform/server/context";
import { insertRows } from "~/platform/server/database/bulk";
import { invalid } from "~/platform/server/errors";
import { noteLocked } from "~/platform/server/locks";
import { cohorts } from "./tables";

export type CohortRow = typeof cohorts.$inferSelect;

const unknownCohort = (): Error => invalid("cohortId", t`Please choose a cohort.`);

/** For a form that names one, in the field `cohortId`. */
export async function chosenCohort({ db }: Scope, id: string | undefined): Promise<CohortRow> {
  const [cohort] = id ? await db.select().from(cohorts).where(eq(cohorts.id, id)) : [];
  if (!cohort) throw unknownCohort();
  return cohort;
}

/** Keeps two admins from giving away the last seat twice. */
export async function lockCohorts(scope: TransactionScope, which: SQL | undefined): Promise<CohortRow[]> {
  const locked = await scope.db.select().from(cohorts).where(which).orderBy(cohorts.id).for("no key update");
  noteLocked(scope, "cohort", locked);
  return locked;
}

export async function lockCohort(scope: TransactionScope, id: string): Promise<CohortRow> {
  const [cohort] = await lockCohorts(scope, eq(cohorts.id, id));
  if (!cohort) throw unknownCohort();
  return cohort;
}

export function addCohorts({ db }: Scope, rows: CohortRow[]): Promise<void> {
  return insertRows(db, cohorts, rows);
}

/** For a cohort whose seats are a matter of record. It never takes any away. */
export async function widenCohort({ db }: Scope, id: string, capacity: number): Promise<void> {
  await db
    .update(cohorts)
    .set({ capacity })
    .where(and(eq(cohorts.id, id), lt(cohorts.capacity, capacity)));
}

/** `lockCohort` for the one that a member of staff has chosen. */
export async function lockOwnCohort(scope: ActorTransaction, id: string): Promise<CohortRow> {
  const [cohort] = await lockCohorts(scope, and(eq(cohorts.id, id), cohortWithin(scope.actor, cohorts.id)));
  if (!cohort) throw unknownCohort();
  return cohort;
}
