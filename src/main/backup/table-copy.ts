import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import pg from "pg";
import copyStreams from "pg-copy-streams";
import type { Manifest, Table } from "./manifest";

type Bytes = AsyncIterable<Uint8Array>;

/** The same text for a value on every server, and no time limit that its operator set for ordinary requests. */
export async function prepareSession(client: pg.ClientBase): Promise<void> {
  await client.query(`
    set datestyle = 'ISO'; set intervalstyle = 'postgres'; set extra_float_digits = 3; set timezone = 'UTC';
    set row_security = off;
    select set_config(name, '0', false) from pg_settings where name in ('statement_timeout', 'lock_timeout',
      'idle_in_transaction_session_timeout', 'idle_session_timeout', 'transaction_timeout')`);
}

export const qualified = (name: string): string => `public.${pg.escapeIdentifier(name)}`;

/** Generated columns are left out, since the database works them out again. */
export async function listTables(client: pg.ClientBase): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    select relname as name, array(
      select attname::text from pg_attribute
      where attrelid = pg_class.oid and attnum > 0 and not attisdropped and attgenerated = '' order by attnum) as columns
    from pg_class
    where relkind = 'r' and relnamespace = 'public'::regnamespace
      and oid not in (select objid from pg_depend where deptype = 'e')
    order by relname`);
  return rows;
}

export async function listSequences(client: pg.ClientBase): Promise<Manifest["sequences"]> {
  const { rows } = await client.query(`
    select sequencename as name, last_value::text as value from pg_sequences
    where schemaname = 'public' and last_value is not null order by name`);
  return rows;
}

function withColumns({ name, columns }: Table): string {
  return `${qualified(name)} (${columns.map(pg.escapeIdentifier).join(", ")})`;
}

export function dumpTable(client: pg.ClientBase, table: Table): Bytes {
  return client.query(copyStreams.to(`copy ${withColumns(table)} to stdout`));
}

function load(client: pg.ClientBase, target: string, compressed: Bytes): Promise<void> {
  return pipeline(compressed, createGunzip(), client.query(copyStreams.from(`copy ${target} from stdin`)));
}

export function loadTable(client: pg.ClientBase, table: Table, compressed: Bytes): Promise<void> {
  return load(client, withColumns(table), compressed);
}

/** By what they mean and not by the queue's tables, which change with its library. A running job is saved as waiting. */
export function dumpJobs(client: pg.ClientBase): Bytes {
  return client.query(
    copyStreams.to(`copy (
      select id, task_identifier, payload, queue_name, jobs.run_at, jobs.max_attempts, jobs.key, jobs.priority,
        greatest(0, jobs.attempts - (jobs.locked_at is not null)::int), jobs.last_error
      from graphile_worker.jobs join graphile_worker._private_jobs using (id)) to stdout`),
  );
}

/** In place of those that the queue holds. */
export async function loadJobs(client: pg.ClientBase, compressed: Bytes): Promise<void> {
  await client.query(`
    create temporary table saved_jobs (position bigint, task text, payload json, lane text, run_at timestamptz,
      max_attempts int, key text, priority int, attempts int, last_error text) on commit drop`);
  await load(client, "saved_jobs", compressed);
  await client.query(`
    delete from graphile_worker._private_jobs;
    delete from graphile_worker._private_job_queues;
    create temporary table added_jobs on commit drop as
      select attempts, last_error, (graphile_worker.add_job(task, payload, queue_name => lane, run_at => run_at,
        max_attempts => max_attempts, job_key => key, priority => priority)).id
      from saved_jobs order by position;
    update graphile_worker._private_jobs job set attempts = added.attempts, last_error = added.last_error
      from added_jobs added where added.id = job.id and (added.attempts > 0 or added.last_error is not null)`);
}
