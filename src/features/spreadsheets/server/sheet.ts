import type { ImportInput } from "~/features/spreadsheets/schemas";
import { LIMITS } from "~/platform/limits";
import { invalid } from "~/platform/server/errors";
import { HEADER_WITHIN_ROWS, readTable, type Table, tooManyRows } from "~/platform/server/files/read-table";
import { cleanCell, type DateOrder, orderShownBy } from "~/platform/sheet-values";

/** What the columns of one kind of sheet can mean. Every kind has "email", and "" for a column that is left out. */
export interface Layout<Target extends string> {
  guess(heading: string): Target;
  targets: Target[];
  labelOf(target: Target): string;
  dates: readonly Target[];
  /** Some of its headings, in words. */
  example: string;
  /** What is wrong with a column as a whole. */
  columnFault?(target: Target, heading: string, cells: () => string[]): string | undefined;
}

export interface Sheet<Target extends string> {
  columns: { heading: string; target: Target; sample: string }[];
  rows: { number: number; cells: string[] }[];
  /** The numbers of the rows that were left out on request. */
  skipped: number[];
  dateOrder: DateOrder | undefined;
  /** What is wrong with the sheet as a whole, told against its header. */
  faults: string[];
  headerRow: number;
}

const isAddress = (cell: string): boolean => /^\S+@\S+\.\S+$/.test(cell.trim());

/** The row with the most headings that we know, or else the widest. A title above it loses either way. */
function findHeader(firstRows: Table, guess: (heading: string) => string): { index: number; rating: number } {
  const rated = firstRows.map((cells, index) => {
    const known = new Set(cells.map(guess).filter(Boolean)).size;
    return {
      index,
      rating: cells.some(isAddress) ? 0 : 1000 * known + Math.min(999, cells.filter((cell) => cell.trim()).length),
    };
  });
  return rated.sort((a, b) => b.rating - a.rating)[0] ?? { index: 0, rating: 0 };
}

type Grid<Target extends string> = Pick<Sheet<Target>, "columns" | "rows">;

function mappingFaults<Target extends string>({ columns, rows }: Grid<Target>, layout: Layout<Target>): string[] {
  const faults = columns.some(({ target }) => target === "email")
    ? []
    : ["No column holds the email address, by which people are matched."];
  for (const [index, { heading, target }] of columns.entries()) {
    const twin = target ? columns.slice(0, index).find((other) => other.target === target) : undefined;
    if (twin)
      faults.push(`Both “${twin.heading}” and “${heading}” would be read as ${layout.labelOf(target)}. Leave one out.`);
    const fault = layout.columnFault?.(target, heading, () => rows.map(({ cells }) => cells[index] ?? ""));
    if (fault) faults.push(fault);
  }
  return faults;
}

function ordersShown({ columns, rows }: Grid<string>, dates: readonly string[]): DateOrder[] {
  const dated = columns.flatMap(({ target }, index) => (dates.includes(target) ? index : []));
  return [...new Set(rows.flatMap(({ cells }) => dated.flatMap((index) => orderShownBy(cells[index] ?? "") ?? [])))];
}

/** Finds the table in a file, and what each column means. */
export async function openSheet<Target extends string>(
  bytes: Buffer,
  layout: Layout<Target>,
  options: Pick<ImportInput, "mapping" | "dateOrder" | "skipRows">,
): Promise<Sheet<Target>> {
  const { guess, targets } = layout;
  const table = await readTable(bytes, (firstRows) => findHeader(firstRows, guess).rating);
  const { index: headerIndex, rating } = findHeader(table.slice(0, HEADER_WITHIN_ROWS), guess);
  if (rating === 0)
    throw invalid("file", `The sheet needs a row of headings, such as ${layout.example}, above the people.`);
  const headings = (table[headerIndex] ?? []).map(cleanCell);
  const unwanted = new Set(options.skipRows?.split(",").map(Number));
  const rows: Sheet<Target>["rows"] = [];
  const skipped: number[] = [];
  for (const [index, cells] of table.entries()) {
    for (const [at, cell] of cells.entries()) cells[at] = cleanCell(cell);
    const repeatsHeader = headings.every((heading, at) => cells[at] === heading);
    if (index <= headerIndex || !cells.some(Boolean) || repeatsHeader) continue;
    if (unwanted.has(index + 1)) skipped.push(index + 1);
    else rows.push({ number: index + 1, cells });
  }
  if (rows.length > LIMITS.sheetRows) throw tooManyRows();

  const unknown = options.mapping?.find((target) => !targets.includes(target as Target));
  if (unknown) throw invalid("mapping", `“${unknown}” is not something that a column can be read as.`);
  const columns = headings.map((heading, index) => ({
    heading,
    target: options.mapping ? ((options.mapping[index] ?? "") as Target) : guess(heading),
    sample: rows.find(({ cells }) => cells[index])?.cells[index]?.slice(0, 80) ?? "",
  }));
  const byContent =
    options.mapping || columns.some(({ target }) => target === "email")
      ? []
      : columns.filter(({ sample }) => isAddress(sample));
  if (byContent.length === 1 && byContent[0]) byContent[0].target = "email" as Target;

  const faults = mappingFaults({ columns, rows }, layout);
  const orders = options.dateOrder ? [options.dateOrder] : ordersShown({ columns, rows }, layout.dates);
  if (orders.length > 1)
    faults.push("Some dates put the day first and some the month. Write them all one way, such as 2026-05-16.");
  return { columns, rows, skipped, faults, dateOrder: orders[0], headerRow: headerIndex + 1 };
}
