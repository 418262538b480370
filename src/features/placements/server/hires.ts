import { and, eq, inArray, isNull, ne } from "drizzle-orm";
import { asOneChange } from "~/features/candidates/server/life/changes";
import { setListed, undoListing } from "~/features/candidates/server/life/listing";
import { dropStages, recordStages, undoStages } from "~/features/candidates/server/life/stages";
import { INTEREST_LASTS_MS } from "~/features/interviews/process";
import { sideOf } from "~/features/interviews/server/access";
import { cancelUpcoming } from "~/features/interviews/server/cancellations";
import { readProcesses } from "~/features/interviews/server/processes";
import { interviews } from "~/features/interviews/server/tables";
import { pay } from "~/features/placements/pay";
import { closingInput, placementEndInput } from "~/features/placements/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { msg, t } from "~/platform/macros";
import type { ActorTransaction, Scope, TransactionScope } from "~/platform/server/context";
import { insertReturning, updateRow } from "~/platform/server/database/rows";
import { conflict, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { worded } from "~/platform/words";
import { lapseOffer } from "./lapses";
import { mailHire, mailOfferClosed, mailPlacementEnded, mailReinstated, mailTaken } from "./mail";
import { type LockedOffer, lockOffer, type OfferDetails, openOffersTo } from "./offer-details";
import { announceJobs, endFault, isSameJob } from "./reported-jobs";
import { offers, placements } from "./tables";

const NO_LONGER: Partial<Record<OfferDetails["state"], string>> = worded({
  expired: msg`This offer has expired. The company can make a new one.`,
  accepted: msg`The start date has passed, so the company or the school records how the job ended.`,
  ended: msg`This job has ended.`,
  never_started: msg`This job is on record as never started.`,
});

const tooLate = ({ state }: OfferDetails): Error =>
  conflict(
    NO_LONGER[state] ?? (state === "declined" ? t`This offer has been declined.` : t`This offer has been withdrawn.`),
  );

/** The people at other companies who still count on this candidate. Ask before the hire closes their processes. */
async function waitingElsewhere(
  scope: Scope,
  { candidateId, organizationId }: OfferDetails,
): Promise<(string | null)[]> {
  const others = and(eq(interviews.candidateId, candidateId), ne(interviews.organizationId, organizationId));
  return (await readProcesses(scope, others)).flatMap(({ state, open, decided }) => {
    const recent =
      decided && +scope.now - +decided.verdict.decidedAt < INTEREST_LASTS_MS && decided.verdict.decision !== "Rejected";
    const undecided = recent && (state === "pending" || state === "accepted" || state === "interviewing");
    return [open?.interviewerId ?? null, ...(undecided ? [decided.interviewerId, decided.verdict.handedToId] : [])];
  });
}

/** Takes the person off the market, once their placement stands. */
async function completeHire(
  scope: TransactionScope,
  { offer, candidate, today }: LockedOffer,
  waiting: (string | null)[],
): Promise<void> {
  const { db, now } = scope;
  const cause = { candidateId: candidate.id, causeId: offer.id };
  await recordStages(scope, [{ ...cause, stage: "hired" }]);
  await setListed(scope, [{ ...cause, listed: false }]);
  const rivals = await openOffersTo(scope, candidate.id, today);
  await db
    .update(offers)
    .set({
      ending: "declined",
      endedAt: now,
      endedBy: "candidate",
      endReason: /* @english */ "Accepted another offer.",
    })
    .where(
      inArray(
        offers.id,
        rivals.map(({ id }) => id),
      ),
    );
  for (const rival of rivals) await lapseOffer(scope, rival);
  await mailTaken(scope, candidate, waiting, rivals);
  await cancelUpcoming(scope, candidate.id, "school");
}

/** The same job may have been reported while the offer was open. The offer then takes it over. */
async function recordHire(
  scope: TransactionScope,
  hire: typeof placements.$inferInsert & { employerName: string },
): Promise<void> {
  const { db, now } = scope;
  const reported = and(
    eq(placements.candidateId, hire.candidateId),
    isNull(placements.offerId),
    isNull(placements.ending),
  );
  const twin = (await db.select().from(placements).where(reported)).find((job) => isSameJob(job, hire));
  if (!twin) return announceJobs(scope, "created", await insertReturning(db, placements, { ...hire, recordedAt: now }));
  const cause = { candidateId: twin.candidateId, causeId: twin.id };
  await dropStages(scope, [cause], ["hired"]);
  await undoListing(scope, [cause]);
  await updateRow(db, placements, twin.id, { ...hire, source: "offer" });
  await announceJobs(scope, "updated", [twin]);
}

export const acceptOffer = procedure({
  access: ["hiring.manage", "student"],
  route: "POST /offers/{id}/acceptance",
  summary: "Accept a job offer; other open offers are declined and interviews to come canceled",
  audit: "offer.accepted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db, now } = context;
    const locked = await lockOffer(context, input.id);
    const { offer, can } = locked;
    const { id: offerId, candidateId, role, employmentType, startsOn, company } = offer;
    context.about({ candidateId, targetId: offerId });
    if (offer.state === "accepted") return DONE;
    if (!can.accept) throw offer.hired ? conflict(t`Another offer has already been accepted.`) : tooLate(offer);
    const waiting = await waitingElsewhere(context, offer);
    await db.update(offers).set({ acceptedAt: now }).where(eq(offers.id, offerId));
    const job = { candidateId, role, employmentType, startsOn, ...pay.parse(offer) };
    const hire = { ...job, offerId, employerName: company, inField: true };
    await mailHire(context, locked.candidate, offer);
    await asOneChange(context, async () => {
      await recordHire(context, hire);
      await completeHire(context, locked, waiting);
    });
    return DONE;
  });

type PlacementEnd = Pick<typeof placements.$inferSelect, "ending" | "endedOn" | "endReason">;

async function undoHire(scope: TransactionScope, { offer, candidate }: LockedOffer, end: PlacementEnd): Promise<void> {
  await announceJobs(
    scope,
    "updated",
    await scope.db.update(placements).set(end).where(eq(placements.offerId, offer.id)).returning(),
  );
  const cause = { candidateId: candidate.id, causeId: offer.id };
  await undoStages(scope, [cause], ["hired"]);
  // Somebody who has worked there may not be looking. That is for an admin to find out.
  if (end.ending === "never_started") await undoListing(scope, [cause]);
}

async function closeOffer(
  scope: ActorTransaction,
  locked: LockedOffer,
  ending: "declined" | "withdrawn",
  reason?: string,
): Promise<typeof DONE> {
  const { offer, candidate, can, today } = locked;
  if (offer.state === ending) return DONE;
  if (!(ending === "declined" ? can.decline : can.withdraw)) throw tooLate(offer);
  const closing = { ending, endedAt: scope.now, endedBy: sideOf(scope.actor), endReason: reason || null };
  await scope.db.update(offers).set(closing).where(eq(offers.id, offer.id));
  if (offer.placement)
    await undoHire(scope, locked, { ending: "never_started", endedOn: today, endReason: closing.endReason });
  if (ending === "withdrawn") await undoStages(scope, [{ candidateId: candidate.id, causeId: offer.id }], ["offered"]);
  await lapseOffer(scope, offer);
  await mailOfferClosed(scope, candidate, { ...offer, ...closing });
  return DONE;
}

export const declineOffer = procedure({
  access: ["hiring.manage", "student"],
  route: "POST /offers/{id}/refusal",
  summary: "Decline a job offer, also an accepted one until its start date",
  audit: "offer.declined",
})
  .input(closingInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const locked = await lockOffer(context, input.id);
    context.about({ candidateId: locked.candidate.id, targetId: input.id });
    return closeOffer(context, locked, "declined", input.reason);
  });

