import { DAY_MS } from "~/platform/durations";
import type { Period } from "~/platform/periods";
import { overlaps } from "~/platform/periods";
import { all, type Component, textOf } from "./components";
import {
  instantOf,
  type Length,
  lengthOf,
  repeatsOf,
  startOf,
  timesOf,
  type WrittenTime,
  type ZoneFinder,
} from "./event-times";

/** Hourly ones still fit. */
const MOST_REPEATS = 1500;

export interface Reader {
  window: Period;
  zoneOf: ZoneFinder;
  /** The owner's, in lower case and without mailto:. */
  addresses: string[];
}

export function takesTime(event: Component, addresses: string[]): boolean {
  if (/^CANCELL?ED$/i.test(textOf(event, "STATUS")) || /^TRANSPARENT$/i.test(textOf(event, "TRANSP"))) return false;
  const invited = all(event, "ATTENDEE").find(({ value }) =>
    addresses.includes(value.toLowerCase().replace("mailto:", "")),
  );
  if (!invited) return true;
  const answer = String(invited.parameters.partstat ?? "NEEDS-ACTION").toUpperCase();
  // Anybody can send an all-day invitation, so one blocks the day only once it is answered.
  return answer !== "DECLINED" && !(answer === "NEEDS-ACTION" && /^\d{8}$/.test(textOf(event, "DTSTART")));
}

function periodOf(start: WrittenTime, usual: Length): Period {
  const { days, ms } = start.length ?? usual;
  return { start: new Date(instantOf(start)), end: new Date(start.zone(start.wall + days * DAY_MS) + ms) };
}

/** Whether one of `named` means a repeat. A date stands for the whole day. */
function namedBy(named: WrittenTime[]): (start: WrittenTime) => boolean {
  const dayOf = ({ wall }: WrittenTime): number => Math.floor(wall / DAY_MS);
  const [dates, days] = [new Set(named.filter(({ isDate }) => isDate).map(dayOf)), new Set(named.map(dayOf))];
  const instants = new Set(named.map(instantOf));
  // In UTC, the midnight of an all-day repeat may fall on the day before.
  const nearestDays = new Set(named.map(({ wall }) => Math.round(wall / DAY_MS)));
  return (start) =>
    start.isDate
      ? instants.has(instantOf(start)) || (days.has(dayOf(start)) && nearestDays.has(dayOf(start)))
      : dates.has(dayOf(start)) || instants.has(instantOf(start));
}

function startsOf(master: Component, range: [number, number], zoneOf: ZoneFinder): WrittenTime[] {
  const first = startOf(master, zoneOf);
  const near = ({ wall, length }: WrittenTime): boolean =>
    (length !== undefined || wall >= range[0]) && wall <= range[1];
  const added = timesOf(master, "RDATE", zoneOf).map((time) =>
    time.isDate && !first.isDate ? { ...first, wall: time.wall + (first.wall % DAY_MS) } : time,
  );
  const starts = [first, ...repeatsOf(master, "RRULE", first, range), ...added].filter(near);
  const dropped = [...timesOf(master, "EXDATE", zoneOf).filter(near), ...repeatsOf(master, "EXRULE", first, range)];
  if (Math.max(starts.length, dropped.length) > MOST_REPEATS) throw new RangeError("The event repeats too often.");
  const isDropped = namedBy(dropped);
  return starts.filter((start) => !isDropped(start));
}

/** The events of one UID. */
export interface Series {
  masters: Component[];
  overrides: Component[];
}

/** Whether the series has since lost the repeat that this replaces. */
function isOutdated(override: Component, { masters }: Series, zoneOf: ZoneFinder): boolean {
  const replaced = timesOf(override, "RECURRENCE-ID", zoneOf);
  const around = (replaced[0]?.wall ?? 0) - DAY_MS;
  return masters.some(
    (master) =>
      Number(textOf(master, "SEQUENCE")) > Number(textOf(override, "SEQUENCE")) &&
      !startsOf(master, [around, around + 2 * DAY_MS], zoneOf).some(namedBy(replaced)),
  );
}

/** Of an event and its repeats, but for those that overrides replace one by one. */
export function periodsOf(event: Component, series: Series, { window, zoneOf, addresses }: Reader): Period[] {
  const [length, { overrides }] = [lengthOf(event, zoneOf), series];
  if (all(event, "RECURRENCE-ID").length > 0) {
    const period = periodOf(startOf(event, zoneOf), length);
    return takesTime(event, addresses) && overlaps(period, window) && !isOutdated(event, series, zoneOf)
      ? [period]
      : [];
  }

  const onward = overrides
    .filter((override) => all(override, "RECURRENCE-ID")[0]?.parameters.range?.toUpperCase() === "THISANDFUTURE")
    .flatMap((override) =>
      timesOf(override, "RECURRENCE-ID", zoneOf).map((replaced) => {
        const start = startOf(override, zoneOf);
        const shift =
          start.zone === replaced.zone ? start.wall - replaced.wall : instantOf(start) - instantOf(replaced);
        return { override, at: instantOf(replaced), shift, length: lengthOf(override, zoneOf) };
      }),
    )
    .sort((one, other) => other.at - one.at);
  if (onward.length === 0 && !takesTime(event, addresses)) return [];
  const longest = Math.max(
    ...[length, ...onward.map((change) => change.length)].map(({ days, ms }) => days * DAY_MS + ms),
  );
  const reach = DAY_MS + Math.max(0, ...onward.map(({ shift }) => Math.abs(shift)));
  const range: [number, number] = [+window.start - longest - reach, +window.end + reach];
  const replaced = overrides.flatMap((override) => timesOf(override, "RECURRENCE-ID", zoneOf));
  const isReplaced = namedBy(replaced.filter(({ wall }) => wall >= range[0] - DAY_MS && wall <= range[1] + DAY_MS));
  return startsOf(event, range, zoneOf).flatMap((start) => {
    const change = onward.find(({ at }) => at < instantOf(start));
    if (isReplaced(start) || !takesTime(change?.override ?? event, addresses)) return [];
    return [periodOf({ ...start, wall: start.wall + (change?.shift ?? 0) }, change?.length ?? length)];
  });
}
