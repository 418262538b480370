import { hash, verify } from "@node-rs/argon2";

/** Argon2id, with the library's defaults of 19 MiB and two passes. Keyboards differ in how they compose accents. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize("NFKC"));
}

/** Takes as long without a hash, so that the time does not tell which addresses have an account. */
export async function verifyPassword(stored: string | null | undefined, password: string): Promise<boolean> {
  if (stored) return verify(stored, password.normalize("NFKC"));
  await hashPassword(password);
  return false;
}
