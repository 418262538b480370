import { DAY_MS } from "~/platform/durations";
import { msg } from "~/platform/macros";
import type { School } from "~/platform/schemas";
import type { TimeStyle } from "~/platform/time";
import { addDays, dateIn, formatDate, formatInstant } from "~/platform/time";
import { worded } from "~/platform/words";

// Dates here are YYYY-MM-DD, counted in UTC, where every day is as long as the next.

export const CALENDAR_VIEWS = worded({ month: msg`Month`, week: msg`Week`, day: msg`Day`, agenda: msg`Agenda` });

export type CalendarView = keyof typeof CALENDAR_VIEWS;

export interface Period {
  view: CalendarView;
  date: string;
  /** 0 is Sunday. */
  firstDayOfWeek: number;
}

const AGENDA_DAYS = 31;

const midnightUtc = (date: string): Date => new Date(`${date}T00:00:00Z`);

function firstOfMonth(date: string, monthsOn = 0): string {
  const first = midnightUtc(`${date.slice(0, 7)}-01`);
  first.setUTCMonth(first.getUTCMonth() + monthsOn);
  return first.toISOString().slice(0, 10);
}

/** The first day shown, and the one after the last. */
function boundsOf({ view, date, firstDayOfWeek }: Period): [string, string] {
  const weekOf = (day: string): string => addDays(day, -((midnightUtc(day).getUTCDay() + 7 - firstDayOfWeek) % 7));
  if (view === "month") return [weekOf(firstOfMonth(date)), weekOf(addDays(firstOfMonth(date, 1), 6))];
  if (view === "week") return [weekOf(date), addDays(weekOf(date), 7)];
  return [date, addDays(date, view === "day" ? 1 : AGENDA_DAYS)];
}

export function daysOf(period: Period): string[] {
  const [first, after] = boundsOf(period);
  return Array.from({ length: (Date.parse(after) - Date.parse(first)) / DAY_MS }, (_, index) => addDays(first, index));
}

export function stepFrom(period: Period, direction: 1 | -1): Period {
  const { view, date } = period;
  return {
    ...period,
    date: view === "month" ? firstOfMonth(date, direction) : addDays(date, direction * daysOf(period).length),
  };
}

export function dayName(date: string, style: TimeStyle = "day"): string {
  return formatInstant(midnightUtc(date), "UTC", style);
}

export function titleOf(period: Period): string {
  const { view, date } = period;
  if (view === "day") return dayName(date, "wholeDay");
  if (view === "month") return dayName(date, "wholeMonth");
  const [first, after] = boundsOf(period);
  const last = addDays(after, -1);
  return `${dayName(first, first.slice(0, 4) === last.slice(0, 4) ? "shortDay" : "date")} – ${formatDate(last)}`;
}

const isView = (text: string): text is CalendarView => Object.hasOwn(CALENDAR_VIEWS, text);

function isDate(text: string): boolean {
  // February 30 parses, as a day in March.
  return /^(19|2[01])\d\d-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;
}

/**
 * For a loader: the period that the address asks for, and the instants to fetch. They reach a day further each way,
 * because only the browser knows the viewer's zone. Nonsense in the address gives this month.
 */
export function readPeriod(
  request: Request,
  now: Date,
  { timeZone, firstDayOfWeek }: Pick<School, "timeZone" | "firstDayOfWeek">,
): Period & { from: Date; to: Date } {
  const { view = "", date = "" } = Object.fromEntries(new URL(request.url).searchParams);
  const period: Period = {
    view: isView(view) ? view : "month",
    date: isDate(date) ? date : dateIn(now, timeZone),
    firstDayOfWeek,
  };
  const [first, after] = boundsOf(period);
  return { ...period, from: midnightUtc(addDays(first, -1)), to: midnightUtc(addDays(after, 1)) };
}
