import { DAY_MS } from "~/platform/durations";
import { t } from "~/platform/macros";
import { addDays, formatDate } from "~/platform/time";
import { instantAt } from "~/platform/zoned-time";
/** A seat that lapses must still be of use to the reserve list, which closes after the first day. */
export function latestLastDay(today: string, wanted: string, startsOn: string): string | null {
  return startsOn <= today ? null : wanted < startsOn ? wanted : addDays(startsOn, -1);
}

export function usualLastDay(today: string, days: number | undefined, startsOn: string): string | null {
  return days ? latestLastDay(today, addDays(today, days), startsOn) : null;
}

export function lastDayRefusal(today: string, lastDay: string, startsOn: string): string | undefined {
  if (lastDay < today) return "The last day must not be in the past.";
  return lastDay >= startsOn ? `The last day must be before the cohort's first, ${formatDate(startsOn)}.` : undefined;
}

/** Three days before the last, and on it. One that would come on the heels of the offer is left out. */
export function offerReminders(madeAt: Date, lastDay: string, timeZone: string): Date[] {
  return [-3, 0]
    .map((days) => instantAt(addDays(lastDay, days), "09:00", timeZone))
    .filter((at) => +at > +madeAt + DAY_MS / 2);
}

export function askToAccept({ lastDay }: { lastDay: string | null }): string {
  if (!lastDay) return t`Please accept your seat, so that we know to expect you.`;
  const day = formatDate(lastDay, "wholeDay");
  return t`Please accept your seat by the end of ${day}. After that it goes to somebody else.`;
}
