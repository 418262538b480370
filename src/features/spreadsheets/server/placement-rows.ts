import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import { hourlyPay, weeklyHours, yearlyPay } from "~/features/placements/pay";
import type { PlacementField } from "~/features/spreadsheets/placement-columns";
import { requiredText } from "~/platform/fields";
import { unitOf } from "~/platform/money";
import { readAmount } from "~/platform/sheet-values";
import { fail } from "./bad-cells";
import { checkedBy, choice, date, email, text, yesNo } from "./cells";
import type { RowOf } from "./person-rows-import";

export const payColumnFault = (target: string, heading: string): string | undefined =>
  target === "wage" && /day|daily|week|month|thousand|000/i.test(heading)
    ? `“${heading}” cannot be read. Give pay for an hour or for a year.`
    : undefined;

/** An amount that is marked as another currency's is refused. */
function pay(cell: string, currency: string): number {
  const amount = yearlyPay.safeParse(Math.round(readAmount(cell, currency) ?? 0)).data;
  return amount ?? fail(`Write a year's base pay in ${unitOf(currency)}, from 1,000 to 10,000,000, such as 72000.`);
}

function rate(cell: string, currency: string): number {
  const amount = hourlyPay.safeParse(readAmount(cell.replace(/ *(\/|per |an )(h|hr|hour)\.?$/i, ""), currency)).data;
  return amount ?? fail(`Write an hour's pay in ${unitOf(currency)}, up to 5,000, such as 24.50.`);
}

/** An amount between these could be a day's, a week's or a month's, and so could any in another currency. */
const WAGE = { mostAnHour: 150, leastAYear: 15_000, currencies: ["USD", "CAD", "AUD", "NZD", "EUR", "GBP", "CHF"] };

function wage(cell: string, currency: string): { pay: number } | { hourlyPay: number } {
  const [, figure = "", unit] = /^(.*?)(?: *(?:\/|per |an? )(h|hr|hour|y|yr|year)\.?)?$/is.exec(cell) ?? [];
  const amount = (WAGE.currencies.includes(currency) && readAmount(figure, currency)) || Number.NaN;
  if (unit ? /^h/i.test(unit) : amount <= WAGE.mostAnHour) return { hourlyPay: rate(figure, currency) };
  if (unit || amount >= WAGE.leastAYear) return { pay: pay(figure, currency) };
  return fail("Say whether this is for an hour or a year, as in 22/hr or 48,000/yr.");
}

const hours = (cell: string): number =>
  weeklyHours.safeParse(cell.replace(/ *(h|hrs?|hours)\.?$/i, "")).data ??
  fail("Write the hours of a usual week, from 1 to 80.");

const READERS = {
  email,
  externalId: text,
  employer: text,
  role: text,
  type: choice(EMPLOYMENT_TYPES, {
    ...{ FT: "full_time", PT: "part_time", contractor: "contract", freelance: "contract" },
    ...{ apprentice: "apprenticeship", internship: "apprenticeship" },
  }),
  inField: yesNo,
  startsOn: date,

  weeklyHours: hours,
  endedOn: date,
  neverStarted: yesNo,
  evidence: checkedBy(requiredText("", 1000)),
  seeking: yesNo,
} satisfies Record<Exclude<PlacementField, keyof PayReaders>, unknown>;

type PayReaders = Record<"pay" | "hourlyPay", (cell: string) => number> & {
  wage: (cell: string) => ReturnType<typeof wage>;
};

export function placementReaders(currency: string): typeof READERS & PayReaders {
  return {
    ...READERS,
    pay: (cell) => pay(cell, currency),
    hourlyPay: (cell) => rate(cell, currency),
    wage: (cell) => wage(cell, currency),
  };
}

export type PlacementRow = RowOf<ReturnType<typeof placementReaders>>;

/** A column of mixed pay fills the field of its unit. */
export function takePlacementCell(row: PlacementRow, field: string, value: unknown): void {
  const said = field === "wage" ? Object(value) : { [field]: value };
  if (Object.entries(row).some(([name, known]) => name in said && said[name] !== known))
    fail("Another column gives other pay. Keep one.");
  Object.assign(row, said);
}
