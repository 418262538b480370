import { Readable } from "node:stream";
import { setImmediate as breathe } from "node:timers/promises";
import { CsvError, type Options, type Parser, parse } from "csv-parse";
import { parse as parseNow } from "csv-parse/sync";
import { LIMITS, MEGABYTE } from "~/platform/limits";
import { formatCount } from "~/platform/ratio";
import type { Table } from "./table";
import { HEADER_WITHIN_ROWS, MAX_LINES, refuseFile, tooManyRows } from "./table";

/** How well some rows would serve as the start of the table that the caller is looking for. */
export type Rating = (firstRows: Table) => number;

const SAMPLE_LENGTH = 64 * 1024;

/** Small, because the parser is slow on rows of uneven length and other requests wait for each chunk. */
const CHUNK_BYTES = 8 * 1024;

const QUOTED_OR_LINE_END = /(?<![^,;\t| \r\n"])"[^"]*"|(\r{0,2}\n|\r)/g;

const DELIMITERS = [",", ";", "\t", "|"];

const LENIENT: Options = {
  relax_column_count: true,
  relax_quotes: true,
  record_delimiter: ["\r\r\n", "\r\n", "\n", "\r"],
};

const tooWide = (row: number): Error =>
  refuseFile(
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

/** Of the possible separators, the best rated wins. */
export async function readCsv(decoded: string, rate: Rating): Promise<Table> {
  // Excel reads a first line such as "sep=;" as an instruction, and does not show it.
  const text = decoded.replace(/^"?sep=."?\r?\n/i, "").replace(/\cZ$/, "");
  if (text.includes("\0")) throw refuseFile("This is not a CSV or XLSX file.");
  refuseTooManyLines(text);
  const start = text.slice(0, SAMPLE_LENGTH);
  const firstRows = (delimiter: string): Table =>
    parseNow(start, { ...LENIENT, delimiter, to: HEADER_WITHIN_ROWS, skip_records_with_error: true });
  const ratings = DELIMITERS.map((tried) => rate(firstRows(tried)));
  const delimiter = DELIMITERS[ratings.indexOf(Math.max(...ratings))] ?? ",";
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
      throw refuseFile(`Row ${parser.info.records + 1} has a quotation mark that is never closed.`);
    throw error;
  }
  return table;
}
