import { DAY_MS, dateIn } from "~/platform/time";

export const DAYS_OF_NOTICE = 2;
const WEEKDAYS_OFFERED = 10;

/** The dates that an inquiry sent at that time can offer, each with its ISO weekday. */
export function daysOnOffer(offeredAt: Date, timeZone: string): { date: string; weekday: number }[] {
  const first = Date.parse(dateIn(offeredAt, timeZone)) + DAYS_OF_NOTICE * DAY_MS;
  return Array.from({ length: WEEKDAYS_OFFERED + 4 }, (_, index) => new Date(first + index * DAY_MS))
    .map((day) => ({ date: day.toISOString().slice(0, 10), weekday: day.getUTCDay() }))
    .filter(({ weekday }) => weekday >= 1 && weekday <= 5);
}
