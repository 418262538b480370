import { eq, inArray, or, type SQL } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import type { ActorScope } from "~/platform/server/context";
import type { orders, purchaseLinks } from "./tables";

/** A student's own, with those made for their address before they had a record. */
export function ownRows({ db, actor }: ActorScope, table: typeof orders | typeof purchaseLinks): SQL | undefined {
  const id = actor.candidateId ?? actor.id;
  const address = db.select({ email: candidates.email }).from(candidates).where(eq(candidates.id, id));
  return or(eq(table.candidateId, id), inArray(table.email, address));
}
