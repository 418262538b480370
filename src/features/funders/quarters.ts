import { addDays } from "~/platform/time";

/** The first day of the calendar quarter that is so many after this day's. */
export function quarterStart(day: string, after = 0): string {
  const [year = 0, month = 1] = day.split("-").map(Number);
  return new Date(Date.UTC(year, 3 * (Math.floor((month - 1) / 3) + after), 1)).toISOString().slice(0, 10);
}

export const quarterEnd = (day: string): string => addDays(quarterStart(day, 1), -1);

export const quarterName = (day: string): string => `Q${Math.ceil(Number(day.slice(5, 7)) / 3)} ${day.slice(0, 4)}`;
