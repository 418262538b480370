import { readFile, stat } from "node:fs/promises";
import { labelOf, type Target } from "~/features/spreadsheets/columns";
import { type ImportReport, importInput } from "~/features/spreadsheets/schemas";
import { runImport } from "~/features/spreadsheets/server/run-import";
import { LIMITS, tooLargeMessage } from "~/platform/limits";
import { readConfig } from "~/platform/server/config";
import { scopeOf } from "~/platform/server/context";
import { describeProblem } from "~/platform/server/errors";
import { OperatorError } from "~/platform/server/operator-error";
import { openServices } from "./services";

export interface ImportFlags {
  "dry-run"?: boolean | undefined;
  invite?: boolean | undefined;
  course?: string | undefined;
  "date-order"?: string | undefined;
  "skip-rows"?: string | undefined;
}

/** A sheet's text must not reach the terminal as its commands. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");

async function readSheetFile(path: string): Promise<Buffer> {
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) throw new OperatorError(`There is no file ${path}.`);
  if (file.size > LIMITS.sheetBytes) throw new OperatorError(tooLargeMessage(LIMITS.sheetBytes));
  return readFile(path);
}

function print({ columns, errors, errorCount, blocked, imported, created, updated, unchanged }: ImportReport): void {
  for (const { heading, target } of columns)
    console.log(printable(`Column “${heading}”: ${labelOf(target as Target)}`));
  for (const { row, message } of errors) console.error(printable(`Row ${row}: ${message}`));
  if (errorCount > errors.length) console.error(`And ${errorCount - errors.length} more.`);
  if (blocked) throw new OperatorError("Nothing was imported.");
  console.log(
    `${imported ? "Imported" : "Dry run, nothing was changed"}: ${created} created, ${updated} updated, ${unchanged} unchanged.`,
  );
}

function showProgress(done: number, total: number): void {
  if (process.stderr.isTTY) process.stderr.write(`${done} of ${total} rows\r`);
}

export async function importFile(path: string, flags: ImportFlags): Promise<void> {
  const given = {
    dryRun: flags["dry-run"],
    invite: flags.invite,
    course: flags.course,
    dateOrder: flags["date-order"],
    skipRows: flags["skip-rows"],
  };
  const { data: options } = importInput.omit({ file: true }).safeParse(given);
  if (!options)
    throw new OperatorError(
      "--date-order is dayFirst or monthFirst, --course is a program's code, and --skip-rows is like 5,8.",
    );
  const bytes = await readSheetFile(path);
  const { services, close } = await openServices(readConfig(process.env));
  const report = await runImport(scopeOf(services), bytes, { ...options, actorId: null }, showProgress)
    .catch((error) => {
      const { status, problem } = describeProblem(error);
      throw status < 500 ? new OperatorError(printable(problem.message)) : error;
    })
    .finally(close);
  print(report);
}
