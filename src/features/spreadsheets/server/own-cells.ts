import { checkAnswer, textsOf } from "~/features/school/field-answers";
import { inWords } from "~/features/school/field-kinds";
import type { OwnField } from "~/features/school/field-schemas";
import type { ChoiceList } from "~/platform/choices";
import { inOwnWords, labelsOf } from "~/platform/choices";
import type { Cell } from "~/platform/server/files/csv-export";
import type { DateOrder } from "~/platform/sheet-values";
import { readNumber } from "~/platform/sheet-values";
import { fail } from "./bad-cells";
import { choice, date } from "./cells";

// The cells of a school's own fields and lists.

const DECIMAL_COMMA = /^-?((\d+|\d{1,3}(\.\d{3})+),(\d{1,2}|\d{4,})|0,\d+)$/;

const SEPARATORS = [/[;\n]/, /[,;\n]/];

/** Without a currency's sign, and with a decimal comma as a point. */
function plainNumber(cell: string): string {
  const bare = cell
    .normalize("NFKC")
    .replace("−", "-")
    .replace(/\p{Sc}|\s|%$/gu, "");
  if (/^-?\d([.,]\d+)?e[+-]?\d+$/i.test(bare)) return String(readNumber(bare) ?? bare);
  return DECIMAL_COMMA.test(bare) ? bare.replaceAll(".", "").replace(",", ".") : bare;
}

/** 1,250 and 1.250 are read as in English, unless the column shows that its writer counts the other way. */
export function numberFault(heading: string, cells: string[]): string | undefined {
  const doubtful =
    cells.some((cell) => DECIMAL_COMMA.test(cell)) && cells.find((cell) => /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(cell));
  return doubtful
    ? `“${heading}” has decimal commas, so “${doubtful}” could be either of two numbers. Write its numbers with a decimal point only.`
    : undefined;
}

function textsIn(field: OwnField, cell: string, order: DateOrder | undefined): string[] {
  if (field.type === "date") return [date(cell, order)];
  if (field.type === "number") return [plainNumber(cell)];
  if (field.type !== "choices") return [cell];
  // A choice's own words may hold a comma.
  const readings = [[cell], ...SEPARATORS.map((separator) => textsOf(cell.split(separator)))];
  return readings.find((texts) => checkAnswer(field, texts).values) ?? [cell];
}

export function readOwnCell(field: OwnField, cell: string, order: DateOrder | undefined): string[] {
  const { values, problem } = checkAnswer(field, textsIn(field, cell, order));
  return values ?? fail(problem);
}

/** As an import reads it back. */
export function ownCell(field: OwnField, values: string[] = []): Cell {
  if (values.length === 0) return null;
  return field.type === "number"
    ? Number(values[0])
    : field.type === "date"
      ? (values[0] ?? null)
      : inWords(field, values);
}

/** Takes the spellings of older systems too, for the choices that the school has. */
export function listReader(list: ChoiceList | undefined, others: Record<string, string>): (cell: string) => string {
  const labels = labelsOf(list?.choices);
  return choice(labels, Object.fromEntries(Object.entries(others).filter(([, code]) => Object.hasOwn(labels, code))));
}

/** The code of a choice that a school has added says nothing, so its words stand for it. */
export function inSheet(list: ChoiceList | undefined, code: string | null | undefined): Cell {
  return code ? inOwnWords(list, code) : null;
}
