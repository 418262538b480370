import fc from "fast-check";
import { expect, test } from "vitest";
import { DAYS_AHEAD } from "~/features/calendars/server/sync";
import { DAYS_SPANNED, FURTHEST_ROUND_DAYS } from "./offered-days";
import { freeSlots, offeredSlots } from "./slots";

const mornings = {
  weekdays: [1, 2, 3, 4, 5],
  startHour: 9,
  endHour: 10,
  durationMinutes: 60,
  timeZone: "America/New_York",
};
const starts = (offeredAt: string, changes = {}) =>
  offeredSlots({ ...mornings, offeredAt: new Date(offeredAt), ...changes }).map(({ start }) =>
    start.toISOString().slice(5, 16),
  );

test("ten weekdays are offered, from two days out in the interviewer's zone", () => {
  // Still Monday evening in New York.
  const offered = starts("2027-04-06T02:00Z");
  expect([offered.length, offered[0], offered.at(-1)]).toEqual([10, "04-07T13:00", "04-20T13:00"]);
  expect(starts("2027-04-08T15:00Z", { weekdays: [1] })).toEqual(["04-12T13:00", "04-19T13:00"]);
});

test("hours hold across both clock changes", () => {
  expect(starts("2027-03-10T15:00Z").slice(0, 2)).toEqual(["03-12T14:00", "03-15T13:00"]);
  expect(starts("2027-11-03T15:00Z").slice(0, 2)).toEqual(["11-05T13:00", "11-08T14:00"]);
});

test("a busy period takes the slots that it overlaps, but not those that it touches", () => {
  const availability = { ...mornings, endHour: 12, offeredAt: new Date("2027-04-05T15:00Z") };
  const busy = [{ start: new Date("2027-04-07T14:30Z"), end: new Date("2027-04-07T15:00Z") }];
  const free = freeSlots(availability, busy, availability.offeredAt);
  expect(free.slice(0, 2).map(({ start }) => start.getUTCHours())).toEqual([13, 15]);
});

test("in any zone, every slot is on a chosen weekday and within the hours", () => {
  const availabilities = fc.record({
    weekdays: fc.uniqueArray(fc.integer({ min: 1, max: 5 }), { minLength: 1 }),
    startHour: fc.integer({ min: 8, max: 13 }),
    endHour: fc.integer({ min: 14, max: 19 }),
    durationMinutes: fc.constantFrom(30, 60),
    timeZone: fc.constantFrom(
      "America/Los_Angeles",
      "Europe/London",
      "Asia/Kathmandu",
      "Australia/Lord_Howe",
      "Africa/Cairo",
    ),
    offeredAt: fc.date({ min: new Date("2027-01-01"), max: new Date("2028-01-01"), noInvalidDate: true }),
  });
  const holds = fc.property(availabilities, (availability) => {
    const { weekdays, startHour, endHour, durationMinutes, timeZone } = availability;
    const slots = offeredSlots(availability);
    expect(slots).toHaveLength((2 * weekdays.length * (endHour - startHour) * 60) / durationMinutes);
    const clock = new Intl.DateTimeFormat("en-GB", { timeZone, weekday: "short", hour: "numeric" });
    for (const { start } of slots) {
      const [day, hour] = clock.format(start).split(/,? /);
      expect(weekdays).toContain(["Mon", "Tue", "Wed", "Thu", "Fri"].indexOf(day) + 1);
      expect(Number(hour) >= startHour && Number(hour) < endHour).toBe(true);
    }
  });
  fc.assert(holds, { seed: 27, numRuns: 60 });
});

test("in any zone and season, a slot is free exactly when none of its minutes is busy", () => {
  const minutes = fc.integer({ min: 0, max: 17 * 24 * 60 });
  const periods = fc.array(fc.tuple(minutes, fc.integer({ min: 1, max: 600 })), { maxLength: 25 });
  const zones = fc.constantFrom(...Intl.supportedValuesOf("timeZone"));
  const nearClockChanges = fc.constantFrom(
    "2027-03-08",
    "2027-03-22",
    "2027-03-29",
    "2027-09-27",
    "2027-10-25",
    "2027-11-01",
  );
  const holds = fc.property(zones, nearClockChanges, periods, minutes, (timeZone, day, spans, elapsed) => {
    const offeredAt = new Date(day);
    const at = (minute: number) => new Date(+offeredAt + minute * 60_000);
    const availability = { ...mornings, endHour: 17, durationMinutes: 30, timeZone, offeredAt };
    const busyMinutes = new Set(
      spans.flatMap(([from, length]) => Array.from({ length }, (_, index) => +at(from + index))),
    );
    const expected = offeredSlots(availability).filter(
      ({ start }) =>
        start > at(elapsed) && !Array.from({ length: 30 }).some((_, index) => busyMinutes.has(+start + index * 60_000)),
    );
    const busy = spans.map(([from, length]) => ({ start: at(from), end: at(from + length) }));
    expect(freeSlots(availability, busy, at(elapsed))).toEqual(expected);
  });
  fc.assert(holds, { seed: 27, numRuns: 60 });
});

test("connected calendars are read past the last day that a next round can offer", () => {
  expect(DAYS_AHEAD).toBeGreaterThan(FURTHEST_ROUND_DAYS + DAYS_SPANNED);
});
