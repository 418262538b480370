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

/** `chosen` counts only for text that is not Unicode. */
export async function decodeText(
  bytes: Buffer,
  chosen?: LegacyEncoding,
): Promise<{ text: string } & Pick<Tables, "assumedEncoding">> {
  // Its model is large, and most days see no import.
  const { chardet } = await import("jschardet");
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  if (!encoding) throw refuseFile("This is not a CSV or XLSX file.");
  const assumedEncoding = LEGACY[encoding] && (chosen ?? LEGACY[encoding]);
  return { text: iconv.decode(bytes, assumedEncoding ?? encoding.replace("-SIG", "")), assumedEncoding };
}

async function readText(bytes: Buffer, rate: Rating, chosen: LegacyEncoding | undefined): Promise<Tables> {
  const { text, assumedEncoding } = await decodeText(bytes, chosen);
  const rows = await readCsv(text, rate);
  return { tabs: [{ name: "", rows, width: 0, hiddenRows: [], hiddenColumns: [] }], hiddenTabs: [], assumedEncoding };
}

const [OLD_OFFICE, ARCHIVE] = ["d0cf11e0", "504b0304"];

const signatureOf = (bytes: Buffer): string => bytes.subarray(0, 4).toString("hex");

export const isOfficeFile = (bytes: Buffer): boolean => [OLD_OFFICE, ARCHIVE].includes(signatureOf(bytes));

/** Goes by content, not by the file's name. `encoding` counts only for text that is not Unicode. */
export async function readTables(bytes: Buffer, rate: Rating, encoding?: LegacyEncoding): Promise<Tables> {
  if (signatureOf(bytes) === OLD_OFFICE)
    throw refuseFile("This is an old or password-protected Excel file. Save it as XLSX or CSV, without a password.");
  return signatureOf(bytes) === ARCHIVE ? readWorkbook(bytes) : readText(bytes, rate, encoding);
}
