import { fold } from "~/platform/sheet-values";

/** By its own name: its label, then other headings that mean the same. */
const FIELDS = {
  email: ["Email", "email address", "mail", "student email", "graduate email"],
  employer: ["Employer", "company", "company name", "employer name", "organization"],
  role: ["Job title", "title", "position", "job"],
  type: ["Employment type", "job type"],
  inField: ["In field", "in the field"],
  startsOn: ["Start date", "start", "started", "started on", "hire date", "date hired"],
  pay: ["Yearly base pay", "salary", "base salary", "annual salary", "base pay", "yearly pay"],
  endedOn: ["End date", "end", "ended", "last day"],
  neverStarted: ["Never started"],
  evidence: ["Evidence", "proof", "verification"],
  seeking: ["Still seeking", "looking", "still looking"],
} as const;

export type PlacementField = keyof typeof FIELDS;

export const PLACEMENT_TARGETS: (PlacementField | "")[] = ["", ...(Object.keys(FIELDS) as PlacementField[])];

export function placementLabel(target: PlacementField | ""): string {
  return target ? FIELDS[target][0] : "Leave out";
}

const BY_HEADING = new Map(
  Object.entries(FIELDS).flatMap(([field, names]) =>
    [field, ...names].map((name) => [fold(name), field as PlacementField]),
  ),
);

/** A note in brackets, such as a currency, is ignored. */
export function guessPlacementField(heading: string): PlacementField | "" {
  return BY_HEADING.get(fold(heading.replace(/[([].*[)\]]/, ""))) ?? "";
}
