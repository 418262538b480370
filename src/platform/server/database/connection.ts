import { randomUUID } from "node:crypto";
import { drizzle, type NodePgQueryResultHKT } from "drizzle-orm/node-postgres";
import type { PgDatabase } from "drizzle-orm/pg-core";
import pg from "pg";
import type { Logger } from "pino";

/** The pool or a transaction. */
export type Database = PgDatabase<NodePgQueryResultHKT>;

/** Tells this process's connections from those of other Foothold processes. */
export const CLIENT_NAME: string = `foothold ${randomUUID()}`;

/** Without a listener a database restart would end the process. Queries in flight still get their error. */
const outliveErrors = (client: pg.ClientBase): pg.ClientBase => client.on("error", () => {});

/** The times are in seconds. */
export interface PoolLimits {
  size: number;
  statement: number;
  lock: number;
  /** For a transaction that is left open. */
  idle: number;
}

/** `settings` is more SQL that each new connection runs first. */
export function createPool(url: string, log: Logger, limits: PoolLimits, settings = ""): pg.Pool {
  const { size, statement, lock, idle } = limits;
  const timeouts = Object.entries({ statement, lock, idle_in_transaction_session: idle }).map(
    ([name, seconds]) => `set ${name}_timeout = ${seconds * 1000};`,
  );
  return new pg.Pool({
    connectionString: url,
    max: size,
    application_name: CLIENT_NAME,
    keepAlive: true,
    connectionTimeoutMillis: Math.max(30, lock) * 1000,
    onConnect: (client) => outliveErrors(client).query(timeouts.join("") + settings),
  })
    .on("connect", outliveErrors)
    .on("error", (error) => log.warn({ error }, "database connection lost"));
}

/** Prepared statements are kept with these. */
const byConnection = new WeakMap<pg.PoolClient, Database>();

export function openDatabase(client: pg.Pool | pg.PoolClient): Database {
  const db: Database = drizzle({ client, casing: "snake_case" });
  if (!(client instanceof pg.Pool)) return db;
  // Drizzle's own never gives back a connection on which BEGIN failed, so each database restart would shrink the pool.
  db.transaction = async (work, config) => {
    const connection = await client.connect();
    const single = byConnection.get(connection) ?? openDatabase(connection);
    byConnection.set(connection, single);
    return single.transaction(work, config).finally(() => connection.release());
  };
  return db;
}

/** For a statement that always returns one row, such as a plain insert. */
export function onlyRow<Row>([row]: Row[]): Row {
  if (row === undefined) throw new Error("The statement returned no row.");
  return row;
}
