import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Scope } from "~/platform/server/context";
import { rowChanges } from "~/platform/server/tables";

export function touchedSince(id: SQLWrapper, since: Date): SQL {
  return sql`(${id} in (select id from ${rowChanges} where at >= ${since}))`;
}

export function updatedFilter(id: SQLWrapper, { updatedSince }: { updatedSince?: Date | undefined }): SQL | undefined {
  return updatedSince && touchedSince(id, updatedSince);
}

/** Only a row's latest change is ever asked for. */
export async function compactRowChanges({ db }: Scope): Promise<void> {
  await db.execute(sql`delete from ${rowChanges} earlier
    using (select id, max(at) as at from ${rowChanges} group by id having count(*) > 1) latest
    where earlier.id = latest.id and earlier.at < latest.at`);
}

export async function forgetChanges({ db }: Scope, id: string): Promise<void> {
  await db.execute(sql`delete from ${rowChanges} where id = ${id}`);
}
