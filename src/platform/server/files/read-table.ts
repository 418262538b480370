import iconv from "iconv-lite";
import type { LegacyEncoding } from "~/platform/sheet-values";
import { type Rating, readCsv } from "./read-csv";
import { readWorkbook, type Workbook } from "./read-workbook";
import { refuseFile } from "./table";

export interface Tables extends Workbook {
  /** Set for a file that is not Unicode, of which no detector can be sure. */
  assumedEncoding?: LegacyEncoding | undefined;
}

/** By the detector's names. */
const LEGACY: Record<string, LegacyEncoding> = { "Windows-1252": "windows-1252", MacRoman: "macintosh" };

const ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", ...Object.keys(LEGACY)];

async function readText(bytes: Buffer, rate: Rating, chosen: LegacyEncoding | undefined): Promise<Tables> {
  // Its model is large, and most days see no import.
  const { chardet } = await import("jschardet");
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  if (!encoding) throw refuseFile("This is not a CSV or XLSX file.");
  const assumedEncoding = LEGACY[encoding] && (chosen ?? LEGACY[encoding]);
  const rows = await readCsv(iconv.decode(bytes, assumedEncoding ?? encoding.replace("-SIG", "")), rate);
  return { tabs: [{ name: "", rows, width: 0, hiddenRows: [], hiddenColumns: [] }], hiddenTabs: [], assumedEncoding };
}

/** Goes by content, not by the file's name. `encoding` counts only for text that is not Unicode. */
export async function readTables(bytes: Buffer, rate: Rating, encoding?: LegacyEncoding): Promise<Tables> {
  const signature = bytes.subarray(0, 4).toString("hex");
  if (signature === "d0cf11e0")
    throw refuseFile("This is an old or password-protected Excel file. Save it as XLSX or CSV, without a password.");
  return signature === "504b0304" ? readWorkbook(bytes) : readText(bytes, rate, encoding);
}
