import type { Ratio } from "~/platform/ratio";
import type { Cell } from "~/platform/server/files/csv-export";

/** For a CSV file, to four decimal places. */
export function rounded(value: number | null | undefined): number | null {
  return typeof value === "number" ? Math.round(value * 10_000) / 10_000 : null;
}

/** A ratio's three columns in a CSV file. */
export function ratioColumns<Row>(name: string, of: (row: Row) => Ratio | null): Record<string, (row: Row) => Cell> {
  return {
    [`${name}: numerator`]: (row) => of(row)?.numerator ?? null,
    [`${name}: denominator`]: (row) => of(row)?.denominator ?? null,
    [`${name}: percent`]: (row) => {
      const rate = of(row)?.rate ?? null;
      return rate === null ? null : Math.round(rate * 10_000) / 100;
    },
  };
}