export const withdrawOffer = procedure({
  access: ["hiring.manage", "employer", "hr"],
  route: "POST /offers/{id}/withdrawal",
  summary: "Withdraw a job offer, also an accepted one until its start date",
  audit: "offer.withdrawn",
})
  .input(closingInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const locked = await lockOffer(context, input.id);
    context.about({ candidateId: locked.candidate.id, targetId: input.id });
    return closeOffer(context, locked, "withdrawn", input.reason);
  });

export const endPlacement = procedure({
  access: ["hiring.manage", "employer", "hr"],
  route: "PUT /offers/{id}/placement/ending",
  summary: "Record that the job of an accepted offer ended or never started",
  audit: "placement.ended",
})
  .input(placementEndInput)
  .output(done)
  .handler(async ({ input: { id, ending, endedOn, reason }, context }) => {
    const locked = await lockOffer(context, id);
    const { offer, candidate, can, today } = locked;
    context.about({ candidateId: candidate.id, targetId: id });
    if (offer.state === ending && offer.placement?.endedOn === endedOn) return DONE;
    if (!offer.placement) throw conflict("This offer has not been accepted.");
    if (!can.end) throw tooLate(offer);
    const fault = endFault({ ...offer.placement, ending, endedOn }, today);
    if (fault) throw invalid("endedOn", fault);
    await undoHire(context, locked, { ending, endedOn, endReason: reason });
    await lapseOffer(context, offer);
    await mailPlacementEnded(context, candidate, offer, { ending, endedOn, reason });
    return DONE;
  });

export const reinstatePlacement = procedure({
  access: ["hiring.manage"],
  route: "DELETE /offers/{id}/placement/ending",
  summary: "Take back the end of a hire",
  audit: "placement.reinstated",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const locked = await lockOffer(context, id);
    const { offer, candidate, can } = locked;
    context.about({ candidateId: candidate.id, targetId: id });
    if (offer.state === "accepted") return DONE;
    if (!can.reinstate)
      throw conflict(offer.placement ? "Another offer has been accepted since." : "This offer was never accepted.");
    const waiting = await waitingElsewhere(context, offer);
    const standing = { ending: null, endReason: null };
    await context.db
      .update(offers)
      .set({ ...standing, endedAt: null, endedBy: null, lapsedAt: null })
      .where(eq(offers.id, id));
    const jobs = await context.db
      .update(placements)
      .set({ ...standing, endedOn: null })
      .where(eq(placements.offerId, id))
      .returning();
    await announceJobs(context, "updated", jobs);
    if (offer.state === "withdrawn")
      await recordStages(context, [{ candidateId: candidate.id, stage: "offered", causeId: id, at: offer.madeAt }]);
    await mailReinstated(context, candidate, offer);
    await asOneChange(context, () => completeHire(context, locked, waiting));
    return DONE;
  });
