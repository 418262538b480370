import { Temporal } from "temporal-polyfill";
import { findIana } from "windows-iana";
import { DAY_MS, MINUTE_MS } from "~/platform/durations";
import { isTimeZone } from "~/platform/time";
import { all, type Component, textOf } from "./components";
import { ruleFrom, wallOf } from "./wall-clock";

/** Tells which instant a time on the wall is. */
export type Zone = (wall: number) => number;

export const UTC: Zone = (wall) => wall;

export function namedZone(name: string): Zone {
  return (wall) =>
    Temporal.PlainDateTime.from(new Date(wall).toISOString().slice(0, -1)).toZonedDateTime(name).epochMilliseconds;
}

function offsetIn(text: string): number | undefined {
  const [, sign, hours, minutes = "0"] =
    /^(?:\(?(?:UTC|GMT) ?)?([+-])(\d\d?)(?:[:.]?(\d\d)(?:\d\d)?)?(?!\d)/i.exec(text) ?? [];
  return sign ? Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS : undefined;
}

/** @english */
const REGIONS = ["US", "Canada", "America", "Europe", "Asia", "Africa", "Australia", "Pacific", "Atlantic"];

/** Windows shows a zone as its winter offset and some places: (UTC+01:00) Amsterdam, Berlin, Bern. */
function zoneShownAs(label: string): Zone | undefined {
  const offset = offsetIn(label);
  const places = label
    .replace(/\(.*?\)/g, "")
    .split(/[,;]/, 8)
    .map((place) =>
      place
        .trim()
        .replace(/( Daylight| Standard)? Time$/i, "")
        .replaceAll(" ", "_"),
    );
  const year = new Date().getUTCFullYear();
  const winterOffset = (zone: Zone): number =>
    Math.min(...[0, 6].map((month) => Date.UTC(year, month) - zone(Date.UTC(year, month))));
  const named = places
    .flatMap((place) => REGIONS.map((region) => `${region}/${place}`))
    .filter(isTimeZone)
    .map(namedZone)
    .find((zone) => offset === undefined || winterOffset(zone) === offset);
  return named ?? (offset === undefined ? undefined : (wall) => wall - offset);
}

function definedZone({ parts }: Component): Zone | undefined {
  const seasons = parts.map((season) => {
    const [first, from, to] = [
      wallOf(textOf(season, "DTSTART")),
      ...["FROM", "TO"].map((end) => offsetIn(textOf(season, `TZOFFSET${end}`))),
    ];
    if (to === undefined) throw new RangeError("A season has no offset.");
    const dates = all(season, "RDATE").flatMap(({ value }) => value.split(",").map(wallOf));
    const rules = all(season, "RRULE").map(({ value }) => ruleFrom(first, value, (until) => wallOf(until) + DAY_MS));
    // An hour that the clocks skip is read by the offset before it.
    return { first, dates, rules, offset: to, skipped: Math.max(0, to - (from ?? to)) };
  });
  const changesByYear = new Map<number, { wall: number; offset: number }[]>();
  function changesUpTo(year: number): { wall: number; offset: number }[] {
    const [from, to] = [new Date(Date.UTC(year, 0)), new Date(Date.UTC(year + 1, 0))];
    return seasons
      .flatMap(({ first, dates, rules, offset, skipped }) => {
        const repeats = rules.flatMap((rule) => [rule.previous(from), ...rule.between(from, to, true)]);
        const walls = [first, ...dates, ...repeats.flatMap((repeat) => repeat?.epochMilliseconds ?? [])];
        return walls.map((wall) => ({ wall: wall + skipped, offset }));
      })
      .sort((one, other) => one.wall - other.wall);
  }
  if (seasons.length === 0 || seasons.flatMap(({ rules }) => rules).length > 100) return undefined;
  return (wall) => {
    const year = new Date(wall).getUTCFullYear();
    const changes = changesByYear.get(year) ?? changesUpTo(year);
    changesByYear.set(year, changes);
    return wall - ((changes.findLast((change) => change.wall <= wall) ?? changes[0])?.offset ?? 0);
  };
}

function readableZone(definition: Component | undefined): Zone | undefined {
  try {
    return definition && definedZone(definition);
  } catch {
    return undefined;
  }
}

/** By a TZID's label. Also reads /mozilla.org/20050126_1/America/New_York, and Windows' names. */
export function zonesOf(calendar: Component): (label: string) => Zone | undefined {
  const known = new Map<string, Zone | undefined>();
  function find(label: string): Zone | undefined {
    // Today's rules beat the copy of them that came with the event.
    if (label.includes("/") && isTimeZone(label)) return namedZone(label);
    const defined = readableZone(
      calendar.parts.find((part) => part.name === "VTIMEZONE" && textOf(part, "TZID").replaceAll("\\", "") === label),
    );
    if (defined) return defined;
    const parts = label.split("/", 8);
    const name = [...findIana(label), ...parts.map((_, index) => parts.slice(index).join("/"))].find(isTimeZone);
    return name ? namedZone(name) : zoneShownAs(label);
  }
  return (label) => (known.has(label) ? known : known.set(label, find(label.replaceAll("\\", "")))).get(label);
}
