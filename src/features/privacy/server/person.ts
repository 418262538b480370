import { eq } from "drizzle-orm";
import { personOf } from "~/features/candidates/server/addresses";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import type { AuditDetails } from "~/platform/server/audit";
import type { Scope, TransactionScope } from "~/platform/server/context";
import type { Person } from "~/platform/server/person-rows";

/** The id of somebody who only wrote, paid or joined the waitlist. It matches no row. */
const NO_RECORD = "00000000-0000-0000-0000-000000000000";

export const hasRecord = ({ candidateId }: Person): boolean => candidateId !== NO_RECORD;

function personAt(email: string, record: { id: string; userId: string | null } | undefined): Person {
  return personOf({ id: NO_RECORD, userId: null, ...record, email });
}

export async function findPerson({ db }: Scope, email: string): Promise<Person> {
  const [record] = await db.select().from(candidates).where(eq(candidates.email, email));
  return personAt(email, record);
}

export async function lockPerson(scope: TransactionScope, email: string): Promise<Person> {
  const [record] = await lockCandidates(scope, eq(candidates.email, email));
  return personAt(email, record);
}

export function auditSubject(person: Person): AuditDetails {
  return hasRecord(person) ? { candidateId: person.candidateId } : {};
}
