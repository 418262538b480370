import { countryNames } from "~/platform/countries";

/** Node 20 has the property, and later versions the method. */
type ZonedLocale = Intl.Locale & { timeZones?: string[]; getTimeZones?(): string[] | undefined };

const known = new Map<string, string>();

/** The country that keeps a time zone. For one such as UTC, the United States. */
export function countryOfZone(timeZone: string): string {
  const canonical = (): string => new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  const keeps = (zone: string) => (country: string) => {
    const locale: ZonedLocale = new Intl.Locale(`und-${country}`);
    return (locale.getTimeZones?.() ?? locale.timeZones)?.includes(zone);
  };
  const country = known.get(timeZone) ?? Object.keys(countryNames()).find(keeps(canonical())) ?? "US";
  known.set(timeZone, country);
  return country;
}
