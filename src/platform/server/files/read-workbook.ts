import { setImmediate as breathe } from "node:timers/promises";
import { ORPCError } from "@orpc/server";
import PQueue from "p-queue";
import { LIMITS, MEGABYTE } from "~/platform/limits";
import { formatCount } from "~/platform/ratio";
import { runHelper } from "~/platform/server/sandbox/helper-process";
import { openArchive } from "./archive";
import { refuseFile, type Tab, type Table } from "./table";

export interface Workbook {
  tabs: Tab[];
  hiddenTabs: string[];
}

const UNREADABLE = "This workbook cannot be read. Save it again as XLSX or CSV.";

const TOO_LARGE = `This workbook is too large. The limit is ${formatCount(LIMITS.sheetCells)} cells, counting the empty ones before the last, and ${formatCount(LIMITS.workbookMegabytes)} MB of memory to read them. Save its tab as CSV.`;

const TOO_LONG = `This workbook holds a value that is too long. The limit is ${LIMITS.sheetRowBytes / MEGABYTE} MB.`;

const UNFINISHED =
  "The program that wrote this workbook left some cells unfinished, and they would be misread. Open it in Excel or LibreOffice, and save it again.";

const OUTGROWN = /cells\), over the \d+ limit|heap out of memory/;

const reading = new PQueue({ concurrency: 1 });

async function* linesOf(output: Buffer): AsyncGenerator<string> {
  for (let from = 0, end = output.indexOf("\n"); end >= 0; from = end + 1, end = output.indexOf("\n", from)) {
    yield output.toString("utf8", from, end);
    await breathe();
  }
}

/** What the visible tabs show. */
export async function readWorkbook(bytes: Buffer): Promise<Workbook> {
  await openArchive(bytes, "file").catch((error: unknown) => {
    throw error instanceof ORPCError ? error : refuseFile(UNREADABLE);
  });
  const { succeeded, limit, stdout, stderr } = await reading.add(() =>
    runHelper({
      ...{ script: "workbook.js", files: [bytes], maxOutputBytes: LIMITS.unpackedBytes },
      ...{ cpuSeconds: 120, heapMegabytes: LIMITS.workbookMegabytes },
    }),
  );
  if (stderr.includes("Error: Unfinished cells")) throw refuseFile(UNFINISHED);
  if (!succeeded || limit) throw refuseFile(limit || OUTGROWN.test(stderr) ? TOO_LARGE : UNREADABLE);
  const lines = linesOf(stdout);
  const workbook: Workbook = { hiddenTabs: JSON.parse((await lines.next()).value), tabs: [] };
  for await (const line of lines) {
    const part: Omit<Tab, "rows"> | Table = JSON.parse(line);
    if (!Array.isArray(part)) workbook.tabs.push({ ...part, rows: [] });
    else if (part.some((row) => row.some(({ length }) => length > LIMITS.sheetRowBytes))) throw refuseFile(TOO_LONG);
    else workbook.tabs.at(-1)?.rows.push(...part);
  }
  return workbook;
}
