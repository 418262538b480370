import { DAY_MS } from "~/platform/durations";
import { dateIn } from "~/platform/time";

export const DAYS_OF_NOTICE = 2;
const WEEKDAYS_OFFERED = 10;
/** The weekdays on offer and the weekends among them. */
export const DAYS_SPANNED: number = WEEKDAYS_OFFERED + 4;
/** How far ahead a next round may start. */
export const FURTHEST_ROUND_DAYS = 30;

/** The dates that can be booked from that time on, each with its weekday, from 0 for Sunday. */
export function bookableDays(offeredAt: Date, timeZone: string): { date: string; weekday: number }[] {
  const first = Date.parse(dateIn(offeredAt, timeZone)) + DAYS_OF_NOTICE * DAY_MS;
  return Array.from({ length: DAYS_SPANNED }, (_, index) => new Date(first + index * DAY_MS)).map((day) => ({
    date: day.toISOString().slice(0, 10),
    weekday: day.getUTCDay(),
  }));
}

/** An inquiry offers no weekend. */
export function daysOnOffer(offeredAt: Date, timeZone: string): ReturnType<typeof bookableDays> {
  return bookableDays(offeredAt, timeZone).filter(({ weekday }) => weekday >= 1 && weekday <= 5);
}
