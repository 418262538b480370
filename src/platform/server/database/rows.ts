import { eq, getTableColumns, getTableName, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { type Database, onlyRow } from "./connection";
import { prepared } from "./prepared";

// Writes of one row, each prepared once for every set of columns that it is given.

type Values = Record<string, unknown>;

const statements = new Map<string, (db: Database, values: Values) => Promise<unknown>>();

function write(
  db: Database,
  kind: string,
  table: PgTable,
  given: Values,
  build: (db: Database, slots: Record<string, SQL>) => ReturnType<Parameters<typeof prepared>[0]>,
): Promise<unknown> {
  const values: Values = {};
  for (const [name, column] of Object.entries(getTableColumns(table))) {
    const value = given[name];
    if (value !== undefined) values[name] = value === null ? null : column.mapToDriverValue(value);
  }
  const names = Object.keys(values);
  const key = `${kind} ${getTableName(table)} ${names}`;
  const statement =
    statements.get(key) ??
    prepared((on) => build(on, Object.fromEntries(names.map((name) => [name, sql`${sql.placeholder(name)}`]))));
  statements.set(key, statement);
  return statement(db, values);
}

export async function insertRow<Table extends PgTable>(
  db: Database,
  table: Table,
  row: Table["$inferInsert"],
): Promise<void> {
  await write(db, "insert", table, row, (on, slots) => on.insert<PgTable>(table).values(slots));
}

/** With `unless`, nothing is added and nothing returned if that unique column has the value already. @english */
export async function insertReturning<Table extends PgTable>(
  db: Database,
  table: Table,
  row: Table["$inferInsert"],
  unless?: PgColumn,
): Promise<Table["$inferSelect"][]> {
  const inserted = await write(db, `return ${unless?.name}`, table, row, (on, slots) => {
    const insert = on.insert<PgTable>(table).values(slots);
    return (unless ? insert.onConflictDoNothing({ target: unless }) : insert).returning();
  });
  return inserted as Table["$inferSelect"][];
}

/** Adds the row, or changes the one that has the same values in `by`. @english */
export async function upsertRow<Table extends PgTable>(
  db: Database,
  table: Table,
  by: PgColumn[],
  row: Table["$inferInsert"],
): Promise<Table["$inferSelect"]> {
  const stored = await write(db, `upsert ${by.map(({ name }) => name)}`, table, row, (on, slots) =>
    on.insert<PgTable>(table).values(slots).onConflictDoUpdate({ target: by, set: slots }).returning(),
  );
  return onlyRow(stored as Table["$inferSelect"][]);
}

export async function updateRow<Table extends PgTable & { id: PgColumn }>(
  db: Database,
  table: Table,
  id: string,
  changes: Partial<Table["$inferInsert"]>,
): Promise<void> {
  await write(db, "update", table, { ...changes, id }, (on, { id: slot, ...slots }) =>
    on.update<PgTable>(table).set(slots).where(eq(table.id, slot)),
  );
}
