import { setImmediate as breathe } from "node:timers/promises";
import type { OddEvent } from "~/features/calendars/schemas";
import { CalendarError, MAX_BUSY_EVENTS, type Reading } from "~/features/calendars/server/remote";
import { DAY_MS } from "~/platform/durations";
import { overlaps, type Period } from "~/platform/periods";
import { all, type Component, calendarIn, textOf } from "./components";
import { instantOf, timesOf, type ZoneFinder } from "./event-times";
import type { Series } from "./series";
import { periodsOf, type Reader, takesTime } from "./series";
import { wallOf } from "./wall-clock";
import { namedZone, type Zone, zonesOf } from "./zones";

/** Each rule's work is bounded, so these bound a reading's, however busy the machine is. */
const MOST = { events: 20_000, rules: 2000 };

export interface Owner {
  timeZone: string;
  /** Lower case, without mailto:. */
  addresses: string[];
}

function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function groupsOf(events: Component[], keyOf: (event: Component) => unknown): Component[][] {
  const groups = new Map<unknown, Component[]>();
  for (const event of events) {
    const key = keyOf(event);
    if (!groups.get(key)?.push(event)) groups.set(key, [event]);
  }
  return [...groups.values()];
}

/** Of several copies of an event, or of one of its repeats, the one with the highest SEQUENCE, and then the latest. */
function newestCopies(series: Component[], zoneOf: ZoneFinder): Component[] {
  const repeatOf = (event: Component) =>
    attempt(() => timesOf(event, "RECURRENCE-ID", zoneOf).map(instantOf).join()) ?? event;
  const age = (event: Component): string =>
    `${textOf(event, "SEQUENCE").padStart(12, "0")} ${textOf(event, "LAST-MODIFIED") || textOf(event, "DTSTAMP")}`;
  return groupsOf(series, repeatOf).flatMap((copies) => {
    const newest = copies.map(age).sort().at(-1);
    return copies.filter((copy) => age(copy) === newest);
  });
}

/** The days that an event names, as far as its dates can be made out. */
function daysOf(event: Component): number[] {
  const days = ["DTSTART", "DTEND"].flatMap((name) => attempt(() => wallOf(textOf(event, name).slice(0, 8))) ?? []);
  return days.sort((one, other) => one - other);
}

function oddEvent(event: Component, cause: OddEvent["cause"]): OddEvent {
  const [first] = daysOf(event);
  const title = textOf(event, "SUMMARY").replace(/\\n|[\p{Cc}\\]/giu, (mark) => (mark === "\\" ? "" : " "));
  return {
    title: [...title].slice(0, 80).join(""),
    day: first === undefined ? null : new Date(first).toISOString().slice(0, 10),
    cause,
  };
}

interface Context extends Reader {
  ownZone: Zone;
  findZone(label: string): Zone | undefined;
}

/** One that cannot be read takes the whole of its own days. */
function readEvent(event: Component, series: Series, context: Context): { periods: Period[]; odd?: OddEvent } {
  const { window, addresses, ownZone, findZone } = context;
  const periods = attempt(() => periodsOf(event, series, context))?.filter(
    (period) => period.start < period.end && overlaps(period, window),
  );
  const { parameters, value = "" } = all(event, "DTSTART")[0] ?? {};
  const inUnknownZone = /T\d+$/.test(value) && parameters?.tzid && !findZone(parameters.tzid);
  if (periods) return { periods, ...(periods.length > 0 && inUnknownZone && { odd: oddEvent(event, "zone") }) };
  if (!takesTime(event, addresses)) return { periods: [] };
  const [first, last = first] = daysOf(event);
  const days =
    first === undefined || last === undefined
      ? []
      : [{ start: new Date(ownZone(first)), end: new Date(ownZone(last + DAY_MS)) }];
  const blocked = days.filter((period) => overlaps(period, window));
  const repeats = all(event, "RRULE").length + all(event, "RDATE").length > 0;
  const matters = repeats || days.length === 0 || blocked.length > 0;
  return { periods: blocked, ...(matters && { odd: oddEvent(event, repeats ? "repeats" : "times") }) };
}

/** When the events of a calendar's objects keep their owner busy. */
export async function busyEventsIn(
  objects: string[],
  window: Period,
  { timeZone, addresses }: Owner,
): Promise<Reading> {
  const reading: Reading = { busy: [], odd: [] };
  const counted = { events: 0, rules: 0, calendars: 0 };
  const ownZone = namedZone(timeZone);
  for (const text of objects) {
    const calendar = calendarIn(text);
    if (!calendar) {
      reading.odd.push({ title: "", day: null, cause: "times" });
      continue;
    }
    const findZone = zonesOf(calendar);
    const zoneOf: ZoneFinder = (label) => (label && findZone(label)) || ownZone;
    const context = { window, addresses, ownZone, findZone, zoneOf };
    const events = calendar.parts.filter(({ name }) => name === "VEVENT");
    counted.calendars++;
    counted.events += events.length;
    counted.rules += events.flatMap((event) => [...all(event, "RRULE"), ...all(event, "EXRULE")]).length;
    if (counted.events > MOST.events || counted.rules > MOST.rules) throw new CalendarError("oversized");
    for (const series of groupsOf(events, (event) => textOf(event, "UID") || event)) {
      const copies = newestCopies(series, zoneOf);
      const overrides = copies.filter((event) => attempt(() => timesOf(event, "RECURRENCE-ID", zoneOf))?.length);
      const masters = copies.filter((event) => all(event, "RECURRENCE-ID").length === 0).slice(0, 1);
      const seen = new Set<string>();
      for (const event of copies) {
        const { periods, odd } = readEvent(event, { masters, overrides }, context);
        if (odd) reading.odd.push(odd);
        for (const period of periods) {
          if (seen.size < seen.add(`${+period.start} ${+period.end}`).size)
            reading.busy.push({ ...period, uid: textOf(event, "UID") });
        }
        if (reading.busy.length > MAX_BUSY_EVENTS) throw new CalendarError("oversized");
        await breathe();
      }
    }
  }
  // A server that sends nothing but nonsense says nothing of free time.
  if (objects.length > 0 && counted.calendars === 0) throw new CalendarError("unreadable");
  return reading;
}
