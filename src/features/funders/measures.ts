// One wording of the figures, for the page, the PDF and the workbook.
import { formatHundredths } from "~/platform/money";
import { formatCount, formatCounts, formatRate, type Ratio, ratioOf } from "~/platform/ratio";
import type { FunderGroup } from "./labels";
import type { Frozen, GroupFigures } from "./report-schemas";
import type { Targets } from "./schemas";

/** Each with its label, its unit, what it opens to, and whom its denominator counts. */
export const MEASURES: Record<
  keyof Targets,
  [label: string, unit: "count" | "percent" | "money", group: FunderGroup, whom: string]
> = {
  served: ["Served", "count", "served", "Enrolled on a day of the period"],
  exited: ["Exited", "count", "exited", "Graduated, withdrew or did not complete"],
  completed: ["Completed", "percent", "exited", "who exited"],
  hoursAttended: ["Hours attended", "count", "attended", "Clock hours in the registers"],
  skillGains: ["Skill gains", "percent", "in_training", "in training"],
  credentials: ["Credentials", "percent", "credential_due", "who exited"],
  employedQ2: ["Employed in the second quarter", "percent", "due_q2", "whose quarter ends in the period"],
  employedQ4: ["Employed in the fourth quarter", "percent", "due_q4", "whose quarter ends in the period"],
  medianEarnings: ["Median earnings in the second quarter", "money", "earnings", "employed have known pay"],
};

export interface MeasureLine {
  id: string;
  label: string;
  group: FunderGroup;
  /** A count, a percentage, or whole units of the currency. */
  amount: number | null;
  of: Ratio | undefined;
  target: number | undefined;
  isMet: boolean;
  words: { amount: string; basis: string; target: string };
}

export function measureLines({
  figures,
  targets,
  currency,
}: Pick<Frozen, "figures" | "targets" | "currency">): MeasureLine[] {
  const { completed, exited, medianEarningsCents: median } = figures;
  const given = { ...figures, completed: ratioOf(completed, exited), medianEarnings: figures.earningsKnown };
  return (Object.keys(MEASURES) as (keyof Targets)[]).map((id) => {
    const [[label, unit, group, whom], figure, target] = [MEASURES[id], given[id], targets[id]];
    const of = typeof figure === "number" ? undefined : figure;
    const percent = of?.denominator ? (100 * of.numerator) / of.denominator : null;
    const amount =
      typeof figure === "number" ? figure : unit === "percent" ? percent : median === null ? null : median / 100;
    const format = {
      count: formatCount,
      percent: (value: number) => formatRate(value / 100),
      money: (value: number) => formatHundredths(100 * value, currency),
    }[unit];
    const words = {
      amount: amount !== null ? format(amount) : of?.numerator ? "Withheld" : "–",
      basis: of ? `${formatCounts(of)} ${whom}` : whom,
      target: target === undefined ? "" : format(target),
    };
    return { id, label, group, amount, of, target, isMet: amount !== null && amount >= (target ?? Number.NaN), words };
  });
}

export const GROUP_RATES = {
  completed: "Completed",
  skillGains: "Skill gains",
  credentials: "Credentials",
  employedQ2: "Second quarter",
  employedQ4: "Fourth quarter",
} as const satisfies Partial<Record<keyof GroupFigures, string>>;

export type GroupRate = keyof typeof GROUP_RATES;

export const MASKING =
  "A dash is a group that is empty or under 5, or that is hidden so that such a group cannot be worked out. Those who are excluded are in no group.";

export const FUNDER_METHOD: Record<string, string> = {
  "Served and exited":
    "A person is served once in each program, on any day from their cohort's first to their leaving. A move or a deferral is no exit, and somebody who left before the first day is not counted.",
  Quarters:
    "Calendar quarters, counted from that of the exit: after an exit on June 1, the second is October to December and the fourth April to June. A quarter belongs to the period that holds its last day.",
  Employed:
    "In a job on any day of the quarter, in the field or outside it, whether or not they completed. Those whose status is unknown stay in, as not employed.",
  Earnings:
    "The quarter's total, estimated from the pay on record and the days in each job. A sent report withholds the median of fewer than 5 people.",
  "Skill gains":
    "In the period and while in training: a graduation, a confirmed outside credential, or a skill's grade at or above the program's threshold for falling behind.",
  Credentials:
    "A confirmed outside credential, earned in training or within a year of the exit. The school's own certificate does not count.",
  Exclusions:
    "Somebody who is excluded still counts as served, exited or completed, and is left out of the other rates.",
  Standard:
    "The measures are modeled on those of the Workforce Innovation and Opportunity Act. They are the school's own figures, match no wage records, and make no claim of compliance.",
};
