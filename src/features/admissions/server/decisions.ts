import { LANDING_PAGES, signInLink } from "~/features/accounts/landing";
import { admissionInput } from "~/features/admissions/schemas";
import { lockCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { inviteStudent } from "~/features/candidates/server/record";
import { recordStage } from "~/features/candidates/server/stage-history";
import { takeSeat } from "~/features/training/server/enrolments";
import { byId } from "~/platform/fields";
import { queueMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { admittedLetter } from "./mail";
import { decisions } from "./tables";

export const admitToCohort = procedure({
  access: ["admin"],
  route: "POST /candidates/{id}/enrolments",
  summary: "Admit a candidate and give them a seat in a cohort",
  audit: "candidate.enrolled",
})
  .input(admissionInput)
  .output(byId)
  .handler(async ({ input: { id: candidateId, cohortId }, context }) => {
    const { db, actor, now, services } = context;
    const candidate = await lockCandidate(context, visibleCandidate(actor, candidateId));
    const { enrolmentId, cohort, isNew } = await takeSeat(context, candidate, cohortId);
    context.about({ candidateId, targetId: enrolmentId });
    if (!isNew) return { id: enrolmentId };

    const decision = { candidateId, programmeId: cohort.programmeId, cohortId, decidedBy: actor.id, decidedAt: now };
    await db.insert(decisions).values({ ...decision, outcome: "admitted" });
    await recordStage(context, candidateId, "admitted", { causeId: enrolmentId });
    await recordStage(context, candidateId, "enrolled", { causeId: enrolmentId });
    const invitationUrl = await inviteStudent(context, candidate);
    const account = invitationUrl
      ? { label: "Set your password", url: invitationUrl }
      : { label: "Open your dashboard", url: signInLink(services.config.publicUrl, LANDING_PAGES.student) };
    await queueMail(context, { to: candidate.email, candidateId }, ({ schoolName }) =>
      admittedLetter(schoolName, { first: candidate.first, cohort, account }),
    );
    return { id: enrolmentId };
  });
