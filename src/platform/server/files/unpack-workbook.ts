import { LIMITS, MEGABYTE } from "~/platform/limits";
import { formatCount } from "~/platform/ratio";
import { invalid } from "~/platform/server/errors";
import { openArchive } from "./archive";

/** A workbook's XML files, by path. */
export type Parts = Record<string, Buffer>;

/** A row's or cell's opening tag: its place, and whether it is empty. */
const PLACED_TAG = /<(?:[^\s<>:]+:)?(?:row|c)\s(?:[^<>]*?\s)?r\s*=\s*["']([A-Z]*)([^"'<]*)[^<>]*>/g;

const columnNumber = (letters: string): number =>
  [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);

const TOO_MANY_CELLS = `This workbook is too large. The limit is ${formatCount(LIMITS.sheetCells)} cells, counting the empty ones before the last.`;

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

const OTHER_ENDINGS = Object.entries({ "<!--": "-->", "<![CDATA[": "]]>", "<?": "?>" });

/** The reader scans an unfinished text or tag again for each chunk, so a very long one would occupy it for minutes. */
function refuseLongValues(xml: string): void {
  for (let from = 0; from < xml.length; ) {
    const start = xml.indexOf("<", from);
    const ending = OTHER_ENDINGS.find(([opening]) => xml.startsWith(opening, start))?.[1] ?? ">";
    const found = start < 0 ? -1 : xml.indexOf(ending, start);
    const end = found < 0 ? xml.length : found + ending.length;
    if (end - from > LIMITS.sheetRowBytes) {
      throw invalid(
        "file",
        `This workbook holds a value that is too long. The limit is ${LIMITS.sheetRowBytes / MEGABYTE} MB.`,
      );
    }
    from = end;
  }
}

export async function unpackWorkbook(bytes: Buffer): Promise<Parts> {
  const { entries, read } = await openArchive(bytes, "file");
  const parts: Parts = {};
  let cells = 0;
  for (const entry of entries.filter(({ fileName }) => /\.(xml|rels)$/.test(fileName))) {
    const part = await read(entry);
    const xml = part.toString("latin1");
    refuseLongValues(xml);
    cells += cellsSpanned(xml);
    if (cells > LIMITS.sheetCells) throw invalid("file", TOO_MANY_CELLS);
    parts[entry.fileName] = part;
  }
  return parts;
}
