import { and, eq, gt, isNotNull, isNull } from "drizzle-orm";
import { signInLink } from "~/features/accounts/landing";
import { mailStaff } from "~/features/accounts/server/staff";
import { fieldBlockKey } from "~/features/admissions/form";
import { type ApplicationInput, applicationInput, applicationToConfirm } from "~/features/admissions/schemas";
import type { Track } from "~/features/assessments/schemas";
import { attempts } from "~/features/assessments/server/tables";
import { isAssessed } from "~/features/assessments/server/versions";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { takeLanguage } from "~/features/candidates/server/language";
import { asOneChange, noteChange } from "~/features/candidates/server/life/changes";
import { recordStages, undoStages } from "~/features/candidates/server/life/stages";
import { lockCandidate } from "~/features/candidates/server/locks";
import { confirmAddress, matchCandidate } from "~/features/candidates/server/record";
import { candidates } from "~/features/candidates/server/tables";
import { findOffered, programmeById } from "~/features/school/server/programmes";
import { byToken, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import type { TransactionScope } from "~/platform/server/context";
import { inTransaction, type RequestScope, type Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { insertReturning, updateRow } from "~/platform/server/database/rows";
import { found, refusal } from "~/platform/server/errors";
import type { StagedFile } from "~/platform/server/files/stored-files";
import { keepFile, stageFile } from "~/platform/server/files/stored-files";
import { isUnderHold } from "~/platform/server/holds";
import { enqueue } from "~/platform/server/jobs/job";
import { issueLink, type LinkKind, readLinkTarget, retargetLinks } from "~/platform/server/links";
import { queueMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit, enforceLimit, type RateLimit } from "~/platform/server/rate-limit";
import { readSettings } from "~/platform/server/settings";
import { hashToken, keyedHash } from "~/platform/server/tokens";
import { learnersLanguage } from "~/platform/speech";
import { DAY_MS, formatInstant } from "~/platform/time";
import { written } from "~/platform/words";
import { seatIfDue } from "./automatic-seats";
import { type CaseKey, findCase, latestDecision, rowsOfCase, unlinkApplication } from "./cases";
import { closeDraft } from "./drafts";
import { accommodationLetter, applicationReceivedLetter, tooEarlyLetter } from "./mail";
import { mergeIntoRecord } from "./merge-application";
import { assessmentUrl, REMIND_AFTER_MS, remindApplicantJob } from "./reminders";
import { checkSubmission } from "./submission";
import { applications } from "./tables";

const CONFIRM_LINK: LinkKind = { path: "/confirm", validMs: 30 * DAY_MS };

/** Each application mails its address, so this also keeps the form from being used to flood somebody. */
const PER_ADDRESS: RateLimit = { name: "applications-per-address", max: 10, minutes: 60 };

type Application = typeof applications.$inferSelect;

/** When somebody who was turned down may apply again, if that is still to come. */
async function barredUntil(scope: Scope, key: CaseKey): Promise<Date | undefined> {
  const decision = await latestDecision(scope, key);
  if (decision?.outcome !== "rejected") return undefined;
  const until = new Date(decision.decidedAt.getTime() + (await readSettings(scope.db)).retryWaitDays * DAY_MS);
  return until > scope.now ? until : undefined;
}

/** Mails the receipt and sets the reminder, once the application is in the queue. */
async function acknowledge(
  scope: TransactionScope,
  candidate: LockedCandidate,
  { id, answers, programmeId }: Application,
  { name: programme, code }: Record<"name" | "code", string>,
): Promise<void> {
  const subject = { candidateId: candidate.id };

  const confirmUrl = await issueLink(scope, CONFIRM_LINK, { ...subject, targetId: id });
  const assessed = await isAssessed(scope, programmeId);
  const receipt = {
    ...answers,
    programme,
    confirmUrl,
    assessmentUrl: assessed ? assessmentUrl(scope, answers, code) : undefined,
  };
  await queueMail(
    scope,
    { topic: "admissions.read", to: candidate.email, ...subject, language: learnersLanguage() },
    (school) => applicationReceivedLetter(school, receipt),
  );
  if (assessed) await enqueue(scope, remindApplicantJob, id, new Date(scope.now.getTime() + REMIND_AFTER_MS));
  await seatIfDue(scope, { candidate, programmeId });
  if (!answers.needsAccommodation) return;
  const queued = await findCase(scope, { ...subject, programmeId });
  const url = signInLink(
    scope.services.config.publicUrl,
    `/admin/admissions?state=${queued?.state}&case=${queued?.id}`,
  );
  await mailStaff(scope, "admissions.decide", subject, () => accommodationLetter(fullName(answers), url, assessed));
}

async function sentBefore({ db }: Scope, submissionKey: string): Promise<Application | undefined> {
  return (await db.select().from(applications).where(eq(applications.submissionKey, submissionKey)))[0];
}

/** The form was changed and sent again, so its first content goes, unless something has come to rest on it. */
async function supersede(scope: TransactionScope, earlier: Application): Promise<void> {
  const { id, candidateId } = earlier;
  if ((await latestDecision(scope, earlier)) || (await isUnderHold(scope, { candidateId }))) return;
  await undoStages(scope, [{ candidateId, causeId: id }]);
  await unlinkApplication(scope, id);
  await scope.db.delete(applications).where(eq(applications.id, id));
}

async function receiveApplication(context: RequestScope, track: Track, input: ApplicationInput): Promise<typeof DONE> {
  const { first, last, email } = input;
  const chosen = await findOffered(context, input.course);
  const { id: programmeId, name: programme, applicationsOpen } = chosen;
  if (!applicationsOpen)
    throw refusal(
      409,
      "APPLICATIONS_CLOSED",
      t`Applications for ${written(programme)} are closed. You can join the waitlist.`,
      "course",
    );
  const { form, answers, held: demographics, uploads } = await checkSubmission(context, { programmeId, track }, input);
  await enforceLimit(context, PER_ADDRESS, email);
  const staged = new Map<string, StagedFile>();
  for (const [name, upload] of uploads) staged.set(name, await stageFile(context, upload));
  const submissionKey = input.submissionKey && hashToken(`${input.submissionKey} ${email}`);
  const content = JSON.stringify([
    programmeId,
    answers,
    demographics,
    [...uploads].map(([name, { digest }]) => [name, digest]),
  ]);
  const contentDigest = keyedHash(context.services.secret, content);

  await inTransaction(context, async (scope) => {
    const { candidate, isNew, ...match } = await matchCandidate(scope, { first, last, email, programmeId });
    const earlier = isNew || !submissionKey ? undefined : await sentBefore(scope, submissionKey);
    if (earlier?.contentDigest === contentDigest) return;
    // The lost reply also had the cookie, but the key shows as well that the same form made the record.
    const trusted = match.trusted || Boolean(earlier?.mergedAt && (earlier.confirmedAt || !candidate.emailConfirmedAt));
    if (earlier) await updateRow(scope.db, applications, earlier.id, { submissionKey: null });
    const subject = { candidateId: candidate.id };
    const until = isNew ? undefined : await barredUntil(scope, { ...subject, programmeId });
    const fileIds = new Map<string, string>();
    for (const [name, file] of staged) fileIds.set(name, await keepFile(scope, file, subject));
    const attached = form.fields.flatMap(({ key }) =>
      fileIds.has(fieldBlockKey(key)) ? [[key, [fileIds.get(fieldBlockKey(key))]]] : [],
    );
    const row = {
      ...{ ...subject, programmeId, formId: form.id, submissionKey, contentDigest },
      ...{
        tooEarly: until !== undefined,
        submittedAt: scope.now,
        resumeFileId: fileIds.get("resume"),
        photoFileId: fileIds.get("photo"),
      },
      answers: { ...answers, fields: { ...answers.fields, ...Object.fromEntries(attached) } },
      ...(trusted && !until ? { mergedAt: scope.now } : { heldDemographics: until ? null : demographics }),
    };
    await closeDraft(scope, input.draftKey);
    const application = onlyRow(await insertReturning(scope.db, applications, row));
    if (until) {
      // Only by mail: the form would tell anybody that this address was turned down.
      return queueMail(
        scope,
        { topic: "admissions.read", to: email, ...subject, language: learnersLanguage() },
        ({ schoolName, timeZone }) =>
          tooEarlyLetter(schoolName, { first, programme, from: formatInstant(until, timeZone) }),
      );
    }
    // The link in the first mail must not bring the first content back.
    if (earlier) await retargetLinks(scope, candidate.id, earlier.id, application.id);
    await asOneChange(scope, async () => {
      if (earlier) await supersede(scope, earlier);
      if (trusted)
        await mergeIntoRecord(
          scope,
          candidate,
          { ...application, heldDemographics: demographics },
          isNew,
          earlier?.mergedAt ? earlier.answers : undefined,
        );
      await recordStages(scope, [
        { ...subject, programmeId, stage: "applied", causeId: application.id, source: answers.hearAbout },
      ]);
    });
    await acknowledge(scope, candidate, application, chosen);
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
  .handler(({ input, context }) => receiveApplication(context, "standard", input));

export const submitBootcampApplication = procedure({
  access: "anyone",
  route: "POST /bootcamp-applications",
  summary: "Apply to a program as a bootcamp's graduate (multipart)",
  limit: classroomLimit("applications"),
})
  .input(applicationInput)
  .output(done)
  .handler(({ input, context }) => receiveApplication(context, "bootcamp", input));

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
    const { answers, submittedAt, confirmedAt, ...key } = await linkedApplication(context, input.token);
    const passed = and(rowsOfCase(attempts, key), eq(attempts.passed, true), isNull(attempts.setAsideAt));
    const programme = await programmeById(context, key.programmeId);
    const { email } = found(await context.db.select().from(candidates).where(eq(candidates.id, key.candidateId)));
    return {
      ...answers,
      email,
      course: programme.code,
      courseName: programme.name,
      submittedAt,
      confirmed: confirmedAt !== null,
      assessed: (await context.db.$count(attempts, passed)) > 0,
      hasAssessment: await isAssessed(context, key.programmeId),
      track: answers.bootCamp ? "bootcamp" : "standard",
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
    await asOneChange(context, async () => {
      if (!application.mergedAt && (await db.$count(applications, newerAndConfirmed)) === 0) {
        await mergeIntoRecord(context, candidate, application);
        await updateRow(db, applications, application.id, { mergedAt: now, heldDemographics: null });
      }
      await updateRow(db, applications, application.id, { confirmedAt: now });
      await confirmAddress(context, eq(candidates.id, candidateId));
      await takeLanguage(context, eq(candidates.id, candidateId));
      await noteChange(context, "admission", [candidateId]);
    });
    await seatIfDue(context, { candidate, programmeId: application.programmeId });
    return DONE;
  });

export async function confirmationErrand({ db }: Scope, id: string): Promise<string | undefined> {
  const waiting = await db.$count(applications, and(eq(applications.id, id), isNull(applications.mergedAt)));
  return waiting ? t`Confirm your application` : undefined;
}
