import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import { msg, t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { queueMail } from "~/platform/server/mail/outbox";
import type { Person } from "~/platform/server/person-rows";
import { learnersLanguage } from "~/platform/speech";
import { formatDate } from "~/platform/time";
import { say } from "~/platform/words";
import { auditSubject } from "./person";

const envelope = (person: Person) => ({ to: person.email, ...auditSubject(person) });

const NOT_YOU = msg`If you did not ask for this, you can ignore it. Nothing has changed.`;

export function mailPrivacyLink(scope: Scope, person: Person, url: string): Promise<void> {
  return queueMail(scope, { ...envelope(person), language: learnersLanguage() }, ({ schoolName }) => ({
    subject: t`Your data at ${schoolName}`,
    blocks: [
      t`This link lets you see and download what ${schoolName} holds about you, and ask us to erase it.`,
      { label: t`Open your data`, url },
      t`It works for 24 hours. Do not forward it: whoever has it can read your data.`,
      say(NOT_YOU),
    ],
  }));
}

export function mailSignInInstead(scope: Scope, person: Person): Promise<void> {
  return queueMail(scope, { ...envelope(person), language: learnersLanguage() }, ({ schoolName }) => ({
    subject: t`Your data at ${schoolName}`,
    blocks: [
      t`Your account has two-step sign-in, so a mailed link alone does not open your data. Please log in to see it.`,
      { label: t`Open your data`, url: signInLink(scope.services.config.publicUrl, "/student_privacy") },
      say(NOT_YOU),
    ],
  }));
}

export async function mailRequestReceived(scope: Scope, person: Person, dueOn: string): Promise<void> {
  const { publicUrl } = scope.services.config;
  await queueMail(scope, envelope(person), ({ schoolName }) => ({
    subject: t`We have your request to erase your data`,
    blocks: [
      t`${schoolName} will answer by ${formatDate(dueOn)}. Until then you can download your data, or take the request back.`,
      { label: t`Your data`, url: `${publicUrl}/your-data` },
    ],
  }));
  // It names nobody, because copies in admins' own mailboxes are beyond an erasure's reach.
  await mailStaff(scope, "privacy.manage", {}, () => ({
    subject: "Somebody asks to have their data erased",
    blocks: [
      `Please carry the request out, or decline it, by ${formatDate(dueOn)}.`,
      { label: "See the request", url: signInLink(publicUrl, "/admin/privacy") },
    ],
  }));
}

export function mailDeclined(scope: Scope, person: Person, reason: string): Promise<void> {
  return queueMail(scope, envelope(person), ({ schoolName }) => ({
    subject: t`Your request to erase your data`,
    blocks: [
      t`${schoolName} has not erased your data, for this reason:`,
      reason,
      t`You can ask again at any time. If you disagree, you can write to us, or to the authority for data protection where you live.`,
    ],
  }));
}

export function mailErased(scope: Scope, to: string, language: string): Promise<void> {
  return queueMail(scope, { to, language, traceless: true }, ({ schoolName }) => ({
    subject: t`Your data has been erased`,
    blocks: [
      t`As you asked, ${schoolName} has erased your personal data, your files and any student account.`,
      t`What stays no longer names you: counts for our statistics, and the amounts of any payments for our books.`,
      t`This is our last mail to you. We keep no copy of it, and of your address only a scrambled code that stops an old list from bringing you back.`,
    ],
  }));
}
