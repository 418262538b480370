import { and, eq, inArray, max, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { Scope, TransactionScope } from "./context";

/** A record as it was before the merge began. */
export interface Twin {
  id: string;
  email: string;
  userId: string | null;
  first: string;
  last: string;
}

export interface Pair {
  kept: Twin;
  other: Twin;
}

/** Sentences for the admin. */
export type Say = (scope: TransactionScope, pair: Pair) => Promise<string[]>;

type Owned<Key extends string> = PgTable & Record<Key | "candidateId", PgColumn>;

/** The kept record's rows of a table, and the other's. */
export async function rowsOfBoth<Table extends Owned<never>>(
  { db }: Scope,
  table: Table,
  { kept, other }: Pair,
): Promise<[Table["$inferSelect"][], Table["$inferSelect"][]]> {
  const source: PgTable = table;
  const rowsOf = (id: string) => db.select().from(source).where(eq(table.candidateId, id));
  return [await rowsOf(kept.id), await rowsOf(other.id)];
}

/** Each of the kept record's rows with each of the other's that it clashes with. */
export function clashes<Row>([own, theirs]: [Row[], Row[]], clash: (own: Row, theirs: Row) => boolean): [Row, Row][] {
  return own.flatMap((one) => theirs.filter((other) => clash(one, other)).map((other): [Row, Row] => [one, other]));
}

export function repoint({ db }: Scope, column: PgColumn, from: string, to: string): Promise<number> {
  const name = sql.identifier(toSnakeCase(column.name));
  return db
    .execute(sql`update ${column.table} set ${name} = ${to} where ${name} = ${from}`)
    .then(({ rowCount }) => rowCount ?? 0);
}

/** Drops the other record's rows that equal one of the kept record's in these columns. */
export function withoutRepeats<Key extends string>(table: Owned<NoInfer<Key>>, ...keys: Key[]): Say {
  const same = keys.map((key) => sql`own.${sql.identifier(toSnakeCase(key))} is not distinct from ${table[key]}`);
  return async ({ db }, { kept, other }) => {
    const repeated = sql`exists (select from ${table} own where own.candidate_id = ${kept.id} and ${and(...same)})`;
    await db.delete(table).where(and(eq(table.candidateId, other.id), repeated));
    return [];
  };
}

/** The other record's entries follow the kept one's, even past the number that a form lets anybody add. */
export function appendedEntries<Key extends string>(table: Owned<NoInfer<Key> | "position">, keys: Key[]): Say {
  return async (scope, pair) => {
    const { db } = scope;
    await withoutRepeats(table, ...keys)(scope, pair);
    const source: PgTable = table;
    const both = inArray(table.candidateId, [pair.kept.id, pair.other.id]);
    const [last] = await db
      .select({ position: max(table.position) })
      .from(source)
      .where(both);
    const shift = Number(last?.position ?? 0) + 1;
    await db.execute(sql`update ${table} set position = position + ${shift} where candidate_id = ${pair.other.id}`);
    return [];
  };
}

/** For a table with one row per person. */
export function keptRowWins(table: Owned<never>, note: string): Say {
  return async (scope, pair) => {
    const [[own], [theirs]] = await rowsOfBoth(scope, table, pair);
    if (!own || !theirs) return [];
    await scope.db.delete(table).where(eq(table.candidateId, pair.other.id));
    return [note];
  };
}
