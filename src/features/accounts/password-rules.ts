export const MAX_PASSWORD_LENGTH = 128;

export const PASSWORD_MISMATCH = "Password must match";

export const PASSWORD_CHECKLIST: { label: string; holds(password: string): boolean }[] = [
  { label: "A lowercase letter", holds: (password) => /\p{Ll}/u.test(password) },
  { label: "A capital letter", holds: (password) => /\p{Lu}/u.test(password) },
  { label: "A number", holds: (password) => /\d/.test(password) },
  { label: "Minimum 8 characters", holds: (password) => password.length >= 8 },
];

/** The user name is the address up to its @. One or two letters would match too many good passwords. */
export function containsUserName(password: string, email: string): boolean {
  const [userName = ""] = email.split("@");
  return userName.length >= 3 && password.toLowerCase().includes(userName);
}
