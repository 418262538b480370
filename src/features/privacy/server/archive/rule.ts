import { getTableColumns, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { organizations } from "~/features/accounts/server/tables";
import { type Person, type PersonalTable, rowsOf } from "~/features/privacy/server/person";
import { cohorts, measures, mentors, programmes } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";

/** The school's copy also has what its writers were promised that the candidate would not see. */
export type Copy = "own" | "school";

export type ExportRule = { table: PgTable } & (
  | { file: string; read(scope: Scope, person: Person, copy: Copy): Promise<object[]> }
  | { leftOutBecause: string }
);

type Key<Table extends PgTable> = keyof Table["$inferSelect"] & string;

interface Selection<Table extends PgTable> {
  omit?: Key<Table>[];
  /** In the school's copy only. */
  confidential?: Key<Table>[];
}

type Finder = (person: Person, scope: Scope, copy: Copy) => SQL | undefined;

/** Never exported, whatever the rule says. */
const SECRET = /hash|token|secret|sealed|password|fingerprint|key$/i;

/** Ids that tie the archive's files to each other. Any other may be a secret, or somebody else's. */
const TIES = /^(id|(attempt|interview|order|offer|original|placement|enrolment|file|\w+File)Id)$/;

const NAMES: Record<string, [as: string, name: PgColumn]> = {
  programmeId: ["program", programmes.name],
  cohortId: ["cohort", cohorts.name],
  organizationId: ["organization", organizations.name],
  universityId: ["university", organizations.name],
  measureId: ["subject", measures.label],
  mentorId: ["mentor", mentors.name],
};

function readableColumns(table: PgTable, hidden: string[]): Record<string, PgColumn | SQL> {
  return Object.fromEntries(
    Object.entries(getTableColumns(table)).flatMap(([key, column]): [string, PgColumn | SQL][] => {
      if (
        hidden.includes(key) ||
        SECRET.test(key) ||
        column.generated ||
        (column.generatedIdentity && key !== "number")
      )
        return [];
      const [as, name] = NAMES[key] ?? [];
      // Nested, so that Drizzle keeps the table's name before the column's.
      if (as && name)
        return [[as, sql`(${sql`select ${name} from ${name.table} where ${name.table}.id = ${column}`})`]];
      return column.columnType === "PgUUID" && !TIES.test(key) ? [] : [[key, column]];
    }),
  );
}

/** The rows that `find` picks, in `file`.json, with names in place of ids and without secrets. */
export function exportedWhere<Table extends PgTable>(
  table: Table,
  file: string,
  find: Finder,
  { omit = [], confidential = [] }: Selection<Table> = {},
): ExportRule {
  const source: PgTable = table;
  const order = Object.values(getTableColumns(source)).filter(({ columnType }) => columnType === "PgTimestamp");
  return {
    table,
    file,
    read: async (scope, person, copy) =>
      scope.db
        .select(readableColumns(source, copy === "own" ? [...omit, ...confidential] : omit))
        .from(source)
        .where(find(person, scope, copy) ?? sql`false`)
        .orderBy(...order.filter(({ notNull }) => notNull)),
  };
}

/** For a table that names the person by `candidateId` or `email`. */
export function exported<Table extends PersonalTable>(
  table: Table,
  file: string,
  selection?: Selection<Table>,
): ExportRule {
  return exportedWhere(table, file, (person) => rowsOf(table, person), selection);
}

export function leftOut(leftOutBecause: string, ...tables: PgTable[]): ExportRule[] {
  return tables.map((table) => ({ table, leftOutBecause }));
}
