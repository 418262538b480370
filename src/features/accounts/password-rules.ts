import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

export const MAX_PASSWORD_LENGTH = 128;

export const PASSWORD_MISMATCH = msg`Password must match`;

export const PASSWORD_CHECKLIST: { label: string; holds(password: string): boolean }[] = worded([
  { label: msg`A lowercase letter`, holds: (password: string) => /\p{Ll}/u.test(password) },
  { label: msg`A capital letter`, holds: (password: string) => /\p{Lu}/u.test(password) },
  { label: msg`A number`, holds: (password: string) => /\d/.test(password) },
  { label: msg`Minimum 8 characters`, holds: (password: string) => password.length >= 8 },
]);

/** The user name is the address up to its @. One or two letters would match too many good passwords. */
export function containsUserName(password: string, email: string): boolean {
  const [userName = ""] = email.split("@");
  return userName.length >= 3 && password.toLowerCase().includes(userName);
}
