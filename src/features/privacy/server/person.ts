import { and, eq, isNull, ne, notExists, or, type SQL } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { users } from "~/features/accounts/server/tables";
import { type LockedCandidate, lockCandidates } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import type { AuditDetails } from "~/platform/server/audit";
import type { Scope } from "~/platform/server/context";
import { mail } from "~/platform/server/tables";

/** The id of somebody who only wrote, paid or joined the waitlist. It matches no row. */
const NO_RECORD = "00000000-0000-0000-0000-000000000000";

export interface Person {
  candidateId: string;
  userId: string | null;
  email: string;
}

export const hasRecord = ({ candidateId }: Person): boolean => candidateId !== NO_RECORD;

export function personOf({ id, userId, email }: Pick<LockedCandidate, "id" | "userId" | "email">): Person {
  return { candidateId: id, userId, email };
}

function personAt(email: string, record: { id: string; userId: string | null } | undefined): Person {
  return personOf({ id: NO_RECORD, userId: null, ...record, email });
}

export async function findPerson({ db }: Scope, email: string): Promise<Person> {
  const [record] = await db.select().from(candidates).where(eq(candidates.email, email));
  return personAt(email, record);
}

export async function lockPerson(scope: Scope, email: string): Promise<Person> {
  const [record] = await lockCandidates(scope, eq(candidates.email, email));
  return personAt(email, record);
}

export function auditSubject(person: Person): AuditDetails {
  return hasRecord(person) ? { candidateId: person.candidateId } : {};
}

/** What was sent without a record names its person by address alone. */
export type PersonalTable = PgTable &
  ({ candidateId: PgColumn } | { email: PgColumn }) &
  Partial<Record<keyof Person, PgColumn>>;

export function rowsOf(table: PersonalTable, { candidateId, userId, email }: Person): SQL | undefined {
  return or(
    table.candidateId && eq(table.candidateId, candidateId),
    table.userId && userId ? eq(table.userId, userId) : undefined,
    table.email && eq(table.email, email),
  );
}

/** An admin or a partner can join the waitlist too. The mail that they get at work is about other people. */
export function mailTo({ db }: Scope, { email }: Person): SQL | undefined {
  const atWork = db
    .select({ id: users.id })
    .from(users)
    .where(and(eq(users.email, email), ne(users.role, "student")));
  const aboutNobody = and(isNull(mail.candidateId), isNull(mail.userId), isNull(mail.quotes));
  return and(eq(mail.recipient, email), or(aboutNobody, notExists(atWork)));
}
