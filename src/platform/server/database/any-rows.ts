import { or, type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import type { Database } from "./connection";

/** Whether any of these tables has a row. Each may come with a condition. */
export async function anyRows(db: Database, ...tables: (PgTable | [PgTable, SQL])[]): Promise<boolean> {
  const found = tables.map((one) =>
    Array.isArray(one) ? sql`exists (select from ${one[0]} where ${one[1]})` : sql`exists (select from ${one})`,
  );
  return (await db.execute(sql`select where ${or(...found)}`)).rows.length > 0;
}
