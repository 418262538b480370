import ICAL from "ical.js";
import { Temporal } from "temporal-polyfill";
import { findIana } from "windows-iana";
import { isTimeZone } from "~/platform/time";

/** A date or time as a calendar wrote it, with the means to tell which instant that is. */
export interface WrittenTime {
  /** Without a zone, so that repeats keep their clock time across a clock change. */
  wall: ICAL.Time;
  instantOf(wall: ICAL.Time): number;
}

/** Also reads labels such as /mozilla.org/20050126_1/America/New_York, and Windows' names. */
function zoneNamedBy(label: string): string | undefined {
  const parts = label.split("/");
  return [...findIana(label), ...parts.map((_, index) => parts.slice(index).join("/"))].find(isTimeZone);
}

function inNamedZone(timeZone: string): WrittenTime["instantOf"] {
  return ({ year, month, day, hour, minute, second }) =>
    Temporal.ZonedDateTime.from({ year, month, day, hour, minute, second, timeZone }).epochMilliseconds;
}

function inDefinedZone(zone: ICAL.Timezone): WrittenTime["instantOf"] {
  return (wall) => {
    const time = wall.clone();
    time.zone = zone;
    return time.toUnixTime() * 1000;
  };
}

/** Dates, and times whose zone is absent or unknown, are read in the owner's zone. */
function writtenTime(time: ICAL.Time, label: string, ownerZone: string): WrittenTime {
  const wall = time.clone();
  wall.zone = ICAL.Timezone.localTimezone;
  if (time.isDate) return { wall, instantOf: inNamedZone(ownerZone) };
  if (time.zone === ICAL.Timezone.utcTimezone) return { wall, instantOf: inNamedZone("UTC") };
  // Today's rules beat the copy of them that came with the event.
  if (label.includes("/") && isTimeZone(label)) return { wall, instantOf: inNamedZone(label) };
  if (time.zone?.component) return { wall, instantOf: inDefinedZone(time.zone) };
  return { wall, instantOf: inNamedZone(zoneNamedBy(label) ?? ownerZone) };
}

export function instantOf(time: WrittenTime): number {
  return time.instantOf(time.wall);
}

/** Every value of the event's properties of that name. A period also has its length. */
export function timesOf(event: ICAL.Component, name: string, ownerZone: string): (WrittenTime & { ms?: number })[] {
  return event.getAllProperties(name).flatMap((property) => {
    const label = String(property.getParameter("tzid") ?? "");
    return property
      .getValues()
      .map((value) =>
        value instanceof ICAL.Period
          ? { ...writtenTime(value.start, label, ownerZone), ms: value.getDuration().toSeconds() * 1000 }
          : writtenTime(value, label, ownerZone),
      );
  });
}
