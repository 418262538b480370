import { and, desc, eq, exists, gte, isNull } from "drizzle-orm";
import type { Case, CaseKey } from "~/features/admissions/server/case-key";
import { rowsOfCase } from "~/features/admissions/server/case-key";
import { readPlan } from "~/features/admissions/server/steps/plans";
import { admissionCases, seatOffers } from "~/features/admissions/server/tables";
import { OFFER_STEP } from "~/features/admissions/steps/kinds";
import { latestLastDay, usualLastDay } from "~/features/admissions/steps/offer-rules";
import type { ApplicantStatus } from "~/features/admissions/steps/status-schemas";
import { noteChange } from "~/features/candidates/server/life/changes";
import { candidates } from "~/features/candidates/server/tables";
import type { CohortRow } from "~/features/school/server/cohorts";
import { chosenCohort } from "~/features/school/server/cohorts";
import { programmeById } from "~/features/school/server/programmes";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { insertRow, updateRow } from "~/platform/server/database/rows";
import type { Answered } from "~/platform/server/events";
import { ask, publish } from "~/platform/server/events";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { hashToken } from "~/platform/server/tokens";
import { fillIn } from "~/platform/text-marks";
import { written } from "~/platform/words";
export type SeatOfferRow = typeof seatOffers.$inferSelect;

declare module "~/platform/server/events" {
  interface Events {
    seatOffered: { key: CaseKey; startsOn: string; isTold: boolean };
  }
  interface Questions {
    /** What is left of a deposit without which the seat cannot be accepted. */
    depositDue(key: CaseKey): { amountCents: number; purchaseId: string } | undefined;
  }
}

export async function depositOf(scope: Scope, { candidateId, programmeId }: CaseKey): Promise<Answered<"depositDue">> {
  return (await ask(scope, "depositDue", { candidateId, programmeId })).find(Boolean);
}

interface Terms {
  /** Null for none, and undefined for the programme's days. */
  lastDay?: string | null | undefined;
  /** Null where they are not told. */
  mail?: unknown;
}

/** Of the admission that stands. After a merge there may be two, and an accepted one counts. */
export async function liveOffer({ db }: Scope, key: CaseKey): Promise<SeatOfferRow | undefined> {
  const [offer] = await db
    .select()
    .from(seatOffers)
    .where(and(rowsOfCase(seatOffers, key), isNull(seatOffers.endedAt)))
    .orderBy(isNull(seatOffers.acceptedAt), desc(seatOffers.madeAt), seatOffers.id)
    .limit(1);
  return offer;
}

export async function openOffer(scope: Scope, key: CaseKey): Promise<SeatOfferRow | undefined> {
  const offer = await liveOffer(scope, key);
  return offer?.acceptedAt ? undefined : offer;
}

export function offersOf({ db }: Scope, key: CaseKey): Promise<SeatOfferRow[]> {
  return db.select().from(seatOffers).where(rowsOfCase(seatOffers, key)).orderBy(desc(seatOffers.madeAt));
}

export async function hasPaid(scope: Scope, { candidateId: id, programmeId }: CaseKey): Promise<boolean> {
  const { email } = onlyRow(await scope.db.select().from(candidates).where(eq(candidates.id, id)));
  const [tuition] = await ask(scope, "tuition", { programmeId, people: [{ id, email }] });
  return (tuition?.get(id)?.paidCents ?? 0) > 0 && !(await depositOf(scope, { candidateId: id, programmeId }));
}

/** Whoever is not told of a seat is given no last day unasked, and whoever has paid has none. */
async function lastDayFor(scope: Scope, key: CaseKey, { startsOn }: CohortRow, how: Terms): Promise<string | null> {
  const { offerDays } = await readPlan(scope, key.programmeId);
  const usual = how.mail === null ? null : usualLastDay(await schoolToday(scope), offerDays, startsOn);
  const lastDay = how.lastDay === undefined ? usual : how.lastDay;
  return lastDay && !(await hasPaid(scope, key)) ? lastDay : null;
}

/** With a seat that is given, if it has a last day, an agreement or a deposit. */
export async function makeOffer(scope: TransactionScope, key: CaseKey, cohort: CohortRow, how: Terms): Promise<void> {
  const [{ agreement }, known] = [await readPlan(scope, key.programmeId), await liveOffer(scope, key)];
  const lastDay = await lastDayFor(scope, key, cohort, how);
  if (known?.acceptedAt) return;
  const keep = (): Promise<unknown> =>
    known
      ? updateRow(scope.db, seatOffers, known.id, { lastDay, madeAt: scope.now, remindedAt: null })
      : insertRow(scope.db, seatOffers, { ...key, lastDay, madeAt: scope.now });
  // A deposit is dated from the offer, and can also be the only reason for one.
  if (lastDay || agreement) await keep();
  await publish(scope, "seatOffered", { key, startsOn: cohort.startsOn, isTold: how.mail !== null });
  if (!(lastDay || agreement) && (await depositOf(scope, key))) await keep();
}

