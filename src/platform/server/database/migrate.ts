import { join } from "node:path";
import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import { drizzle } from "drizzle-orm/node-postgres";
import { migrate } from "drizzle-orm/node-postgres/migrator";
import { runMigrations } from "graphile-worker";
import type pg from "pg";
import { silentWorkerLogger } from "~/platform/server/jobs/worker";
import { OperatorError } from "~/platform/server/operator-error";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { OLDEST_MAJOR } from "./postgres-programs";

const migrationsFolder = join(PACKAGE_ROOT, "migrations");

const LEDGER = "drizzle.__drizzle_migrations";

type Queryable = Pick<pg.Pool, "query">;

async function connect(pool: pg.Pool): Promise<pg.PoolClient> {
  try {
    return await pool.connect();
  } catch (error) {
    const reason = error instanceof AggregateError ? error.errors[0] : error;
    throw new OperatorError(`Could not connect to the database. Check DATABASE_URL. (${reason})`);
  }
}

export async function checkServer(client: Queryable): Promise<void> {
  const { rows } = await client.query<{ suitable: boolean }>(
    "select current_setting('server_version_num')::int >= $1 and current_setting('server_encoding') = 'UTF8' as suitable",
    [OLDEST_MAJOR * 10_000],
  );
  if (!rows[0]?.suitable) {
    throw new OperatorError(`DATABASE_URL must name a UTF8 database on PostgreSQL ${OLDEST_MAJOR} or later.`);
  }
}

/** A mistyped DATABASE_URL must not add our tables to another program's database. */
export async function checkOwnership(client: Queryable): Promise<void> {
  const { rows } = await client.query(`
    select from pg_class
    where relkind = 'r' and relnamespace = to_regnamespace('public') and to_regclass('installation') is null
      and oid not in (select objid from pg_depend where deptype = 'e')`);
  if (rows.length > 0) throw new OperatorError("DATABASE_URL names a database that is neither empty nor Foothold's.");
}

/** A connection to a server that Foothold can run on. */
export async function connectChecked(pool: pg.Pool): Promise<pg.PoolClient> {
  const client = await connect(pool);
  await checkServer(client).catch((error) => {
    client.release(true);
    throw error;
  });
  return client;
}

/** Held until the connection ends. */
export async function lockSchema(client: pg.PoolClient): Promise<void> {
  await client.query("select pg_advisory_lock(hashtext('foothold migrations'))");
  await checkOwnership(client);
}

export function releasedMigrations(): MigrationMeta[] {
  return readMigrationFiles({ migrationsFolder });
}

/** Each by its time in the journal. None for a database that is not Foothold's. */
export async function appliedMigrations(client: Queryable): Promise<number[]> {
  const ours = await client.query(
    "select where to_regclass('installation') is not null and to_regclass($1) is not null",
    [LEDGER],
  );
  if (ours.rows.length === 0) return [];
  const { rows } = await client.query<{ created_at: string }>(`select created_at from ${LEDGER} order by id`);
  return rows.map(({ created_at }) => Number(created_at));
}

/** Inside the caller's transaction and only as far as asked, neither of which Drizzle's migrator can do. */
export async function applyMigrations(client: pg.ClientBase, migrations: MigrationMeta[]): Promise<void> {
  await client.query(`create schema if not exists drizzle;
    create table if not exists ${LEDGER} (id serial primary key, hash text not null, created_at bigint)`);
  for (const { sql, hash, folderMillis } of migrations) {
    for (const statement of sql) await client.query(statement);
    await client.query(`insert into ${LEDGER} (hash, created_at) values ($1, $2)`, [hash, folderMillis]);
  }
}

export function migrateQueue(pool: pg.Pool): Promise<void> {
  return runMigrations({ pgPool: pool, logger: silentWorkerLogger });
}

export async function migrateDatabase(pool: pg.Pool): Promise<void> {
  const client = await connectChecked(pool);
  try {
    // A migration of a large school takes as long as it takes.
    await client.query("set statement_timeout = 0; set lock_timeout = 0");
    await lockSchema(client);
    await migrate(drizzle({ client }), { migrationsFolder });
    if ((await appliedMigrations(client)).length > releasedMigrations().length) {
      throw new OperatorError("This database belongs to a newer Foothold. Upgrade Foothold to open it.");
    }
    await migrateQueue(pool);
  } catch (error) {
    if (!(error instanceof Error && error.cause instanceof Error)) throw error;
    throw new OperatorError(`The database could not be migrated: ${error.cause.message}.`);
  } finally {
    // Closing the connection releases the lock.
    client.release(true);
  }
}
