import { eq, inArray, or, type SQL, sql } from "drizzle-orm";
import { holds, journeyWithin, OUT_OF_REACH } from "~/features/accounts/server/reach";
import { candidates } from "~/features/candidates/server/tables";
import type { Actor, ActorScope } from "~/platform/server/context";
import { forbidden } from "~/platform/server/errors";
import { entries, orders, payerId, purchaseLinks } from "./tables";

/** A student's own, with those made for their address before they had a record. */
export function ownRows({ db, actor }: ActorScope, table: typeof orders | typeof purchaseLinks): SQL | undefined {
  const id = actor.candidateId ?? actor.id;
  const address = db.select({ email: candidates.email }).from(candidates).where(eq(candidates.id, id));
  return or(eq(table.candidateId, id), inArray(table.email, address));
}

export const ordersWithin = (actor: Actor): SQL => journeyWithin(actor, payerId, orders.programmeId);

/** For staff. A fee names no programme, so it is within nobody's limit. */
export function visibleOrders(actor: Actor): SQL {
  return sql`(${orders.voidedAt} is null and ${ordersWithin(actor)})`;
}

export function visibleLinks(actor: Actor): SQL {
  const buyer = sql`coalesce(${purchaseLinks.candidateId}, (select buyer.id from ${candidates} buyer where buyer.email = ${purchaseLinks.email}))`;
  return journeyWithin(actor, buyer, purchaseLinks.programmeId);
}

export async function checkPayerInReach(
  scope: ActorScope,
  candidateId: string | null,
  programmeId: string,
): Promise<void> {
  if (!(await holds(scope, journeyWithin(scope.actor, candidateId, programmeId))))
    throw forbidden(OUT_OF_REACH, "email");
}

export const entryPayer: SQL<string | null> =
  sql`coalesce(${entries.candidateId}, (select payer.id from ${candidates} payer where payer.email = ${entries.email}))`;

export const entriesWithin = (actor: Actor): SQL => journeyWithin(actor, entryPayer, entries.programmeId);
