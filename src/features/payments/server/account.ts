import { and, eq, or, type SQL, sql } from "drizzle-orm";
import type { entries, orders, purchaseLinks } from "./tables";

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
