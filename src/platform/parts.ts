/** What a school can do without. `features/school/part-labels.ts` says what each is. */
export const PARTS = [
  "assessments",
  "payments",
  "coaching",
  "mentors",
  "certificates",
  "jobs",
  "universities",
  "funders",
  "internships",
  "moodle",
] as const;

export type Part = (typeof PARTS)[number];

export interface Usage {
  unusedParts: readonly Part[];
}

export const uses = ({ unusedParts }: Usage, part: Part): boolean => !unusedParts.includes(part);
