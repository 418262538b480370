// How far somebody who is limited to campuses or programmes reaches. Without a limit each condition is `true`.
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { admissionCases } from "~/features/admissions/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { cohorts, programmes } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";
import { hasApplicants, type Rights } from "~/platform/permissions";
import type { Scope } from "~/platform/server/context";

export const OUT_OF_REACH = "This is outside the campuses and programs that your account is limited to.";

const ALL = sql`true`;

function namedProgramme({ limits }: Rights, programmeId: SQLWrapper | string): SQL {
  if (!limits?.courses.length) return ALL;
  return sql`${programmeId} in (select p.id from ${programmes} p where p.code = any(${sql.param(limits.courses)}::text[]))`;
}

/** For a cohort that is not stored yet, or is about to change. */
export function placeWithin(
  rights: Rights,
  programmeId: SQLWrapper | string,
  campusId: SQLWrapper | string | null,
): SQL {
  const campusIds = rights.limits?.campusIds ?? [];
  const there = campusIds.length > 0 ? sql`${campusId} = any(${sql.param(campusIds)}::uuid[])` : ALL;
  return sql`(${namedProgramme(rights, programmeId)} and ${there})`;
}

const theirCohorts = (rights: Rights): SQL =>
  sql`${cohorts} c where ${placeWithin(rights, sql`c.programme_id`, sql`c.campus_id`)}`;

export function cohortWithin(rights: Rights, cohortId: SQLWrapper | string): SQL {
  return rights.limits ? sql`${cohortId} in (select c.id from ${theirCohorts(rights)})` : ALL;
}

/** A campus has the programmes of its cohorts. */
export function programmeWithin(rights: Rights, programmeId: SQLWrapper | string): SQL {
  if (!rights.limits?.campusIds.length) return namedProgramme(rights, programmeId);
  return sql`${programmeId} in (select c.programme_id from ${theirCohorts(rights)})`;
}

const SEATS = sql`${enrolments} s where s.status <> 'released'`;

function applicantWithin(
  rights: Rights,
  candidateId: SQLWrapper | string | null,
  programmeId: SQLWrapper | string,
): SQL {
  if (!rights.limits?.campusIds.length) return programmeWithin(rights, programmeId);
  if (!hasApplicants(rights)) return sql`false`;
  return sql`(${programmeWithin(rights, programmeId)}
    and not exists (select from ${SEATS} and s.candidate_id = ${candidateId} and s.programme_id = ${programmeId}))`;
}

/** For what belongs to one person in one programme: a case, an attempt, an order. */
export function journeyWithin(
  rights: Rights,
  candidateId: SQLWrapper | string | null,
  programmeId: SQLWrapper | string,
): SQL {
  if (!rights.limits) return ALL;
  return sql`(${applicantWithin(rights, candidateId, programmeId)} or exists (select from ${SEATS}
    and s.candidate_id = ${candidateId} and s.programme_id = ${programmeId} and ${cohortWithin(rights, sql`s.cohort_id`)}))`;
}

/** Whoever has one journey within reach has their whole record there. */
export function personWithin(rights: Rights, candidateId: SQLWrapper | string): SQL {
  if (!rights.limits) return ALL;
  return sql`${candidateId} in (
    select s.candidate_id from ${SEATS} and ${cohortWithin(rights, sql`s.cohort_id`)}
    union all select r.id from ${candidates} r where ${applicantWithin(rights, sql`r.id`, sql`r.programme_id`)}
    union all select a.candidate_id from ${admissionCases} a
      where ${applicantWithin(rights, sql`a.candidate_id`, sql`a.programme_id`)})`;
}

/** Asks one of these conditions about given values. */
export async function holds({ db }: Scope, condition: SQL): Promise<boolean> {
  return condition === ALL || (await db.execute(sql`select where ${condition}`)).rows.length > 0;
}

export function studentWithin(rights: Rights, userId: SQLWrapper): SQL {
  if (!rights.limits) return ALL;
  return sql`${userId} in (select student.user_id from ${candidates} student where ${personWithin(rights, sql`student.id`)})`;
}
