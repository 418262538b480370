import { LIMITS } from "~/platform/limits";
import { formatCount } from "~/platform/ratio";
import { invalid } from "~/platform/server/errors";

/** Every row, empty ones too, so that a row's place is its number in the person's spreadsheet. */
export type Table = string[][];

/** A CSV file is one tab without a name. */
export interface Tab {
  name: string;
  rows: Table;
  /** The columns that exist even where a row stops short of them. */
  width: number;
  hiddenRows: number[];
  hiddenColumns: number[];
}

export const HEADER_WITHIN_ROWS = 30;

/** Room for an empty row after each full one. */
export const MAX_LINES: number = 2 * (LIMITS.sheetRows + HEADER_WITHIN_ROWS);

export const refuseFile = (message: string): Error => invalid("file", message);

export const tooManyRows = (): Error =>
  refuseFile(`This sheet is too long. The limit is ${formatCount(LIMITS.sheetRows)} rows.`);
