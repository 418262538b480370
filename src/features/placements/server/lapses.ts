import { and, eq, isNull, notInArray } from "drizzle-orm";
import { asOneChange, noteChange } from "~/features/candidates/server/life/changes";
import { lapseStages } from "~/features/candidates/server/life/stages";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { DAY_MS } from "~/platform/durations";
import type { TransactionScope } from "~/platform/server/context";
import { inTransaction, type Scope } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { schoolToday } from "~/platform/server/settings";
import { mailOfferExpired } from "./mail";
import { type OfferDetails, offerState, selectOffers } from "./offer-details";
import { offers } from "./tables";

/** An older expiry is no news, as after a restore or a long stoppage. */
const MAILED_WITHIN_MS = 7 * DAY_MS;
const SWEPT_PER_HOUR = 500;

/** The offer no longer says where the person stands. Nor does the yes that led to it, which the process sees to. */
export function lapseOffer(
  scope: TransactionScope,
  { id, candidateId }: Pick<OfferDetails, "id" | "candidateId">,
): Promise<void> {
  return asOneChange(scope, async () => {
    await updateRow(scope.db, offers, id, { lapsedAt: scope.now });
    await lapseStages(scope, [{ candidateId, causeId: id }], ["offered"]);
    await noteChange(scope, "hiring", [candidateId]);
  });
}

/** Lapses the offers that have expired, and mails a recent expiry. */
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
