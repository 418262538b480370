// The steps by which one transaction replaces a database's contents. The archive supplies rows only, never SQL.
import type pg from "pg";
import { applyMigrations, releasedMigrations } from "~/platform/server/database/migrate";
import { discardOrphanJob } from "~/platform/server/files/stored-files";
import { OperatorError } from "~/platform/server/operator-error";
import type { Manifest, Table } from "./manifest";
import { listTables, qualified } from "./table-copy";

async function statementsFrom(client: pg.ClientBase, query: string): Promise<string> {
  const { rows } = await client.query<{ statement: string }>(query);
  return rows.map(({ statement }) => statement).join(";\n");
}

/** Not the schema itself, whose grants and extensions may be the provider's. An identity's sequence goes with its table. */
const DROP_ALL = `
  select format('drop %s if exists %s cascade', object.type, object.identity) as statement
  from pg_depend member, pg_identify_object(classid, objid, 0) object
  where refclassid = 'pg_namespace'::regclass and refobjid = 'public'::regnamespace
    and object.type in ('table', 'view', 'materialized view', 'sequence', 'function', 'procedure', 'type')
    and not exists (select from pg_depend where classid = member.classid and objid = member.objid and deptype in ('e', 'i'))`;

/** Remembers the files that were stored, so that `upgrade` can have them swept. */
export async function clearDatabase(client: pg.ClientBase, holdsSchool: boolean): Promise<void> {
  await client.query(`
    create temporary table replaced_files on commit drop as
    select payload->>'id' as id from graphile_worker.jobs join graphile_worker._private_jobs using (id)
    where task_identifier = '${discardOrphanJob.name}' ${holdsSchool ? "union select id::text from files" : ""}`);
  if (holdsSchool) await client.query(await statementsFrom(client, DROP_ALL));
  await client.query("drop schema if exists drizzle cascade");
}

const shapeOf = (tables: Table[]): string =>
  JSON.stringify(tables.map(({ name, columns }) => [name, ...columns.toSorted()]));

const FOREIGN_KEYS = "from pg_constraint where contype = 'f' and connamespace = 'public'::regnamespace order by oid";

/**
 * Makes the tables as they were when the backup was taken, empty and ready for rows in any order.
 * Returns the SQL that puts their triggers and foreign keys back, which also checks the rows.
 */
export async function createTables(client: pg.ClientBase, { migrations, tables }: Manifest): Promise<string> {
  await applyMigrations(client, releasedMigrations().slice(0, migrations.length));
  if (shapeOf(await listTables(client)) !== shapeOf(tables)) {
    throw new OperatorError(
      "The backup's tables are not those that Foothold's migrations make. Were some added by hand?",
    );
  }
  const alter = "format('alter table %s', conrelid::regclass)";
  const addKeys = await statementsFrom(
    client,
    `select ${alter} || format(' add constraint %I %s', conname, pg_get_constraintdef(oid)) as statement ${FOREIGN_KEYS}`,
  );
  await client.query(
    await statementsFrom(
      client,
      `select ${alter} || format(' drop constraint %I', conname) as statement ${FOREIGN_KEYS}`,
    ),
  );
  const names = tables.map(({ name }) => qualified(name));
  const triggers = (verb: string): string => names.map((name) => `alter table ${name} ${verb} trigger user;`).join("");
  // Migrations insert rows too, such as the built-in programs.
  await client.query(`${triggers("disable")} truncate ${names.join(", ")} restart identity`);
  return triggers("enable") + addKeys;
}

/** Brings the loaded rows up to this release, or only through the first `upTo` migrations. */
export async function upgrade(
  client: pg.ClientBase,
  { sequences, migrations }: Manifest,
  upTo?: number,
): Promise<void> {
  for (const { name, value } of sequences) await client.query("select setval($1, $2)", [qualified(name), value]);
  await applyMigrations(client, releasedMigrations().slice(migrations.length, upTo));
  await client.query(
    `select count(graphile_worker.add_job($1, json_build_object('id', id))) from replaced_files
      where not exists (select from files where files.id::text = replaced_files.id)`,
    [discardOrphanJob.name],
  );
  const names = (await listTables(client)).map(({ name }) => qualified(name));
  await client.query(`analyze ${names.join(", ")}`);
}
