import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import type pg from "pg";
import { MEGABYTE } from "~/platform/limits";
import type { Config } from "~/platform/server/config";
import { appliedMigrations } from "~/platform/server/database/migrate";
import { hasPrivateCluster } from "~/platform/server/database/private-cluster";
import { holdDeletions } from "~/platform/server/files/deletion-hold";
import { openStorage } from "~/platform/server/files/open-storage";
import type { Storage } from "~/platform/server/files/storage";
import { fingerprintOf, knownSecret, WRONG_SECRET } from "~/platform/server/installation";
import { OperatorError } from "~/platform/server/operator-error";
import { VERSION } from "~/platform/server/package-root";
import { type ArchiveWriter, createArchive } from "./archive-writer";
import { withConnection } from "./connection";
import { ENTRIES, FORMAT, type Manifest } from "./manifest";
import { dumpJobs, dumpTable, listSequences, listTables, qualified } from "./table-copy";

/** So many files are fetched at once, if they are small, because a bucket takes a while to answer each. */
export const FILES_AT_ONCE = 8;

export const SMALL_FILE_BYTES: number = 2 * MEGABYTE;

export interface BackupSummary {
  tables: number;
  files: number;
  /** Storage does not have them, or not at the size that the database names. */
  missingFiles: string[];
}

interface FileRow {
  id: string;
  size: number;
}

function nothingToSave({ databaseUrl, dataDir }: Config): OperatorError {
  const place = databaseUrl ? "the database that DATABASE_URL names" : `DATA_DIR (${dataDir})`;
  return new OperatorError(`There is no school in ${place}.`);
}

/** Opens the transaction in which every table is read as of one moment. */
async function beginSnapshot(client: pg.ClientBase, config: Config, secret: string | undefined): Promise<Manifest> {
  if ((await appliedMigrations(client)).length === 0) throw nothingToSave(config);
  // Before the snapshot, so that every file that it names is still there when its turn comes.
  await holdDeletions(client);
  const names = (await listTables(client)).map(({ name }) => qualified(name));
  // Locked before the first query, so that a migration comes wholly before the snapshot or waits for its end.
  await client.query(`begin isolation level repeatable read; lock ${names.join(", ")} in access share mode`);
  const { rows } = await client.query(
    "select secret_fingerprint, now(), current_setting('server_version') as postgres from installation",
  );
  if (!rows[0]) throw nothingToSave(config);
  if (!secret || rows[0].secret_fingerprint !== fingerprintOf(secret)) throw new OperatorError(WRONG_SECRET);
  return {
    program: "foothold",
    format: FORMAT,
    version: VERSION,
    createdAt: rows[0].now.toISOString(),
    postgres: rows[0].postgres,
    migrations: await appliedMigrations(client),
    tables: await listTables(client),
    sequences: await listSequences(client),
  };
}

async function addFiles(
  client: pg.ClientBase,
  storage: Storage,
  archive: ArchiveWriter,
): Promise<Omit<BackupSummary, "tables">> {
  // The cursor outlives the snapshot, which would hold back vacuuming for as long as the files take.
  await client.query("declare named_files cursor with hold for select id, size::float8 from files; commit");
  const summary = { files: 0, missingFiles: [] as string[] };
  async function prefetch({ id, size }: FileRow): Promise<FileRow & { present: boolean; bytes: Buffer | undefined }> {
    const present = (await storage.sizeOf(id)) === size;
    const bytes = present && size <= SMALL_FILE_BYTES ? await buffer(await storage.read(id)) : undefined;
    return { id, size, present, bytes };
  }
  for (;;) {
    const { rows } = await client.query<FileRow>(`fetch ${FILES_AT_ONCE} from named_files`);
    if (rows.length === 0) return summary;
    for (const { id, size, present, bytes } of await Promise.all(rows.map(prefetch))) {
      if (!present) {
        summary.missingFiles.push(id);
        continue;
      }
      await archive.add(ENTRIES.file(id), size, bytes ? [bytes] : await storage.read(id));
      summary.files += 1;
    }
  }
}

/** The draft holds private data, so Ctrl-C removes it too. */
async function inDraftFolder<Result>(path: string, work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(`${path}.partial-`);
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  function interrupt(signal: string): void {
    remove();
    process.kill(process.pid, signal);
  }
  for (const signal of signals) process.once(signal, interrupt);
  try {
    return await work(folder);
  } finally {
    for (const signal of signals) process.off(signal, interrupt);
    remove();
  }
}

export async function backUp(config: Config, path: string, overwrite: boolean): Promise<BackupSummary> {
  if (existsSync(path)) {
    if (!statSync(path).isFile()) throw new OperatorError(`${path} is not a file. Give the archive's own name.`);
    if (!overwrite) throw new OperatorError(`${path} exists. Add --overwrite to replace it.`);
  }
  if (!existsSync(dirname(path))) throw new OperatorError(`There is no folder ${dirname(path)}. Create it first.`);
  if (!config.databaseUrl && !hasPrivateCluster(config.dataDir)) throw nothingToSave(config);
  const secret = knownSecret(config);
  const storage = await openStorage(config);
  return inDraftFolder(path, (folder) =>
    withConnection(config, async (client) => {
      const manifest = await beginSnapshot(client, config, secret);
      const archive = createArchive(folder);
      await archive.addText(ENTRIES.manifest, `${JSON.stringify(manifest, null, 2)}\n`);
      await archive.addText(ENTRIES.secret, `${secret}\n`);
      for (const table of manifest.tables) {
        await archive.addCompressed(ENTRIES.table(table.name), dumpTable(client, table));
      }
      await archive.addCompressed(ENTRIES.jobs, dumpJobs(client));
      const { files, missingFiles } = await addFiles(client, storage, archive);
      await archive.addText(ENTRIES.missingFiles, missingFiles.map((id) => `${id}\n`).join(""));
      await archive.finish(path);
      return { tables: manifest.tables.length, files, missingFiles };
    }),
  );
}
