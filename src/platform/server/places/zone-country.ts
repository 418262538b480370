/** Node 20 has the property, and later versions the method. */
type ZonedLocale = Intl.Locale & { timeZones?: string[]; getTimeZones?(): string[] | undefined };

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** The country that keeps a time zone. For one such as UTC, the United States. */
export function countryOfZone(timeZone: string): string {
  const canonical = new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  const locales: ZonedLocale[] = LETTERS.flatMap((one) => LETTERS.map((two) => new Intl.Locale(`und-${one}${two}`)));
  return locales.find((locale) => (locale.getTimeZones?.() ?? locale.timeZones)?.includes(canonical))?.region ?? "US";
}
