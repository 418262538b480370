import { drizzle } from "drizzle-orm/node-postgres";
import type pg from "pg";
import type { Logger } from "pino";
import { metLock } from "~/platform/server/outages";
import { createPool, type Database, openDatabase, type PoolLimits } from "./connection";

/** Each kind of work has connections of its own, so that none can use up another's. */
const POOLS = {
  requests: { size: 10, statement: 30, lock: 0.25, idle: 60 },
  /** Where a request that met a lock is run again, and may wait as long as an import can take. */
  waiting: { size: 3, statement: 120, lock: 90, idle: 60 },
  exams: { size: 3, statement: 30, lock: 10, idle: 10 },
  /** Imports, exports and migrations. */
  long: { size: 3, statement: 600, lock: 600, idle: 600 },
  /** A job that meets a lock is put off. */
  jobs: { size: 6, statement: 300, lock: 2, idle: 120 },
} satisfies Record<string, PoolLimits>;

type PoolName = keyof typeof POOLS;

export interface Pools {
  pools: Record<PoolName, pg.Pool>;
  databases: Record<PoolName, Database>;
  /** For requests: `requests`, and then `waiting`. */
  db: Database;
}

function mapPools<Value>(make: (name: PoolName) => Value): Record<PoolName, Value> {
  return Object.fromEntries((Object.keys(POOLS) as PoolName[]).map((name) => [name, make(name)])) as Record<
    PoolName,
    Value
  >;
}

/** A statement or transaction that gave up on a lock has changed nothing, so it is safe to run again. */
export function openPools(url: string, log: Logger): Pools {
  const pools = mapPools((name) => createPool(url, log, POOLS[name]));
  const databases = mapPools((name) => openDatabase(pools[name]));
  const inTurn = <Result>(run: (name: PoolName) => Promise<Result>): Promise<Result> =>
    run("requests").catch((error: unknown) => (metLock(error) ? run("waiting") : Promise.reject(error)));
  const client = {
    query: (text: pg.QueryConfig, values: unknown[]) => inTurn((name) => pools[name].query(text, values)),
  };
  const db: Database = drizzle({ client: client as pg.Pool, casing: "snake_case" });
  db.transaction = (work, config) => inTurn((name) => databases[name].transaction(work, config));
  return { pools, databases, db };
}
