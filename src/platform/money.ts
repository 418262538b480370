import { t } from "~/platform/macros";
import { withoutInvisibleMarks } from "./invisible-marks";
import { currentLocale } from "./speech";

// "Cents" are the smallest unit of the school's currency. Its decimals are fixed here, since those of Intl change between
// releases of Node, and stored amounts would change their meaning with them. Stripe counts in the same units.
const WHOLE = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF".split(" ");

const THOUSANDTHS = "BHD JOD KWD OMR TND".split(" ");

export const decimalsOf = (currency: string): number =>
  WHOLE.includes(currency) ? 0 : THOUSANDTHS.includes(currency) ? 3 : 2;

/** For a spreadsheet's cell. */
export const inUnits = (cents: number, currency: string): number => cents / 10 ** decimalsOf(currency);

/** For a field that starts with an amount. */
export const asTyped = (cents: number, currency: string): string =>
  inUnits(cents, currency).toFixed(decimalsOf(currency));

/** Undefined for what is no amount, or has more decimals than the currency. */
export function typedCents(typed: string, currency: string): number | undefined {
  const [, whole, fraction = ""] =
    /^\p{Sc}?\s?(\d{1,3}(?:,\d{3})+|\d{1,10})(?:\.(\d+))?$/u.exec(withoutInvisibleMarks(typed).trim()) ?? [];
  const decimals = decimalsOf(currency);
  return whole && fraction.length <= decimals
    ? Number(whole.replaceAll(",", "") + fraction.padEnd(decimals, "0"))
    : undefined;
}

const formats = new Map<string, Intl.NumberFormat>();

function formatOf(currency: string, trailingZeroDisplay: "auto" | "stripIfInteger" = "auto"): Intl.NumberFormat {
  const key = `${currentLocale()} ${currency} ${trailingZeroDisplay}`;
  const digits = { minimumFractionDigits: decimalsOf(currency), maximumFractionDigits: decimalsOf(currency) };
  const options = {
    style: "currency",
    currency,
    currencyDisplay: "narrowSymbol",
    trailingZeroDisplay,
    ...digits,
  } as const;
  const format = formats.get(key) ?? new Intl.NumberFormat(currentLocale(), options);
  formats.set(key, format);
  return format;
}

export function formatCents(cents: number, currency: string): string {
  return formatOf(currency).format(inUnits(cents, currency));
}

/** Without the decimals of a round amount. */
export const formatPrice = (cents: number, currency: string): string =>
  formatOf(currency, "stripIfInteger").format(inUnits(cents, currency));

export const symbolOf = (currency: string): string =>
  formatOf(currency)
    .formatToParts(0)
    .find(({ type }) => type === "currency")?.value ?? currency;

/** For a label, after "in". */
export const unitOf = (currency: string): string => (currency === "USD" ? t`US dollars` : currency);

/** Pay is kept in hundredths, whatever the currency. */
export const formatHundredths = (hundredths: number, currency: string): string =>
  formatOf(currency, "stripIfInteger").format(hundredths / 100);

/** A few have no decimals in use, yet have two at Stripe. */
export function isUsableCurrency(currency: string): boolean {
  if (!Intl.supportedValuesOf("currency").includes(currency)) return false;
  const { maximumFractionDigits } = new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions();
  return decimalsOf(currency) !== 2 || maximumFractionDigits === 2;
}
