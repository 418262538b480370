import { and, eq, isNull, lte, notInArray } from "drizzle-orm";
import { lockCandidates } from "~/features/candidates/server/access";
import { lapseStages } from "~/features/candidates/server/stage-history";
import { candidates } from "~/features/candidates/server/tables";
import { interviews } from "~/features/interviews/server/tables";
import { inTransaction, type Scope } from "~/platform/server/context";
import { schoolToday } from "~/platform/server/settings";
import { DAY_MS } from "~/platform/time";
import { mailOfferExpired } from "./mail";
import { type OfferDetails, offerState, selectOffers } from "./offer-details";
import { offers } from "./tables";

/** An older expiry is no news, as after a restore or a long stoppage. */
const MAILED_WITHIN_MS = 7 * DAY_MS;
const SWEPT_PER_HOUR = 500;

/** Neither the offer nor the company's yes that led to it says any longer where the person stands. */
export async function lapseOffer(
  scope: Scope,
  { id, candidateId, organizationId, madeAt }: OfferDetails,
): Promise<void> {
  const { db, now } = scope;
  const before = await db
    .select({ id: interviews.id })
    .from(interviews)
    .where(
      and(
        eq(interviews.candidateId, candidateId),
        eq(interviews.organizationId, organizationId),
        lte(interviews.createdAt, madeAt),
      ),
    );
  await lapseStages(scope, candidateId, [id, ...before.map((interview) => interview.id)], ["accepted", "offered"]);
  await db.update(offers).set({ lapsedAt: now }).where(eq(offers.id, id));
}

/** Lapses the offers that expired or whose job a follow-up ended, and mails a recent expiry. */
export async function sweepClosedOffers(outer: Scope): Promise<void> {
  const today = await schoolToday(outer);
  const due = and(isNull(offers.lapsedAt), notInArray(offerState(today), ["open", "accepted"]));
  for (const { id, candidateId } of await selectOffers(outer.db, today, due).limit(SWEPT_PER_HOUR)) {
    await inTransaction(outer, async (scope) => {
      const [candidate] = await lockCandidates(scope, eq(candidates.id, candidateId));
      const [offer] = await selectOffers(scope.db, today, and(eq(offers.id, id), due));
      if (!candidate || !offer) return;
      await lapseOffer(scope, offer);
      const { state, expiresOn, latest, hired } = offer;
      const recent = expiresOn !== null && Date.parse(today) - Date.parse(expiresOn) <= MAILED_WITHIN_MS;
      if (state === "expired" && recent && latest && !hired) await mailOfferExpired(scope, candidate, offer);
    });
  }
}
