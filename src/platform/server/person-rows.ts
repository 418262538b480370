import type { SQL, SQLWrapper } from "drizzle-orm";
import { and, eq, or, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { Scope } from "./context";

export interface Person {
  candidateId: string;
  userId: string | null;
  email: string;
}

/** What was sent without a record names its person by address alone. */
type PersonalTable = PgTable & Partial<Record<keyof Person, PgColumn>>;

export function rowsOf(table: PersonalTable, { candidateId, userId, email }: Person): SQL | undefined {
  return or(
    table.candidateId && eq(table.candidateId, candidateId),
    table.userId && userId ? eq(table.userId, userId) : undefined,
    table.email && eq(table.email, email),
  );
}

/** Picks a person's rows of one table. Undefined stands for none. */
export type Finder = (person: Person, scope: Scope) => SQL | undefined;

/** Rows that belong to the person's rows of another table. */
export function through(column: PgColumn, parent: PersonalTable & { id: PgColumn }): (person: Person) => SQL {
  const source: PgTable = parent;
  return (person) =>
    sql`${column} in (select ${parent.id} from ${source} where ${rowsOf(parent, person) ?? sql`false`})`;
}

export function ofAccount(column: PgColumn): (person: Person) => SQL | undefined {
  return ({ userId }) => (userId ? eq(column, userId) : undefined);
}

export interface AddressMove {
  person: Person;
  to: string;
  /** A mistyped address may be a stranger's. With a name, a row that is signed in another stays where it is. */
  onlyNamed?: string | undefined;
}

export function movingRows(
  table: { email: PgColumn },
  { person, onlyNamed }: AddressMove,
  signed?: SQLWrapper,
): SQL | undefined {
  const namesake =
    onlyNamed && signed && sql`search_text(coalesce(${signed}, ${onlyNamed})) = search_text(${onlyNamed})`;
  return and(eq(table.email, person.email), namesake || undefined);
}

/** Rows that name their person by address go along when it changes, or no download or erasure would find them. */
export function readdressing(
  table: PgTable & { email: PgColumn },
  signed?: SQLWrapper,
): (scope: Scope, move: AddressMove) => Promise<unknown> {
  return ({ db }, move) =>
    db.execute(sql`update ${table} set email = ${move.to} where ${movingRows(table, move, signed)}`);
}
