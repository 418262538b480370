import { rowKey } from "~/features/spreadsheets/row-places";
import type { ImportInput, ImportReport, RowProblem } from "~/features/spreadsheets/schemas";
import { LIMITS } from "~/platform/limits";
import { formatCount } from "~/platform/ratio";
import { invalid } from "~/platform/server/errors";
import { readTables, type Tables } from "~/platform/server/files/read-table";
import { tooManyRows } from "~/platform/server/files/table";
import { type DateOrder, LEGACY_ENCODINGS, orderShownBy } from "~/platform/sheet-values";
import { guessTargets } from "./guessing";
import type { Layout } from "./layout";
import { nonPeople } from "./non-people";
import { chooseTabs, findHeader, type HeadedTab, joinTabs, type Line, tabsWithPeople } from "./tabs";

export interface Sheet<Target extends string> extends Pick<ImportReport, "headerRow" | "tabs" | "encoding"> {
  columns: { heading: string; target: Target; sample: string }[];
  rows: Line[];
  dateOrder: DateOrder | undefined;
  /** What is wrong with the sheet as a whole, told against its header. */
  faults: string[];
  /** What was left out or assumed. None of it stops the import. */
  remarks: Omit<RowProblem, "blocks">[];
}

type Options = Pick<ImportInput, "mapping" | "dateOrder" | "skipRows" | "tabs" | "encoding">;

type Mapped<Target extends string> = Pick<Sheet<Target>, "columns" | "rows">;

function mappingFaults<Target extends string>({ columns, rows }: Mapped<Target>, layout: Layout<Target>): string[] {
  const faults =
    layout.addressIsOptional || columns.some(({ target }) => target === "email" || target === "externalId")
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

function ordersShown({ columns, rows }: Mapped<string>, dates: readonly string[]): DateOrder[] {
  const dated = columns.flatMap(({ target }, index) => (dates.includes(target) ? index : []));
  return [...new Set(rows.flatMap(({ cells }) => dated.flatMap((index) => orderShownBy(cells[index] ?? "") ?? [])))];
}

function assumedEncoding(
  { assumedEncoding: assumed }: Tables,
  headings: string[],
  rows: Line[],
): ImportReport["encoding"] {
  if (!assumed) return undefined;
  const samples = new Set<string>();
  for (const cells of [headings, ...rows.map((row) => row.cells)]) {
    for (const cell of cells) if (samples.size < 6 && /\P{ASCII}/u.test(cell)) samples.add(cell.slice(0, 60));
  }
  return samples.size > 0 ? { assumed, samples: [...samples] } : undefined;
}

function requireHeadings(tabs: HeadedTab[], { hiddenTabs }: Tables, example: string): HeadedTab {
  const [first, headless] = [tabs[0], tabs.find(({ rating }) => rating === 0)];
  if (first && !headless) return first;
  const which = headless?.name && headless.people > 0 ? `The tab “${headless.name}”` : "The sheet";
  const hidden = hiddenTabs.length > 0 ? " Hidden tabs are not read." : "";
  throw invalid("file", `${which} needs a row of headings, such as ${example}, above the people.${hidden}`);
}

function fileRemarks({ tabs, encoding }: Pick<ImportReport, "tabs" | "encoding">, options: Options): string[] {
  const unread = options.tabs ? [] : tabs.filter(({ read }) => !read);
  const remarks = unread.map(
    ({ name, people }) =>
      `The tab “${name}” also holds ${people === 1 ? "1 person" : `${formatCount(people)} people`}, and is left out. To import it, choose it among the tabs.`,
  );
  if (!encoding || options.encoding) return remarks;
  const samples = encoding.samples.map((sample) => `“${sample}”`).join(", ");
  return [
    ...remarks,
    `The file is not Unicode, so it is read as ${LEGACY_ENCODINGS[encoding.assumed]}: ${samples}. If that is wrong, choose the other encoding, or save it as CSV UTF-8.`,
  ];
}

/** Finds the table in a file, and what each column means. */
export async function openSheet<Target extends string>(
  bytes: Buffer,
  layout: Layout<Target>,
  options: Options,
): Promise<Sheet<Target>> {
  const { guess } = layout;
  const file = await readTables(bytes, (firstRows) => findHeader(firstRows, guess).rating, options.encoding);
  const peopled = tabsWithPeople(file.tabs, guess);
  const chosen = chooseTabs(peopled, options.tabs);
  const { headerRow } = requireHeadings(chosen, file, layout.example);
  const tabs = peopled.flatMap((tab) =>
    tab.name ? { name: tab.name, people: tab.people, read: chosen.includes(tab) } : [],
  );
  const grid = await joinTabs(chosen, guess);
  if (grid.lines.flat().length > LIMITS.sheetRows) throw tooManyRows();

  const unknown = options.mapping?.find((target) => !layout.targets.includes(target as Target));
  if (unknown) throw invalid("mapping", `“${unknown}” is not something that a column can be read as.`);
  const meanings = options.mapping ?? grid.columns.map(({ heading }) => guess(heading));
  const nameColumns = meanings.flatMap((target, index) => (layout.names.includes(target as Target) ? index : []));
  const nobodies = new Set(grid.lines.flatMap((lines) => [...nonPeople(lines, nameColumns, layout.addressIsOptional)]));
  const unwanted = new Set(options.skipRows?.split(","));
  const leftOut: Sheet<Target>["remarks"] = [];
  function whyLeftOut(line: Line): string | undefined {
    if (unwanted.has(rowKey(line.place, tabs))) return "Left out, as you asked.";
    if (line.hidden) return "It is hidden or filtered out in the workbook, so it is left out.";
    return nobodies.has(line)
      ? `“${line.cells.find(Boolean)?.slice(0, 60)}” is no person, so the row is left out.`
      : undefined;
  }
  const rows = grid.lines.flat().filter((line) => {
    const message = whyLeftOut(line);
    if (message) leftOut.push({ ...line.place, message });
    return !message;
  });

  const guessed = options.mapping
    ? { targets: options.mapping as Target[], remarks: [] }
    : guessTargets(grid, rows, layout);
  const columns = grid.columns.map(({ heading }, index) => ({
    heading,
    target: guessed.targets[index] ?? ("" as Target),
    sample: rows.find(({ cells }) => cells[index])?.cells[index]?.slice(0, 80) ?? "",
  }));
  const faults = mappingFaults({ columns, rows }, layout);
  const orders = options.dateOrder ? [options.dateOrder] : ordersShown({ columns, rows }, layout.dates);
  if (orders.length > 1)
    faults.push("Some dates put the day first and some the month. Write them all one way, such as 2026-05-16.");
  const encoding = assumedEncoding(
    file,
    columns.map(({ heading }) => heading),
    rows,
  );
  const whole = [...fileRemarks({ tabs, encoding }, options), ...guessed.remarks];
  const remarks = [...whole.map((message) => ({ row: headerRow, message })), ...leftOut];
  return { columns, rows, faults, remarks, dateOrder: orders[0], headerRow, tabs, encoding };
}
