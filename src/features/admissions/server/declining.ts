import { eq } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import { type SeatOffer, seatOffer } from "~/features/admissions/queue-schemas";
import { recordPath } from "~/features/candidates/paths";
import { asOneChange } from "~/features/candidates/server/life/changes";
import { candidates } from "~/features/candidates/server/tables";
import { programmeById } from "~/features/school/server/programmes";
import { cohorts } from "~/features/school/server/tables";
import { byToken, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import type { AuditDetails } from "~/platform/server/audit";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { conflict, found } from "~/platform/server/errors";
import { readLinkTarget } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import type { Case } from "./case-key";
import { findCase, rowsOfCase } from "./case-key";
import { latestDecision } from "./cases";
import { SEAT_LINK } from "./decision-mail";
import { hasLapsed, offerAsShown } from "./offers/offers";
import { hasBegun, releaseSeat, turnAway } from "./seats";
import { caseOfLink, lockCase } from "./status-link";
import { admissionCases, decisions } from "./tables";

/** A link from any of the person's mails leads to their case as it stands now. */
export async function linkedCase(scope: Scope, token: string): Promise<Case> {
  const mailed = found(
    await scope.db
      .select()
      .from(decisions)
      .where(eq(decisions.id, await readLinkTarget(scope, SEAT_LINK, token))),
  );
  return found(await scope.db.select().from(admissionCases).where(rowsOfCase(admissionCases, mailed)));
}

export async function seatState(scope: Scope, standing: Case): Promise<SeatOffer["state"]> {
  if (standing.state === "declined")
    return (await latestDecision(scope, standing))?.outcome === "declined" && !(await hasLapsed(scope, standing))
      ? "declined"
      : "closed";
  const offered = standing.state === "admitted" || standing.state === "reserved";
  return offered && !(await hasBegun(scope, standing)) ? "open" : "closed";
}

export async function seatErrand(scope: Scope, decisionId: string): Promise<string | undefined> {
  const [mailed] = await scope.db.select().from(decisions).where(eq(decisions.id, decisionId));
  const standing = mailed && (await findCase(scope, mailed));
  const current = standing && standing.state === mailed.outcome && standing.cohortId === mailed.cohortId;
  return current && (await seatState(scope, standing)) === "open" ? t`See or decline your place` : undefined;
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
    const { first, last } = onlyRow(
      await context.db.select().from(candidates).where(eq(candidates.id, standing.candidateId)),
    );
    const [cohort] = standing.cohortId
      ? await context.db.select().from(cohorts).where(eq(cohorts.id, standing.cohortId))
      : [];
    return {
      first,
      courseName: (await programmeById(context, standing.programmeId)).name,
      cohort: cohort?.name ?? null,
      state: await seatState(context, standing),
      offer: await offerAsShown(context, standing, { first, last }),
    };
  });

async function decline(
  scope: TransactionScope & { about(details: AuditDetails): void },
  read: () => Promise<Case>,
): Promise<typeof DONE> {
  const { candidate, standing } = await lockCase(scope, read);
  const { candidateId, programmeId, cohortId } = standing;
  scope.about({ candidateId });
  const state = await seatState(scope, standing);
  if (state === "declined") return DONE;
  if (state === "closed") throw conflict(t`This can no longer be done here. Please contact the school.`);
  await asOneChange(scope, async () => {
    await releaseSeat(scope, standing, /* @english */ "Declined the seat.");
    await turnAway(scope, candidate, { programmeId, outcome: "declined", cohortId }, {});
  });
  await mailStaff(scope, "admissions.decide", { candidateId }, () => ({
    subject: `${fullName(candidate)} has declined`,
    blocks: [
      "If that frees a seat and the cohort has a reserve list, the first person on it gets the seat.",
      { label: "Open their record", url: signInLink(scope.services.config.publicUrl, recordPath(candidateId)) },
    ],
  }));
  return DONE;
}

export const declineSeat = procedure({
  access: "anyone",
  route: "POST /seat-offers/{token}/decline",
  summary: "Give up a seat, or a place on the reserve list, before the cohort begins",
  audit: "seat.declined",
})
  .input(byToken)
  .output(done)
  .handler(({ input, context }) => decline(context, () => linkedCase(context, input.token)));

export const declineOnOwnPage = procedure({
  access: "anyone",
  route: "POST /application-status/{token}/decline",
  summary: "Give up a seat, or a place on the reserve list, from one's own page",
  audit: "seat.declined",
})
  .input(byToken)
  .output(done)
  .handler(({ input, context }) => decline(context, () => caseOfLink(context, input.token)));
