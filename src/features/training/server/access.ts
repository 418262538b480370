import { and, eq, type SQL, sql } from "drizzle-orm";
import { cohortWithin } from "~/features/accounts/server/reach";
import type { CohortRow } from "~/features/school/server/cohorts";
import { cohorts } from "~/features/school/server/tables";
import type { Permission } from "~/platform/permissions";
import { may } from "~/platform/permissions";
import type { Actor, ActorScope } from "~/platform/server/context";
import { found } from "~/platform/server/errors";
import { cohortInstructors, enrolments } from "./tables";

export const COHORT_STAFF = ["cohorts.read", "cohorts.teach"] as const;

/** Staff have every cohort in their reach by the permission `all`, and else those that they teach. A student has those of their seats. */
export function visibleCohorts(actor: Actor, all: Permission = "cohorts.read"): SQL {
  const { role, id, candidateId } = actor;
  const inReach = cohortWithin(actor, cohorts.id);
  if (may(actor, all)) return inReach;
  if (may(actor, "cohorts.teach")) {
    return sql`(${inReach} and ${cohorts.id} in (select cohort_id from ${cohortInstructors} where user_id = ${id}))`;
  }
  if (role === "student" && candidateId) {
    return sql`${cohorts.id} in (select cohort_id from ${enrolments} where candidate_id = ${candidateId}
      and status in ('enrolled', 'graduated', 'not_completed'))`;
  }
  return sql`false`;
}

export async function findCohort({ db, actor }: ActorScope, id: string, all?: Permission): Promise<CohortRow> {
  return found(
    await db
      .select()
      .from(cohorts)
      .where(and(eq(cohorts.id, id), visibleCohorts(actor, all))),
  );
}
