import { constants, deflateRawSync } from "node:zlib";
import { Zip } from "fflate";
import { MEGABYTE } from "~/platform/limits";
import { workbookParts } from "~tests/support/workbooks";

interface Padded {
  head: string;
  /** Of spaces, after the head. */
  megabytes: number;
  /** What the archive claims, if not the truth. */
  declaredBytes?: number;
}

/** Blocks that are flushed stand alone, so one compressed megabyte can be repeated into gigabytes at no cost. */
const block = (bytes: Buffer) => deflateRawSync(bytes, { finishFlush: constants.Z_FULL_FLUSH });

function archiveOf(name: string, parts: Record<string, string | Padded>) {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  const spaces = block(Buffer.alloc(MEGABYTE, " "));
  for (const [filename, part] of Object.entries(parts)) {
    const { head, megabytes = 0, declaredBytes } = typeof part === "string" ? { head: part } : part;
    const entry = { filename, compression: 8, crc: 0, size: declaredBytes ?? head.length + megabytes * MEGABYTE };
    zip.add(entry);
    const blocks = [block(Buffer.from(head)), ...Array(megabytes).fill(spaces), deflateRawSync("")];
    entry.ondata(null, Buffer.concat(blocks), true);
  }
  zip.end();
  return new File(chunks, name);
}

export function workbook(rows: string, padding: Omit<Padded, "head"> = { megabytes: 0 }) {
  return archiveOf("people.xlsx", {
    ...workbookParts([{ name: "People", rows: [] }]),
    "xl/worksheets/sheet1.xml": { head: `<worksheet><sheetData>${rows}</sheetData></worksheet>`, ...padding },
  });
}

const CONTENT_TYPES = `<Types><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`;

export function paddedWordFile(padded: "[Content_Types].xml" | "word/document.xml", padding: Omit<Padded, "head">) {
  const parts = { "[Content_Types].xml": CONTENT_TYPES, "word/document.xml": "<document/>" };
  return archiveOf("resume.docx", { ...parts, [padded]: { head: parts[padded], ...padding } });
}
