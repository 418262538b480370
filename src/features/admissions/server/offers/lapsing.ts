import { and, eq, gte, inArray, isNull, lte } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import { NOT_ACCEPTED } from "~/features/admissions/labels";
import { rowsOfCase } from "~/features/admissions/server/case-key";
import { hasBegun, releaseSeat, turnAway } from "~/features/admissions/server/seats";
import type { LockedCase } from "~/features/admissions/server/status-link";
import { tellApplicant } from "~/features/admissions/server/status-link";
import { admissionCases, seatOffers } from "~/features/admissions/server/tables";
import { OFFER_STEP } from "~/features/admissions/steps/kinds";
import { askToAccept, offerReminders } from "~/features/admissions/steps/offer-rules";
import { recordPath } from "~/features/candidates/paths";
import { asOneChange } from "~/features/candidates/server/life/changes";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { cohorts } from "~/features/school/server/tables";
import { DAY_MS } from "~/platform/durations";
import { candidateIdsOf, idsOf } from "~/platform/grouping";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import type { Job } from "~/platform/server/jobs/job";
import { enqueueEach } from "~/platform/server/jobs/job";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { addDays, formatDate } from "~/platform/time";
import type { SeatOfferRow } from "./offers";
import { hasPaid, openOffer } from "./offers";
export function remindOfOffer(scope: Scope, offer: SeatOfferRow): Promise<void> {
  return tellApplicant(scope, offer, ({ school, program }) => ({
    subject: t`Please accept your seat at ${school}`,
    says: [t`We are holding a seat for you in ${program}.`, askToAccept(offer)],
    button: t`Accept your seat`,
  }));
}

async function lapse(
  scope: TransactionScope,
  { candidate, standing }: LockedCase,
  offer: SeatOfferRow,
  lastDay: string,
): Promise<void> {
  const { candidateId, programmeId, cohortId } = standing;
  const note = `${NOT_ACCEPTED} ${formatDate(lastDay)}.`;
  await updateRow(scope.db, seatOffers, offer.id, { lapsed: true });
  await asOneChange(scope, async () => {
    await releaseSeat(scope, standing, note);
    await turnAway(scope, candidate, { programmeId, outcome: "declined", cohortId }, { note });
  });

  await tellApplicant(scope, standing, ({ school, program }) => ({
    subject: t`Your seat at ${school} has been released`,
    says: [
      t`We did not hear from you in time, so we are no longer holding your seat in ${program}. If you still want to come, please contact the school.`,
    ],
    button: t`See where your application stands`,
  }));
  await mailStaff(scope, "admissions.decide", { candidateId }, () => ({
    subject: `${fullName(candidate)} did not accept their seat`,
    blocks: [
      `${note} If the cohort has a reserve list, the first person on it gets the seat.`,
      { label: "Open their record", url: signInLink(scope.services.config.publicUrl, recordPath(candidateId)) },
    ],
  }));
}

async function tendOffer(scope: TransactionScope, id: string): Promise<void> {
  const read = () => scope.db.select().from(admissionCases).where(eq(admissionCases.id, id));
  const [candidate] = await lockCandidates(scope, inArray(candidates.id, candidateIdsOf(await read())));
  const [standing] = await read();
  const offer = standing && (await openOffer(scope, standing));
  // Once the cohort has begun, a missing student is a matter for training.
  if (
    !candidate ||
    !standing?.cohortId ||
    !offer?.lastDay ||
    (await hasBegun(scope, standing)) ||
    (await hasPaid(scope, standing))
  )
    return;
  const [today, { timeZone }] = [await schoolToday(scope), await readSettings(scope.db)];
  const due = offerReminders(offer.madeAt, offer.lastDay, timeZone).findLast((at) => at <= scope.now);
  const isOver = offer.lastDay < today;
  const { remindedAt } = offer;
  if (isOver && remindedAt)
    return +scope.now - +remindedAt < DAY_MS / 2
      ? undefined
      : lapse(scope, { candidate, standing }, offer, offer.lastDay);
  if (!isOver && (!due || (remindedAt && remindedAt >= due))) return;
  // Nobody loses a seat without a reminder and a day to act on it, be it after a stoppage or a very short offer.
  const lastDay = isOver ? addDays(today, 1) : offer.lastDay;
  await updateRow(scope.db, seatOffers, offer.id, { lastDay, remindedAt: scope.now });
  await remindOfOffer(scope, { ...offer, lastDay });
}

export const tendOfferJob: Job = {
  name: "tend-seat-offer",
  label: "Reminding people to accept their seats",
  run: (scope, id) => inTransaction(scope, (inner) => tendOffer(inner, id)),
};

export async function tendOffers(scope: Scope): Promise<void> {
  const soon = addDays(await schoolToday(scope), 3);
  const open = await scope.db
    .select({ id: admissionCases.id })
    .from(admissionCases)
    .innerJoin(
      seatOffers,
      and(rowsOfCase(seatOffers, admissionCases), isNull(seatOffers.endedAt), lte(seatOffers.lastDay, soon)),
    )
    .innerJoin(cohorts, eq(cohorts.id, admissionCases.cohortId))
    .where(and(eq(admissionCases.stepId, OFFER_STEP), gte(cohorts.startsOn, await schoolToday(scope))));
  if (open.length > 0) await enqueueEach(scope, tendOfferJob, idsOf(open));
}
