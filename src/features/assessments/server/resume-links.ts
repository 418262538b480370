import { and, eq, isNull } from "drizzle-orm";
import { signInLink } from "~/features/accounts/landing";
import { mailAdmins } from "~/features/accounts/server/users";
import { refreshCase } from "~/features/admissions/server/cases";
import { type LinkedAttempt, linkedAttempt } from "~/features/assessments/schemas";
import { recordPath } from "~/features/candidates/paths";
import { undoStages } from "~/features/candidates/server/stage-history";
import { syncWithMoodle } from "~/features/training/server/moodle/sync";
import { byToken } from "~/platform/fields";
import { rememberBrowser } from "~/platform/server/browser-identity";
import type { Scope } from "~/platform/server/context";
import { found } from "~/platform/server/errors";
import { issueLink, type LinkKind, readLinkTarget } from "~/platform/server/links";
import { queueMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { countUse, type RateLimit } from "~/platform/server/rate-limit";
import { DAY_MS } from "~/platform/time";
import { type AttemptRow, grantAttempt, ranOut } from "./access";
import { resumeLetter, setAsideLetter } from "./mail";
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
  await queueMail(scope, { to, candidateId }, ({ schoolName }) => resumeLetter(schoolName, { title, url }));
}

async function followLink(scope: Scope, token: string): Promise<AttemptRow & LinkedAttempt> {
  const id = await readLinkTarget(scope, RESUME_LINK, token);
  const attempt = found(await scope.db.select().from(attempts).where(eq(attempts.id, id)));
  const { title, path } = await readVersion(scope.db, attempt.versionId);
  const progress = attempt.submittedAt || ranOut(attempt, scope.now) ? "submitted" : "open";
  return { ...attempt, title, path, state: attempt.setAsideAt ? "set_aside" : progress };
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
    await grantAttempt(context, attempt.id, rememberBrowser(context));
    return attempt;
  });

export const disownAttempt = procedure({
  access: "anyone",
  route: "POST /attempt-links/{token}/disown",
  summary: "Set aside an attempt that somebody else made with one's address",
  audit: "attempt.set_aside",
})
  .input(byToken)
  .output(linkedAttempt)
  .handler(async ({ input, context }) => {
    const { db, now, services } = context;
    const attempt = await followLink(context, input.token);
    const { id, candidateId } = attempt;
    context.about({ candidateId, targetId: id });
    await undoStages(context, candidateId, id);
    const changed = await db
      .update(attempts)
      .set({ setAsideAt: now })
      .where(and(eq(attempts.id, id), isNull(attempts.setAsideAt)));
    await refreshCase(context, candidateId, attempt.programmeId);
    await syncWithMoodle(context, [candidateId]);
    const recordUrl = signInLink(services.config.publicUrl, recordPath(candidateId));
    if (changed.rowCount) await mailAdmins(context, { candidateId }, setAsideLetter(attempt.title, recordUrl));
    return { ...attempt, state: "set_aside" as const };
  });
