import { or, type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import type { Database } from "./connection";

/** A condition that holds if the table has such a row. */
export function someRow(table: PgTable, where?: SQL): SQL<boolean> {
  return sql`exists (select from ${table} where ${where ?? sql`true`})`;
}

/** Whether any of these tables has a row. Each may come with a condition. */
export async function anyRows(db: Database, ...tables: (PgTable | [PgTable, SQL])[]): Promise<boolean> {
  const found = tables.map((one) => (Array.isArray(one) ? someRow(...one) : someRow(one)));

  return (await db.execute(sql`select where ${or(...found)}`)).rows.length > 0;
}
