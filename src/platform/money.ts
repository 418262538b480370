import { t } from "~/platform/macros";
import { currentLocale } from "./speech";

const formats = new Map<string, Intl.NumberFormat>();

function formatOf(currency: string, trailingZeroDisplay: "auto" | "stripIfInteger" = "auto"): Intl.NumberFormat {
  const key = `${currentLocale()} ${currency} ${trailingZeroDisplay}`;
  const options = { style: "currency", currency, currencyDisplay: "narrowSymbol", trailingZeroDisplay } as const;
  const format = formats.get(key) ?? new Intl.NumberFormat(currentLocale(), options);
  formats.set(key, format);
  return format;
}

export function formatCents(cents: number, currency: string): string {
  return formatOf(currency).format(cents / 100);
}

/** Without the decimals of a round amount. */
export const formatPrice = (cents: number, currency: string): string =>
  formatOf(currency, "stripIfInteger").format(cents / 100);

export const symbolOf = (currency: string): string =>
  formatOf(currency)
    .formatToParts(0)
    .find(({ type }) => type === "currency")?.value ?? currency;

/** For a label, after "in". */
export const unitOf = (currency: string): string => (currency === "USD" ? t`US dollars` : currency);

/** Amounts are kept in hundredths, which not every currency has. */
export function isKeptInCents(currency: string): boolean {
  return (
    Intl.supportedValuesOf("currency").includes(currency) &&
    formatOf(currency).resolvedOptions().maximumFractionDigits === 2
  );
}
