import { MINUTE_MS } from "~/platform/durations";
import type { Period } from "~/platform/periods";
import { overlaps } from "~/platform/periods";
import { instantAt } from "~/platform/zoned-time";
import { bookableDays } from "./offered-days";

/** What an interviewer offered, in their own zone, and when. */
export interface Availability {
  weekdays: readonly number[];
  skippedDates?: readonly string[];
  startHour: number;
  endHour: number;
  durationMinutes: number;
  timeZone: string;
  offeredAt: Date;
}

/** Every slot on offer, taken or not. Each day's hours are placed on their own, so a clock change cannot shift them. */
export function offeredSlots(availability: Availability): Period[] {
  const { weekdays, skippedDates, startHour, endHour, durationMinutes, timeZone, offeredAt } = availability;
  const length = durationMinutes * MINUTE_MS;
  return bookableDays(offeredAt, timeZone)
    .filter(({ date, weekday }) => weekdays.includes(weekday) && !skippedDates?.includes(date))
    .flatMap(({ date }) => {
      const at = (hour: number): number => instantAt(date, `${String(hour).padStart(2, "0")}:00`, timeZone).getTime();
      const opens = at(startHour);
      return Array.from({ length: Math.floor((at(endHour) - opens) / length) }, (_, index) => ({
        start: new Date(opens + index * length),
        end: new Date(opens + (index + 1) * length),
      }));
    });
}

/** The one rule that both lists slots and checks a booking. */
export function freeSlots(availability: Availability, busy: readonly Period[], now: Date): Period[] {
  return offeredSlots(availability).filter((slot) => slot.start > now && !busy.some((taken) => overlaps(slot, taken)));
}
