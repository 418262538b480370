import { Readable } from "node:stream";
import type { Route } from "@orpc/server";
import contentDisposition from "content-disposition";
import { stringify } from "csv-stringify/sync";
import PQueue from "p-queue";
import type { List, ListQuery } from "~/platform/lists";
import { speaking } from "~/platform/server/language/speaking";
import { speech } from "~/platform/speech";
import { type Download, downloadRoute } from "./download";

const BATCH = 2000;

export type Cell = string | number | boolean | Date | null;

export const CSV_ROUTE: Pick<Route, "outputStructure" | "spec"> & { pool: "long" } = {
  ...downloadRoute("text/csv"),
  pool: "long",
};

/** However many exports run, other requests wait behind one page at most. */
const pages = new PQueue({ concurrency: 1 });

/** A leading quote keeps a spreadsheet from running a cell as a formula. */
function encode(rows: Cell[][]): Uint8Array {
  const cast = { date: (date: Date) => date.toISOString(), boolean: (answer: boolean) => (answer ? "yes" : "no") };
  return Buffer.from(
    stringify(rows, { escape_formulas: true, record_delimiter: "\r\n", quoted_match: /[\r\n]/, cast }),
  );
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
  async function* chunks(): AsyncGenerator<Uint8Array> {
    // Without the byte-order mark Excel does not read the file as UTF-8.
    yield Buffer.from("\uFEFF");
    yield encode([Object.keys(columns)]);
    for (let page = 1; ; page++) {
      const { bytes, last } = await pages.add(async () => {
        const { items, total } = await fetchList({ page, pageSize: BATCH });
        const rows = speaking(reader, () => items.map((row) => Object.values(columns).map((cell) => cell(row))));
        return { bytes: encode(rows), last: items.length < BATCH && page * BATCH >= total };
      });
      yield bytes;
      if (last) return;
    }
  }
  return {
    headers: { "content-type": "text/csv; charset=utf-8", "content-disposition": contentDisposition(`${name}.csv`) },
    body: Readable.toWeb(Readable.from(chunks(), { objectMode: false })) as ReadableStream,
  };
}

/** For rows that are all at hand. */
export function csvOf<Row>(name: string, columns: Record<string, (row: Row) => Cell>, rows: Row[]): Download {
  return csvExport(name, columns, async ({ page, pageSize }) => ({
    items: rows.slice((page - 1) * pageSize, page * pageSize),
    total: rows.length,
  }));
}
