import type { ImportReport } from "~/features/spreadsheets/schemas";

type Columns = ImportReport["columns"];

/** What the admin said that a heading means. Mending a sheet may move its columns, so it is kept by heading. */
export type Corrections = Map<string, string>;

export function noteCorrections(corrections: Corrections, columns: Columns, mapping: string[]): void {
  for (const [index, { heading, target }] of columns.entries()) {
    const chosen = mapping[index] ?? "";
    const alone = columns.filter((other) => other.heading === heading).length === 1;
    if (heading && alone && (chosen !== target || corrections.has(heading))) corrections.set(heading, chosen);
  }
}

/** Undefined where the guesses need no correction. */
export function correctedMapping(corrections: Corrections, columns: Columns): string[] | undefined {
  const mapping = columns.map(({ heading, target }) => corrections.get(heading) ?? target);
  return columns.some(({ target }, index) => target !== mapping[index]) ? mapping : undefined;
}
