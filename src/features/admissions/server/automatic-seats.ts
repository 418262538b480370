import { and, eq, gte, isNotNull } from "drizzle-orm";
import { attempts, isDisputed } from "~/features/assessments/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { lockCohorts } from "~/features/school/server/cohorts";
import { cohorts } from "~/features/school/server/tables";
import { seatRefusal } from "~/features/training/seat-rules";
import { enrolmentsOf } from "~/features/training/server/enrolments";
import type { TransactionScope } from "~/platform/server/context";
import type { Events } from "~/platform/server/events";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { findCase } from "./case-key";
import { latestDecision } from "./cases";
import { seatsForNewcomers } from "./reserve-list";
import { admit } from "./seats";
import { findingsOf } from "./steps/rules";
import { applications } from "./tables";
import { readWantedCampus } from "./wanted-campus";

/**
 * Call it after an application or a result. Where the school has asked for that, having both earns the earliest free
 * seat, at their campus. Whoever does not fit, was once turned down, is flagged by a rule or disputes the result is left to an admin.
 */
export async function seatIfDue(
  scope: TransactionScope,
  { candidate, programmeId }: Events["attemptSettled"],
): Promise<void> {
  const { db } = scope;
  if (!(await readSettings(db)).automaticSeats) return;
  const queued = await findCase(scope, { candidateId: candidate.id, programmeId });
  if (queued?.state !== "ready" || !queued.applicationId) return;
  if ((await latestDecision(scope, queued))?.outcome === "rejected") return;
  const disputed = queued.attemptId && (await db.$count(attempts, and(eq(attempts.id, queued.attemptId), isDisputed)));
  const ownApplication = await db.$count(
    applications,
    and(eq(applications.id, queued.applicationId), isNotNull(applications.mergedAt)),
  );
  // With no assessment to take, only a confirmed address stands between a made-up name and a seat.
  const isVouchedFor =
    queued.attemptId ||
    (await db.$count(candidates, and(eq(candidates.id, candidate.id), isNotNull(candidates.emailConfirmedAt))));
  const isFlagged = (await findingsOf(scope, queued)).some(({ overruledAt }) => !overruledAt);
  if (disputed || isFlagged || !ownApplication || !isVouchedFor) return;
  const today = await schoolToday(scope);
  const campusId = await readWantedCampus(scope, queued, today);
  const upcoming = and(
    eq(cohorts.programmeId, programmeId),
    gte(cohorts.startsOn, today),
    campusId ? eq(cohorts.campusId, campusId) : undefined,
  );
  const theirs = await enrolmentsOf(scope, [candidate.id]);
  for (const cohort of (await lockCohorts(scope, upcoming)).sort((a, b) => a.startsOn.localeCompare(b.startsOn))) {
    if (seatRefusal(cohort, await seatsForNewcomers(scope, cohort), theirs)) continue;
    return void (await admit(scope, candidate, programmeId, cohort, {
      note: /* @english */ "Admitted automatically.",
    }));
  }
}
