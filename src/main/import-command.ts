import { readFile, stat } from "node:fs/promises";
import { labelOf, type Target } from "~/features/spreadsheets/columns";
import { rowName } from "~/features/spreadsheets/row-places";
import { type ImportReport, importInput } from "~/features/spreadsheets/schemas";
import { runImport } from "~/features/spreadsheets/server/run-import";
import { LIMITS, tooLargeMessage } from "~/platform/limits";
import { readConfig } from "~/platform/server/config";
import { longScope } from "~/platform/server/context";
import { describeProblem } from "~/platform/server/errors";
import { OperatorError } from "~/platform/server/operator-error";
import { openServices } from "./services";

export interface ImportFlags {
  "dry-run"?: boolean | undefined;
  invite?: boolean | undefined;
  "include-erased"?: boolean | undefined;
  course?: string | undefined;
  "date-order"?: string | undefined;
  "skip-rows"?: string | undefined;
  tab?: string[] | undefined;
  encoding?: string | undefined;
}

/** A sheet's text must not reach the terminal as its commands. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");

async function readSheetFile(path: string): Promise<Buffer> {
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) throw new OperatorError(`There is no file ${path}.`);
  if (file.size > LIMITS.sheetBytes) throw new OperatorError(tooLargeMessage(LIMITS.sheetBytes));
  return readFile(path);
}

function printChanges({ changes, newCohorts }: ImportReport): void {
  for (const { name, courseName, startsOn, endsOn } of newCohorts)
    console.log(printable(`New cohort: ${name} of ${courseName}, ${startsOn} to ${endsOn}`));
  for (const { name, email, isNew, differences, ...place } of changes) {
    const what = isNew
      ? "new"
      : differences.map(({ label, from, to }) => `${label} ${from || "none"} → ${to || "none"}`).join("; ");
    console.log(printable(`Row ${rowName(place)}, ${name} <${email}>: ${what}`));
  }
}

function print(report: ImportReport): void {
  const { columns, errors, errorCount, heldBack, blocked, imported, created, updated, unchanged } = report;
  for (const { heading, target } of columns)
    console.log(printable(`Column “${heading}”: ${labelOf(target as Target)}`));
  for (const { message, ...place } of errors) console.error(printable(`Row ${rowName(place)}: ${message}`));
  if (errorCount > errors.length) console.error(`And ${errorCount - errors.length} more.`);
  if (heldBack > 0) console.error("To import the rows that are held back, add --include-erased.");
  if (blocked) throw new OperatorError("Nothing was imported.");
  printChanges(report);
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
    includeErased: flags["include-erased"],
    course: flags.course,
    dateOrder: flags["date-order"],
    skipRows: flags["skip-rows"],
    tabs: flags.tab,
    encoding: flags.encoding,
  };
  const { data: options } = importInput.omit({ file: true }).safeParse(given);
  if (!options)
    throw new OperatorError(
      "--date-order is dayFirst or monthFirst, --course is a program's code, --encoding is windows-1252 or macintosh, and --skip-rows is like 5,8.",
    );
  const bytes = await readSheetFile(path);
  const { services, close } = await openServices(readConfig(process.env));
  const report = await runImport(longScope(services), bytes, { ...options, actorId: null }, showProgress)
    .catch((error) => {
      const { status, problem } = describeProblem(error);
      throw status < 500 ? new OperatorError(printable(problem.message)) : error;
    })
    .finally(close);
  print(report);
}
