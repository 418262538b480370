import { and, eq, gte, isNotNull } from "drizzle-orm";
import { attempts } from "~/features/assessments/server/tables";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { lockCohort } from "~/features/training/server/enrolments";
import { syncWithMoodle } from "~/features/training/server/moodle/sync";
import { cohorts } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { type Case, latestDecision, refreshCase } from "./cases";
import { admit, seatsForNewcomers } from "./seats";
import { applications } from "./tables";

/** The earliest free seat. Whoever does not fit, or was once turned down, is left to an admin. */
async function seatIfDue(scope: Scope, candidate: LockedCandidate, found: Case): Promise<void> {
  const { db } = scope;
  const { programmeId } = found;
  if (found.state !== "ready" || !found.applicationId || !found.attemptId) return;
  if (!(await readSettings(db)).automaticSeats || (await latestDecision(scope, found))?.outcome === "rejected") return;
  const passed = await db.$count(attempts, and(eq(attempts.id, found.attemptId), eq(attempts.passed, true)));
  const ownApplication = await db.$count(
    applications,
    and(eq(applications.id, found.applicationId), isNotNull(applications.mergedAt)),
  );
  if (!passed || !ownApplication) return;
  const upcoming = and(eq(cohorts.programmeId, programmeId), gte(cohorts.startsOn, await schoolToday(scope)));
  for (const { id } of await db.select().from(cohorts).where(upcoming).orderBy(cohorts.startsOn, cohorts.id)) {
    const cohort = await lockCohort(scope, id);
    if ((await seatsForNewcomers(scope, cohort)) <= 0) continue;
    return void (await admit(scope, candidate, programmeId, cohort, { note: "Admitted automatically." }));
  }
}

/** Call it after an application or a result. Where the school has asked for that, having both earns a seat. */
export async function advanceCase(
  scope: Scope,
  candidate: LockedCandidate,
  programmeId: string,
): Promise<Case | undefined> {
  const found = await refreshCase(scope, candidate.id, programmeId);
  if (found) await seatIfDue(scope, candidate, found);
  await syncWithMoodle(scope, [candidate.id]);
  return found;
}
