import { type NamedColumns, namedColumns, PERSON_COLUMNS } from "~/features/spreadsheets/named-columns";
import type { SheetKind } from "~/features/spreadsheets/ui/sheet-kinds";
import type { DemographicList } from "~/platform/choices";
import { FUNDER_REPORT_PAGE, FUNDERS_PAGE } from "./labels";

type Person = keyof typeof PERSON_COLUMNS;

export const CHARGE_COLUMNS: NamedColumns<Person | "grant" | "kind" | "cohort" | "day"> = namedColumns({
  ...PERSON_COLUMNS,
  grant: ["Grant", "grant name", "funding source", "funding"],
  kind: ["What", "kind", "type", "charge"],
  cohort: ["Cohort", "class"],
  day: ["Date", "given on", "awarded on"],
});

export const ANSWER_COLUMNS: NamedColumns<Person | DemographicList> = namedColumns({
  ...PERSON_COLUMNS,
  ethnicity: ["Ethnicity", "race", "race and ethnicity", "race or ethnicity", "race/ethnicity"],
  gender: ["Gender", "sex"],
  veteran: ["Veteran status", "veteran"],
  disabilities: ["Disability status", "disability"],
});

const optionsFor =
  <Field extends string>({ targets, labelOf }: NamedColumns<Field>): SheetKind["targets"] =>
  () =>
    targets.map((target) => ({ value: target, label: labelOf(target) }));

export const CHARGE_SHEET: SheetKind = {
  url: "/api/v1/grant-charges/import/events",
  targets: optionsFor(CHARGE_COLUMNS),
  hints: {
    "Every row": "email, grant",
    "If not the enrollment": "what (scholarship or help)",
    "Where they have several": "cohort, or the date of the scholarship or help",
  },
  result: { to: FUNDERS_PAGE, label: "See the grants" },
};

export const ANSWER_SHEET: SheetKind = {
  url: "/api/v1/self-identification/import/events",
  targets: optionsFor(ANSWER_COLUMNS),
  hints: {
    "Every row": "email",
    "Any of": "ethnicity, gender, veteran status, disability status",
    "Several choices": "with semicolons between them",
  },
  result: { to: FUNDER_REPORT_PAGE, label: "See the report" },
};
