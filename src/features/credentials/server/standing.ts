import type { SQL } from "drizzle-orm";
import { and, desc, eq, sql } from "drizzle-orm";
import type { CredentialState } from "~/features/credentials/labels";
import { t } from "~/platform/macros";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { insertRows, updateRows } from "~/platform/server/database/bulk";
import { TODAY_AT_SCHOOL } from "~/platform/server/settings";
import { skillKey } from "~/platform/skill-key";
import { addDays } from "~/platform/time";
import { outsideCredentials } from "./tables";

export type CredentialRow = typeof outsideCredentials.$inferSelect;

export const credentialState: SQL<CredentialState> = sql`case when ${outsideCredentials.declinedBecause} is not null then 'declined'
  when ${outsideCredentials.expiresOn} < ${TODAY_AT_SCHOOL} then 'expired'
  when ${outsideCredentials.confirmedAt} is null then 'waiting' else 'confirmed' end`;

/** A condition on `credentials`: employers see it, and it is evidence. */
export const credentialCounts: SQL = sql`${credentialState} = 'confirmed'`;

export function countingCredentials({ db }: Scope, candidateId: string): Promise<CredentialRow[]> {
  return db
    .select()
    .from(outsideCredentials)
    .where(and(eq(outsideCredentials.candidateId, candidateId), credentialCounts))
    .orderBy(desc(outsideCredentials.earnedOn), outsideCredentials.id);
}

type Key = Pick<CredentialRow, "name" | "earnedOn">;

/** One person's are told apart by name and day. A+ is not A, so signs count. */
export const credentialKey = ({ name, earnedOn }: Key): string => `${skillKey(name)} ${earnedOn}`;

export function credentialDateFault(
  { earnedOn, expiresOn }: { earnedOn: string; expiresOn?: string | null | undefined },
  today: string,
): [field: string, message: string] | undefined {
  if (earnedOn > addDays(today, 1)) return ["earnedOn", t`The day on which it was earned is still to come.`];
  return expiresOn && expiresOn < earnedOn ? ["expiresOn", t`It cannot expire before it was earned.`] : undefined;
}

/** For an import. Its people must be locked. */
export async function saveCredentials(
  { db }: TransactionScope,
  added: CredentialWrite[],
  changed: CredentialWrite[],
): Promise<void> {
  await insertRows(db, outsideCredentials, added);
  await updateRows(db, outsideCredentials, ["id"], changed);
}

export type CredentialWrite = Omit<CredentialRow, "skillWords">;
