import { and, desc, isNull } from "drizzle-orm";
import { fillIn } from "~/features/admissions/decision-mails";
import type { Case, CaseKey } from "~/features/admissions/server/case-key";
import { rowsOfCase } from "~/features/admissions/server/case-key";
import { readPlan } from "~/features/admissions/server/steps/plans";
import { seatOffers } from "~/features/admissions/server/tables";
import { OFFER_STEP } from "~/features/admissions/steps/kinds";
import { usualLastDay } from "~/features/admissions/steps/offer-rules";
import { noteChange } from "~/features/candidates/server/life/changes";
import type { CohortRow } from "~/features/school/server/cohorts";
import { programmeById } from "~/features/school/server/programmes";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { insertRow, updateRow } from "~/platform/server/database/rows";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { written } from "~/platform/words";
export type SeatOfferRow = typeof seatOffers.$inferSelect;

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

/** With a seat that is given, if it has a last day or an agreement. Whoever is not told is given no last day unasked. */
export async function makeOffer(
  scope: TransactionScope,
  key: CaseKey,
  { startsOn }: CohortRow,
  how: { lastDay?: string | undefined; untold: boolean },
): Promise<void> {
  const [{ offerDays, agreement }, known] = [await readPlan(scope, key.programmeId), await liveOffer(scope, key)];
  const lastDay = how.lastDay ?? (how.untold ? null : usualLastDay(await schoolToday(scope), offerDays, startsOn));
  if (known?.acceptedAt || !(lastDay || agreement)) return;
  if (known) await updateRow(scope.db, seatOffers, known.id, { lastDay, madeAt: scope.now, remindedAt: null });
  else await insertRow(scope.db, seatOffers, { ...key, lastDay, madeAt: scope.now });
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

/** Whoever has paid has said yes. Any agreement is still to be signed. */
export async function keepSeatForPayer(scope: TransactionScope, key: CaseKey): Promise<void> {
  const offer = await openOffer(scope, key);
  if (!offer) return;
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
