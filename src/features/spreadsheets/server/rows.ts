import { DEGREE_LEVELS, RELOCATE } from "~/features/candidates/labels";
import { SOURCES } from "~/features/site/labels";
import {
  DATE_FIELDS,
  type Field,
  headingReader,
  labelOf,
  skillOf,
  type Target,
  targetsWith,
} from "~/features/spreadsheets/columns";
import { splitName } from "~/features/spreadsheets/split-name";
import { ENROLMENT_STATUSES } from "~/features/training/labels";
import { phoneNumber } from "~/platform/contact-fields";
import { requiredText } from "~/platform/fields";
import { type DateOrder, orderShownBy, readNumber } from "~/platform/sheet-values";
import { fail } from "./bad-cells";
import { checkedBy, choice, date, email, readCells, text, yesNo } from "./cells";
import type { Layout } from "./layout";
import type { Sheet } from "./sheet";
import type { Line } from "./tabs";

function gradeFault(heading: string, cells: string[]): string | undefined {
  const grades = cells.flatMap((cell) => (cell.endsWith("%") ? [] : (readNumber(cell) ?? [])));
  return grades.every((value) => value <= 1) && grades.some((value) => value % 1 !== 0)
    ? `The grades in “${heading}” are all between 0 and 1. Write them from 0 to 100, or as percentages.`
    : undefined;
}

export function candidateLayout(skills: string[]): Layout<Target> {
  return {
    guess: headingReader(skills),
    targets: targetsWith(skills),
    labelOf,
    read: (target, cell) =>
      skillOf(target) || target === "overall"
        ? number(cell)
        : READERS[target as Field](cell, orderShownBy(cell) ?? "dayFirst"),
    dates: DATE_FIELDS,
    names: NAMES,
    partOf: {
      ...{ degreeLevel: "institution", degree: "institution", educationStart: "institution", graduated: "institution" },
      ...{ cohortStart: "cohort", cohortEnd: "cohort", lastRefund: "cohort", status: "cohort", leftOn: "cohort" },
    },
    example: "first, last and email",
    columnFault: (target, heading, cells) =>
      target === "overall" || skillOf(target) ? gradeFault(heading, cells()) : undefined,
  };
}

const NO_GRADE = "A grade is a number from 0 to 100.";

const number = (cell: string): number => readNumber(cell) ?? fail(NO_GRADE);

const grade = (cell: string): number => (number(cell) <= 100 ? number(cell) : fail(NO_GRADE));

const READERS = {
  first: text,
  last: text,
  name: checkedBy(requiredText("", 240)),
  email,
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
  status: choice(ENROLMENT_STATUSES, {
    completed: "graduated",
    withdrew: "withdrawn",
    dropped: "withdrawn",
    "dropped out": "withdrawn",
  }),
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
  /** Set where `first` and `last` are only one way to split `name`. */
  splitIsProposed?: boolean;
};

/** "Na" and "Null" are somebody's names. */
const NAMES: Target[] = ["first", "last", "name"];

/** Every cause that is found in the row, or the row. */
export function readRow(sheet: Sheet<Target>, line: Line): Row | string[] {
  const row: Record<string, unknown> = {};
  const grades = new Map<string, number>();
  const causes = readCells<Target>(sheet, line, {
    labelOf,
    literal: NAMES,
    take(target, cell) {
      const skill = skillOf(target);
      if (skill) grades.set(skill, grade(cell));
      else row[target] = READERS[target as Field](cell, sheet.dateOrder);
    },
    finish() {
      const { name, first, last } = row;
      if (typeof name !== "string" || first || last) return;
      const split = splitName(name);
      Object.assign(row, { first: text(split.first), last: text(split.last), splitIsProposed: !split.sure });
    },
  });
  return causes.length > 0 ? causes : ({ ...row, grades } as Row);
}
