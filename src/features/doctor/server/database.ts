import { sql } from "drizzle-orm";
import { onlyRow } from "~/platform/server/database/connection";
import { broken, type Check, NEEDS_DATABASE, warning, working } from "~/platform/server/health-check";
import { jobWorkers } from "~/platform/server/tables";

export const databaseCheck: Check = {
  name: "database",
  title: "Database",
  remedy: "Check that PostgreSQL is running and has free disk space, and read its log.",
  async run({ database: { db, verdict }, config }) {
    if (!db) return verdict;
    const { rows } = await db.execute<{ version: string; size: string; readOnly: boolean; durable: boolean }>(sql`
      select split_part(current_setting('server_version'), ' ', 1) as version,
        pg_size_pretty(pg_database_size(current_database())) as size,
        current_setting('transaction_read_only')::boolean as "readOnly",
        current_setting('fsync')::boolean and current_setting('synchronous_commit') <> 'off' as durable`);
    const { version, size, readOnly, durable } = onlyRow(rows);
    if (readOnly) {
      return broken(
        "The database is read-only.",
        "Point DATABASE_URL at the primary server, and check its disk space.",
      );
    }
    if (!durable) {
      return warning(
        "A crash could lose what was just saved.",
        "Switch on fsync and synchronous_commit in PostgreSQL.",
      );
    }
    return working(
      `PostgreSQL ${version} ${config.databaseUrl ? "at DATABASE_URL" : "(private cluster)"} holds ${size}.`,
    );
  },
};

export const workerCheck: Check = {
  name: "worker",
  title: "Background jobs",
  remedy: "Restart Foothold, and read its log.",
  async run({ database: { db }, requestHeaders }) {
    if (!db) return NEEDS_DATABASE;
    // A job in a lane may rightly wait long, behind the others of its lane.
    const { rows } = await db.execute<{ workers: number; overdue: number; failed: number }>(sql`
      select (select count(*)::int from ${jobWorkers} where seen_at > now() - interval '60 seconds') as workers,
        count(*) filter (where queue_name is null and attempts < max_attempts
          and greatest(run_at, created_at) < now() - interval '15 minutes')::int as overdue,
        count(*) filter (where last_error is not null and attempts > 0)::int as failed
      from graphile_worker.jobs where locked_at is null`);
    const { workers, overdue, failed } = onlyRow(rows);
    if (workers === 0) {
      const silent = "No worker has reported in the last minute, so no mail or reminder goes out.";
      return requestHeaders ? broken(silent, workerCheck.remedy) : warning(silent, "Start Foothold, which runs one.");
    }
    if (overdue > 0) return broken(`Jobs that have been due for over 15 minutes: ${overdue}.`, workerCheck.remedy);
    if (failed > 0) {
      return warning(
        `Jobs whose last try failed: ${failed}.`,
        "The admin's dashboard names their causes, and retries them.",
      );
    }
    return working("A worker has reported in the last minute, and no job is overdue or failing.");
  },
};
