import { RELOCATE } from "~/features/candidates/background-labels";
import type { OwnField } from "~/features/school/field-schemas";
import {
  DATE_FIELDS,
  type Field,
  fieldOf,
  fieldTarget,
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
import { type DateOrder, meansNothing, orderShownBy, readNumber } from "~/platform/sheet-values";
import { fail } from "./bad-cells";
import { checkedBy, choice, date, email, readCells, text, yesNo } from "./cells";
import { languageReader } from "./language-cells";
import type { Layout } from "./layout";
import { listReader, numberFault, readOwnCell } from "./own-cells";
import type { Catalogue } from "./records";
import type { Sheet } from "./sheet";
import type { Line } from "./tabs";

function gradeFault(heading: string, cells: string[]): string | undefined {
  const grades = cells.flatMap((cell) => (cell.endsWith("%") ? [] : (readNumber(cell) ?? [])));
  return grades.every((value) => value <= 1) && grades.some((value) => value % 1 !== 0)
    ? `The grades in “${heading}” are all between 0 and 1. Write them from 0 to 100, or as percentages.`
    : undefined;
}

export type CandidateLayout = Layout<Target> & { readRow(sheet: Sheet<Target>, line: Line): Row | string[] };

export function candidateLayout(catalogue: Catalogue): CandidateLayout {
  const { skills } = catalogue;
  const fields = catalogue.fields.filter(({ retired }) => !retired);
  const readers = readersFor(catalogue);
  const named = (target: Target): string => labelOf(target, fields);
  const keysOf = (wanted: (field: OwnField) => boolean): Target[] =>
    fields.filter(wanted).map(({ key }) => fieldTarget(key));
  // "None" may be one of a school's choices.
  const literal = [...NAMES, ...keysOf(({ choices }) => choices.some(({ label }) => meansNothing(label)))];

  function readRow(sheet: Sheet<Target>, line: Line): Row | string[] {
    const row: Record<string, unknown> = {};
    const [grades, answers] = [new Map<string, number>(), new Map<OwnField, string[]>()];
    const causes = readCells<Target>(sheet, line, {
      labelOf: named,
      literal,
      take(target, cell) {
        const [skill, own] = [skillOf(target), fieldOf(target, fields)];
        if (skill) grades.set(skill, grade(cell));
        else if (own) answers.set(own, readOwnCell(own, cell, sheet.dateOrder));
        else row[target] = readers[target as Field](cell, sheet.dateOrder);
      },
      finish() {
        const { name, first, last } = row;
        if (typeof name !== "string" || first || last) return;
        const split = splitName(name);
        Object.assign(row, { first: text(split.first), last: text(split.last), splitIsProposed: !split.sure });
      },
    });
    return causes.length > 0 ? causes : ({ ...row, grades, answers } as Row);
  }

  return {
    readRow,
    guess: headingReader({ skills, fields }),
    targets: targetsWith({ skills, fields }),
    labelOf: named,
    read(target, cell) {
      if (skillOf(target) || target === "overall") return number(cell);
      // A column that is named after one of the school's own fields is no guess.
      return fieldOf(target, fields) ?? readers[target as Field](cell, orderShownBy(cell) ?? "dayFirst");
    },
    dates: [...DATE_FIELDS, ...keysOf(({ type }) => type === "date")],
    names: NAMES,
    partOf: {
      ...{ degreeLevel: "institution", degree: "institution", educationStart: "institution", graduated: "institution" },
      cohortStart: "cohort",
      cohortEnd: "cohort",
      lastRefund: "cohort",
      campus: "cohort",
      status: "cohort",
      leftOn: "cohort",
    },
    example: "first, last and email",
    columnFault(target, heading, cells) {
      if (fieldOf(target, fields)?.type === "number") return numberFault(heading, cells());
      return target === "overall" || skillOf(target) ? gradeFault(heading, cells()) : undefined;
    },
  };
}

const NO_GRADE = "A grade is a number from 0 to 100.";

const number = (cell: string): number => readNumber(cell) ?? fail(NO_GRADE);

const grade = (cell: string): number => (number(cell) <= 100 ? number(cell) : fail(NO_GRADE));

const readersFor = ({ lists, languages, campuses }: Catalogue) =>
  ({
    first: text,
    last: text,
    name: checkedBy(requiredText("", 240)),
    email,
    course: text,
    externalId: text,
    phone: checkedBy(phoneNumber()),
    location: text,
    relocate: choice(RELOCATE),
    mailLanguage: languageReader(languages),
    hearAbout: listReader(lists.sources, { Referal: "Referral" }),
    skills: (cell) => [
      ...new Set(
        cell
          .split(/[,;\n]/)
          .filter((skill) => skill.trim())
          .map(text),
      ),
    ],
    institution: text,
    degreeLevel: listReader(lists.degreeLevels, {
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
    campus:
      campuses.length > 0
        ? choice(Object.fromEntries(campuses.map(({ name }) => [name, name])))
        : () => fail("The school has no campuses. Add them under Settings, School."),
    status: choice(ENROLMENT_STATUSES, {
      completed: "graduated",
      complete: "graduated",
      grad: "graduated",
      graduate: "graduated",
      "did not finish": "not_completed",
      "did not complete": "not_completed",
      incomplete: "not_completed",
      withdrew: "withdrawn",
      dropped: "withdrawn",
      "dropped out": "withdrawn",
    }),
    leftOn: date,
    seeksWork: yesNo,
    showToEmployers: yesNo,
    showToUniversity: yesNo,
    available: (cell) => (/^(CAS|PT)$/i.test(cell) ? cell.toUpperCase() === "CAS" : yesNo(cell)),
  }) satisfies Record<Field, (cell: string, order: DateOrder | undefined) => unknown>;

/** What one row says. An empty cell says nothing, and so changes nothing. */
export type Row = { [Name in Field]?: ReturnType<ReturnType<typeof readersFor>[Name]> } & {
  email: string;
  grades: Map<string, number>;
  answers: Map<OwnField, string[]>;
  /** Set where `first` and `last` are only one way to split `name`. */
  splitIsProposed?: boolean;
};

/** "Na" and "Null" are somebody's names. */
const NAMES: Target[] = ["first", "last", "name"];
