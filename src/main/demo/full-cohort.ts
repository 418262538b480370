import { and, eq } from "drizzle-orm";
import { transfer } from "~/features/admissions/server/moves";
import { recordDecision } from "~/features/admissions/server/seats";
import { admissionCases } from "~/features/admissions/server/tables";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { cohorts } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";
import type { TransactionScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { insertReturning } from "~/platform/server/database/rows";
import { formatDate } from "~/platform/time";
import type { Draft } from "./draft";
import { COHORT_DAYS, COHORT_STARTS, type DemoSchool } from "./school";

const SEATS = 2;

/** A small cohort that two students were moved to, with a reserve list. The draft must be saved. */
export async function addFullCohort(scope: TransactionScope, draft: Draft, school: DemoSchool): Promise<void> {
  const { db } = scope;
  const { id: programmeId, cohortIds } = onlyRow(school.programmes.slice(-1));
  const start = COHORT_STARTS.upcoming + 14;
  const dates = {
    startsOn: draft.date(start),
    endsOn: draft.date(start + COHORT_DAYS),
    lastRefundOn: draft.date(start),
  };
  const name = `Evening class ${formatDate(dates.startsOn, "month")}`;
  const cohort = onlyRow(await insertReturning(db, cohorts, { ...dates, programmeId, name, capacity: SEATS }));
  const how = { decidedBy: school.adminId, mail: null };

  const seated = eq(enrolments.cohortId, cohortIds.upcoming ?? "");
  for (const seat of await db.select().from(enrolments).where(seated).orderBy(enrolments.enrolledAt).limit(SEATS))
    await transfer(scope, await lockCandidate(scope, eq(candidates.id, seat.candidateId)), seat, cohort, how);

  const ready = and(eq(admissionCases.programmeId, programmeId), eq(admissionCases.state, "ready"));
  for (const { candidateId } of await db
    .select()
    .from(admissionCases)
    .where(ready)
    .orderBy(admissionCases.since)
    .limit(2))
    await recordDecision(scope, { candidateId, programmeId, outcome: "reserved", cohortId: cohort.id }, how);
}
