import { statSync } from "node:fs";
import { MEGABYTE } from "~/platform/limits";
import { readConfig } from "~/platform/server/config";
import { storagePlace } from "~/platform/server/files/open-storage";
import { OperatorError } from "~/platform/server/operator-error";
import { backUp } from "./backup";
import { ENTRIES } from "./manifest";
import { restore, UncertainRestore } from "./restore";

/** A full disk or a bucket that is down is the operator's to mend, and needs no stack trace. */
function explained(outcome: string): (error: unknown) => never {
  return (error) => {
    if (error instanceof UncertainRestore) throw error;
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    const reason = cause instanceof OperatorError ? cause.message : `${cause}\n"foothold doctor" may say more.`;
    throw new OperatorError(`${reason}\n${outcome}`);
  };
}

function listedIn(path: string, count: number): string {
  return `${count} of the files that the database names. To list them: tar -xOf ${path} ${ENTRIES.missingFiles}`;
}

export async function backupCommand(path: string, overwrite: boolean): Promise<void> {
  const config = readConfig(process.env);
  const { tables, files, missingFiles } = await backUp(config, path, overwrite).catch(explained("No backup was made."));
  const megabytes = (statSync(path).size / MEGABYTE).toFixed(1);
  console.log(`Saved ${tables} tables and ${files} files to ${path} (${megabytes} MB).`);
  console.log("It holds everybody's data and the SECRET, unencrypted. Keep it private.");
  if (missingFiles.length === 0) return;
  throw new OperatorError(
    `The backup is incomplete, though it can be restored: ${storagePlace(config)} has lost ${listedIn(path, missingFiles.length)}`,
  );
}

export async function restoreCommand(path: string, overwrite: boolean): Promise<void> {
  const config = readConfig(process.env);
  const { manifest, files, missingFiles } = await restore(config, path, overwrite).catch(
    explained("Nothing was restored."),
  );
  console.log(`Restored the backup of ${manifest.createdAt}, made by Foothold ${manifest.version}.`);
  console.log(`${manifest.tables.length} tables are in the database, and ${files} files in ${storagePlace(config)}.`);
  if (missingFiles) console.error(`The backup lacks ${listedIn(path, missingFiles.trim().split("\n").length)}`);
}
