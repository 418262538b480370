import { DAY_MS } from "./durations";
import { withoutInvisibleMarks } from "./invisible-marks";
import { symbolOf } from "./money";

// How people and spreadsheets write values. Each reader answers undefined for what it cannot be sure of.

/** For comparing headings and choices: no case, accents, spaces or punctuation. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Removes what a spreadsheet, or our own export, puts around a value to keep it from being run or reformatted. */
export function cleanCell(cell: string): string {
  const visible = withoutInvisibleMarks(cell)
    .replace(/[\u00A0\u202F]/g, " ")
    .normalize("NFC")
    .trim();
  return visible.replace(/^'(?=[=+\-@＝＋－＠])/, "").replace(/^="(.*)"$/, "$1");
}

export const LEGACY_ENCODINGS = { "windows-1252": "Windows (Western)", macintosh: "Mac Roman" } as const;

export type LegacyEncoding = keyof typeof LEGACY_ENCODINGS;

/** What a spreadsheet shows in place of a value, in any of its languages: #REF!, #¿NOMBRE?, #N/A, ##### or Err:502. */
export function isCellError(text: string): boolean {
  return /^(#[¡¿]?[\p{Lu}\d/_. ]+[!?]|#N\/[AD]|#NV|#GETTING_DATA|#{3,}|Err:\d{3})$/u.test(text);
}

export function meansNothing(text: string): boolean {
  return /^(|[-–—]+|n\/?a|#n\/a|null|none|nan)$/i.test(text);
}

export function readNumber(text: string): number | undefined {
  const digits = /^\+?((\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?) ?%?$/i.exec(text.normalize("NFKC"))?.[1];
  return digits === undefined ? undefined : Number(digits.replace(",", "."));
}

export function withoutMarks(text: string, currency: string): string {
  const [country, symbol] = [`${currency.slice(0, 2)} ?`, symbolOf(currency).replace(/[$.]/g, "\\$&")];
  const around = new RegExp(
    `^ *(${currency} ?(${symbol})?|(${country})?${symbol}) ?| ?(${currency}|${symbol}) *$`,
    "giu",
  );
  return text.normalize("NFKC").replace(around, "");
}

/** In figures alone, or marked as this currency's. A separator before exactly three digits groups thousands: no amount has three decimals. */
export function readAmount(text: string, currency?: string): number | undefined {
  const bare = currency ? withoutMarks(text, currency) : text.normalize("NFKC");
  const thousands = /^(\d+(\.\d+)?) ?k$/i.exec(bare)?.[1];
  if (thousands) return Number(thousands) * 1000;
  if (/^\d([.,]\d+)?e\+?\d+$/i.test(bare)) return readNumber(bare);
  const [, whole, , cents = "0"] = /^(\d+|\d{1,3}([,. '’])\d{3}(?:\2\d{3})*)(?:[.,](\d{1,2}))?$/.exec(bare) ?? [];
  return whole === undefined ? undefined : Number(`${whole.replace(/\D/g, "")}.${cents}`);
}

export function readYesNo(text: string): boolean | undefined {
  if (/^(y|yes|true|1|x|✓)$/i.test(text)) return true;
  return /^(n|no|false|0)$/i.test(text) ? false : undefined;
}

export type DateOrder = "dayFirst" | "monthFirst";

const MONTHS = [
  "january",
  "february",
  "march",
  "april",
  "may",
  "june",
  "july",
  "august",
  "september",
  "october",
  "november",
  "december",
];

const TIME_OF_DAY = /(?:T|,? )\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(Z|UTC|[+-]\d\d:?\d\d)?$/i;

const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;

const ALL_DIGITS = /^(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})\.?$/;

/** Spreadsheets count days from here. */
const SERIAL_ZERO = Date.UTC(1899, 11, 30);

const withoutTime = (text: string): string => text.replace(TIME_OF_DAY, "").replace(WEEKDAY, "");

function calendarDate(year = "", month = "", day = ""): string | undefined {
  const fullYear = year.length === 2 ? `${Number(year) < 50 ? 20 : 19}${year}` : year;
  const date = `${fullYear}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  const parsed = Date.parse(date);
  return date >= "1900" && date < "2200" && !Number.isNaN(parsed) && new Date(parsed).toISOString().startsWith(date)
    ? date
    : undefined;
}

function monthNumber(name = ""): string {
  return String(MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1);
}

/** What a date proves about the order in which its sheet writes day and month. */
export function orderShownBy(text: string): DateOrder | undefined {
  const [, first, , second] = ALL_DIGITS.exec(withoutTime(text)) ?? [];
  if (Number(first) > 12 !== Number(second) > 12) return Number(first) > 12 ? "dayFirst" : "monthFirst";
  return undefined;
}

/** A date as YYYY-MM-DD, on the day that it names whatever time follows. "ambiguous" when only `order` could tell. */
export function readDate(given: string, order: DateOrder | undefined): string | undefined {
  const text = withoutTime(given);
  const yearFirst = /^(\d{4})[/.-] ?(\d{1,2})[/.-] ?(\d{1,2})\.?$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return calendarDate(yearFirst[1], yearFirst[2], yearFirst[3]);
  if (/^[1-9]\d{4}([.,]\d+)?$/.test(text))
    return new Date(SERIAL_ZERO + Number.parseInt(text, 10) * DAY_MS).toISOString().slice(0, 10);
  const dayFirst = /^(\d{1,2})(?:st|nd|rd|th|\.)?[ /-]?(?:of )?([a-z]{3,9})[.,]*[ /-]?(\d{4}|\d{2})$/i.exec(text);
  if (dayFirst) return calendarDate(dayFirst[3], monthNumber(dayFirst[2]), dayFirst[1]);
  const monthFirst = /^([a-z]{3,9})\.?[ -](\d{1,2})(?:st|nd|rd|th)?,?[ -](\d{4})$/i.exec(text);
  if (monthFirst) return calendarDate(monthFirst[3], monthNumber(monthFirst[1]), monthFirst[2]);
  const [, first, separator, second, year] = ALL_DIGITS.exec(text) ?? [];
  if (!year) return undefined;
  // Nobody who writes dots puts the month first.
  const known = order ?? (separator === "." || Number(first) === Number(second) ? "dayFirst" : undefined);
  if (!known) return "ambiguous";
  return known === "dayFirst" ? calendarDate(year, second, first) : calendarDate(year, first, second);
}
