import fc from "fast-check";
import { expect, test } from "vitest";
import { dateIn } from "~/platform/time";
import { entriesOn, inLanes, timeSpan } from "./entries";
import { daysOf, readPeriod, stepFrom, titleOf } from "./period";

const NEW_YORK = "America/New_York";
const item = (start: string, end: string) => ({
  ...{ id: start, title: "Lecture", kind: "Lecture" },
  ...{ start: new Date(start), end: new Date(end) },
});
const minutesOn = (day: string, one, zone = NEW_YORK) =>
  entriesOn(day, [one], zone).map(({ fromMinute, toMinute }) => [fromMinute, toMinute]);
const periodAt = (search: string) =>
  readPeriod(new Request(`http://localhost/?${search}`), new Date("2027-04-01T02:00Z"), {
    timeZone: NEW_YORK,
    firstDayOfWeek: 0,
  });

test("a month is whole weeks, and stepping from its 31st skips none", () => {
  const ends = (date: string, firstDayOfWeek = 0) =>
    daysOf({ view: "month", date, firstDayOfWeek }).filter((_, at, all) => !at || at === all.length - 1);
  expect(ends("2026-02-14")).toEqual(["2026-02-01", "2026-02-28"]);
  expect(ends("2027-01-31")).toEqual(["2026-12-27", "2027-02-06"]);
  expect(ends("2027-01-31", 1)).toEqual(["2026-12-28", "2027-01-31"]);
  expect(titleOf(stepFrom({ view: "month", date: "2027-01-31", firstDayOfWeek: 0 }, 1))).toBe("February 2027");
  expect(titleOf(stepFrom({ view: "week", date: "2027-01-05", firstDayOfWeek: 0 }, -1))).toBe(
    "Dec 27, 2026 – Jan 2, 2027",
  );
});

test.each(["", "view=constructor&date=2027-02-30", "date=2027-13-01", "date=9999-12-31"])(
  "the address ?%s gives the school's present month",
  (search) => expect(periodAt(search)).toMatchObject({ view: "month", date: "2027-03-31" }),
);

test("what is fetched covers every day shown, in any zone", () => {
  const zones = fc.constantFrom("Pacific/Kiritimati", "Etc/GMT+12", "Asia/Kolkata", NEW_YORK);
  const dates = fc.date({ min: new Date("2020-01-01"), max: new Date("2040-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(fc.constantFrom("month", "week", "day", "agenda"), dates, zones, (view, date, zone) => {
      const period = periodAt(`view=${view}&date=${dateIn(date, "UTC")}`);
      const days = daysOf(period);
      return dateIn(period.from, zone) < days[0] && dateIn(period.to, zone) > days.at(-1);
    }),
  );
});

test("entries sit at their wall-clock time on the days when the clocks change", () => {
  expect(minutesOn("2027-03-14", item("2027-03-14T13:00Z", "2027-03-14T14:00Z"))).toEqual([[540, 600]]);
  expect(minutesOn("2027-11-07", item("2027-11-07T14:00Z", "2027-11-07T15:00Z"))).toEqual([[540, 600]]);
  const acrossTheChange = item("2027-11-07T05:30Z", "2027-11-07T06:30Z");
  expect(minutesOn("2027-11-07", acrossTheChange)).toEqual([[90, 120]]);
  expect(timeSpan(acrossTheChange, NEW_YORK)).toBe("1:30 AM EDT – 1:30 AM EST");
});

test("an item is on each day that it touches in the viewer's zone, and not on one that begins as it ends", () => {
  const evening = item("2027-07-14T17:30Z", "2027-07-14T19:30Z");
  expect(minutesOn("2027-07-14", evening, "Asia/Kolkata")).toEqual([[1380, 1440]]);
  expect(minutesOn("2027-07-15", evening, "Asia/Kolkata")).toEqual([[0, 60]]);
  expect(timeSpan(evening, "Asia/Kolkata")).toBe("Jul 14, 11:00 PM – Jul 15, 1:00 AM");
  expect(minutesOn("2027-07-15", item("2027-07-15T03:00Z", "2027-07-15T04:00Z"))).toEqual([]);
});

test("entries that overlap share the width, and the rest keep all of it", () => {
  const items = ["09:00 12:00", "09:30 10:00", "10:00 11:00", "12:00 13:00"].map((times) =>
    item(...times.split(" ").map((time) => `2027-07-14T${time}Z`)),
  );
  const placed = inLanes(entriesOn("2027-07-14", items, "UTC"));
  expect(placed.map(({ lane, lanes }) => `${lane}/${lanes}`)).toEqual(["0/2", "1/2", "1/2", "0/1"]);
});
