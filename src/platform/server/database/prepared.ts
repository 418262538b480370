import { randomUUID } from "node:crypto";
import type { SQL, SQLWrapper } from "drizzle-orm";
import { type Placeholder, sql } from "drizzle-orm";
import type { Database } from "./connection";

interface Statement<Result> {
  execute(values?: Record<string, unknown>): Promise<Result>;
}

/**
 * For the busiest queries: Drizzle writes it, and PostgreSQL plans it, once per connection instead of once per call.
 * Name its values with `sql.placeholder`. It suits only a query whose best plan does not depend on them.
 */
export function prepared<Result>(
  build: (db: Database) => { prepare(name: string): Statement<Result> },
): (db: Database, values?: Record<string, unknown>) => Promise<Result> {
  const name = randomUUID();
  const statements = new WeakMap<object, Statement<Result>>();
  return (db, values) => {
    const statement = statements.get(db._.session) ?? build(db).prepare(name);
    statements.set(db._.session, statement);
    return statement.execute(values);
  };
}

export function placeholders<const Name extends string>(...names: Name[]): Record<Name, Placeholder<Name>> {
  return Object.fromEntries(names.map((name) => [name, sql.placeholder(name)])) as Record<Name, Placeholder<Name>>;
}

/** Up to this many ids are best looked up one by one, whichever they are. */
const FEW_IDS = 50;

/** `prepared` for a query on a list of ids, which it matches with `among`. A long list is planned for by itself. */
export function preparedForIds<Result>(
  build: (
    db: Database,
    among: (column: SQLWrapper) => SQL,
  ) => { prepare(name: string): Statement<Result> } & Statement<Result>,
): (db: Database, ids: string[]) => Promise<Result> {
  // As a subquery its length is hidden from the planner, which then keeps one plan.
  const few = prepared((db) =>
    build(db, (column) => sql`${column} = any((select ${sql.placeholder("ids")}::uuid[])::uuid[])`),
  );
  return (db, ids) =>
    ids.length <= FEW_IDS ? few(db, { ids }) : build(db, (column) => sql`${column} = any(${sql.param(ids)})`).execute();
}