/** An open offer goes along with a move. It keeps its last day if that suits the cohort, and after a deferral gets a new one. */
export async function moveOffer(
  scope: TransactionScope,
  key: CaseKey,
  cohort: CohortRow,
  how: Terms & { wasDeferred?: boolean },
): Promise<void> {
  const offer = await openOffer(scope, key);
  if (!offer) return;
  const kept = offer.lastDay && latestLastDay(await schoolToday(scope), offer.lastDay, cohort.startsOn);
  const lastDay = how.lastDay || how.wasDeferred ? await lastDayFor(scope, key, cohort, how) : kept;
  if (lastDay !== offer.lastDay) await updateRow(scope.db, seatOffers, offer.id, { lastDay, remindedAt: null });
}

/** A last day stays before the first day of its cohort. */
export async function fitOffers(scope: Scope, { id, startsOn }: CohortRow): Promise<void> {
  const seated = scope.db
    .select()
    .from(admissionCases)
    .where(and(rowsOfCase(admissionCases, seatOffers), eq(admissionCases.cohortId, id)));
  await scope.db
    .update(seatOffers)
    .set({ lastDay: latestLastDay(await schoolToday(scope), startsOn, startsOn), remindedAt: null })
    .where(
      and(isNull(seatOffers.endedAt), isNull(seatOffers.acceptedAt), gte(seatOffers.lastDay, startsOn), exists(seated)),
    );
}

/** An Undo brings an admission back without a new decision, and with it the offer that had ended. */
export async function reviveOffer(
  scope: TransactionScope,
  key: CaseKey,
  decidedAt: Date,
): Promise<SeatOfferRow | undefined> {
  const [latest] = await offersOf(scope, key);
  if (!latest?.endedAt || latest.endedAt <= decidedAt || latest.lapsed) return undefined;
  await updateRow(scope.db, seatOffers, latest.id, { endedAt: null, remindedAt: null });
  return latest;
}

/** Part of working a case out. An offer ends with its admission, and has no last day while there is no seat to lose. */
export async function followOffer(
  { db, now }: TransactionScope,
  row: Case,
  offer: Pick<SeatOfferRow, "acceptedAt" | "lastDay">,
): Promise<void> {
  const live = and(rowsOfCase(seatOffers, row), isNull(seatOffers.endedAt));
  if (row.state !== "admitted") await db.update(seatOffers).set({ endedAt: now }).where(live);
  else if (offer.acceptedAt) return;
  else if (row.cohortId) Object.assign(row, { stepId: OFFER_STEP, waitingOn: "applicant" });
  else if (offer.lastDay) await db.update(seatOffers).set({ lastDay: null }).where(live);
}

/** Whoever has paid, and all of any deposit, has said yes. Any agreement is still to be signed. */
export async function keepSeatForPayer(scope: TransactionScope, key: CaseKey): Promise<void> {
  const offer = await openOffer(scope, key);
  if (!offer || (await depositOf(scope, key))) return;
  const { agreement } = await readPlan(scope, key.programmeId);
  await updateRow(scope.db, seatOffers, offer.id, { lastDay: null, acceptedAt: agreement ? null : scope.now });
  await noteChange(scope, "admission", [key.candidateId]);
}

/** As this person reads it now, and so as they would sign it. */
export async function agreementFor(
  scope: Scope,
  { programmeId }: CaseKey,
  { first, last }: { first: string; last: string },
): Promise<string | null> {
  const { agreement } = await readPlan(scope, programmeId);
  if (!agreement) return null;
  const [{ name }, { schoolName: school }] = [await programmeById(scope, programmeId), await readSettings(scope.db)];
  return fillIn(written(agreement), { first, last, program: written(name), school }).replaceAll("\r\n", "\n");
}

/** Whether that is how a case came to be closed. */
export async function hasLapsed(scope: Scope, standing: Case): Promise<boolean> {
  const [latest] = await offersOf(scope, standing);
  return standing.state === "declined" && Boolean(latest?.lapsed && latest.endedAt && latest.endedAt >= standing.since);
}

/** What somebody has read when they accept: the agreement, and which cohort it is. */
export function offerDigest(agreement: string | null, { id, startsOn, endsOn }: CohortRow): string {
  return hashToken(JSON.stringify([agreement, id, startsOn, endsOn]));
}

export async function offerAsShown(
  scope: Scope,
  standing: Case,
  person: { first: string; last: string },
): Promise<ApplicantStatus["offer"]> {
  const offer = await openOffer(scope, standing);
  if (!offer || !standing.cohortId) return null;
  const agreement = await agreementFor(scope, standing, person);
  return {
    lastDay: offer.lastDay,
    agreement,
    deposit: (await depositOf(scope, standing)) ?? null,
    digest: offerDigest(agreement, await chosenCohort(scope, standing.cohortId)),
  };
}
