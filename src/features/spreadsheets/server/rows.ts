import type * as z from "zod";
import { DEGREE_LEVELS, RELOCATE } from "~/features/candidates/labels";
import { SOURCES } from "~/features/site/labels";
import { type Field, labelOf, skillOf } from "~/features/spreadsheets/columns";
import { ENROLMENT_STATUSES } from "~/features/training/labels";
import { phoneNumber } from "~/platform/contact-fields";
import { emailAddress, requiredText } from "~/platform/fields";
import { type DateOrder, fold, meansNothing, readDate, readNumber, readYesNo } from "~/platform/sheet-values";
import type { Sheet } from "./sheet";

/** Says why a cell or a row cannot be taken. */
export class Unreadable extends Error {}

function fail(cause: string): never {
  throw new Unreadable(cause);
}

const checkedBy =
  (schema: z.ZodType<string>) =>
  (cell: string): string => {
    const { data, error } = schema.safeParse(cell);
    return data ?? fail(error?.issues[0]?.message ?? "");
  };

const text = checkedBy(requiredText(""));

const yesNo = (cell: string): boolean => readYesNo(cell) ?? fail("Write yes or no.");

function date(cell: string, order: DateOrder | undefined): string {
  const read = readDate(cell, order) ?? fail("This is not a whole date. Write it like 2026-05-16.");
  return read === "ambiguous"
    ? fail("The day or the month could be first, and no date in the sheet shows which. Choose the order of dates.")
    : read;
}

function grade(cell: string): number {
  const value = readNumber(cell);
  return value !== undefined && value <= 100 ? value : fail("A grade is a number from 0 to 100.");
}

/** Takes a code or its label, and the spellings of older systems. */
function choice<Code extends string>(
  labels: Record<Code, string>,
  others: Record<string, NoInfer<Code>> = {},
): (cell: string) => Code {
  const named = Object.entries<string>(labels).flatMap(([code, label]) => [
    [code, code],
    [label, code],
  ]);
  const codes = new Map([...named, ...Object.entries(others)].map(([name = "", code]) => [fold(name), code as Code]));
  return (cell) => codes.get(fold(cell)) ?? fail(`Write one of: ${Object.values(labels).join("; ")}.`);
}

const address = checkedBy(emailAddress("This is not an email address."));

const READERS = {
  first: text,
  last: text,
  name: checkedBy(requiredText("", 240)),
  email: (cell) => address(cell.replace(/^mailto:|^[^<>]*<|>$/gi, "")),
  course: text,
  phone: checkedBy(phoneNumber()),
  location: text,
  relocate: choice(RELOCATE),
  hearAbout: choice(SOURCES, { Referal: "Referral" }),
  skills: (cell) => [
    ...new Set(
      cell
        .split(/[,;\n]/)
        .filter((skill) => skill.trim())
        .map(text),
    ),
  ],
  institution: text,
  degreeLevel: choice(DEGREE_LEVELS, {
    Bacholers: "Bachelors",
    Bachelor: "Bachelors",
    Master: "Masters",
    PhD: "Doctoral",
  }),
  degree: text,
  educationStart: date,
  graduated: date,
  overall: grade,
  cohort: text,
  cohortStart: date,
  cohortEnd: date,
  lastRefund: date,
  status: choice(ENROLMENT_STATUSES, { completed: "graduated", withdrew: "withdrawn" }),
  leftOn: date,
  seeksWork: yesNo,
  showToEmployers: yesNo,
  showToUniversity: yesNo,
  available: (cell) => (/^(CAS|PT)$/i.test(cell) ? cell.toUpperCase() === "CAS" : yesNo(cell)),
} satisfies Record<Field, (cell: string, order: DateOrder | undefined) => unknown>;

/** What one row says. An empty cell says nothing, and so changes nothing. */
export type Row = { [Name in Field]?: ReturnType<(typeof READERS)[Name]> } & {
  email: string;
  grades: Map<string, number>;
};

/** "Na" and "Null" are somebody's names. */
const NAMES = ["first", "last", "name"];

function splitName(name: string): { first: string; last: string } {
  const { first, last } =
    (/^(?<last>[^,]+), *(?<first>[^,]+)$/.exec(name) ?? /^(?<first>\S+) +(?<last>\S+)$/.exec(name))?.groups ?? {};
  return first && last
    ? { first, last }
    : fail(`It is not clear where the last name starts in “${name}”. Write it as “Last, First”, or use two columns.`);
}

/** Every cause that is found in the row, or the row. */
export function readRow({ columns, dateOrder }: Sheet, cells: string[]): Row | string[] {
  const row: Record<string, unknown> = {};
  const grades = new Map<string, number>();
  const causes: string[] = [];
  function attempt(prefix: string, read: () => unknown): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      causes.push(`${prefix}${error.message}`);
    }
  }
  if (cells.slice(columns.length).some(Boolean))
    return [
      "It has more cells than the header. A value that holds the separator, such as 87,5, needs quotation marks.",
    ];
  for (const [index, { target }] of columns.entries()) {
    const cell = cells[index] ?? "";
    if (!target || (NAMES.includes(target) ? !cell : meansNothing(cell))) continue;
    const skill = skillOf(target);
    attempt(`${labelOf(target)} “${cell.slice(0, 60)}”: `, () => {
      if (skill) grades.set(skill, grade(cell));
      else row[target] = READERS[target as Field](cell, dateOrder);
    });
  }
  const { name, first, last } = row;
  if (typeof name === "string" && !first && !last) attempt("", () => Object.assign(row, splitName(name)));
  if (meansNothing(cells[columns.findIndex(({ target }) => target === "email")] ?? ""))
    causes.unshift("It has no email address.");
  return causes.length > 0 ? causes : ({ ...row, grades } as Row);
}
