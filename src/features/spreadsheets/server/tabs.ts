import { setImmediate as breathe } from "node:timers/promises";
import type { RowPlace } from "~/features/spreadsheets/row-places";
import { invalid } from "~/platform/server/errors";
import { HEADER_WITHIN_ROWS, type Tab, type Table } from "~/platform/server/files/table";
import { cleanCell, fold } from "~/platform/sheet-values";
import { isAddress, type Layout } from "./layout";

export interface Line {
  place: RowPlace;
  cells: string[];
  /** For each of the sheet's columns, its place in this row's own tab. */
  origins: number[];
  hidden: boolean;
}

export interface HeadedTab extends Tab {
  /** Counted from 1. */
  headerRow: number;
  rating: number;
  /** The rows with an address. */
  people: number;
}

export interface Grid {
  columns: { heading: string; hidden: boolean }[];
  /** By tab. */
  lines: Line[][];
}

type Guess = Layout<string>["guess"];

const PER_KNOWN_HEADING = 1000;

/** The row with the most headings that we know, or else the widest. A title above it loses either way. */
export function findHeader(rows: Table, guess: Guess): { headerRow: number; rating: number } {
  const rated = rows.slice(0, HEADER_WITHIN_ROWS).map((cells, index) => {
    const known = new Set(cells.map(guess).filter(Boolean)).size;
    const width = Math.min(PER_KNOWN_HEADING - 1, cells.filter((cell) => cell.trim()).length);
    return { headerRow: index + 1, rating: cells.some(isAddress) ? 0 : PER_KNOWN_HEADING * known + width };
  });
  return rated.sort((a, b) => b.rating - a.rating)[0] ?? { headerRow: 1, rating: 0 };
}

/** In the workbook's order. Where none has an address, the one that looks most like a table. */
export function tabsWithPeople(tabs: Tab[], guess: Guess): HeadedTab[] {
  const headed = tabs.map((tab) => ({
    ...tab,
    ...findHeader(tab.rows, guess),
    people: tab.rows.filter((cells) => cells.some(isAddress)).length,
  }));
  const peopled = headed.filter(({ people }) => people > 0);
  return peopled.length > 0 ? peopled : bestOf(headed);
}

/** The first of those with the most known headings. */
function bestOf(tabs: HeadedTab[]): HeadedTab[] {
  const known = ({ rating }: HeadedTab): number => Math.floor(rating / PER_KNOWN_HEADING) + Math.sign(rating);
  return tabs.toSorted((a, b) => known(b) - known(a)).slice(0, 1);
}

export function chooseTabs(tabs: HeadedTab[], wanted: string[] | undefined): HeadedTab[] {
  const unknown = wanted?.find((name) => !tabs.some((tab) => tab.name === name));
  if (unknown !== undefined) throw invalid("tabs", `The file has no tab “${unknown}” that holds people.`);
  return wanted?.length ? tabs.filter(({ name }) => wanted.includes(name)) : bestOf(tabs);
}

/** One table of several tabs, whose columns are matched by what their headings mean. */
export async function joinTabs(tabs: HeadedTab[], guess: Guess): Promise<Grid> {
  const grid: Grid = { columns: [], lines: [] };
  const known = new Map<string, number>();
  for (const { name, rows, width, headerRow, hiddenRows, hiddenColumns } of tabs) {
    const header = rows[headerRow - 1] ?? [];
    const headings = Array.from({ length: Math.max(width, header.length) }, (_, at) => cleanCell(header[at] ?? ""));
    const [repeats, unseenColumns, unseenRows] = [
      new Map<string, number>(),
      new Set(hiddenColumns),
      new Set(hiddenRows),
    ];
    const origins: number[] = [];
    const destinations = headings.map((heading, at) => {
      const hidden = unseenColumns.has(at);
      const meaning = `${hidden} ${guess(heading) || `“${fold(heading)}”`}`;
      const key = `${meaning} ${repeats.set(meaning, (repeats.get(meaning) ?? 0) + 1).get(meaning)}`;
      const column = known.get(key) ?? grid.columns.push({ heading, hidden }) - 1;
      known.set(key, column);
      origins[column] = at;
      return column;
    });
    const lines: Line[] = [];
    for (let index = headerRow; index < rows.length; index++) {
      if (index % 2000 === 0) await breathe();
      const own = (rows[index] ?? []).map(cleanCell);
      // Each row is held once, and not as it was read as well.
      rows[index] = [];
      if (!own.some(Boolean) || headings.every((heading, at) => (own[at] ?? "") === heading)) continue;
      const cells = tabs.length > 1 ? [] : own;
      if (tabs.length > 1) for (const [at, cell] of own.entries()) cells[destinations[at] ?? at] = cell;
      const place = { row: index + 1, ...(tabs.length > 1 && { tab: name }) };
      lines.push({ place, cells, origins, hidden: unseenRows.has(index) });
    }
    grid.lines.push(lines);
  }
  return grid;
}
