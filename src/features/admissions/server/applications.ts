import { and, eq, gt, isNotNull } from "drizzle-orm";
import {
  type ApplicationInput,
  applicationInput,
  applicationToConfirm,
  bootcampApplicationInput,
} from "~/features/admissions/schemas";
import { demographicAnswers } from "~/features/candidates/schemas";
import { type Candidate, lockCandidate } from "~/features/candidates/server/access";
import {
  confirmAddress,
  matchCandidate,
  replaceBackground,
  saveDemographics,
  updateRecord,
} from "~/features/candidates/server/record";
import { followInterest, recordStage } from "~/features/candidates/server/stage-history";
import { candidates } from "~/features/candidates/server/tables";
import { recordConsent } from "~/features/candidates/server/visibility";
import { findProgramme } from "~/features/training/server/programmes";
import { programmes } from "~/features/training/server/tables";
import { byToken, DONE, done } from "~/platform/fields";
import { inTransaction, type RequestScope, type Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { found } from "~/platform/server/errors";
import { keepFile, stageFile } from "~/platform/server/files/stored-files";
import { checkDocument, checkPhoto } from "~/platform/server/files/uploads";
import { issueLink, type LinkKind, readLinkTarget } from "~/platform/server/links";
import { queueMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit, enforceLimit, type RateLimit } from "~/platform/server/rate-limit";
import { hashToken } from "~/platform/server/tokens";
import { DAY_MS } from "~/platform/time";
import { BAD_RESUME } from "~/platform/upload-fields";
import { applicationReceivedLetter } from "./mail";
import { applications } from "./tables";

const CONFIRM_LINK: LinkKind = { path: "/confirm", validMs: 30 * DAY_MS };

/** Each application mails its address, so this also keeps the form from being used to flood somebody. */
const PER_ADDRESS: RateLimit = { name: "applications-per-address", max: 10, minutes: 60 };

type Application = typeof applications.$inferSelect;

async function mergeIntoRecord(scope: Scope, candidate: Candidate, application: Application): Promise<void> {
  const { answers, resumeFileId, photoFileId, heldDemographics } = application;
  const { first, last, relocate } = answers;
  const candidateId = candidate.id;
  await updateRecord(scope, candidateId, {
    first,
    last,
    relocate,
    source: answers.hearAbout,
    resumeFileId,
    photoFileId: photoFileId ?? undefined,
  });
  await replaceBackground(scope, candidateId, answers);
  if (heldDemographics) await saveDemographics(scope, candidateId, heldDemographics);
  const consent = { candidateId, via: "application" } as const;
  await recordConsent(scope, { ...consent, audience: "employers", granted: answers.showToEmployers });
  await recordConsent(scope, { ...consent, audience: "university", granted: answers.showToUniversity });
  await followInterest(scope, candidate, application.programmeId);
  await scope.db
    .update(applications)
    .set({ mergedAt: scope.now, heldDemographics: null })
    .where(eq(applications.id, application.id));
}

async function receiveApplication(context: RequestScope, input: ApplicationInput): Promise<typeof DONE> {
  const { first, last, email, relocate, education, experience, hearAbout, bootCamp } = input;
  const consents = { showToEmployers: input.showToEmployers, showToUniversity: input.showToUniversity };
  const { id: programmeId, name: programme, code } = await findProgramme(context, input.course);
  const resume = await checkDocument(input.resume, "resume", BAD_RESUME);
  const photo = input.photo && (await checkPhoto(input.photo, "photo"));
  await enforceLimit(context, PER_ADDRESS, email);
  const staged = { resume: await stageFile(context, resume), photo: photo && (await stageFile(context, photo)) };
  const submissionKey = input.submissionKey && hashToken(`${input.submissionKey} ${email}`);

  await inTransaction(context, async (scope) => {
    const { candidate, trusted } = await matchCandidate(scope, { first, last, email, programmeId });
    if (submissionKey && (await scope.db.$count(applications, eq(applications.submissionKey, submissionKey)))) return;
    const subject = { candidateId: candidate.id };
    const row = {
      ...subject,
      programmeId,
      submissionKey,
      answers: { first, last, relocate, education, experience, hearAbout, bootCamp, ...consents },
      heldDemographics: demographicAnswers.parse(input),
      resumeFileId: await keepFile(scope, staged.resume, subject),
      photoFileId: staged.photo && (await keepFile(scope, staged.photo, subject)),
      submittedAt: scope.now,
    };
    const application = onlyRow(await scope.db.insert(applications).values(row).returning());
    if (trusted) await mergeIntoRecord(scope, candidate, application);
    await recordStage(scope, candidate.id, "applied", { causeId: application.id, programmeId, source: hearAbout });
    const confirmUrl = await issueLink(scope, CONFIRM_LINK, { ...subject, targetId: application.id });
    const assessmentUrl = `${scope.services.config.publicUrl}/bc-exam-start?course=${encodeURIComponent(code)}`;
    await queueMail(scope, { to: email, ...subject }, ({ schoolName }) =>
      applicationReceivedLetter(schoolName, { first, programme, confirmUrl, assessmentUrl }),
    );
  });
  return DONE;
}

export const submitApplication = procedure({
  access: "anyone",
  route: "POST /applications",
  summary: "Apply to a program (multipart)",
  limit: classroomLimit("applications"),
})
  .input(applicationInput)
  .output(done)
  .handler(({ input, context }) => receiveApplication(context, input));

export const submitBootcampApplication = procedure({
  access: "anyone",
  route: "POST /bootcamp-applications",
  summary: "Apply to a program as a bootcamp's graduate (multipart)",
  limit: classroomLimit("applications"),
})
  .input(bootcampApplicationInput)
  .output(done)
  .handler(({ input, context }) => receiveApplication(context, input));

async function linkedApplication(scope: Scope, token: string): Promise<Application> {
  const id = await readLinkTarget(scope, CONFIRM_LINK, token);
  return found(await scope.db.select().from(applications).where(eq(applications.id, id)));
}

export const getApplicationToConfirm = procedure({
  access: "anyone",
  route: "GET /application-confirmations/{token}",
  summary: "See which application a mailed link would confirm",
})
  .input(byToken)
  .output(applicationToConfirm)
  .handler(async ({ input, context }) => {
    const { answers, programmeId, submittedAt, confirmedAt } = await linkedApplication(context, input.token);
    const programme = onlyRow(await context.db.select().from(programmes).where(eq(programmes.id, programmeId)));
    return {
      ...answers,
      course: programme.code,
      courseName: programme.name,
      submittedAt,
      confirmed: confirmedAt !== null,
    };
  });

export const confirmApplication = procedure({
  access: "anyone",
  route: "POST /application-confirmations/{token}",
  summary: "Confirm the address, and let this application change the record",
  audit: "application.confirmed",
})
  .input(byToken)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db, now } = context;
    const { candidateId } = await linkedApplication(context, input.token);
    const candidate = await lockCandidate(context, eq(candidates.id, candidateId));
    // Read again under the lock: a repeat of this request may have got there first.
    const application = await linkedApplication(context, input.token);
    context.about({ candidateId, targetId: application.id });
    if (application.confirmedAt) return DONE;
    const newerAndConfirmed = and(
      eq(applications.candidateId, candidateId),
      gt(applications.submittedAt, application.submittedAt),
      isNotNull(applications.confirmedAt),
    );
    if (!application.mergedAt && (await db.$count(applications, newerAndConfirmed)) === 0) {
      await mergeIntoRecord(context, candidate, application);
    }
    await db.update(applications).set({ confirmedAt: now }).where(eq(applications.id, application.id));
    await confirmAddress(context, eq(candidates.id, candidateId));
    return DONE;
  });
