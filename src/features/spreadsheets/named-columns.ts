import { fold } from "~/platform/sheet-values";

export interface NamedColumns<Field extends string> {
  targets: (Field | "")[];
  labelOf(field: Field | ""): string;
  /** A note in brackets, such as a currency, is ignored. */
  guess(heading: string): Field | "";
}

/** Each field has its label, and then other headings that mean the same. */
export function namedColumns<Field extends string>(
  fields: Record<Field, readonly [string, ...string[]]>,
): NamedColumns<Field> {
  const named = Object.keys(fields) as Field[];
  const byHeading = new Map(named.flatMap((field) => [field, ...fields[field]].map((name) => [fold(name), field])));
  return {
    targets: ["", ...named],
    labelOf: (field) => (field ? fields[field][0] : "Leave out"),
    guess: (heading) => byHeading.get(fold(heading.replace(/[([].*[)\]]/, ""))) ?? "",
  };
}

/** How a sheet says whom a row is about. */
export const PERSON_COLUMNS = {
  email: ["Email", "email address", "e-mail", "mail", "student email", "graduate email", "correo"],
  externalId: ["Outside id", "external id", "outside system id"],
} as const;
