import type * as z from "zod";
import { cellName } from "~/features/spreadsheets/row-places";
import { emailAddress, requiredText } from "~/platform/fields";
import { type DateOrder, fold, isCellError, meansNothing, readDate, readYesNo } from "~/platform/sheet-values";
import { attempt, fail } from "./bad-cells";
import type { Sheet } from "./sheet";
import type { Line } from "./tabs";

const TOO_MANY_CELLS =
  "It has more cells than the header. A value that holds the separator, such as 87,5, needs quotation marks.";

function errorCause(name: string, label: string, cell: string): string {
  return cell === "#UNCALCULATED!"
    ? `Cell ${name} (${label}) is a formula with no saved result. Open the workbook, and save it again.`
    : `Cell ${name} (${label}) shows ${cell} in place of a value.`;
}

interface CellReader<Target extends string> {
  labelOf(target: Target): string;
  /** The columns in which a word such as "none" is a value. */
  literal?: readonly Target[];
  addressIsOptional?: true;
  take(target: Target, cell: string): void;
  /** Runs after the last cell. */
  finish?(): void;
}

/** Hands over each cell that says something, and returns every cause that is found in the row. */
export function readCells<Target extends string>(
  { columns }: Sheet<Target | "">,
  { cells, origins, place }: Line,
  { labelOf, literal = [], addressIsOptional, take, finish = () => {} }: CellReader<Target>,
): string[] {
  if (cells.slice(columns.length).some(Boolean)) return [TOO_MANY_CELLS];
  const causes: string[] = [];
  for (const [index, { target }] of columns.entries()) {
    const cell = cells[index] ?? "";
    if (target === "email" && !addressIsOptional && meansNothing(cell)) causes.unshift("It has no email address.");
    if (!target || (literal.includes(target) ? !cell : meansNothing(cell))) continue;
    if (isCellError(cell)) causes.push(errorCause(cellName(origins[index] ?? index, place.row), labelOf(target), cell));
    else attempt(causes, `${labelOf(target)} “${cell.slice(0, 60)}”: `, () => take(target, cell));
  }
  attempt(causes, "", finish);
  return causes;
}

type Reader<Value> = (cell: string) => Value;

export function checkedBy(schema: z.ZodType<string>): Reader<string> {
  return (cell) => {
    const { data, error } = schema.safeParse(cell);
    return data ?? fail(error?.issues[0]?.message ?? "");
  };
}

export const text: Reader<string> = checkedBy(requiredText(""));

export const yesNo = (cell: string): boolean => readYesNo(cell) ?? fail("Write yes or no.");

export function date(cell: string, order: DateOrder | undefined): string {
  const read = readDate(cell, order) ?? fail("This is not a whole date. Write it like 2026-05-16.");
  return read === "ambiguous" ? fail("The day or the month could be first. Choose the order of dates.") : read;
}

/** Takes a code or its label, and the spellings of older systems. */
export function choice<Code extends string>(
  labels: Record<Code, string>,
  others: Record<string, NoInfer<Code>> = {},
): Reader<Code> {
  let codes: Map<string, Code> | undefined;
  return (cell) => {
    codes ??= new Map(
      [
        ...Object.entries<string>(labels).flatMap(([code, label]) => [
          [code, code],
          [label, code],
        ]),
        ...Object.entries(others),
      ].map(([name = "", code]) => [fold(name), code as Code]),
    );
    return codes.get(fold(cell)) ?? fail(`Write one of: ${Object.values(labels).join("; ")}.`);
  };
}

const address = checkedBy(emailAddress("This is not an email address."));

export const email = (cell: string): string => address(cell.replace(/^mailto:|^[^<>]*<|>$/gi, ""));
