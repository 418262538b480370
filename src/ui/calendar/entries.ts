import { HOUR_MS } from "~/platform/durations";
import { clockIn, dateIn, formatInstant } from "~/platform/time";
import type { Tone } from "~/ui/tag";

export interface CalendarItem {
  id: string;
  title: string;
  start: Date;
  end: Date;
  /** What it is, in a word or two, such as "Interview". The tone alone would not tell everybody. */
  kind: string;
  tone?: Tone;
  /** A path, or a full address. */
  to?: string | undefined;
  detail?: string | undefined;
}

/** The part of an item that falls on one day, in minutes on that day's wall clock. */
export interface Entry extends CalendarItem {
  fromMinute: number;
  toMinute: number;
  startsEarlier: boolean;
}

export interface Day {
  date: string;
  entries: Entry[];
}

export interface ViewProps {
  /** The day that the address names. */
  date: string;
  days: Day[];
  today: string;
  zone: string;
}

const DAY_MINUTES = 24 * 60;

/** Anything shorter is drawn this long, so that it can be read and hit. */
const SHORTEST_MINUTES = 30;

function wallMinute(instant: Date, timeZone: string): number {
  const [hour = 0, minute = 0] = clockIn(instant, timeZone).split(":").map(Number);
  return hour * 60 + minute;
}

export function entriesOn(day: string, items: CalendarItem[], zone: string): Entry[] {
  return items
    .flatMap((item) => {
      // What ends at midnight does not touch the next day.
      const lastMoment = new Date(Math.max(item.start.getTime(), item.end.getTime() - 1));
      const [firstDay, lastDay] = [dateIn(item.start, zone), dateIn(lastMoment, zone)];
      if (day < firstDay || day > lastDay) return [];
      const fromMinute = day > firstDay ? 0 : Math.min(wallMinute(item.start, zone), DAY_MINUTES - SHORTEST_MINUTES);
      const ends = day < lastDay ? DAY_MINUTES : wallMinute(lastMoment, zone) + 1;
      const toMinute = Math.max(ends, fromMinute + SHORTEST_MINUTES);
      return [{ ...item, fromMinute, toMinute, startsEarlier: day > firstDay }];
    })
    .sort((a, b) => a.start.getTime() - b.start.getTime() || a.title.localeCompare(b.title, "en"));
}

export type PlacedEntry = Entry & { lane: number; lanes: number };

/** Puts entries that overlap side by side. */
export function inLanes(entries: Entry[]): PlacedEntry[] {
  const groups: (Entry & { lane: number })[][] = [];
  // When the clocks go back, a later entry may show an earlier time.
  for (const entry of entries.toSorted((a, b) => a.fromMinute - b.fromMinute)) {
    const running = groups.at(-1)?.filter(({ toMinute }) => toMinute > entry.fromMinute) ?? [];
    if (running.length === 0) groups.push([]);
    const taken = new Set(running.map(({ lane }) => lane));
    let lane = 0;
    while (taken.has(lane)) lane++;
    groups.at(-1)?.push({ ...entry, lane });
  }
  return groups.flatMap((group) => {
    const lanes = Math.max(...group.map(({ lane }) => lane)) + 1;
    return group.map((entry) => ({ ...entry, lanes }));
  });
}

function zoneName(instant: number, timeZone: string): string {
  return new Date(instant).toLocaleTimeString("en-US", { timeZone, timeZoneName: "short" }).split(/\s/).at(-1) ?? "";
}

/** Near a change of the clocks, a time says which side of it it is on. */
export function timeSpan({ start, end }: CalendarItem, zone: string): string {
  const clocksChange = zoneName(start.getTime() - HOUR_MS, zone) !== zoneName(end.getTime() + HOUR_MS, zone);
  const severalDays = dateIn(start, zone) < dateIn(new Date(end.getTime() - 1), zone);
  const label = (instant: Date): string => {
    const day = severalDays ? `${formatInstant(instant, zone, "shortDay")}, ` : "";
    return `${day}${formatInstant(instant, zone, "time")}${clocksChange ? ` ${zoneName(instant.getTime(), zone)}` : ""}`;
  };
  return `${label(start)} – ${label(end)}`;
}
