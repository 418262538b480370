import { ORPCError } from "@orpc/server";
import { and, eq, inArray, ne, sql } from "drizzle-orm";
import { credentials, twoSteps, users } from "~/features/accounts/server/tables";
import { endSessions } from "~/features/accounts/server/users";
import { attemptBrowsers, attempts } from "~/features/assessments/server/tables";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { moveAddressTrail } from "~/features/privacy/server/address-trail";
import type { Scope } from "~/platform/server/context";
import { conflict } from "~/platform/server/errors";
import { mailToNewAddress, recallMail } from "./recalled-mail";

const TAKEN = "Email was taken";

/** The refusal names the record that has the address, so that the admin can open it or merge with it. */
export async function addressTaken({ db }: Scope, email: string): Promise<Error> {
  const [holder] = await db.select({ id: candidates.id }).from(candidates).where(eq(candidates.email, email));
  const data = { fields: { email: TAKEN }, existingId: holder?.id };
  return new ORPCError("CONFLICT", { status: 409, message: TAKEN, data });
}

export async function checkAddressIsFree(scope: Scope, email: string): Promise<void> {
  const { db } = scope;
  // Two admins who claim one address take turns, so the second is told rather than failing on the unique key.
  await db.execute(sql`select pg_advisory_xact_lock(hashtextextended(${email}, 0))`);
  if (await db.$count(candidates, eq(candidates.email, email))) throw await addressTaken(scope, email);
  if (await db.$count(users, eq(users.email, email))) {
    throw conflict(`${TAKEN} by the account of an admin, instructor or partner.`, "email");
  }
}

/** Whoever was signed in has to show that they know the new address. */
export async function moveAccount(scope: Scope, userId: string, email: string): Promise<void> {
  const moved = await scope.db
    .update(users)
    .set({ email, emailVerified: false, pendingEmail: null, updatedAt: scope.now })
    .where(and(eq(users.id, userId), ne(users.email, email)));
  if (moved.rowCount) await endSessions(scope, userId);
}

/** Undoes whatever a stranger at the old address could have set up. */
async function shutOut({ db }: Scope, { id, userId }: LockedCandidate): Promise<void> {
  const own = db.select({ id: attempts.id }).from(attempts).where(eq(attempts.candidateId, id));
  await db.delete(attemptBrowsers).where(inArray(attemptBrowsers.attemptId, own));
  if (!userId) return;
  await db.delete(credentials).where(eq(credentials.userId, userId));
  await db.delete(twoSteps).where(eq(twoSteps.userId, userId));
}

/** An address that an admin entered counts as confirmed. */
export async function correctAddress(
  scope: Scope,
  candidate: LockedCandidate,
  email: string,
  clearPassword: boolean,
): Promise<void> {
  await checkAddressIsFree(scope, email);
  const recalled = await recallMail(scope, candidate);
  await moveAddressTrail(scope, candidate, email, "namesake");
  await scope.db
    .update(candidates)
    .set({ email, emailConfirmedAt: scope.now, browserHash: null })
    .where(eq(candidates.id, candidate.id));
  if (candidate.userId) await moveAccount(scope, candidate.userId, email);
  if (clearPassword) await shutOut(scope, candidate);
  await mailToNewAddress(scope, { ...candidate, email }, recalled, candidate.userId !== null);
}
