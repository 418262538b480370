import { randomUUID } from "node:crypto";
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
