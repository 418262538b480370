import { and, desc, eq, inArray, isNotNull, lt } from "drizzle-orm";
import type { MailText } from "~/features/admissions/decision-mails";
import { type LockedCandidate, lockCandidate } from "~/features/candidates/server/access";
import { recordStage, switchProgramme, undoStages } from "~/features/candidates/server/stage-history";
import { candidates } from "~/features/candidates/server/tables";
import type { CohortRow } from "~/features/training/server/access";
import { takesSeat } from "~/features/training/server/cohorts";
import { freeSeats, giveUpSeat, lockCohort, takeSeat } from "~/features/training/server/enrolments";
import { cohorts, enrolments } from "~/features/training/server/tables";
import { inTransaction, type Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { onlyRow } from "~/platform/server/database/connection";
import { enqueue, type Job } from "~/platform/server/jobs/job";
import { schoolToday } from "~/platform/server/settings";
import { type CaseKey, latestDecision, refreshCase, rowsOfCase } from "./cases";
import { mailDecision } from "./decision-mail";
import { admissionCases, applications, type Decision, decisions } from "./tables";

// Every function here needs its candidate locked. A cohort is locked after the candidate, never before.

export interface Circumstances {
  note?: string | undefined;
  decidedBy?: string | undefined;
  /** What they said at an earlier enrolment, which a move must not change. */
  seeksWork?: boolean | null;
  /** Undefined for the school's usual text, null for no mail. */
  mail?: MailText | null | undefined;
}

export async function recordDecision(
  scope: Scope,
  row: CaseKey & Pick<Decision, "outcome"> & { cohortId?: string | null | undefined },
  { note, decidedBy }: Circumstances,
): Promise<Decision> {
  const decision = onlyRow(
    await scope.db
      .insert(decisions)
      .values({ ...row, note: note || null, decidedBy, decidedAt: scope.now })
      .returning(),
  );
  await refreshCase(scope, row.candidateId, row.programmeId);
  return decision;
}

async function runningSeat({ db }: Scope, key: CaseKey): Promise<{ id: string; cohort: CohortRow } | undefined> {
  const [seat] = await db
    .select({ id: enrolments.id, cohort: cohorts })
    .from(enrolments)
    .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
    .where(and(rowsOfCase(enrolments, key), eq(enrolments.status, "enrolled")));
  return seat;
}

/** Once its cohort has begun, an admission is no longer a matter for admissions. */
export async function hasBegun(scope: Scope, key: CaseKey): Promise<boolean> {
  const begun = scope.db
    .select({ id: cohorts.id })
    .from(cohorts)
    .where(lt(cohorts.startsOn, await schoolToday(scope)));
  return (
    (await scope.db.$count(
      enrolments,
      and(rowsOfCase(enrolments, key), takesSeat, inArray(enrolments.cohortId, begun)),
    )) > 0
  );
}

/** Frees a seat that was never used, for the next on the reserve list. */
export async function releaseSeat(scope: Scope, key: CaseKey, reason: string): Promise<void> {
  const seat = await runningSeat(scope, key);
  if (!seat) return;
  await giveUpSeat(scope, seat.id, reason);
  await undoStages(scope, key.candidateId, seat.id);
  await offerFreeSeats(scope, { cohortId: seat.cohort.id });
}

async function seeksWork({ db }: Scope, key: CaseKey): Promise<boolean | null> {
  const [latest] = await db
    .select()
    .from(applications)
    .where(and(rowsOfCase(applications, key), isNotNull(applications.mergedAt)))
    .orderBy(desc(applications.submittedAt))
    .limit(1);
  return latest ? latest.answers.seeksWork === "yes" : null;
}

/** With a cohort, which must have room, this also enrols. Returns the enrolment's id. */
export async function admit(
  scope: Scope,
  candidate: LockedCandidate,
  programmeId: string,
  cohort: CohortRow | undefined,
  how: Circumstances,
): Promise<string | undefined> {
  const key = { candidateId: candidate.id, programmeId };
  const earlier = await latestDecision(scope, key);
  const enrolmentId =
    cohort && (await takeSeat(scope, candidate, cohort, how.seeksWork ?? (await seeksWork(scope, key))));
  if (!cohort) await switchProgramme(scope, candidate, programmeId);
  const decision = await recordDecision(scope, { ...key, outcome: "admitted", cohortId: cohort?.id }, how);
  if (earlier?.outcome !== "admitted")
    await recordStage(scope, candidate.id, "admitted", { causeId: decision.id, programmeId });
  if (enrolmentId) await recordStage(scope, candidate.id, "enrolled", { causeId: enrolmentId, programmeId });
  if (how.mail !== null) await mailDecision(scope, candidate, decision, how.mail);
  return enrolmentId;
}

const onReserveFor = (cohortId: string) =>
  and(eq(admissionCases.state, "reserved"), eq(admissionCases.cohortId, cohortId));

/** A seat that has just come free belongs to the reserve list. The cohort must be locked. */
export async function seatsForNewcomers(scope: Scope, cohort: CohortRow): Promise<number> {
  return (await freeSeats(scope, cohort)) - (await scope.db.$count(admissionCases, onReserveFor(cohort.id)));
}

/** Whether there may be more to do. */
async function seatFirstReserve(scope: Scope, cohortId: string): Promise<boolean> {
  const first = () =>
    scope.db
      .select({ candidateId: admissionCases.candidateId, programmeId: admissionCases.programmeId })
      .from(admissionCases)
      .innerJoin(
        decisions,
        and(
          eq(decisions.candidateId, admissionCases.candidateId),
          eq(decisions.decidedAt, admissionCases.since),
          eq(decisions.outcome, "reserved"),
        ),
      )
      .where(onReserveFor(cohortId))
      .orderBy(decisions.position)
      .limit(1);
  const [next] = await first();
  if (!next) return false;
  const candidate = await lockCandidate(scope, eq(candidates.id, next.candidateId));
  const cohort = await lockCohort(scope, cohortId);
  if ((await first())[0]?.candidateId !== candidate.id) return true;
  if (cohort.startsOn < (await schoolToday(scope)) || (await freeSeats(scope, cohort)) <= 0) return false;
  await admit(scope, candidate, next.programmeId, cohort, { note: "From the reserve list." });
  return true;
}

/** Gives a cohort's free seats to its reserve list, in order, until the cohort begins. */
export const fillSeatsJob: Job = {
  name: "fill-seats",
  async run(scope, cohortId) {
    while (await inTransaction(scope, (inner) => seatFirstReserve(inner, cohortId)));
  },
};

export function offerFreeSeats(scope: Scope, { cohortId }: { cohortId: string }): Promise<void> {
  return enqueue(scope, fillSeatsJob, cohortId);
}

/** For seats that were given outside the queue: whoever of those people is in it is no longer waiting. */
export async function noteSeatsGiven(
  scope: Scope,
  seats: (CaseKey & { cohortId: string; status?: string | undefined })[],
  decidedBy: string | null,
): Promise<void> {
  if (seats.length === 0) return;
  const queued = await scope.db
    .select()
    .from(admissionCases)
    .where(
      isAnyOf(
        admissionCases.candidateId,
        seats.map(({ candidateId }) => candidateId),
      ),
    );
  for (const { candidateId, programmeId } of queued) {
    const seat = seats.find((given) => given.candidateId === candidateId && given.programmeId === programmeId);
    if (seat?.status !== "enrolled") continue;
    await recordDecision(
      scope,
      { candidateId, programmeId, outcome: "admitted", cohortId: seat.cohortId },
      { note: "From a spreadsheet.", decidedBy: decidedBy ?? undefined },
    );
  }
}
