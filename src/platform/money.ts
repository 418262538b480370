const formats = new Map<string, Intl.NumberFormat>();

function formatOf(currency: string): Intl.NumberFormat {
  const format =
    formats.get(currency) ??
    new Intl.NumberFormat("en-US", { style: "currency", currency, currencyDisplay: "narrowSymbol" });
  formats.set(currency, format);
  return format;
}

export function formatCents(cents: number, currency: string): string {
  return formatOf(currency).format(cents / 100);
}

/** Without the decimals of a round amount. */
export const formatPrice = (cents: number, currency: string): string =>
  formatCents(cents, currency).replace(/\.00$/, "");

export const symbolOf = (currency: string): string => formatCents(0, currency).replace(/\s?0\.00/, "");

/** For a label, after "in". */
export const unitOf = (currency: string): string => (currency === "USD" ? "US dollars" : currency);

/** Amounts are kept in hundredths, which not every currency has. */
export function isKeptInCents(currency: string): boolean {
  return (
    Intl.supportedValuesOf("currency").includes(currency) &&
    formatOf(currency).resolvedOptions().maximumFractionDigits === 2
  );
}
