import { join } from "node:path";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { drizzle } from "drizzle-orm/node-postgres";
import { migrate } from "drizzle-orm/node-postgres/migrator";
import { runMigrations } from "graphile-worker";
import type pg from "pg";
import { silentWorkerLogger } from "~/platform/server/jobs/worker";
import { OperatorError } from "~/platform/server/operator-error";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { OLDEST_MAJOR } from "./postgres-programs";

const migrationsFolder = join(PACKAGE_ROOT, "migrations");

async function connect(pool: pg.Pool): Promise<pg.PoolClient> {
  try {
    return await pool.connect();
  } catch (error) {
    const reason = error instanceof AggregateError ? error.errors[0] : error;
    throw new OperatorError(`Could not connect to the database. Check DATABASE_URL. (${reason})`);
  }
}

async function checkServer(client: pg.PoolClient): Promise<void> {
  const { rows } = await client.query<{ suitable: boolean }>(
    "select current_setting('server_version_num')::int >= $1 and current_setting('server_encoding') = 'UTF8' as suitable",
    [OLDEST_MAJOR * 10_000],
  );
  if (!rows[0]?.suitable) {
    throw new OperatorError(`DATABASE_URL must name a UTF8 database on PostgreSQL ${OLDEST_MAJOR} or later.`);
  }
}

/** A mistyped DATABASE_URL must not add our tables to another program's database. */
async function checkOwnership(client: pg.PoolClient): Promise<void> {
  const { rows } = await client.query(`
    select from pg_class
    where relkind = 'r' and relnamespace = to_regnamespace('public') and to_regclass('installation') is null
      and oid not in (select objid from pg_depend where deptype = 'e')`);
  if (rows.length > 0) throw new OperatorError("DATABASE_URL names a database that is neither empty nor Foothold's.");
}

export async function migrateDatabase(pool: pg.Pool): Promise<void> {
  const client = await connect(pool);
  try {
    await checkServer(client);
    await client.query("select pg_advisory_lock(hashtext('foothold migrations'))");
    await checkOwnership(client);
    await migrate(drizzle({ client }), { migrationsFolder });
    const applied = await client.query("select from drizzle.__drizzle_migrations");
    if (applied.rows.length > readMigrationFiles({ migrationsFolder }).length) {
      throw new OperatorError("This database belongs to a newer Foothold. Upgrade Foothold to open it.");
    }
    await runMigrations({ pgPool: pool, logger: silentWorkerLogger });
  } catch (error) {
    if (!(error instanceof Error && error.cause instanceof Error)) throw error;
    throw new OperatorError(`The database could not be migrated: ${error.cause.message}.`);
  } finally {
    // Closing the connection releases the lock.
    client.release(true);
  }
}
