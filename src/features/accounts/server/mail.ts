import { signInLink } from "~/features/accounts/paths";
import { t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import type { Letter } from "~/platform/server/mail/letter";
import { queueMail } from "~/platform/server/mail/outbox";
import { learnersLanguage } from "~/platform/speech";

interface Recipient {
  id?: string;
  first: string;
  email: string;
}

function write(scope: Scope, { id, first, email }: Recipient, letter: (school: string) => Letter): Promise<void> {
  return queueMail(scope, { to: email, userId: id, language: learnersLanguage() }, ({ schoolName }) => {
    const { subject, blocks } = letter(schoolName);
    return { subject, blocks: [t`Hello ${first},`, ...blocks] };
  });
}

function resetOffer({ services }: Scope): Letter["blocks"][number] {
  return { label: t`Reset your password`, url: `${services.config.publicUrl}/forgot-password` };
}

export function mailInvitationLink(
  scope: Scope,
  user: Recipient & { organization: string | null },
  inviter: string,
  url: string,
  days: number,
): Promise<void> {
  return write(scope, user, (school) => ({
    subject: t`Your invitation to ${school}`,
    blocks: [
      user.organization
        ? t`${inviter} has made you an account at ${school}, as a member of ${user.organization}. Choose a password to start using it.`
        : t`${inviter} has made you an account at ${school}. Choose a password to start using it.`,
      { label: t`Set your password`, url },
      t`The link works once, within ${days} days.`,
    ],
  }));
}

export function mailAddressInUse(
  scope: Scope,
  person: Recipient & { organization: string },
  inviter: string,
): Promise<void> {
  return write(scope, person, (school) => ({
    subject: t`${person.organization} has invited you at ${school}`,
    blocks: [
      t`${inviter} would like to add you to ${person.organization}, but this address is already in use at ${school}. Nothing has changed, and they were not told that.`,
      t`If you work there, ask them to invite you under another address.`,
    ],
  }));
}

export function mailResetLink(scope: Scope, user: Recipient, url: string): Promise<void> {
  return write(scope, user, (school) => ({
    subject: t`Reset your password at ${school}`,
    blocks: [
      { label: t`Choose a new password`, url },
      t`The link works once, within an hour. If you did not ask for it, ignore this message: your password stays as it is.`,
    ],
  }));
}

export function mailPasswordChanged(scope: Scope, user: Recipient): Promise<void> {
  return write(scope, user, (school) => ({
    subject: t`Your password at ${school} was changed`,
    blocks: [
      scope.services.config.oidc
        ? t`Your other devices have been signed out, and any work account is disconnected. If this was not you, reset it now.`
        : t`Your other devices have been signed out. If this was not you, reset it now.`,
      resetOffer(scope),
    ],
  }));
}

/** @english */
export function mailKeyIssued(scope: Scope, user: Recipient, keyName: string): Promise<void> {
  return write(scope, user, (school) => ({
    subject: `An API key was issued for your account at ${school}`,
    blocks: [
      `The key “${keyName}” can now act as you. If this was not you, revoke it and change your password.`,
      { label: "See the API keys", url: `${scope.services.config.publicUrl}/admin/api-keys` },
    ],
  }));
}

export function mailActivationLink(scope: Scope, person: Recipient, url: string, days: number): Promise<void> {
  return write(scope, person, (school) => ({
    subject: t`Activate your account at ${school}`,
    blocks: [
      t`Thank you for registering! Choose a password to activate your account. The school then reviews your organization.`,
      { label: t`Activate your account`, url },
      t`The link works once, within ${days} days. If you did not register, ignore this message.`,
    ],
  }));
}

export function mailAlreadyRegistered(scope: Scope, user: Recipient): Promise<void> {
  return write(scope, user, (school) => ({
    subject: t`You already have an account at ${school}`,
    blocks: [
      t`Somebody, probably you, tried to register with this address. Nothing has changed. If you cannot log in, a new password may help.`,
      resetOffer(scope),
    ],
  }));
}

/** @english */
export function mailVerdict(scope: Scope, user: Recipient, organization: string, approved: boolean): Promise<void> {
  const logIn = { label: "Log in", url: signInLink(scope.services.config.publicUrl) };
  const contact = { label: "Contact us", url: `${scope.services.config.publicUrl}/#contactUs` };
  return write(scope, user, (school) => ({
    subject: approved ? `${organization} is approved at ${school}` : `Your registration at ${school}`,
    blocks: approved
      ? [`${school} has approved ${organization}. Your account is ready.`, logIn]
      : [`We could not approve ${organization}, and have closed your account. If that is a mistake, tell us.`, contact],
  }));
}

export async function mailAddressChange(scope: Scope, user: Recipient, email: string, url: string): Promise<void> {
  await write(scope, { ...user, email }, (school) => ({
    subject: t`Confirm your new address at ${school}`,
    blocks: [
      t`Until you confirm this address, your account keeps its old one.`,
      { label: t`Confirm this address`, url },
      t`The link works once, within a day. If you did not ask for it, ignore this message.`,
    ],
  }));
  await write(scope, user, (school) => ({
    subject: t`Your address at ${school} is about to change`,
    blocks: [
      t`Your account moves to ${email} once that address is confirmed. If this was not you, reset your password, which also cancels the change.`,
      resetOffer(scope),
    ],
  }));
}

export function mailTwoStepChanged(scope: Scope, user: Recipient, change: "on" | "off"): Promise<void> {
  return write(scope, user, (school) => ({
    subject:
      change === "on"
        ? t`Two-step sign-in is on for your account at ${school}`
        : t`Two-step sign-in is off for your account at ${school}`,
    blocks: [t`If you did not expect this, reset your password and tell the school.`, resetOffer(scope)],
  }));
}

/** @english */
export function mailProviderConnected(scope: Scope, user: Recipient): Promise<void> {
  return write(scope, user, (school) => ({
    subject: `A work account now logs you in at ${school}`,
    blocks: [
      "It was connected to your account just now. If this was not you, reset your password now, which disconnects it.",
      resetOffer(scope),
    ],
  }));
}
