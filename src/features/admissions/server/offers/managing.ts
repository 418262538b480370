import { and, eq } from "drizzle-orm";
import { journeyWithin } from "~/features/accounts/server/reach";
import { findVisibleCase } from "~/features/admissions/server/access";
import type { Case } from "~/features/admissions/server/case-key";
import { rowsOfCase } from "~/features/admissions/server/case-key";
import { lockCase } from "~/features/admissions/server/status-link";
import { admissionCases, seatOffers } from "~/features/admissions/server/tables";
import { lastDayInput } from "~/features/admissions/steps/case-schemas";
import { lastDayRefusal } from "~/features/admissions/steps/offer-rules";
import { noteChange } from "~/features/candidates/server/life/changes";
import { chosenCohort } from "~/features/school/server/cohorts";
import { byId, DONE, done } from "~/platform/fields";
import type { ActorScope, TransactionScope } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { conflict, found, invalid } from "~/platform/server/errors";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { remindOfOffer } from "./lapsing";
import type { SeatOfferRow } from "./offers";
import { hasPaid } from "./offers";

// What staff do about an offer of a seat.

async function findOffer({ db, actor }: ActorScope, id: string): Promise<SeatOfferRow> {
  const visible = journeyWithin(actor, seatOffers.candidateId, seatOffers.programmeId);
  return found(
    await db
      .select()
      .from(seatOffers)
      .where(and(eq(seatOffers.id, id), visible)),
  );
}

async function lockOffer(scope: TransactionScope & ActorScope, id: string): Promise<[SeatOfferRow, Case]> {
  const { standing } = await lockCase(scope, async () =>
    findVisibleCase(scope, rowsOfCase(admissionCases, await findOffer(scope, id))),
  );
  const offer = await findOffer(scope, id);
  if (offer.endedAt) throw conflict("This offer has ended. To give them a seat, admit them again.");
  return [offer, standing];
}

export const setLastDay = procedure({
  access: ["admissions.decide"],
  route: "PUT /seat-acceptances/{id}/last-day",
  summary: "Change or remove the last day for accepting a seat, and tell the person",
  audit: "seat_offer.changed",
})
  .input(lastDayInput)
  .output(done)
  .handler(async ({ input: { id, lastDay = null }, context }) => {
    const [offer, standing] = await lockOffer(context, id);
    context.about({ candidateId: offer.candidateId, targetId: id });
    if (offer.acceptedAt) throw conflict("They have accepted meanwhile.");
    if (offer.lastDay === lastDay) return DONE;
    if (lastDay && (await hasPaid(context, standing)))
      throw invalid("lastDay", "They have paid, so their seat does not lapse.");
    if (!standing.cohortId) throw conflict("They have no seat just now.");
    const { startsOn } = await chosenCohort(context, standing.cohortId);
    const refused = lastDay && lastDayRefusal(await schoolToday(context), lastDay, startsOn);
    if (refused) throw invalid("lastDay", refused);
    await updateRow(context.db, seatOffers, id, { lastDay, remindedAt: context.now });
    await remindOfOffer(context, { ...offer, lastDay });
    return DONE;
  });

export const recordAcceptance = procedure({
  access: ["admissions.decide"],
  route: "POST /seat-acceptances/{id}",
  summary: "Record that a seat was accepted in another way, such as on paper; nothing is signed here",
  audit: "seat_offer.accepted_for",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const [{ candidateId, acceptedAt }] = await lockOffer(context, id);
    context.about({ candidateId, targetId: id });
    if (acceptedAt) return DONE;
    await updateRow(context.db, seatOffers, id, { acceptedAt: context.now, recordedBy: context.actor.id });
    await noteChange(context, "admission", [candidateId]);
    return DONE;
  });

export const downloadAgreement = procedure({
  access: ["admissions.read"],
  route: "GET /seat-acceptances/{id}/agreement",
  summary: "Download a signed agreement",
  audit: "agreement.read",
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input, context }) => {
    const { candidateId, fileId } = await findOffer(context, input.id);
    context.about({ candidateId });
    return downloadFile(context, fileId);
  });
