import { and, eq, or, type SQL, sql } from "drizzle-orm";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import type { TransactionScope } from "~/platform/server/context";
import type { entries, OrderRow, orders, purchaseLinks } from "./tables";

export interface Account {
  candidateId: string | null;
  email: string | null;
  programmeId: string;
}

export function rowsOfAccount(
  table: typeof entries | typeof orders | typeof purchaseLinks,
  { candidateId, email, programmeId }: Account,
): SQL | undefined {
  const theirs = or(
    candidateId ? eq(table.candidateId, candidateId) : undefined,
    email ? eq(table.email, email) : undefined,
  );
  return and(theirs ?? sql`false`, eq(table.programmeId, programmeId));
}

export function tuitionAccount(
  payer: Pick<Account, "candidateId" | "email">,
  person: { id: string; email: string | null } | undefined,
  programmeId: string,
): Account {
  return person
    ? { candidateId: person.id, email: person.email, programmeId }
    : { candidateId: payer.candidateId, email: payer.email, programmeId };
}

export type Payer = Pick<OrderRow, "candidateId" | "email"> & { language?: string | null };

/** Take this lock before any of this feature's rows. */
export async function lockPayer(
  scope: TransactionScope,
  { candidateId, email }: Payer,
): Promise<LockedCandidate | undefined> {
  const which = candidateId ? eq(candidates.id, candidateId) : email && eq(candidates.email, email);
  return which ? (await lockCandidates(scope, which))[0] : undefined;
}
