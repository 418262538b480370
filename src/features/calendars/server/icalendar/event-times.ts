import { Temporal } from "temporal-polyfill";
import { DAY_MS } from "~/platform/durations";
import { all, type Component, textOf } from "./components";
import { ruleFrom, wallOf } from "./wall-clock";
import { UTC, type Zone } from "./zones";

/** Days are counted on the calendar and hours on the stopwatch, which differ when the clocks change. */
export interface Length {
  days: number;
  ms: number;
}

/** A date or time as a calendar wrote it. One that is a period has a length of its own. */
export interface WrittenTime {
  wall: number;
  isDate: boolean;
  zone: Zone;
  length?: Length;
}

/** Without a label, the owner's zone. */
export type ZoneFinder = (label?: string) => Zone;

export const instantOf = ({ zone, wall }: WrittenTime): number => zone(wall);

function durationOf(text: string): Length {
  const { weeks, days, hours, minutes, seconds } = Temporal.Duration.from(text.replace(/T$/, ""));
  return { days: weeks * 7 + days, ms: ((hours * 60 + minutes) * 60 + seconds) * 1000 };
}

/** Every value of the event's properties of that name. */
export function timesOf(event: Component, name: string, zoneOf: ZoneFinder): WrittenTime[] {
  return all(event, name).flatMap(({ parameters, value }) => {
    function read(text: string): WrittenTime {
      const isDate = !/T/i.test(text);
      return { wall: wallOf(text), isDate, zone: isDate ? zoneOf() : /Z$/i.test(text) ? UTC : zoneOf(parameters.tzid) };
    }
    // An exception that names no date takes nothing away, and the repeats stay busy.
    const listed = (value.match(/[^,\s]+/g) ?? []).filter(
      (written) => name !== "EXDATE" || /^\d{4}-?\d\d-?\d\d/.test(written),
    );
    return listed.map((written) => {
      const [from = "", to] = written.split("/");
      const start = read(from);
      if (!to) return start;
      return {
        ...start,
        length: /P/i.test(to) ? durationOf(to) : { days: 0, ms: instantOf(read(to)) - instantOf(start) },
      };
    });
  });
}

export function startOf(event: Component, zoneOf: ZoneFinder): WrittenTime {
  const [start] = [...timesOf(event, "DTSTART", zoneOf), ...timesOf(event, "RECURRENCE-ID", zoneOf)];
  if (!start) throw new RangeError("The event has no start.");
  return start;
}

export function lengthOf(event: Component, zoneOf: ZoneFinder): Length {
  const [start, [end]] = [startOf(event, zoneOf), timesOf(event, "DTEND", zoneOf)];
  const length = end
    ? { days: 0, ms: instantOf(end) - instantOf(start) }
    : durationOf(textOf(event, "DURATION") || "PT0S");
  if (start.isDate)
    return {
      days: Math.max(1, Math.ceil(end ? (end.wall - start.wall) / DAY_MS : length.days + length.ms / DAY_MS)),
      ms: 0,
    };
  if (length.days < 0 || length.ms < 0) throw new RangeError("The event ends before it starts.");
  return length;
}

/** The repeats of the event's rules of that name, between two times on the wall. */
export function repeatsOf(
  event: Component,
  name: string,
  first: WrittenTime,
  [from, to]: [number, number],
): WrittenTime[] {
  function lastWall(until: string): number {
    const written = wallOf(until);
    if (!until.includes("T")) return written + DAY_MS - 1000;
    const offset = until.endsWith("Z") ? written - first.zone(written) : 0;
    return written + (first.isDate ? Math.max(0, offset) : offset);
  }
  return all(event, name).flatMap(({ value }) =>
    ruleFrom(first.wall, value, lastWall)
      .between(new Date(from), new Date(to), true)
      .map(({ epochMilliseconds: wall }) => ({ ...first, wall })),
  );
}
