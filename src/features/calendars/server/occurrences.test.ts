import { expect, test } from "vitest";
import { calendarText } from "~tests/support/calendars/events";
import { busyEventsIn } from "./occurrences";

// New York's clocks go forward on March 14.
const WINDOW = { start: new Date("2027-03-11T00:00Z"), end: new Date("2027-03-17T00:00Z") };
const OWNER = { timeZone: "America/Los_Angeles", addresses: ["me@example.com"] };

const shift = (name: string, start: string, from: string, to: string, rule: string) => [
  ...[`BEGIN:${name}`, `DTSTART:${start}`, `TZOFFSETFROM:${from}`, `TZOFFSETTO:${to}`],
  ...[`RRULE:FREQ=YEARLY;${rule}`, `END:${name}`],
];
const ZONES = [
  ...["BEGIN:VTIMEZONE", "TZID:Customized Time Zone"],
  ...shift("STANDARD", "16010101T020000", "-0400", "-0500", "BYDAY=1SU;BYMONTH=11"),
  ...shift("DAYLIGHT", "16010101T020000", "-0500", "-0400", "BYDAY=2SU;BYMONTH=3"),
  "END:VTIMEZONE",
];

/** As "day and hour in UTC+hours". */
function busy(...events: string[][]) {
  return busyEventsIn(calendarText(events, "event", ZONES), WINDOW, OWNER)
    .map(({ start, end }) => `${start.toISOString().slice(8, 13)}+${(end - start) / 3_600_000}`)
    .sort();
}

const ny = (name: string, dayAndHour: string) => `${name};TZID=America/New_York:202703${dayAndHour}0000`;
const nine = [ny("DTSTART", "12T09"), ny("DTEND", "12T10")];
const fiveDays = [...nine, "RRULE:FREQ=DAILY;COUNT=5"];

test.each([
  "America/New_York",
  "Customized Time Zone",
  "Eastern Standard Time",
  "/mozilla.org/20050126_1/America/New_York",
])("an old series in %s keeps its clock time across a clock change", (zone) => {
  const series = [`DTSTART;TZID=${zone}:20100104T090000`, "DURATION:PT1H", "RRULE:FREQ=WEEKLY;BYDAY=MO,FR"];
  expect(busy(series)).toEqual(["12T14+1", "15T13+1"]);
});

test.each([
  ["one that began before the window", ["DTSTART:20270301T000000Z", "DTEND:20270312T000000Z"], ["01T00+264"]],
  ["a floating time", ["DTSTART:20270312T090000", "DURATION:PT2H"], ["12T17+2"]],
  ["a day with no end", ["DTSTART;VALUE=DATE:20270312"], ["12T08+24"]],
  ["days across the change", ["DTSTART;VALUE=DATE:20270313", "DTEND;VALUE=DATE:20270315"], ["13T08+47"]],
  ["a yearly day", ["DTSTART;VALUE=DATE:19900315", "RRULE:FREQ=YEARLY"], ["15T07+24"]],
  ["an end at the last repeat", [...nine, "RRULE:FREQ=DAILY;UNTIL=20270313T140000Z"], ["12T14+1", "13T14+1"]],
  ["an end just before a repeat", [...nine, "RRULE:FREQ=DAILY;UNTIL=20270313T135959Z"], ["12T14+1"]],
  [
    "added dates",
    [...nine, ny("RDATE", "15T11"), "RDATE;VALUE=PERIOD:20270316T100000Z/PT3H"],
    ["12T14+1", "15T15+1", "16T10+3"],
  ],
  [
    "dropped dates",
    [...fiveDays, ny("EXDATE", "12T09"), "EXDATE:20270314T130000Z,20270315T130000Z"],
    ["13T14+1", "16T13+1"],
  ],
  ["a tentative one", [...nine, "STATUS:TENTATIVE"], ["12T14+1"]],
  ["a cancelled one", [...fiveDays, "STATUS:CANCELLED"], []],
  ["a transparent one", [...nine, "TRANSP:TRANSPARENT"], []],
  ["one that the owner declined", [...nine, "ATTENDEE;PARTSTAT=DECLINED:MAILTO:Me@example.com"], []],
  ["one that another declined", [...nine, "ATTENDEE;PARTSTAT=DECLINED:mailto:you@example.com"], ["12T14+1"]],
  ["an unanswered hour", [...nine, "ATTENDEE:mailto:me@example.com"], ["12T14+1"]],
  ["an unanswered day", ["DTSTART;VALUE=DATE:20270312", "ATTENDEE:mailto:me@example.com"], []],
  ["an override alone", [...nine, ny("RECURRENCE-ID", "01T09")], ["12T14+1"]],
])("%s", (_, event, expected) => expect(busy(event)).toEqual(expected));

test("overrides move and cancel single repeats, or all that follow", () => {
  const moved = ["RECURRENCE-ID:20270312T140000Z", ny("DTSTART", "11T15"), "DURATION:PT2H"];
  const cancelled = [ny("RECURRENCE-ID", "13T09"), ny("DTSTART", "13T09"), "DURATION:PT1H", "STATUS:CANCELLED"];
  const onward = [ny("RECURRENCE-ID;RANGE=THISANDFUTURE", "15T09"), ny("DTSTART", "15T12"), "DURATION:PT3H"];
  expect(busy(fiveDays, moved, cancelled, onward)).toEqual(["11T20+2", "14T13+1", "15T16+3", "16T16+3"]);
});

test.each(["FREQ=SECONDLY", "FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30"])("%s is given up, not taken as free", (rule) => {
  expect(() => busy([...nine, `RRULE:${rule}`])).toThrow("oversized");
});

test.each(["", "<html>", calendarText([["DTSTART:soon"]])])("%j is unreadable", (text) => {
  expect(() => busyEventsIn(text, WINDOW, OWNER)).toThrow("unreadable");
});
