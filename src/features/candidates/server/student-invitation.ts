import type { Scope } from "~/platform/server/context";
import { queueMail } from "~/platform/server/mail/outbox";
import type { LockedCandidate } from "./access";
import { inviteStudent } from "./record";

/** False, and nothing is sent, when their address already signs in to an account, or is deactivated. */
export async function mailStudentInvitation(scope: Scope, candidate: LockedCandidate): Promise<boolean> {
  const url = await inviteStudent(scope, candidate);
  if (!url) return false;
  await queueMail(scope, { to: candidate.email, candidateId: candidate.id }, ({ schoolName }) => ({
    subject: `Your invitation to ${schoolName}`,
    blocks: [
      `Hello ${candidate.first},`,
      `${schoolName} has made you a student account. In it you can follow your grades and interviews, and choose who may see you.`,
      { label: "Set your password", url },
    ],
  }));
  return true;
}
