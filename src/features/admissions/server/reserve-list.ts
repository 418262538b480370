import type { SQL } from "drizzle-orm";
import { and, eq, not, sql } from "drizzle-orm";
import { LIST_CLOSED_MAIL } from "~/features/admissions/decision-mails";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import type { CohortRow } from "~/features/school/server/cohorts";
import { chosenCohort, lockCohort } from "~/features/school/server/cohorts";
import { freeSeats, takesSeat } from "~/features/training/server/enrolments";
import { enrolments } from "~/features/training/server/tables";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { conflict } from "~/platform/server/errors";
import type { Job } from "~/platform/server/jobs/job";
import { enqueueEach } from "~/platform/server/jobs/job";
import { schoolToday } from "~/platform/server/settings";
import { mailDecision } from "./decision-mail";
import { fitOffers } from "./offers/offers";
import { admit, recordDecision } from "./seats";
import { admissionCases } from "./tables";

const onReserveFor = (cohortId: string) =>
  and(eq(admissionCases.state, "reserved"), eq(admissionCases.cohortId, cohortId));

/** Nobody is enrolled by a job in a cohort that they have missed days of. */
export async function keepsReserveList(scope: Scope, { startsOn }: CohortRow): Promise<boolean> {
  return startsOn >= (await schoolToday(scope));
}

/** A seat that has just come free belongs to the reserve list. The cohort must be locked. */
export async function seatsForNewcomers(scope: Scope, cohort: CohortRow): Promise<number> {
  const waiting = (await keepsReserveList(scope, cohort))
    ? await scope.db.$count(admissionCases, onReserveFor(cohort.id))
    : 0;
  return (await freeSeats(scope, cohort)) - waiting;
}

/** Whether there may be more to do. */
async function seatFirstReserve(scope: TransactionScope, cohortId: string): Promise<boolean> {
  const seated = sql`exists (select from ${enrolments} where ${and(eq(enrolments.candidateId, admissionCases.candidateId), eq(enrolments.cohortId, cohortId), takesSeat)})`;
  const first = () =>
    scope.db
      .select()
      .from(admissionCases)
      .where(and(onReserveFor(cohortId), not(seated)))
      .orderBy(admissionCases.turn)
      .limit(1);
  const [next] = await first();
  if (!next) return false;
  const [candidate] = await lockCandidates(scope, eq(candidates.id, next.candidateId));
  const cohort = await lockCohort(scope, cohortId);
  if (!candidate || (await first())[0]?.candidateId !== candidate.id) return true;
  const { candidateId, programmeId } = next;
  if (!(await keepsReserveList(scope, cohort))) {
    const note = `They were on the reserve list when ${cohort.name} began.`;
    await mailDecision(
      scope,
      candidate,
      await recordDecision(scope, { candidateId, programmeId, outcome: "held" }, { note }),
      LIST_CLOSED_MAIL,
    );
  } else if ((await freeSeats(scope, cohort)) > 0) {
    await admit(scope, candidate, programmeId, cohort, { note: "From the reserve list." });
  } else return false;
  return true;
}

/** Gives a cohort's free seats to its reserve list, in order. Once it has begun, those who are left go on hold. */
export const fillSeatsJob: Job = {
  name: "fill-seats",
  label: "Giving free seats to the reserve list",
  async run(scope, cohortId) {
    while (await inTransaction(scope, (inner) => seatFirstReserve(inner, cohortId)));
  },
};

/** Whoever frees a seat queues this, and so does whoever joins the list: the later of the two sees them both. */
export async function offerFreeSeats(scope: Scope, cohortIds: string[]): Promise<void> {
  if (cohortIds.length > 0) await enqueueEach(scope, fillSeatsJob, cohortIds);
}

/** For a query on the queue: the place on its cohort's reserve list, from 1, or null. */
export const reservePlace: SQL<number | null> = sql`nullif((select count(*)::int from ${admissionCases} ahead
  where ahead.state = 'reserved' and ahead.cohort_id = ${admissionCases.cohortId} and ahead.turn <= ${admissionCases.turn}), 0)`;

/** For a cohort that has begun since, and for a seat that came free by no verb, as in an upgrade. */
export async function tendReserveLists(scope: Scope): Promise<void> {
  const awaited = await scope.db
    .selectDistinct({ id: admissionCases.cohortId })
    .from(admissionCases)
    .where(eq(admissionCases.state, "reserved"));
  await offerFreeSeats(
    scope,
    awaited.flatMap(({ id }) => id ?? []),
  );
}

/** A mistyped date must not close the list and mail everybody on it. */
export async function followCohortChange(scope: Scope, cohort: CohortRow): Promise<void> {
  const closes =
    (await keepsReserveList(scope, await chosenCohort(scope, cohort.id))) && !(await keepsReserveList(scope, cohort));
  if (closes && (await scope.db.$count(admissionCases, onReserveFor(cohort.id))) > 0)
    throw conflict(
      "A first day in the past would close its reserve list. Decide on the people on it first.",
      "startsOn",
    );
  await fitOffers(scope, cohort);
  await offerFreeSeats(scope, [cohort.id]);
}
