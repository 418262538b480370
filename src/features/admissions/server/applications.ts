import { eq } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import { fieldBlockKey } from "~/features/admissions/form";
import type { Received } from "~/features/admissions/schemas";
import { type ApplicationInput, applicationInput, received } from "~/features/admissions/schemas";
import { isBuiltInStep } from "~/features/admissions/steps/kinds";
import { assessmentIsNext } from "~/features/admissions/steps/plan";
import type { Plan } from "~/features/admissions/steps/plan-schemas";
import type { Track } from "~/features/assessments/schemas";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { asOneChange } from "~/features/candidates/server/life/changes";
import { recordStages, undoStages } from "~/features/candidates/server/life/stages";
import { matchCandidate } from "~/features/candidates/server/record";
import { findOffered } from "~/features/school/server/programmes";
import { DAY_MS } from "~/platform/durations";
import { DONE } from "~/platform/fields";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import type { TransactionScope } from "~/platform/server/context";
import { inTransaction, type RequestScope, type Scope } from "~/platform/server/context";
import { insertRows } from "~/platform/server/database/bulk";
import { onlyRow } from "~/platform/server/database/connection";
import { insertReturning, updateRow } from "~/platform/server/database/rows";
import { refusal } from "~/platform/server/errors";
import type { StagedFile } from "~/platform/server/files/stored-files";
import { keepFile, stageFile } from "~/platform/server/files/stored-files";
import { isUnderHold } from "~/platform/server/holds";
import { enqueue } from "~/platform/server/jobs/job";
import { inEnglish } from "~/platform/server/language/speaking";
import { issueLink, retargetLinks } from "~/platform/server/links";
import { queueMail } from "~/platform/server/mail/outbox";
import { announce } from "~/platform/server/news";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit, enforceLimit, type RateLimit } from "~/platform/server/rate-limit";
import { readSettings } from "~/platform/server/settings";
import { hashToken, keyedHash } from "~/platform/server/tokens";
import { learnersLanguage } from "~/platform/speech";
import { formatInstant } from "~/platform/time";
import { written } from "~/platform/words";
import { seatIfDue } from "./automatic-seats";
import { type CaseKey, findCase } from "./case-key";
import { latestDecision, unlinkApplication } from "./cases";
import { CONFIRM_LINK } from "./confirming";
import { closeDraft } from "./drafts";
import { accommodationLetter, applicationReceivedLetter, stoppedLetter, tooEarlyLetter } from "./mail";
import { mergeIntoRecord } from "./merge-application";
import { assessmentUrl, REMIND_AFTER_MS, remindApplicantJob } from "./reminders";
import { issueStatusLink } from "./status-link";
import { readPlan } from "./steps/plans";
import type { Finding } from "./steps/rules";
import { explanationsOf, judge, withEarlierFindings } from "./steps/rules";
import { checkSubmission } from "./submission";
import type { Application } from "./tables";
import { applications, findings } from "./tables";

/** Each application mails its address, so this also keeps the form from being used to flood somebody. */
const PER_ADDRESS: RateLimit = { name: "applications-per-address", max: 10, minutes: 60 };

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
  { steps }: Plan,
  unmet: Finding[],
): Promise<void> {
  const subject = { candidateId: candidate.id };

  const confirmUrl = await issueLink(scope, CONFIRM_LINK, { ...subject, targetId: id });
  const assessed = assessmentIsNext(steps);
  const statusUrl = await issueStatusLink(scope, { ...subject, programmeId });
  const isStopped = inEnglish(() => explanationsOf(unmet)).length > 0;
  const receipt = {
    ...answers,
    programme,
    confirmUrl,
    statusUrl,
    hasSteps: !steps.every(isBuiltInStep),
    assessmentUrl: assessed ? assessmentUrl(scope, answers, code) : undefined,
  };
  await queueMail(
    scope,
    { topic: "admissions.read", to: candidate.email, ...subject, language: learnersLanguage() },
    (school) =>
      isStopped ? stoppedLetter(school, receipt, explanationsOf(unmet)) : applicationReceivedLetter(school, receipt),
  );
  if (assessed) await enqueue(scope, remindApplicantJob, id, new Date(scope.now.getTime() + REMIND_AFTER_MS));
  await seatIfDue(scope, { candidate, programmeId });
  if (!answers.needsAccommodation) return;
  const queued = await findCase(scope, { ...subject, programmeId });
  const url = signInLink(
    scope.services.config.publicUrl,
    `/admin/admissions?state=${queued?.state}&case=${queued?.id}`,
  );
  await mailStaff(scope, "admissions.decide", subject, () =>
    accommodationLetter(
      fullName(answers),
      url,
      steps.some(({ kind }) => kind === "assessment"),
    ),
  );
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

async function receiveApplication(context: RequestScope, track: Track, input: ApplicationInput): Promise<Received> {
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
  const plan = await readPlan(context, programmeId);
  let unmet = await judge(context, plan.rules, form, answers);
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
      ...{ ...subject, programmeId, formId: form.id, submissionKey, contentDigest, judged: plan.rules.length > 0 },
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
    const before = isNew || plan.rules.length === 0 ? undefined : await findCase(scope, { ...subject, programmeId });
    const kept = await withEarlierFindings(scope, before, unmet);
    await insertRows(
      scope.db,
      findings,
      kept.map((finding) => ({ ...finding, applicationId: application.id })),
    );
    // A stranger's reply must not show what staff have overruled.
    if (trusted) unmet = kept;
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
    await announce(scope, "application.submitted", [
      { candidateId: candidate.id, applicationId: application.id, programId: programmeId },
    ]);
    await acknowledge(scope, candidate, application, chosen, plan, kept);
  });
  const next = assessmentIsNext(plan.steps) ? "assessment" : plan.steps.length > 1 ? "steps" : "decision";
  return { ...DONE, next, stoppedBecause: explanationsOf(unmet) };
}

export const submitApplication = procedure({
  access: "anyone",
  route: "POST /applications",
  summary: "Apply to a program (multipart)",
  limit: classroomLimit("applications"),
})
  .input(applicationInput)
  .output(received)
  .handler(({ input, context }) => receiveApplication(context, "standard", input));

export const submitBootcampApplication = procedure({
  access: "anyone",
  route: "POST /bootcamp-applications",
  summary: "Apply to a program as a bootcamp's graduate (multipart)",
  limit: classroomLimit("applications"),
})
  .input(applicationInput)
  .output(received)
  .handler(({ input, context }) => receiveApplication(context, "bootcamp", input));
