import { type SQL, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { Database } from "./connection";

// Thousands of rows as one JSON parameter, which is many times quicker than a parameter per value.

type Row<Table extends PgTable> = { [Key in keyof Table["$inferSelect"]]?: Table["$inferSelect"][Key] | undefined };

const named = (keys: string[]): SQL[] => keys.map((key) => sql`${sql.identifier(toSnakeCase(key))}`);

const listed = (parts: SQL[]): SQL => sql.join(parts, sql`, `);

function recordsOf(table: PgTable, rows: object[], keys: string[]): SQL {
  const columns = keys.map(toSnakeCase);
  const records = rows.map((row) =>
    Object.fromEntries(keys.map((key, index) => [columns[index], Reflect.get(row, key)])),
  );
  return sql`json_populate_recordset(null::${table}, ${JSON.stringify(records)}::json)`;
}

/** Every row must have the same keys as the first. */
export async function insertRows<Table extends PgTable>(
  db: Database,
  table: Table,
  rows: Table["$inferInsert"][],
): Promise<void> {
  if (!rows[0]) return;
  const keys = Object.keys(rows[0]);
  await db.execute(
    sql`insert into ${table} (${listed(named(keys))}) select ${listed(named(keys))} from ${recordsOf(table, rows, keys)}`,
  );
}

/** Finds each row by the keys in `by`, and sets its others. Every row must have the same keys as the first. */
export async function updateRows<Table extends PgTable>(
  db: Database,
  table: Table,
  by: (keyof Row<Table> & string)[],
  rows: Row<Table>[],
): Promise<void> {
  if (!rows[0]) return;
  const keys = Object.keys(rows[0]);
  const changes = named(keys.filter((key) => !by.includes(key as (typeof by)[number]))).map(
    (column) => sql`${column} = given.${column}`,
  );
  const same = named(by).map((column) => sql`${table}.${column} = given.${column}`);
  await db.execute(
    sql`update ${table} set ${listed(changes)} from ${recordsOf(table, rows, keys)} given where ${sql.join(same, sql` and `)}`,
  );
}

/** `inArray` for long lists. */
export function isAnyOf(column: PgColumn, values: string[]): SQL {
  return sql`${column} = any(${sql.param(values)})`;
}
