import { cleanCell, meansNothing, readNumber } from "~/platform/sheet-values";

/** Null for an empty cell, and undefined for one that is no grade. */
export function readGradeCell(text: string): number | null | undefined {
  const cleaned = cleanCell(text);
  if (meansNothing(cleaned)) return null;
  const value = readNumber(cleaned);
  return value !== undefined && value <= 100 ? value : undefined;
}

export interface Place {
  row: number;
  column: number;
}

/** Spreadsheets copy cells as lines of tab-separated text. An empty cell leaves the grade under it alone. */
export function layOutPaste(
  text: string,
  from: Place,
  size: Place,
): { cells: (Place & { text: string })[]; leftOver: number } {
  const all = text
    .split(/\r\n?|\n/)
    .flatMap((line, down) =>
      line
        .split("\t")
        .map((cell, across) => ({ row: from.row + down, column: from.column + across, text: cell.trim() })),
    )
    .filter((cell) => readGradeCell(cell.text) !== null);
  const cells = all.filter(({ row, column }) => row < size.row && column < size.column);
  return { cells, leftOver: all.length - cells.length };
}
