import { createContext, Script } from "node:vm";
import ICAL from "ical.js";
import type { Period } from "~/platform/periods";
import { overlaps } from "~/platform/periods";
import { DAY_MS } from "~/platform/time";
import { instantOf, timesOf, type WrittenTime } from "./event-times";
import { type BusyEvent, CalendarError } from "./remote";

/** A daily event of fifty years' standing still fits. */
const MAX_REPEATS = 20_000;
const MAX_EXPANSION_MS = 3000;

export interface Owner {
  timeZone: string;
  /** Lower case, without mailto:. */
  addresses: string[];
}

type Start = WrittenTime & { ms?: number };

const wordOf = (event: ICAL.Component, name: string): string =>
  String(event.getFirstPropertyValue(name) ?? "").toUpperCase();

function startOf(event: ICAL.Component, { timeZone }: Owner): WrittenTime {
  const [start] = [...timesOf(event, "dtstart", timeZone), ...timesOf(event, "recurrence-id", timeZone)];
  if (!start) throw new CalendarError("unreadable");
  return start;
}

function takesTime(event: ICAL.Component, owner: Owner): boolean {
  if (wordOf(event, "status") === "CANCELLED" || wordOf(event, "transp") === "TRANSPARENT") return false;
  const invited = event
    .getAllProperties("attendee")
    .find((attendee) =>
      owner.addresses.includes(String(attendee.getFirstValue()).toLowerCase().replace("mailto:", "")),
    );
  if (!invited) return true;
  const answer = String(invited.getParameter("partstat") ?? "NEEDS-ACTION").toUpperCase();
  // Anybody can send an all-day invitation, so one blocks the day only once it is answered.
  return answer !== "DECLINED" && !(answer === "NEEDS-ACTION" && startOf(event, owner).wall.isDate);
}

/** Days are counted on the calendar and hours on the stopwatch, which differ when the clocks change. */
function lengthOf(event: ICAL.Component, owner: Owner): { days: number; ms: number } {
  const start = startOf(event, owner);
  const [end] = timesOf(event, "dtend", owner.timeZone);
  const given = event.getFirstPropertyValue("duration");
  const duration = given instanceof ICAL.Duration ? given : new ICAL.Duration({});
  const days = duration.weeks * 7 + duration.days;
  if (start.wall.isDate) {
    return { days: Math.max(1, end ? Math.ceil(end.wall.subtractDate(start.wall).toSeconds() / 86_400) : days), ms: 0 };
  }
  if (end) return { days: 0, ms: instantOf(end) - instantOf(start) };
  return { days, ms: duration.toSeconds() * 1000 - days * DAY_MS };
}

function periodOf(event: ICAL.Component, start: Start, owner: Owner): Period {
  const { days, ms } = start.ms === undefined ? lengthOf(event, owner) : { days: 0, ms: start.ms };
  const last = start.wall.clone();
  last.adjust(days, 0, 0, 0);
  return { start: new Date(instantOf(start)), end: new Date(start.instantOf(last) + ms) };
}

/** The repeats that start in the range, or within a day of it. */
function repeatsOf(rule: ICAL.Recur, first: WrittenTime, from: number, to: number): WrittenTime[] {
  const { until } = rule;
  const isPastUntil = (repeat: WrittenTime): boolean => {
    if (!until) return false;
    if (until.isDate || repeat.wall.isDate) return repeat.wall.toString().slice(0, 10) > until.toString().slice(0, 10);
    const isUtc = until.zone === ICAL.Timezone.utcTimezone;
    return instantOf(repeat) > (isUtc ? until.toUnixTime() * 1000 : first.instantOf(until));
  };
  const last = Math.min(to, until ? until.toUnixTime() * 1000 + DAY_MS : to) + DAY_MS;
  // ical.js would compare UNTIL with the clock time as if that were UTC.
  const endless = rule.clone();
  endless.until = null;
  const iterator = endless.iterator(first.wall);
  const repeats: WrittenTime[] = [];
  for (let count = 0; count < MAX_REPEATS; count++) {
    const wall = iterator.next();
    if (!wall || wall.toUnixTime() * 1000 > last) return repeats.filter((repeat) => !isPastUntil(repeat));
    if (wall.toUnixTime() * 1000 >= from - DAY_MS) repeats.push({ ...first, wall: wall.clone() });
  }
  throw new CalendarError("oversized");
}

