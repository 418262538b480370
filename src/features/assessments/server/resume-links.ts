import { eq, inArray } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import { reviewPath } from "~/features/assessments/labels";
import { type LinkedAttempt, linkedAttempt } from "~/features/assessments/schemas";
import { recordPath } from "~/features/candidates/paths";
import { candidates } from "~/features/candidates/server/tables";
import { DAY_MS } from "~/platform/durations";
import { byToken } from "~/platform/fields";
import { t } from "~/platform/macros";
import { rememberBrowser } from "~/platform/server/browser-identity";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { found, notFound } from "~/platform/server/errors";
import { issueLink, type LinkKind, readLinkTarget } from "~/platform/server/links";
import { queueMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { countUse, type RateLimit } from "~/platform/server/rate-limit";
import { learnersLanguage } from "~/platform/speech";
import { type AttemptRow, grantAttempt, liveAttempt, lockAttempt, ranOut } from "./access";
import { disputeLetter, resumeLetter, setAsideLetter } from "./mail";
import { handIn, setAside } from "./results";
import { attempts } from "./tables";
import { readVersion } from "./versions";

const RESUME_LINK: LinkKind = { path: "/assessment", validMs: 30 * DAY_MS };

/** Past it no mail is sent and nothing is said, because a refusal would reveal that an attempt is open. */
const RESUME_MAILS: RateLimit = { name: "resume-mails", max: 4, minutes: 60 };

export async function mailResumeLink(
  scope: Scope,
  { id, candidateId, versionId }: AttemptRow,
  to: string,
): Promise<void> {
  if ((await countUse(scope, RESUME_MAILS, id)) > 0) return;
  const { title } = await readVersion(scope.db, versionId);
  const url = await issueLink(scope, RESUME_LINK, { candidateId, targetId: id });
  await queueMail(
    scope,
    { topic: "admissions.read", to, candidateId, language: learnersLanguage() },
    ({ schoolName }) => resumeLetter(schoolName, { title, url }),
  );
}

async function followLink(scope: Scope, token: string): Promise<AttemptRow & LinkedAttempt> {
  const id = await readLinkTarget(scope, RESUME_LINK, token);
  const attempt = found(await scope.db.select().from(attempts).where(eq(attempts.id, id)));
  const { title, path } = await readVersion(scope.db, attempt.versionId);
  const progress = attempt.submittedAt || ranOut(attempt, scope.now) ? "submitted" : "open";
  const dispute = attempt.disownedAt && (attempt.upheldAt ? "upheld" : "waiting");
  return {
    ...attempt,
    title,
    path,
    dispute,
    marked: attempt.passed !== null,
    state: attempt.setAsideAt ? "set_aside" : progress,
  };
}

export const getLinkedAttempt = procedure({
  access: "anyone",
  route: "GET /attempt-links/{token}",
  summary: "See which attempt a mailed link is for",
})
  .input(byToken)
  .output(linkedAttempt)
  .handler(({ input, context }) => followLink(context, input.token));

export const resumeAttempt = procedure({
  access: "anyone",
  route: "POST /attempt-links/{token}/resume",
  summary: "Carry on with an attempt in this browser",
})
  .input(byToken)
  .output(linkedAttempt)
  .handler(async ({ input, context }) => {
    const attempt = await followLink(context, input.token);
    const owner = context.db.select({ id: attempts.candidateId }).from(attempts).where(eq(attempts.id, attempt.id));
    const person = found(await context.db.select().from(candidates).where(inArray(candidates.id, owner)));
    await grantAttempt(context, attempt.id, rememberBrowser(context), person);
    return attempt;
  });

/** Once it is handed in, anybody who failed could otherwise void the result and sit again at once. */
async function disown(scope: TransactionScope, attempt: AttemptRow): Promise<void> {
  const { id, candidateId, submittedAt, score, passed } = attempt;
  const { title, outOf } = await readVersion(scope.db, attempt.versionId);
  const { publicUrl } = scope.services.config;
  if (!submittedAt) {
    await setAside(scope, attempt);
    return mailStaff(scope, "admissions.decide", { candidateId }, () =>
      setAsideLetter(title, signInLink(publicUrl, recordPath(candidateId))),
    );
  }
  await updateRow(scope.db, attempts, id, { disownedAt: scope.now });
  // @english
  const result =
    passed === null
      ? "It waits for the scores of its coding tasks."
      : `It ${passed ? "passed" : "did not pass"}, with ${score} of ${outOf}.`;
  await mailStaff(scope, "admissions.decide", { candidateId }, () =>
    disputeLetter(title, result, signInLink(publicUrl, reviewPath(id))),
  );
}

export const disownAttempt = procedure({
  access: "anyone",
  route: "POST /attempt-links/{token}/disown",
  summary:
    "Say that somebody else made an attempt with one's address; an open one is set aside, and an admin decides on any other",
  audit: "attempt.disowned",
})
  .input(byToken)
  .output(linkedAttempt)
  .handler(async ({ input, context }) => {
    const locked = await lockAttempt(context, eq(attempts.id, (await followLink(context, input.token)).id));
    if (!locked) throw notFound();
    const { id, candidateId, setAsideAt, disownedAt, submittedAt } = locked.attempt;
    context.about({ candidateId, targetId: id });
    if (!setAsideAt && !disownedAt)
      await disown(
        context,
        !submittedAt && ranOut(locked.attempt, context.now) ? await handIn(context, locked) : locked.attempt,
      );
    return followLink(context, input.token);
  });

export async function resumeErrand({ db }: Scope, id: string): Promise<string | undefined> {
  return (await db.$count(attempts, liveAttempt(id))) ? t`Continue your assessment` : undefined;
}
