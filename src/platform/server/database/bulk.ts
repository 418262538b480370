import { and, or, type SQL, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { Database } from "./connection";

// Thousands of rows as one JSON parameter, which is many times quicker than a parameter per value.

type Row<Table extends PgTable> = { [Key in keyof Table["$inferSelect"]]?: Table["$inferSelect"][Key] | undefined };

const named = (keys: string[]): SQL[] => keys.map((key) => sql`${sql.identifier(toSnakeCase(key))}`);

const listed = (parts: SQL[]): SQL => sql.join(parts, sql`, `);

export function recordsOf(table: PgTable, rows: object[], keys: string[]): SQL {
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

/** One statement names the same columns for all its rows, so those that give different ones go apart. */
export function byKeysGiven<Given extends object>(rows: Given[]): [keys: string[], rows: Given[]][] {
  const groups = new Map<string, [string[], Given[]]>();
  for (const row of rows) {
    const keys = Object.keys(row).filter((key) => Reflect.get(row, key) !== undefined);
    const group = groups.get(keys.join()) ?? [keys, []];
    groups.set(keys.join(), group);
    group[1].push(row);
  }
  return [...groups.values()];
}

/** Finds each row by the keys in `by`, and sets those of its others that are not undefined. */
export async function updateRows<Table extends PgTable>(
  db: Database,
  table: Table,
  by: (keyof Row<Table> & string)[],
  rows: Row<Table>[],
): Promise<void> {
  const same = named(by).map((column) => sql`${table}.${column} = given.${column}`);
  for (const [keys, alike] of byKeysGiven(rows)) {
    const changed = named(keys.filter((key) => !by.includes(key as (typeof by)[number])));
    if (changed.length === 0) continue;
    // Rewriting a row that stays the same would still cost every index of it.
    const differs = or(...changed.map((column) => sql`${table}.${column} is distinct from given.${column}`));
    await db.execute(sql`update ${table} set ${listed(changed.map((column) => sql`${column} = given.${column}`))}
      from ${recordsOf(table, alike, keys)} given where ${and(...same, differs)}`);
  }
}

/** `inArray` for long lists. */
export function isAnyOf(column: PgColumn | SQL, values: string[]): SQL {
  return sql`${column} = any(${sql.param(values)})`;
}
