import { createHash } from "node:crypto";
import type { Scope } from "./context";
import { enforceLimit } from "./rate-limit";

/** Whether a public form was filled in by a robot. Also stops a flood under one mail address. */
export async function isSpam(
  scope: Scope,
  form: string,
  input: { email: string; fax?: string | undefined },
): Promise<boolean> {
  if (input.fax) return true;
  await enforceLimit(scope, { name: `${form}-per-address`, max: 10, minutes: 60 }, input.email);
  return false;
}

/** The same for the same submission on the same day, so that a unique column turns a repeat into nothing. */
export function submissionFingerprint({ now }: Scope, ...parts: string[]): string {
  const hash = createHash("sha256").update(now.toISOString().slice(0, 10));
  for (const part of parts) hash.update("\0").update(part);
  return hash.digest("base64url");
}
