import { and, eq, inArray, max, or, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { moveAddressTrail } from "~/features/privacy/server/address-trail";
import { isOnHold } from "~/features/privacy/server/legal-holds";
import { noteNamesakes } from "~/features/records/server/duplicates";
import { namesakes } from "~/features/records/server/tables";
import type { Scope } from "~/platform/server/context";
import { rowsOfBoth, type Say } from "./rule";

// Rules for rows that both records may hold, where one copy says it all.

type Owned<Key extends string> = PgTable & Record<Key | "candidateId", PgColumn>;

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
export function keptRowWins(table: Owned<never>, ifDifferent: string): Say {
  return async (scope, pair) => {
    const [[own], [theirs]] = await rowsOfBoth(scope, table, pair);
    if (!own || !theirs) return [];
    await scope.db.delete(table).where(eq(table.candidateId, pair.other.id));
    return JSON.stringify(own) === JSON.stringify({ ...theirs, candidateId: pair.kept.id }) ? [] : [ifDifferent];
  };
}

export const followAddress: Say = (scope, { kept, other }) => moveAddressTrail(scope, other, kept.email).then(() => []);

/** A merge drops rows of both records. */
export const legalHoldObstacles: Say = async (scope, { kept, other }) => {
  const obstacles = [];
  for (const { id, email } of [kept, other]) {
    if (await isOnHold(scope, id)) obstacles.push(`The record of ${email} is under a legal hold. Lift that first.`);
  }
  return obstacles;
};

/** Whoever was told apart from the other record is not this person either. */
export const keepApart: Say = async ({ db }, { kept, other }) => {
  const pairs = await db
    .delete(namesakes)
    .where(or(eq(namesakes.candidateId, other.id), eq(namesakes.otherId, other.id)))
    .returning();
  const partners = pairs.map(({ candidateId, otherId }) => (candidateId === other.id ? otherId : candidateId));
  for (const id of partners) if (id !== kept.id) await noteNamesakes(db, kept.id, id);
  return partners.includes(kept.id) ? ["An admin had marked these two as different people."] : [];
};
