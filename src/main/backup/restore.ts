import { renameSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import type { Config } from "~/platform/server/config";
import { readOrCreate } from "~/platform/server/data-folder";
import { CLIENT_NAME } from "~/platform/server/database/connection";
import { appliedMigrations, lockSchema, migrateQueue } from "~/platform/server/database/migrate";
import { openStorage } from "~/platform/server/files/open-storage";
import { knownSecret, SECRET_FILE } from "~/platform/server/installation";
import { OperatorError } from "~/platform/server/operator-error";
import { type Contents, inspectArchive, readArchive } from "./archive-reader";
import { withConnection } from "./connection";
import { createFileLoader, type FileLoader } from "./file-loader";
import { ENTRIES, fileIdOf, type Manifest } from "./manifest";
import { clearDatabase, createTables, upgrade } from "./rebuild";
import { loadJobs, loadTable } from "./table-copy";

export interface RestoreSummary extends Omit<Contents, "secret"> {
  files: number;
}

export class UncertainRestore extends OperatorError {}

async function refuseWhileInUse(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query(
    `select from pg_stat_activity
      where datname = current_database() and application_name like 'foothold %' and application_name <> $1`,
    [CLIENT_NAME],
  );
  if (rows.length > 0) throw new OperatorError("Foothold is using this database. Stop every server and command first.");
}

function checkSecret(config: Config, path: string, secret: string, overwrite: boolean): void {
  if ((knownSecret(config) ?? secret) === secret) return;
  if (config.secret) {
    throw new OperatorError(
      `SECRET is not the backup's. Unset it, or set it to what this prints: tar -xOf ${path} secret`,
    );
  }
  if (!overwrite) {
    throw new OperatorError(
      `DATA_DIR (${config.dataDir}) holds another school's secret. Use an empty folder, or add --overwrite.`,
    );
  }
}

/** Another secret is kept beside the new one, since some other database may need it. */
function installSecret(config: Config, secret: string): void {
  const [path, current] = [join(config.dataDir, SECRET_FILE), knownSecret(config)];
  if (current === secret) return;
  if (current !== undefined) renameSync(path, `${path}.replaced-${Date.now()}`);
  readOrCreate(config.dataDir, SECRET_FILE, () => secret);
}

async function loadEntries(client: pg.ClientBase, path: string, manifest: Manifest, files: FileLoader): Promise<void> {
  const tables = new Map(manifest.tables.map((table) => [ENTRIES.table(table.name), table]));
  for await (const entry of readArchive(path)) {
    const [table, fileId] = [tables.get(entry.name), fileIdOf(entry.name)];
    if (table) await loadTable(client, table, entry.bytes);
    else if (fileId) await files.add(fileId, entry);
    else if (entry.name === ENTRIES.jobs) await loadJobs(client, entry.bytes);
  }
}

/** The database changes in one transaction, which commits only after every file has been written. */
export async function restore(
  config: Config,
  path: string,
  overwrite: boolean,
  upTo?: number,
): Promise<RestoreSummary> {
  const { secret, manifest, missingFiles } = await inspectArchive(path);
  checkSecret(config, path, secret, overwrite);
  const files = createFileLoader(await openStorage(config));
  return withConnection(config, async (client, pool) => {
    // A server that starts from here on waits for this lock.
    await lockSchema(client);
    await refuseWhileInUse(client);
    const holdsSchool = (await appliedMigrations(client)).length > 0;
    if (holdsSchool && !overwrite) {
      throw new OperatorError("This database already holds a school. Add --overwrite to replace all of its data.");
    }
    await migrateQueue(pool);
    try {
      await client.query("begin");
      await clearDatabase(client, holdsSchool);
      const restoreRules = await createTables(client, manifest);
      await loadEntries(client, path, manifest, files);
      await files.finish();
      await client.query(restoreRules);
      await upgrade(client, manifest, upTo);
      // Their addresses and secrets come with the archive, so a rehearsal would tell the real receivers.
      if (upTo === undefined)
        await client.query("update webhook_endpoints set stopped_because = 'restored' where stopped_because is null");
      installSecret(config, secret);
    } catch (error) {
      // The first failure is the one to report.
      await files.undo().catch(() => {});
      throw error;
    }
    // Nothing is undone if this fails: a commit whose answer was lost may have gone through.
    await client.query("commit").catch((error) => {
      throw new UncertainRestore(
        `The restore may or may not have been saved (${error}). Run it again with --overwrite.`,
      );
    });
    return { manifest, missingFiles, files: await files.finish() };
  });
}
