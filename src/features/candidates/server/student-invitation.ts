import { and, eq, not } from "drizzle-orm";
import { issueInvitation } from "~/features/accounts/server/invitations";
import { users } from "~/features/accounts/server/tables";
import { createUser, hasJoined, isActive } from "~/features/accounts/server/users";
import { t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { queueMail } from "~/platform/server/mail/outbox";
import type { Candidate, LockedCandidate } from "./access";
import { candidates } from "./tables";

/** False, and nothing is sent, when their address already signs in to an account, or is deactivated. */
export async function mailStudentInvitation(scope: Scope, candidate: LockedCandidate): Promise<boolean> {
  const url = await inviteStudent(scope, candidate);
  if (!url) return false;
  await queueMail(
    scope,
    { topic: "people.read", to: candidate.email, candidateId: candidate.id },
    ({ schoolName }) => ({
      subject: t`Your invitation to ${schoolName}`,
      blocks: [
        t`Hello ${{ first: candidate.first }},`,
        t`${schoolName} has made you a student account. In it you can follow your grades and interviews, and choose who may see you.`,
        { label: t`Set your password`, url },
      ],
    }),
  );
  return true;
}

/** The link that sets a student's first password. Undefined when their address signs in already or is deactivated. */
export async function inviteStudent(scope: Scope, candidate: LockedCandidate): Promise<string | undefined> {
  const { id, first, last, email, phone } = candidate;
  if (candidate.userId) {
    const waiting = await scope.db.$count(users, and(eq(users.id, candidate.userId), isActive, not(hasJoined)));
    return waiting ? issueInvitation(scope, candidate.userId) : undefined;
  }
  const userId = await createUser(scope, { first, last, email, phone, role: "student" });
  if (!userId) return undefined;
  await scope.db.update(candidates).set({ userId }).where(eq(candidates.id, id));
  return issueInvitation(scope, userId);
}

export async function accountOf(
  { db }: Scope,
  { userId }: Pick<Candidate, "userId">,
): Promise<"none" | "invited" | "active"> {
  if (!userId) return "none";
  return (await db.$count(users, and(eq(users.id, userId), hasJoined))) > 0 ? "active" : "invited";
}
