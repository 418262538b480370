import { fold } from "~/platform/sheet-values";

/** By the heading that an export gives it: its label, then other headings that mean the same. */
const FIELDS = {
  first: ["First name", "given name", "forename", "fname"],
  last: ["Last name", "surname", "family name", "lname"],
  name: ["Full name", "student name", "candidate name", "student", "candidate"],
  email: ["Email", "email address", "mail", "student email"],
  externalId: ["Outside id", "external id", "outside system id"],
  course: ["Program", "programme", "course name", "track"],
  phone: ["Phone", "phone number", "telephone", "tel", "mobile", "cell", "phoneNum"],
  location: ["Location", "city"],
  relocate: ["Relocation"],
  mailLanguage: ["Language of their mail", "language", "preferred language", "primary language", "idioma"],
  hearAbout: ["Heard about us", "source"],
  skills: ["Skills"],
  institution: ["College or university", "instituation", "institute", "university", "college", "school"],
  degreeLevel: ["Degree level"],
  degree: ["Field of study", "course of study", "major"],
  educationStart: ["Started college"],
  graduated: [
    "Graduated from college",
    "graduation",
    "graduation date",
    "date graduated",
    "graduated on",
    "education end",
  ],
  overall: ["Overall grade", "grade", "final grade", "final score", "average", "avg"],
  cohort: ["Cohort", "cohort name", "class"],
  cohortStart: ["Cohort's first day", "cohort start date", "start date"],
  cohortEnd: ["Cohort's last day", "cohort end date", "end date"],
  lastRefund: ["Cohort's last refund date", "last refund date"],
  campus: ["Cohort's campus"],
  status: ["Status in the cohort", "enrolment status", "enrollment status"],
  leftOn: ["Left the cohort on", "withdrawal date", "date left", "drop date"],
  seeksWork: ["Seeks work in the field", "job seeking", "seeking work", "job seeking intent"],
  showToEmployers: ["Consents to employers", "consent", "employer consent"],
  showToUniversity: ["Consents to their university", "university consent"],
  available: ["Available to employers", "role"],
} as const;

export type Field = keyof typeof FIELDS;

export const DATE_FIELDS = ["educationStart", "graduated", "cohortStart", "cohortEnd", "lastRefund", "leftOn"] as const;

const SKILL_PREFIX = "grade:";

const OWN_PREFIX = "field:";

/** A field, one of the school's own, the grade in one skill, or "" for a column that is left out. */
export type Target = Field | `${typeof OWN_PREFIX}${string}` | `${typeof SKILL_PREFIX}${string}` | "";

export function skillTarget(label: string): Target {
  return `${SKILL_PREFIX}${label}`;
}

export function skillOf(target: string): string | undefined {
  return target.startsWith(SKILL_PREFIX) ? target.slice(SKILL_PREFIX.length) : undefined;
}

/** The columns that a school has of its own. */
export interface OwnColumns {
  skills: string[];
  fields: { key: string; label: string }[];
}

export const fieldTarget = (key: string): Target => `${OWN_PREFIX}${key}`;

export function fieldOf<Own extends OwnColumns["fields"][number]>(target: string, fields: Own[]): Own | undefined {
  return target.startsWith(OWN_PREFIX) ? fields.find(({ key }) => fieldTarget(key) === target) : undefined;
}

export function isBuiltIn(heading: string): boolean {
  const names = [
    ...Object.entries(FIELDS).flatMap(([field, [label]]) => [field, label]),
    "stage",
    "examFlag",
    "examScore",
  ];
  return names.some((name) => fold(name) === fold(heading));
}

export function labelOf(target: Target, fields: OwnColumns["fields"] = []): string {
  const own = fieldOf(target, fields);
  if (own) return own.label;
  const skill = skillOf(target);
  return skill ? `Grade in ${skill}` : target ? FIELDS[target as Field][0] : "Leave out";
}

export function targetsWith({ skills, fields }: OwnColumns): Target[] {
  return [
    "",
    ...(Object.keys(FIELDS) as Field[]),
    ...fields.map(({ key }) => fieldTarget(key)),
    ...skills.map(skillTarget),
  ];
}

/** Guesses each heading's meaning. A note in brackets, such as a unit, is ignored. */
export function headingReader({ skills, fields }: OwnColumns): (heading: string) => Target {
  const known = new Map<string, Target>([
    ...skills.flatMap((skill) =>
      [skill, `${skill} grade`].map((name): [string, Target] => [fold(name), skillTarget(skill)]),
    ),
    ...Object.entries(FIELDS).flatMap(([field, names]) =>
      [field, ...names].map((name): [string, Target] => [fold(name), field as Field]),
    ),
    // Last, so that they win over a synonym such as City.
    ...fields.flatMap(({ key, label }) =>
      [key, label].flatMap((name): [string, Target][] => (fold(name) ? [[fold(name), fieldTarget(key)]] : [])),
    ),
  ]);
  // Folding would take C, C++ and C# for one skill.
  const spelled = new Map(
    skills.flatMap((skill) => [skill, `${skill} grade`].map((name) => [name.toLowerCase(), skillTarget(skill)])),
  );
  return (heading) => {
    const guess = known.get(fold(heading)) ?? known.get(fold(heading.replace(/[([].*[)\]]/, ""))) ?? "";
    return (skillOf(guess) && spelled.get(heading.toLowerCase())) || guess;
  };
}

export const DATE_ORDERS = { monthFirst: "Month first: 5/16/2026", dayFirst: "Day first: 16/5/2026" } as const;
