import { and, eq } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { explainFailure, failureCode } from "~/features/moodle/failures";
import { fullName } from "~/platform/names";
import { inTransaction, type Scope } from "~/platform/server/context";
import type { Envelope } from "~/platform/server/mail/outbox";
import { type LinkedAccount, type MoodleScope, saveAccount } from "./accounts";
import { failedWith } from "./client";
import { canEnter } from "./functions";
import { moodleEnrolments } from "./tables";

export function tellAdmins(
  scope: Scope,
  about: Omit<Envelope, "to">,
  subject: string,
  ...blocks: string[]
): Promise<void> {
  const url = signInLink(scope.services.config.publicUrl, "/admin/moodle");
  return mailStaff(scope, "school.manage", about, () => ({
    subject,
    blocks: [...blocks, { label: "Open the Moodle page", url }],
  }));
}

async function noticeOf(
  { db, moodle }: MoodleScope,
  { id, moodleUserId, user }: LinkedAccount,
): Promise<string | null> {
  const held = (suspended: boolean) =>
    db
      .select()
      .from(moodleEnrolments)
      .where(and(eq(moodleEnrolments.accountId, id), eq(moodleEnrolments.suspended, suspended)));
  if (user.suspended) return (await held(false)).length > 0 ? failureCode("accountsuspended") : null;
  for (const { courseId } of await held(true)) {
    const isOpen = await canEnter(moodle, moodleUserId, courseId).catch((error) => {
      if (!failedWith(error, "invalidrecord")) throw error;
    });
    if (isOpen) return failureCode("stillenrolled");
  }
  return null;
}

/** For an account that is in step: notes whether Moodle lets in whom it should, and tells admins once if not. */
export async function checkAccess(outer: MoodleScope, account: LinkedAccount): Promise<void> {
  const failure = await noticeOf(outer, account);
  await inTransaction(outer, async (scope) => {
    const [present] = await lockCandidates(scope, eq(candidates.id, account.candidateId));
    await saveAccount(scope, account, { failure });
    if (!present || !failure || failure === account.failure) return;
    await tellAdmins(
      scope,
      { candidateId: present.id },
      "A Moodle account needs attention",
      `${fullName(present)}: ${explainFailure(failure)}`,
    );
  });
}
