import { t } from "~/platform/macros";
import { currentLocale } from "./speech";

/** A rate never travels without the two counts that it was worked out from. Its schema is `ratio` in schemas.ts. */
export interface Ratio {
  numerator: number;
  denominator: number;
  rate: number | null;
}

export function ratioOf(numerator: number, denominator: number): Ratio {
  return { numerator, denominator, rate: denominator === 0 ? null : numerator / denominator };
}

export function formatCount(count: number): string {
  return count.toLocaleString(currentLocale());
}

/** To a tenth of a percent. Rounding never makes "nearly all" 100%, nor "a few" 0%. */
export function formatRate(rate: number | null): string {
  if (rate === null) return "–";
  const tenths = Math.round(rate * 1000);
  if (tenths === 1000 && rate < 1) return ">99.9%";
  return tenths === 0 && rate > 0 ? "<0.1%" : `${tenths / 10}%`;
}

export function formatCounts({ numerator, denominator }: Ratio): string {
  return t`${formatCount(numerator)} of ${formatCount(denominator)}`;
}

export function formatShare(share: Ratio): string {
  return `${formatRate(share.rate)} (${formatCounts(share)})`;
}
