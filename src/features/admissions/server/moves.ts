import { cohortWithin, holds, OUT_OF_REACH } from "~/features/accounts/server/reach";
import type { MailText } from "~/features/admissions/decision-mails";
import { MOVED_MAIL } from "~/features/admissions/decision-mails";
import { MOVED_FROM } from "~/features/admissions/labels";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { asOneChange } from "~/features/candidates/server/life/changes";
import { readLife } from "~/features/candidates/server/life/lives";
import { wasAdmittedBy } from "~/features/candidates/standing";
import type { CohortRow } from "~/features/school/server/cohorts";
import { chosenCohort, lockOwnCohort } from "~/features/school/server/cohorts";
import { byEnrolment, moveInput } from "~/features/training/roster-schemas";
import { mailEnding } from "~/features/training/server/ending-mail";
import type { Enrolment } from "~/features/training/server/enrolments";
import { currentSeat, lockEnrolment } from "~/features/training/server/enrolments";
import { moveSeat, originOf, undoMove } from "~/features/training/server/seats";
import { byId, DONE, done } from "~/platform/fields";
import type { TransactionScope } from "~/platform/server/context";
import { conflict, forbidden, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { mailDecision, usualMails } from "./decision-mail";
import { moveOffer } from "./offers/offers";
import type { Circumstances } from "./seats";
import { recordDecision } from "./seats";

/** A form sends its line breaks in a way of its own. */
const wordsOf = ({ subject, message }: MailText): string => `${subject} ${message}`.replace(/\s+/g, " ");

async function noteMove(
  scope: TransactionScope,
  candidate: LockedCandidate,
  from: CohortRow,
  to: CohortRow | undefined,
  how: Circumstances,
): Promise<void> {
  const ruling = {
    candidateId: candidate.id,
    programmeId: from.programmeId,
    outcome: "admitted",
    cohortId: to?.id,
  } as const;
  const decision = await recordDecision(scope, ruling, {
    ...how,
    note: [`${MOVED_FROM} ${from.name}.`, how.note].filter(Boolean).join(" "),
  });
  if (how.mail === null) return;
  if (!to) return mailEnding(scope, candidate, from, "deferred");
  // The usual text welcomes a newcomer. One that the admin wrote for the occasion is sent as it is.
  const usual = (await usualMails(scope)).admitted;
  const written = how.mail && wordsOf(how.mail) !== wordsOf(usual) ? how.mail : undefined;
  await mailDecision(scope, candidate, decision, written ?? MOVED_MAIL);
}

/** Returns the id of their seat in `cohort`. */
export function transfer(
  scope: TransactionScope,
  candidate: LockedCandidate,
  seat: Enrolment,
  cohort: CohortRow,
  how: Circumstances,
): Promise<string> {
  return asOneChange(scope, async () => {
    const id = await moveSeat(scope, seat, cohort);
    await moveOffer(scope, seat, cohort, { ...how, wasDeferred: seat.status === "deferred" });
    await noteMove(scope, candidate, await chosenCohort(scope, seat.cohortId), cohort, how);
    return id;
  });
}

async function deferralStands(scope: TransactionScope, seat: Enrolment): Promise<boolean> {
  const life = await readLife(scope, seat.candidateId);
  return (await currentSeat(scope, seat))?.id === seat.id && wasAdmittedBy(life, seat.programmeId, scope.now);
}

export const moveEnrolment = procedure({
  access: ["seats.manage"],
  route: "POST /enrolments/{enrolmentId}/move",
  summary: "Move an enrolled or deferred student to another cohort of their program; their grades go with them",
  audit: "enrolment.moved",
})
  .input(moveInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    const { seat, candidate } = await lockEnrolment(context, input.enrolmentId);
    context.about({ candidateId: candidate.id, targetId: seat.id });
    if (seat.status !== "enrolled" && seat.status !== "deferred") {
      throw conflict("Only somebody who is enrolled or has deferred can be moved.");
    }
    if (seat.status === "deferred" && !(await deferralStands(context, seat)))
      throw conflict("They have had another seat or a rejection since they deferred. Admit them instead.");
    const cohort = await lockOwnCohort(context, input.cohortId);
    if (cohort.programmeId !== seat.programmeId || cohort.id === seat.cohortId) {
      throw invalid("cohortId", "Please choose another cohort of the same program.");
    }
    return { id: await transfer(context, candidate, seat, cohort, { decidedBy: context.actor.id }) };
  });

export const takeBackMove = procedure({
  access: ["seats.manage"],
  route: "DELETE /enrolments/{enrolmentId}/move",
  summary: "Undo the move that made this enrollment; the old seat keeps its date, and must still be free",
  audit: "enrolment.move_undone",
})
  .input(byEnrolment)
  .output(done)
  .handler(async ({ input, context }) => {
    const { seat, candidate } = await lockEnrolment(context, input.enrolmentId);
    context.about({ candidateId: candidate.id, targetId: seat.id });
    const origin = await originOf(context, seat);
    if (!origin) throw conflict("There is no move to undo.");
    if (!(await holds(context, cohortWithin(context.actor, origin.cohortId)))) throw forbidden(OUT_OF_REACH);
    await asOneChange(context, async () => {
      await undoMove(context, seat, origin);
      const back = origin.status === "released" ? await chosenCohort(context, origin.cohortId) : undefined;
      if (back) await moveOffer(context, seat, back, {});
      await noteMove(context, candidate, await chosenCohort(context, seat.cohortId), back, {
        decidedBy: context.actor.id,
        note: "The move was undone.",
      });
    });
    return DONE;
  });
