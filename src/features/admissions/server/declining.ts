import { eq } from "drizzle-orm";
import { signInLink } from "~/features/accounts/landing";
import { mailStaff } from "~/features/accounts/server/staff";
import { type SeatOffer, seatOffer } from "~/features/admissions/queue-schemas";
import { recordPath } from "~/features/candidates/paths";
import { asOneChange } from "~/features/candidates/server/life/changes";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { programmeById } from "~/features/school/server/programmes";
import { cohorts } from "~/features/school/server/tables";
import { byToken, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { conflict, found } from "~/platform/server/errors";
import { readLinkTarget } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import type { Case } from "./cases";
import { findCase, latestDecision, rowsOfCase } from "./cases";
import { SEAT_LINK } from "./decision-mail";
import { hasBegun, releaseSeat, turnAway } from "./seats";
import { admissionCases, decisions } from "./tables";

/** A link from any of the person's mails leads to their case as it stands now. */
async function linkedCase(scope: Scope, token: string): Promise<Case> {
  const mailed = found(
    await scope.db
      .select()
      .from(decisions)
      .where(eq(decisions.id, await readLinkTarget(scope, SEAT_LINK, token))),
  );
  return found(await scope.db.select().from(admissionCases).where(rowsOfCase(admissionCases, mailed)));
}

async function stateOf(scope: Scope, standing: Case): Promise<SeatOffer["state"]> {
  if (standing.state === "declined")
    return (await latestDecision(scope, standing))?.outcome === "declined" ? "declined" : "closed";
  const offered = standing.state === "admitted" || standing.state === "reserved";
  return offered && !(await hasBegun(scope, standing)) ? "open" : "closed";
}

export async function seatErrand(scope: Scope, decisionId: string): Promise<string | undefined> {
  const [mailed] = await scope.db.select().from(decisions).where(eq(decisions.id, decisionId));
  const standing = mailed && (await findCase(scope, mailed));
  const current = standing && standing.state === mailed.outcome && standing.cohortId === mailed.cohortId;
  return current && (await stateOf(scope, standing)) === "open" ? t`See or decline your place` : undefined;
}

export const getSeatOffer = procedure({
  access: "anyone",
  route: "GET /seat-offers/{token}",
  summary: "See the seat that a mailed link is about",
})
  .input(byToken)
  .output(seatOffer)
  .handler(async ({ input, context }) => {
    const standing = await linkedCase(context, input.token);
    const { first } = onlyRow(
      await context.db.select().from(candidates).where(eq(candidates.id, standing.candidateId)),
    );
    const [cohort] = standing.cohortId
      ? await context.db.select().from(cohorts).where(eq(cohorts.id, standing.cohortId))
      : [];
    return {
      first,
      courseName: (await programmeById(context, standing.programmeId)).name,
      cohort: cohort?.name ?? null,
      state: await stateOf(context, standing),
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
    const { candidateId, programmeId } = await linkedCase(context, input.token);
    const candidate = await lockCandidate(context, eq(candidates.id, candidateId));
    context.about({ candidateId });
    const offer = await linkedCase(context, input.token);
    const state = await stateOf(context, offer);
    if (state === "declined") return DONE;
    if (state === "closed") throw conflict(t`This can no longer be done here. Please contact the school.`);
    await asOneChange(context, async () => {
      await releaseSeat(context, offer, /* @english */ "Declined the seat.");
      await turnAway(context, candidate, { programmeId, outcome: "declined", cohortId: offer.cohortId }, {});
    });
    await mailStaff(context, "admissions.decide", { candidateId }, () => ({
      subject: `${fullName(candidate)} has declined`,
      blocks: [
        "If that frees a seat and the cohort has a reserve list, the first person on it gets the seat.",
        {
          label: "Open their record",
          url: signInLink(context.services.config.publicUrl, recordPath(candidateId)),
        },
      ],
    }));
    return DONE;
  });
