import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import { hourlyPay, weeklyHours, yearlyPay } from "~/features/placements/pay";
import {
  guessPlacementField,
  PLACEMENT_TARGETS,
  type PlacementField,
  placementLabel,
} from "~/features/spreadsheets/placement-columns";
import { requiredText } from "~/platform/fields";
import { unitOf } from "~/platform/money";
import { type DateOrder, orderShownBy, readAmount } from "~/platform/sheet-values";
import { fail } from "./bad-cells";
import { checkedBy, choice, date, email, readCells, text, yesNo } from "./cells";
import type { Layout } from "./layout";
import type { Sheet } from "./sheet";
import type { Line } from "./tabs";

export const placementLayout = (currency: string): Layout<PlacementField | ""> => ({
  guess: guessPlacementField,
  targets: PLACEMENT_TARGETS,
  labelOf: placementLabel,
  read: (target, cell) => target && READERS[target](cell, orderShownBy(cell) ?? "dayFirst", currency),
  dates: ["startsOn", "endedOn"],
  names: ["employer"],
  example: "email, employer and start date",
  columnFault: (target, heading) =>
    target === "wage" && /day|daily|week|month|thousand|000/i.test(heading)
      ? `“${heading}” cannot be read. Give pay for an hour or for a year.`
      : undefined,
});

/** An amount that is marked as another currency's is refused. */
function pay(cell: string, _: unknown, currency: string): number {
  const amount = yearlyPay.safeParse(Math.round(readAmount(cell, currency) ?? 0)).data;
  return amount ?? fail(`Write a year's base pay in ${unitOf(currency)}, from 1,000 to 10,000,000, such as 72000.`);
}

function rate(cell: string, _: unknown, currency: string): number {
  const amount = hourlyPay.safeParse(readAmount(cell.replace(/ *(\/|per |an )(h|hr|hour)\.?$/i, ""), currency)).data;
  return amount ?? fail(`Write an hour's pay in ${unitOf(currency)}, up to 5,000, such as 24.50.`);
}

/** An amount between these could be a day's, a week's or a month's, and so could any in another currency. */
const WAGE = { mostAnHour: 150, leastAYear: 15_000, currencies: ["USD", "CAD", "AUD", "NZD", "EUR", "GBP", "CHF"] };

function wage(cell: string, _: unknown, currency: string): { pay: number } | { hourlyPay: number } {
  const [, figure = "", unit] = /^(.*?)(?: *(?:\/|per |an? )(h|hr|hour|y|yr|year)\.?)?$/is.exec(cell) ?? [];
  const amount = (WAGE.currencies.includes(currency) && readAmount(figure, currency)) || Number.NaN;
  if (unit ? /^h/i.test(unit) : amount <= WAGE.mostAnHour) return { hourlyPay: rate(figure, _, currency) };
  if (unit || amount >= WAGE.leastAYear) return { pay: pay(figure, _, currency) };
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
  pay,
  hourlyPay: rate,
  wage,
  weeklyHours: hours,
  endedOn: date,
  neverStarted: yesNo,
  evidence: checkedBy(requiredText("", 1000)),
  seeking: yesNo,
} satisfies Record<PlacementField, (cell: string, order: DateOrder | undefined, currency: string) => unknown>;

/** An empty cell says nothing, and so changes nothing. */
export type PlacementRow = { [Name in PlacementField]?: ReturnType<(typeof READERS)[Name]> } & { email: string };

/** Every cause that is found in the row, or the row. */
export function readPlacementRow(
  sheet: Sheet<PlacementField | "">,
  line: Line,
  currency: string,
): PlacementRow | string[] {
  const row: Record<string, unknown> = {};
  const causes = readCells<PlacementField>(sheet, line, {
    labelOf: placementLabel,
    take(target, cell) {
      const value = READERS[target](cell, sheet.dateOrder, currency);
      const said = target === "wage" ? Object(value) : { [target]: value };
      if (Object.keys(said).some((name) => name in row && row[name] !== said[name]))
        fail("Another column gives other pay. Keep one.");
      Object.assign(row, said);
    },
  });
  return causes.length > 0 ? causes : (row as PlacementRow);
}
