import { fold } from "~/platform/sheet-values";

interface NamedColumns<Field extends string> {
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
