import { randomInt } from "node:crypto";
import { and, arrayContains, eq, isNotNull, lt, sql } from "drizzle-orm";
import { Secret, TOTP } from "otpauth";
import { TWO_STEP_REQUIRED } from "~/features/accounts/labels";
import { msg, t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { refusal } from "~/platform/server/errors";
import { seal, unseal } from "~/platform/server/sealing";
import { hashToken } from "~/platform/server/tokens";
import { twoSteps } from "./tables";

const RECOVERY_CODES = 10;

/** Without the letters and digits that are mistaken for each other on paper. */
const RECOVERY_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789";

export const WRONG_CODE = msg`This code is wrong or has been used. Please try the next one.`;

const tidy = (code: string): string => code.toLowerCase().replace(/[\s-]/g, "");

export function newSecret({ services }: Scope): { secret: string; sealed: string } {
  const secret = new Secret().base32;
  return { secret, sealed: seal(services.secret, secret) };
}

/** Replaces the earlier ones. Only their hashes are kept. */
export async function issueRecoveryCodes({ db }: Scope, userId: string): Promise<string[]> {
  const group = (): string =>
    Array.from({ length: 5 }, () => RECOVERY_ALPHABET[randomInt(RECOVERY_ALPHABET.length)]).join("");
  const codes = Array.from({ length: RECOVERY_CODES }, () => `${group()}-${group()}-${group()}`);
  const recoveryHashes = codes.map((code) => hashToken(tidy(code)));
  await db.update(twoSteps).set({ recoveryHashes }).where(eq(twoSteps.userId, userId));
  return codes;
}

/** Allows a phone's clock to be one step out, and each code to be used once. */
export async function spendAppCode(scope: Scope, row: typeof twoSteps.$inferSelect, code: string): Promise<boolean> {
  const totp = new TOTP({ secret: unseal(scope.services.secret, row.sealedSecret) });
  const timestamp = scope.now.getTime();
  const offset = /^\d{6}$/.test(tidy(code)) ? totp.validate({ token: tidy(code), timestamp, window: 1 }) : null;
  if (offset === null) return false;
  const step = totp.counter({ timestamp }) + offset;
  const unused = and(eq(twoSteps.userId, row.userId), lt(twoSteps.lastStep, step));
  return (await scope.db.update(twoSteps).set({ lastStep: step }).where(unused)).rowCount === 1;
}

async function spendRecoveryCode({ db }: Scope, userId: string, code: string): Promise<boolean> {
  const hash = hashToken(tidy(code));
  const spent = await db
    .update(twoSteps)
    .set({ recoveryHashes: sql`array_remove(${twoSteps.recoveryHashes}, ${hash})` })
    .where(and(eq(twoSteps.userId, userId), arrayContains(twoSteps.recoveryHashes, [hash])));
  return spent.rowCount === 1;
}

/** Passes for an account without two-step sign-in. */
export async function checkSecondStep(scope: Scope, userId: string, code: string | undefined): Promise<void> {
  const [row] = await scope.db
    .select()
    .from(twoSteps)
    .where(and(eq(twoSteps.userId, userId), isNotNull(twoSteps.enabledAt)));
  if (!row) return;
  if (!code) throw refusal(401, TWO_STEP_REQUIRED, t`Enter the code from your authenticator app, or a recovery code.`);
  if ((await spendAppCode(scope, row, code)) || (await spendRecoveryCode(scope, userId, code))) return;
  throw refusal(401, "INVALID_CODE", WRONG_CODE, "code");
}
