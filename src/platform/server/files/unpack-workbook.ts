import { LIMITS } from "~/platform/limits";
import { invalid } from "~/platform/server/errors";
import { openArchive } from "./archive";

/** A workbook's XML files, by path. */
export type Parts = Record<string, Buffer>;

/** A row's or cell's opening tag: its place, and whether it is empty. */
const PLACED_TAG = /<(?:[^\s<>:]+:)?(?:row|c)\s(?:[^<>]*?\s)?r\s*=\s*["']([A-Z]*)([^"'<]*)[^<>]*>/g;

const columnNumber = (letters: string): number =>
  [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);

const TOO_MANY_CELLS = `This workbook is too large. The limit is ${LIMITS.sheetCells.toLocaleString("en-US")} cells, counting the empty ones before the last.`;

/** The reader fills in every empty cell up to the last full one, so a small file with one far cell can fill the memory. */
function cellsSpanned(xml: string): number {
  let [lastRow, lastFullRow, lastFullColumn] = [0, 0, 0];
  for (const [tag, letters = "", digits] of xml.matchAll(PLACED_TAG)) {
    const row = Number(digits);
    if (!(row >= 0)) throw new RangeError("A cell has no proper address.");
    lastRow = Math.max(lastRow, row);
    if (!letters || tag.endsWith("/>")) continue;
    lastFullRow = lastRow;
    lastFullColumn = Math.max(lastFullColumn, columnNumber(letters));
  }
  return lastRow + lastFullRow * lastFullColumn;
}

export async function unpackWorkbook(bytes: Buffer): Promise<Parts> {
  const { entries, read } = await openArchive(bytes, "file");
  const parts: Parts = {};
  let cells = 0;
  for (const entry of entries.filter(({ fileName }) => /\.(xml|rels)$/.test(fileName))) {
    const part = await read(entry);
    cells += cellsSpanned(part.toString("latin1"));
    if (cells > LIMITS.sheetCells) throw invalid("file", TOO_MANY_CELLS);
    parts[entry.fileName] = part;
  }
  return parts;
}
