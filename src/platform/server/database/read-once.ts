import type { Database } from "./connection";

const memories = new WeakMap<Database, Map<unknown, Promise<unknown>>>();

/** For one request that changes nothing. What its parts read through `readOnce` is asked for once, and forgotten with it. */
export function remembering(db: Database): Database {
  const own: Database = Object.create(db);
  memories.set(own, new Map());
  return own;
}

/** With any other `db`, such as a transaction's, it reads every time. */
export function readOnce<Result>(db: Database, key: unknown, read: () => Promise<Result>): Promise<Result> {
  const memory = memories.get(db);
  const result = (memory?.get(key) as Promise<Result> | undefined) ?? read();
  memory?.set(key, result);
  return result;
}
