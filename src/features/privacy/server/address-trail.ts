import { and, eq, inArray, isNull, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { waitlist } from "~/features/admissions/server/tables";
import { type LockedCandidate, lockCandidates } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { internshipApplications, messages } from "~/features/inbox/server/tables";
import { cardPayments, orders, purchaseLinks } from "~/features/payments/server/tables";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import type { Events } from "~/platform/server/events";
import { mail } from "~/platform/server/tables";
import { mailTo, personOf } from "./person";
import { erasureRequests, privacyVisits } from "./tables";

// Some rows name their person by address alone. When it changes they go along, or no download or erasure would find them.

const SIGNED = [
  [waitlist, sql`${waitlist.first} || ' ' || ${waitlist.last}`],
  [messages, sql`${messages.firstName} || ' ' || ${messages.lastName}`],
  [internshipApplications, sql`${internshipApplications.first} || ' ' || ${internshipApplications.last}`],
  [orders, orders.name],
  [cardPayments, cardPayments.name],
] as const;

/** A mistyped address may be a stranger's, so with `only: "namesake"` a row in another name stays where it is. */
export async function moveAddressTrail(
  scope: Scope,
  candidate: LockedCandidate,
  to: string,
  only?: "namesake",
): Promise<void> {
  const { db } = scope;
  const { id: candidateId, email: from } = candidate;
  const name = fullName(candidate);
  const theirs = (signed: SQLWrapper): SQL | undefined =>
    only && sql`search_text(coalesce(${signed}, ${name})) = search_text(${name})`;

  const awaited = db.select({ id: waitlist.programmeId }).from(waitlist).where(eq(waitlist.email, to));
  await db
    .delete(waitlist)
    .where(and(eq(waitlist.email, from), theirs(SIGNED[0][1]), inArray(waitlist.programmeId, awaited)));
  for (const [table, signed] of SIGNED) {
    await db
      .update(table)
      .set({ email: to })
      .where(and(eq(table.email, from), theirs(signed)));
  }
  for (const table of [purchaseLinks, erasureRequests]) {
    await db.update(table).set({ email: to }).where(eq(table.email, from));
  }
  await db.delete(privacyVisits).where(eq(privacyVisits.email, from));
  await db
    .update(mail)
    .set({ candidateId })
    .where(and(isNull(mail.candidateId), or(mailTo(scope, personOf(candidate)), eq(mail.quotes, from))));
}

/** Runs before the record takes the new address. */
export async function followOwnAddressChange(scope: Scope, { userId, email }: Events["addressChanged"]): Promise<void> {
  for (const candidate of await lockCandidates(scope, eq(candidates.userId, userId))) {
    if (candidate.email !== email) await moveAddressTrail(scope, candidate, email);
  }
}
