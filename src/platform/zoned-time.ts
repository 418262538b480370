import { Temporal } from "temporal-polyfill";

/** When the clocks of a zone show that day (YYYY-MM-DD) and time (HH:MM). */
export function instantAt(date: string, plainTime: string, timeZone: string): Date {
  return new Date(Temporal.PlainDate.from(date).toZonedDateTime({ timeZone, plainTime }).epochMilliseconds);
}

/** For something of which only the day is known: midday shows as that date nearly everywhere. */
export function noonOf(date: string, timeZone: string): Date {
  return instantAt(date, "12:00", timeZone);
}
