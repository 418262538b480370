import { Temporal } from "temporal-polyfill";
import { MINUTE_MS } from "~/platform/time";

const DAYS_OF_NOTICE = 2;
const WEEKDAYS_OFFERED = 10;

/** What an interviewer offered, in their own zone, and when. */
export interface Availability {
  weekdays: readonly number[];
  startHour: number;
  endHour: number;
  durationMinutes: number;
  timeZone: string;
  createdAt: Date;
}

export interface Period {
  start: Date;
  end: Date;
}

function offeredDays({ createdAt, timeZone, weekdays }: Availability): Temporal.PlainDate[] {
  const asked = Temporal.Instant.fromEpochMilliseconds(createdAt.getTime()).toZonedDateTimeISO(timeZone).toPlainDate();
  const days: Temporal.PlainDate[] = [];
  for (let day = asked.add({ days: DAYS_OF_NOTICE }); days.length < WEEKDAYS_OFFERED; day = day.add({ days: 1 })) {
    if (day.dayOfWeek <= 5) days.push(day);
  }
  return days.filter((day) => weekdays.includes(day.dayOfWeek));
}

/** Every slot on offer, taken or not. Each day's hours are placed on their own, so a clock change cannot shift them. */
export function offeredSlots(availability: Availability): Period[] {
  const { startHour, endHour, durationMinutes, timeZone } = availability;
  const length = durationMinutes * MINUTE_MS;
  return offeredDays(availability).flatMap((day) => {
    const at = (hour: number): number => day.toZonedDateTime({ timeZone, plainTime: { hour } }).epochMilliseconds;
    const opens = at(startHour);
    return Array.from({ length: Math.floor((at(endHour) - opens) / length) }, (_, index) => ({
      start: new Date(opens + index * length),
      end: new Date(opens + (index + 1) * length),
    }));
  });
}

/** The one rule that both lists slots and checks a booking. */
export function freeSlots(availability: Availability, busy: readonly Period[], now: Date): Period[] {
  return offeredSlots(availability).filter(
    (slot) => slot.start > now && !busy.some(({ start, end }) => start < slot.end && slot.start < end),
  );
}
