import { Readable } from "node:stream";
import { setImmediate as breathe } from "node:timers/promises";
import { ORPCError } from "@orpc/server";
import { CsvError, type Options, type Parser, parse } from "csv-parse";
import { parse as parseNow } from "csv-parse/sync";
import { zipSync } from "fflate";
import readXlsxFile from "read-excel-file/node";
import { LIMITS, MEGABYTE } from "~/platform/limits";
import { formatCount } from "~/platform/ratio";
import { invalid } from "~/platform/server/errors";
import { withCellsAsShown } from "./shown-cells";
import { decodeText } from "./text-encoding";
import { unpackWorkbook } from "./unpack-workbook";

/** Every row, empty ones too, so that a row's place is its number in the person's spreadsheet. */
export type Table = string[][];

/** How well some rows would serve as the start of the table that the caller is looking for. */
type Rating = (firstRows: Table) => number;

export const HEADER_WITHIN_ROWS = 30;

const SAMPLE_LENGTH = 64 * 1024;

/** Small, because the parser is slow on rows of uneven length and other requests wait for each chunk. */
const CHUNK_BYTES = 8 * 1024;

/** Room for an empty row after each full one. */
const MAX_LINES = 2 * (LIMITS.sheetRows + HEADER_WITHIN_ROWS);

const QUOTED_OR_LINE_END = /(?<![^,;\t| \r\n"])"[^"]*"|(\r{0,2}\n|\r)/g;

const DELIMITERS = [",", ";", "\t", "|"];

const LENIENT: Options = {
  relax_column_count: true,
  relax_quotes: true,
  record_delimiter: ["\r\r\n", "\r\n", "\n", "\r"],
};

const refuse = (message: string): Error => invalid("file", message);

export const tooManyRows = (): Error =>
  refuse(`This sheet is too long. The limit is ${formatCount(LIMITS.sheetRows)} rows.`);

function best<Choice>(choices: Choice[], rate: (choice: Choice) => number): Choice | undefined {
  return choices.map((choice) => ({ choice, rating: rate(choice) })).sort((a, b) => b.rating - a.rating)[0]?.choice;
}

const tooWide = (row: number): Error =>
  refuse(
    `Row ${row} is too long, or has a quotation mark that is never closed. The limit is ${formatCount(LIMITS.sheetColumns)} columns and ${LIMITS.sheetRowBytes / MEGABYTE} MB a row.`,
  );

/** Far quicker than finding out by parsing. */
function refuseTooManyLines(text: string): void {
  let lines = 0;
  for (const [, lineEnd] of text.matchAll(QUOTED_OR_LINE_END)) if (lineEnd && ++lines > MAX_LINES) throw tooManyRows();
}

/** Stops the parser in a row that does not end, which it would hold in memory at many times its size. */
async function* chunksFor(parser: Parser, bytes: Buffer): AsyncGenerator<Buffer> {
  let row = { number: 1, from: 0 };
  for (let from = 0; from < bytes.length && !parser.destroyed; from += CHUNK_BYTES) {
    if (parser.info.records >= row.number) row = { number: parser.info.records + 1, from };
    if (from - row.from > LIMITS.sheetRowBytes) parser.destroy(tooWide(row.number));
    yield bytes.subarray(from, from + CHUNK_BYTES);
    await breathe();
  }
}

async function readCsv(bytes: Buffer, rate: Rating): Promise<Table> {
  // Excel reads a first line such as "sep=;" as an instruction, and does not show it.
  const text = decodeText(bytes)
    .replace(/^"?sep=."?\r?\n/i, "")
    .replace(/\cZ$/, "");
  if (text.includes("\0")) throw refuse("This is not a CSV or XLSX file.");
  refuseTooManyLines(text);
  const start = text.slice(0, SAMPLE_LENGTH);
  const firstRows = (delimiter: string): Table =>
    parseNow(start, { ...LENIENT, delimiter, to: HEADER_WITHIN_ROWS, skip_records_with_error: true });
  const delimiter = best(DELIMITERS, (tried) => rate(firstRows(tried))) ?? ",";
  // Lets a quoted cell follow a separator and a space.
  const parser = parse({ ...LENIENT, delimiter, ltrim: delimiter !== "\t" });
  const table: Table = [];
  try {
    for await (const row of Readable.from(chunksFor(parser, Buffer.from(text))).pipe(parser)) {
      if (table.push(row) > MAX_LINES) throw tooManyRows();
      if (row.length > LIMITS.sheetColumns) throw tooWide(table.length);
    }
  } catch (error) {
    if (error instanceof CsvError)
      throw refuse(`Row ${parser.info.records + 1} has a quotation mark that is never closed.`);
    throw error;
  }
  return table;
}

function cellText(value: unknown): string {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? "#VALUE!" : value.toISOString().slice(0, 10);
  // A spreadsheet shows 15 digits, and stores 87.3 as 87.299999999999997.
  return typeof value === "number" ? String(Number(value.toPrecision(15))) : String(value ?? "");
}

async function readWorkbook(bytes: Buffer, rate: Rating): Promise<Table> {
  const sheets = await unpackWorkbook(bytes)
    .then(withCellsAsShown)
    // Packed afresh, so that the reader meets nothing but what has been measured.
    .then((parts) => readXlsxFile(Buffer.from(zipSync(parts, { level: 0 }).buffer)))
    .catch((error: unknown) => {
      throw error instanceof ORPCError ? error : refuse("This workbook cannot be read. Save it again as XLSX or CSV.");
    });
  const texts = (rows: unknown[][]): Table => rows.map((row) => row.map(cellText));
  return texts(best(sheets, ({ data }) => rate(texts(data.slice(0, HEADER_WITHIN_ROWS))))?.data ?? []);
}

/** Goes by content, not by the file's name. Of a CSV file's possible separators, or a workbook's sheets, the best rated wins. */
export function readTable(bytes: Buffer, rate: Rating): Promise<Table> {
  const signature = bytes.subarray(0, 4).toString("hex");
  if (signature === "d0cf11e0")
    throw refuse("This is an old or password-protected Excel file. Save it as XLSX or CSV, without a password.");
  return signature === "504b0304" ? readWorkbook(bytes, rate) : readCsv(bytes, rate);
}
