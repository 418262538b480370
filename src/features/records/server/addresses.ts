import { ORPCError } from "@orpc/server";
import { and, eq, sql } from "drizzle-orm";
import { clearSignIn, moveAccount } from "~/features/accounts/server/account-writes";
import { users } from "~/features/accounts/server/tables";
import type { Candidate, LockedCandidate } from "~/features/candidates/server/access";
import { visibleCandidates } from "~/features/candidates/server/access";
import { changeAddress } from "~/features/candidates/server/addresses";
import { sealAnswers } from "~/features/candidates/server/self-identification";
import { accountOf } from "~/features/candidates/server/student-invitation";
import { candidates, stageEvents } from "~/features/candidates/server/tables";
import { orders, ordersOf } from "~/features/payments/server/tables";
import { may } from "~/platform/permissions";
import type { ActorScope, ActorTransaction } from "~/platform/server/context";
import { conflict } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { mailToNewAddress, recallMail } from "./recalled-mail";

const TAKEN = "Email was taken";

/** The refusal names the record that has the address, so that the admin can open it or merge with it. */
export async function addressTaken({ db, actor }: ActorScope, email: string): Promise<Error> {
  const [holder] = await db
    .select({ id: candidates.id })
    .from(candidates)
    .where(and(eq(candidates.email, email), visibleCandidates(actor)));
  const data = { fields: { email: TAKEN }, existingId: holder?.id };
  return new ORPCError("CONFLICT", { status: 409, message: TAKEN, data });
}

export async function checkAddressIsFree(scope: ActorScope, email: string): Promise<void> {
  const { db } = scope;
  // Two admins who claim one address take turns, so the second is told rather than failing on the unique key.
  await db.execute(sql`select pg_advisory_xact_lock(hashtextextended(${email}, 0))`);
  if (await db.$count(candidates, eq(candidates.email, email))) throw await addressTaken(scope, email);
  if (await db.$count(users, eq(users.email, email))) {
    throw conflict(`${TAKEN} by the account of a member of staff or a partner.`, "email");
  }
}

/** An address that an admin entered counts as confirmed. */
export async function correctAddress(
  scope: ActorTransaction,
  candidate: LockedCandidate,
  email: string,
  clearPassword: boolean,
): Promise<void> {
  await checkAddressIsFree(scope, email);
  const recalled = await recallMail(scope, candidate, "address_changed");
  await changeAddress(scope, candidate, email, "correction");
  await sealAnswers(scope, candidate.id);
  if (candidate.userId) await moveAccount(scope, candidate.userId, email);
  if (clearPassword) {
    await publish(scope, "strangerShutOut", { candidateId: candidate.id });
    if (candidate.userId) await clearSignIn(scope, candidate.userId);
  }
  await mailToNewAddress(scope, { ...candidate, email }, recalled, candidate.userId !== null);
}

/** Whoever has the address can have the account and the download. So it takes a permission, unless that would show nothing new. */
export async function mayChangeAddress(scope: ActorScope, candidate: Candidate): Promise<boolean> {
  const { db, actor } = scope;
  if (may(actor, "people.accounts")) return true;
  if ((await accountOf(scope, candidate)) === "active" || (await db.$count(orders, ordersOf([candidate]))))
    return false;
  const events = await db.select().from(stageEvents).where(eq(stageEvents.candidateId, candidate.id));
  const known: string[] = may(actor, "admissions.decide")
    ? ["new", "applied", "assessed", "admitted", "enrolled", "rejected"]
    : ["new"];
  return events.every(({ stage }) => known.includes(stage));
}
