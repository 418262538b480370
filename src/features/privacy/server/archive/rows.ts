import type { SQL } from "drizzle-orm";
import { getTableColumns, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Scope } from "~/platform/server/context";
import type { Person } from "~/platform/server/person-rows";
import type { Copy, Exposure, PersonalRule } from "~/platform/server/table-rules";
import { rowsUnder } from "~/platform/server/table-rules";
import { putInWords } from "./in-words";

const ALSO_SHOWN = { own: "private", sealed: "shown", school: "confidential" } as const;

function readable(
  column: PgColumn,
  key: string,
  exposure: Exposure | undefined,
  copy: Copy,
): [string, PgColumn | SQL][] {
  if (exposure === "shown" || exposure === ALSO_SHOWN[copy]) return [[key, column]];
  if (typeof exposure !== "object") return [];
  const { as, name } = exposure;
  // Nested, so that Drizzle keeps the table's name before the column's.
  return [[as, sql`(${sql`select ${name} from ${name.table} where ${name.table}.id = ${column}`})`]];
}

/** A person's rows of one table as their download has them, with names in place of ids. */
export async function readForDownload(scope: Scope, rule: PersonalRule, person: Person, copy: Copy): Promise<object[]> {
  const { table, download } = rule;
  if ("leftOutBecause" in download) return [];
  if ("read" in download) return download.read(scope, person, copy);
  const columns = Object.entries(getTableColumns(table));
  const order = columns.flatMap(([, column]) => (column.columnType === "PgTimestamp" && column.notNull ? column : []));
  const rows = await scope.db
    .select(Object.fromEntries(columns.flatMap(([key, column]) => readable(column, key, download.columns[key], copy))))
    .from(table)
    .where(download.rows ? (download.rows(person, scope, copy) ?? sql`false`) : rowsUnder(rule, person, scope))
    .orderBy(...order);
  return putInWords(scope, rows);
}
