import { eq } from "drizzle-orm";
import { signInLink } from "~/features/accounts/landing";
import { mailAdmins } from "~/features/accounts/server/users";
import { type SeatOffer, seatOffer } from "~/features/admissions/queue-schemas";
import { recordPath } from "~/features/candidates/paths";
import { lockCandidate } from "~/features/candidates/server/access";
import { recordStage } from "~/features/candidates/server/stage-history";
import { candidates } from "~/features/candidates/server/tables";
import { programmeById } from "~/features/training/server/programmes";
import { cohorts } from "~/features/training/server/tables";
import { byToken, DONE, done } from "~/platform/fields";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { conflict, found } from "~/platform/server/errors";
import { readLinkTarget } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import { latestDecision } from "./cases";
import { SEAT_LINK } from "./decision-mail";
import { hasBegun, recordDecision, releaseSeat } from "./seats";
import { type Decision, decisions } from "./tables";

/** A link from any of the person's mails leads to the decision that stands now. */
async function linkedDecision(scope: Scope, token: string): Promise<Decision> {
  const mailed = found(
    await scope.db
      .select()
      .from(decisions)
      .where(eq(decisions.id, await readLinkTarget(scope, SEAT_LINK, token))),
  );
  return (await latestDecision(scope, mailed)) ?? mailed;
}

async function stateOf(scope: Scope, decision: Decision): Promise<SeatOffer["state"]> {
  if (decision.outcome === "declined") return "declined";
  const offered = decision.outcome === "admitted" || decision.outcome === "reserved";
  return offered && !(await hasBegun(scope, decision)) ? "open" : "closed";
}

export const getSeatOffer = procedure({
  access: "anyone",
  route: "GET /seat-offers/{token}",
  summary: "See the seat that a mailed link is about",
})
  .input(byToken)
  .output(seatOffer)
  .handler(async ({ input, context }) => {
    const decision = await linkedDecision(context, input.token);
    const { first } = onlyRow(
      await context.db.select().from(candidates).where(eq(candidates.id, decision.candidateId)),
    );
    const [cohort] = decision.cohortId
      ? await context.db.select().from(cohorts).where(eq(cohorts.id, decision.cohortId))
      : [];
    return {
      first,
      courseName: (await programmeById(context, decision.programmeId)).name,
      cohort: cohort?.name ?? null,
      state: await stateOf(context, decision),
    };
  });

export const declineSeat = procedure({
  access: "anyone",
  route: "POST /seat-offers/{token}/decline",
  summary: "Give up a seat, or a place on the reserve list, before the cohort begins",
  audit: "seat.declined",
})
  .input(byToken)
  .output(done)
  .handler(async ({ input, context }) => {
    const { candidateId, programmeId } = await linkedDecision(context, input.token);
    const candidate = await lockCandidate(context, eq(candidates.id, candidateId));
    context.about({ candidateId });
    const offer = await linkedDecision(context, input.token);
    const state = await stateOf(context, offer);
    if (state === "declined") return DONE;
    if (state === "closed") throw conflict("This can no longer be done here. Please contact the school.");
    await releaseSeat(context, offer, "Declined the seat.");
    const { id } = await recordDecision(
      context,
      { candidateId, programmeId, outcome: "declined", cohortId: offer.cohortId },
      {},
    );
    await recordStage(context, candidateId, "withdrew", { causeId: id, programmeId });
    await mailAdmins(
      context,
      { candidateId },
      {
        subject: `${fullName(candidate)} has declined`,
        blocks: [
          "If that frees a seat and the cohort has a reserve list, the first person on it gets the seat.",
          {
            label: "Open their record",
            url: signInLink(context.services.config.publicUrl, recordPath(candidateId)),
          },
        ],
      },
    );
    return DONE;
  });
