import { and, eq, type SQL, sql } from "drizzle-orm";
import type { CohortRow } from "~/features/school/server/cohorts";
import { cohorts } from "~/features/school/server/tables";
import type { Actor, ActorScope } from "~/platform/server/context";
import { found } from "~/platform/server/errors";
import { cohortInstructors, enrolments } from "./tables";

export const COHORT_STAFF = ["admin", "instructor"] as const;

/** Which cohorts an actor may see. A student sees those in which they have a seat. */
export function visibleCohorts({ role, id, candidateId }: Actor): SQL {
  if (role === "admin") return sql`true`;
  if (role === "instructor") {
    return sql`${cohorts.id} in (select cohort_id from ${cohortInstructors} where user_id = ${id})`;
  }
  if (role === "student" && candidateId) {
    return sql`${cohorts.id} in (select cohort_id from ${enrolments} where candidate_id = ${candidateId}
      and status in ('enrolled', 'graduated', 'not_completed'))`;
  }
  return sql`false`;
}

export async function findCohort({ db, actor }: ActorScope, id: string): Promise<CohortRow> {
  return found(
    await db
      .select()
      .from(cohorts)
      .where(and(eq(cohorts.id, id), visibleCohorts(actor))),
  );
}
