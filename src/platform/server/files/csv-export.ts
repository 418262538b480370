import { AsyncLocalStorage } from "node:async_hooks";
import { Readable } from "node:stream";
import type { Route } from "@orpc/server";
import contentDisposition from "content-disposition";
import { stringify } from "csv-stringify/sync";
import { writeXlsxStream } from "hucre/xlsx";
import PQueue from "p-queue";
import type { List, ListQuery } from "~/platform/lists";
import { speaking } from "~/platform/server/language/speaking";
import { speech } from "~/platform/speech";
import { type Download, downloadRoute } from "./download";

const BATCH = 2000;

export type Cell = string | number | boolean | Date | null;

export const XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/** The request's `format`, which is the same for every export and so in none's input. */
export const exportFormat: AsyncLocalStorage<string | undefined> = new AsyncLocalStorage();

const FORMAT = { name: "format", in: "query", schema: { type: "string", enum: ["csv", "xlsx"], default: "csv" } };

export const CSV_ROUTE: Pick<Route, "outputStructure" | "spec"> & { pool: "long" } = {
  ...downloadRoute(["text/csv", XLSX_TYPE], [FORMAT]),
  pool: "long",
};

/** However many exports run, other requests wait behind one page at most. */
const pages = new PQueue({ concurrency: 1 });

const IN_WORDS = { date: (date: Date) => date.toISOString(), boolean: (answer: boolean) => (answer ? "yes" : "no") };

/** A leading quote keeps a spreadsheet from running a cell as a formula. */
function encode(rows: Cell[][]): Uint8Array {
  return Buffer.from(
    stringify(rows, { escape_formulas: true, record_delimiter: "\r\n", quoted_match: /[\r\n]/, cast: IN_WORDS }),
  );
}

const EXCEL_CELL_LENGTH = 32_767;

/** In the words of the CSV file. A workbook's text is never run, so it needs no leading quote. */
function forWorkbook(cell: Cell): Cell {
  // The library does not escape text that looks like the format's own escapes.
  if (typeof cell === "string")
    return cell.slice(0, EXCEL_CELL_LENGTH).replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_") || null;
  return cell instanceof Date ? IN_WORDS.date(cell) : typeof cell === "boolean" ? IN_WORDS.boolean(cell) : cell;
}

/**
 * Streams every page of a list. The stream outlives the request's transaction, so `fetchList` must read in a `longScope`,
 * and should leave out rows that are newer than the request, which would shift the pages.
 */
export function csvExport<Row>(
  name: string,
  columns: Record<string, (row: Row) => Cell>,
  fetchList: (paging: Pick<ListQuery, "page" | "pageSize">) => Promise<List<Row>>,
): Download {
  // The stream is read outside the request, and so without its reader.
  const reader = speech();
  async function* batches<Encoded>(convert: (rows: Cell[][]) => Encoded): AsyncGenerator<Encoded> {
    yield convert([Object.keys(columns)]);
    for (let page = 1; ; page++) {
      const { encoded, last } = await pages.add(async () => {
        const { items, total } = await fetchList({ page, pageSize: BATCH });
        const rows = speaking(reader, () => items.map((row) => Object.values(columns).map((cell) => cell(row))));
        return { encoded: convert(rows), last: items.length < BATCH && page * BATCH >= total };
      });
      yield encoded;
      if (last) return;
    }
  }
  async function* csv(): AsyncGenerator<Uint8Array> {
    // Without the byte-order mark Excel does not read the file as UTF-8.
    yield Buffer.from("\uFEFF");
    yield* batches(encode);
  }
  async function* workbookRows(): AsyncGenerator<Cell[]> {
    for await (const rows of batches((given) => given.map((row) => row.map(forWorkbook)))) yield* rows;
  }
  const headers = (type: string, ending: string) => ({
    "content-type": type,
    "content-disposition": contentDisposition(`${name}.${ending}`),
  });
  return exportFormat.getStore() === "xlsx"
    ? {
        headers: headers(XLSX_TYPE, "xlsx"),
        body: writeXlsxStream(workbookRows(), { name: "Export", freezePane: { rows: 1 }, inlineStrings: true }),
      }
    : {
        headers: headers("text/csv; charset=utf-8", "csv"),
        body: Readable.toWeb(Readable.from(csv(), { objectMode: false })) as ReadableStream,
      };
}

/** For rows that are all at hand. */
export function csvOf<Row>(name: string, columns: Record<string, (row: Row) => Cell>, rows: Row[]): Download {
  return csvExport(name, columns, async ({ page, pageSize }) => ({
    items: rows.slice((page - 1) * pageSize, page * pageSize),
    total: rows.length,
  }));
}
