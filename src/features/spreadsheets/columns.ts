import { fold } from "~/platform/sheet-values";

/** By the heading that an export gives it: its label, then other headings that mean the same. */
const FIELDS = {
  first: ["First name", "given name", "forename", "fname"],
  last: ["Last name", "surname", "family name", "lname"],
  name: ["Full name", "student name", "candidate name", "student", "candidate"],
  email: ["Email", "email address", "mail", "student email"],
  course: ["Program", "programme", "course name", "track"],
  phone: ["Phone", "phone number", "telephone", "tel", "mobile", "cell", "phoneNum"],
  location: ["Location", "city"],
  relocate: ["Relocation"],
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

/** A field, the grade in one skill, or "" for a column that is left out. */
export type Target = Field | `${typeof SKILL_PREFIX}${string}` | "";

export function skillTarget(label: string): Target {
  return `${SKILL_PREFIX}${label}`;
}

export function skillOf(target: string): string | undefined {
  return target.startsWith(SKILL_PREFIX) ? target.slice(SKILL_PREFIX.length) : undefined;
}

export function labelOf(target: Target): string {
  const skill = skillOf(target);
  return skill ? `Grade in ${skill}` : target ? FIELDS[target as Field][0] : "Leave out";
}

export function targetsWith(skills: string[]): Target[] {
  return ["", ...(Object.keys(FIELDS) as Field[]), ...skills.map(skillTarget)];
}

/** Guesses each heading's meaning. A note in brackets, such as a unit, is ignored. */
export function headingReader(skills: string[]): (heading: string) => Target {
  const known = new Map<string, Target>([
    ...skills.flatMap((skill) =>
      [skill, `${skill} grade`].map((name): [string, Target] => [fold(name), skillTarget(skill)]),
    ),
    ...Object.entries(FIELDS).flatMap(([field, names]) =>
      [field, ...names].map((name): [string, Target] => [fold(name), field as Field]),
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