function startsOf(master: ICAL.Component, from: number, to: number, owner: Owner): Start[] {
  const first = startOf(master, owner);
  const rules = master.getAllProperties("rrule").flatMap((property) => property.getValues());
  const dropped = timesOf(master, "exdate", owner.timeZone);
  const droppedDays = new Set(dropped.filter(({ wall }) => wall.isDate).map(({ wall }) => wall.toString()));
  const droppedInstants = new Set(dropped.map(instantOf));
  const starts = [
    first,
    ...rules.flatMap((rule) => repeatsOf(rule, first, from, to)),
    ...timesOf(master, "rdate", owner.timeZone),
  ].filter((start) => !droppedDays.has(start.wall.toString().slice(0, 10)) && !droppedInstants.has(instantOf(start)));
  return [...new Map(starts.map((start) => [instantOf(start), start])).values()];
}

/** A master and its overrides, or either alone. */
function periodsOfSeries(events: ICAL.Component[], window: Period, owner: Owner): Period[] {
  const overrides = events
    .flatMap((event) =>
      timesOf(event, "recurrence-id", owner.timeZone).map((replaced) => ({
        event,
        at: instantOf(replaced),
        shift: startOf(event, owner).wall.subtractDate(replaced.wall),
        onward: event.getFirstProperty("recurrence-id")?.getParameter("range") === "THISANDFUTURE",
      })),
    )
    .sort((one, other) => other.at - one.at);
  const periods = overrides
    .filter(({ event }) => takesTime(event, owner))
    .map(({ event }) => periodOf(event, startOf(event, owner), owner));
  const onward = overrides.filter((override) => override.onward);
  const reach = Math.max(0, ...onward.map(({ shift }) => Math.abs(shift.toSeconds()) * 1000));
  for (const master of events.filter((event) => !event.hasProperty("recurrence-id"))) {
    if (onward.length === 0 && !takesTime(master, owner)) continue;
    const { days, ms } = lengthOf(master, owner);
    for (const start of startsOf(master, +window.start - days * DAY_MS - ms - reach, +window.end + reach, owner)) {
      const at = instantOf(start);
      if (overrides.some((override) => override.at === at)) continue;
      const change = onward.find((override) => override.at < at);
      const event = change?.event ?? master;
      const wall = start.wall.clone();
      if (change) wall.addDuration(change.shift);
      if (takesTime(event, owner)) periods.push(periodOf(event, { ...start, wall }, owner));
    }
  }
  return periods;
}

function expand(text: string, window: Period, owner: Owner): BusyEvent[] {
  const calendar = new ICAL.Component(ICAL.parse(text));
  if (calendar.name !== "vcalendar") throw new CalendarError("unreadable");
  const events = calendar.getAllSubcomponents("vevent");
  const uid = String(events[0]?.getFirstPropertyValue("uid") ?? "");
  return periodsOfSeries(events, window, owner)
    .filter((period) => period.start < period.end && overlaps(period, window))
    .map((period) => ({ ...period, uid }));
}

const watched = createContext({});
const callWork = new Script("work()");

/** When the events of one CalDAV object keep their owner busy. */
export function busyEventsIn(text: string, window: Period, owner: Owner): BusyEvent[] {
  watched.work = () => expand(text, window, owner);
  try {
    // ical.js searches for ever for a repeat that never comes, such as February 30. Only a script can be interrupted.
    return callWork.runInContext(watched, { timeout: MAX_EXPANSION_MS });
  } catch (error) {
    if (error instanceof CalendarError) throw error;
    const timedOut = Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    throw new CalendarError(timedOut ? "oversized" : "unreadable");
  } finally {
    watched.work = undefined;
  }
}
