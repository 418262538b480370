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

const read = (...objects: string[]) => busyEventsIn(objects, WINDOW, OWNER);

/** As "day and hour in UTC+hours". */
const brief = (periods) =>
  periods.map(({ start, end }) => `${start.toISOString().slice(8, 13)}+${(end - start) / 3_600_000}`).sort();

async function busy(...events: string[][]) {
  const reading = await read(calendarText(events, "event", ZONES));
  expect(reading.odd).toEqual([]);
  return brief(reading.busy);
}

const ny = (name: string, dayAndHour: string) => `${name};TZID=America/New_York:202703${dayAndHour}0000`;
const nine = [ny("DTSTART", "12T09"), ny("DTEND", "12T10")];
const fiveDays = [...nine, "RRULE:FREQ=DAILY;COUNT=5"];

test.each([
  "America/New_York",
  "Customized Time Zone",
  "Eastern Standard Time",
  '"(UTC-05:00) Eastern Time (US & Canada)"',
  "(UTC-05:00) Eastern Time (US & Canada)",
  "/mozilla.org/20050126_1/America/New_York",
])("an old series in %s keeps its clock time across a clock change", async (zone) => {
  const series = [`DTSTART;TZID=${zone}:20100104T090000`, "DURATION:PT1H", "RRULE:FREQ=WEEKLY;BYDAY=MO,FR"];
  expect(await busy(series)).toEqual(["12T14+1", "15T13+1"]);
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
  [
    "a place that runs over unfolded lines",
    [
      nine[0],
      'X-APPLE-STRUCTURED-LOCATION;VALUE=URI;X-TITLE="Harbor Hall',
      "Pier 4",
      'Boston":geo:42.3,-71.0',
      nine[1],
    ],
    ["12T14+1"],
  ],
  [
    "the last of two days a month",
    ["DTSTART:20270113T100000Z", "DURATION:PT1H", "RRULE:FREQ=MONTHLY;BYMONTHDAY=12,13;BYSETPOS=-1"],
    ["13T10+1"],
  ],
  [
    "a zone without summer time, by Windows' label",
    ['DTSTART;TZID="(UTC-07:00) Arizona":20270315T100000', "DURATION:PT1H"],
    ["15T17+1"],
  ],
  [
    "a label that names only an offset",
    ['DTSTART;TZID="(UTC-06:00) Central America":20270315T100000', "DURATION:PT1H"],
    ["15T16+1"],
  ],
  ["Exchange's spaces in a rule", [...nine, "RRULE:FREQ=WEEKLY;BYDAY=MO, FR"], ["12T14+1", "15T13+1"]],
  ["an exception that is no date", [...nine, "RRULE:FREQ=DAILY;COUNT=2", "EXDATE:soon"], ["12T14+1", "13T14+1"]],
  ["an empty list of added dates", [...nine, "RDATE:", "EXDATE;VALUE=DATE:"], ["12T14+1"]],
  ["a day that never comes", [...nine, "RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30"], ["12T14+1"]],
  [
    "a daily one since 2012",
    ["DTSTART:20120104T090000Z", "DURATION:PT1H", "RRULE:FREQ=DAILY;UNTIL=20270312"],
    ["11T09+1", "12T09+1"],
  ],
  ["a tentative one", [...nine, "STATUS:TENTATIVE"], ["12T14+1"]],
  ["a cancelled one", [...fiveDays, "STATUS:CANCELLED"], []],
  ["a transparent one", [...nine, "TRANSP:TRANSPARENT"], []],
  ["one that the owner declined", [...nine, "ATTENDEE;PARTSTAT=DECLINED:MAILTO:Me@example.com"], []],
  ["one that another declined", [...nine, "ATTENDEE;PARTSTAT=DECLINED:mailto:you@example.com"], ["12T14+1"]],
  ["an unanswered hour", [...nine, "ATTENDEE:mailto:me@example.com"], ["12T14+1"]],
  ["an unanswered day", ["DTSTART;VALUE=DATE:20270312", "ATTENDEE:mailto:me@example.com"], []],
  ["an override alone", [...nine, ny("RECURRENCE-ID", "01T09")], ["12T14+1"]],
])("%s", async (_, event, expected) => expect(await busy(event)).toEqual(expected));

test("overrides move and cancel single repeats, or all that follow", async () => {
  const moved = ["RECURRENCE-ID:20270312T140000Z", ny("DTSTART", "11T15"), "DURATION:PT2H"];
  const cancelled = [ny("RECURRENCE-ID", "13T09"), ny("DTSTART", "13T09"), "DURATION:PT1H", "STATUS:CANCELLED"];
  const onward = [ny("RECURRENCE-ID;RANGE=THISANDFUTURE", "15T09"), ny("DTSTART", "15T12"), "DURATION:PT3H"];
  expect(await busy(fiveDays, moved, cancelled, onward)).toEqual(["11T20+2", "14T13+1", "15T16+3", "16T16+3"]);
});

test("only the newest copy counts, and so does no change to a repeat that it has dropped", async () => {
  const older = [ny("DTSTART", "11T09"), "DURATION:PT1H", "SEQUENCE:9"];
  expect(await busy([...nine, "SEQUENCE:10"], older)).toEqual(["12T14+1"]);
  const moved = [ny("RECURRENCE-ID", "13T09"), ny("DTSTART", "13T15"), "DURATION:PT1H", "SEQUENCE:1"];
  const twoDays = [...nine, "RRULE:FREQ=DAILY;COUNT=2", "SEQUENCE:2"];
  expect(await busy(twoDays, moved)).toEqual(["12T14+1", "13T20+1"]);
  expect(await busy([...twoDays, ny("EXDATE", "13T09")], moved)).toEqual(["12T14+1"]);
});

test.each([
  ["a time that is none", ["DTSTART:20270312T9AM"], ["12T08+24"], "2027-03-12", "times"],
  ["an end before its start", [ny("DTSTART", "12T10"), ny("DTEND", "12T09")], ["12T08+24"], "2027-03-12", "times"],
  ["no date", ["DTSTART:soon"], [], null, "times"],
  ["a repeat every second", [...nine, "RRULE:FREQ=SECONDLY"], ["12T08+24"], "2027-03-12", "repeats"],
  ["a mistyped rule", [...nine, "RRULE:FREQ=DAILY;UNTL=20270313"], ["12T08+24"], "2027-03-12", "repeats"],
  ["an unknown zone", ["DTSTART;TZID=Nowhere:20270312T090000", "DURATION:PT1H"], ["12T17+1"], "2027-03-12", "zone"],
])("an event with %s takes at most its own day, and is named", async (_, event, taken, day, cause) => {
  const { busy, odd } = await read(
    calendarText([event]),
    calendarText([["DTSTART:20270316T100000Z", "DURATION:PT1H"]]),
  );
  expect([brief(busy), odd]).toEqual([[...taken, "16T10+1"], [{ title: "Dentist, in confidence", day, cause }]]);
});

test.each(["", "<html>"])(
  "a server that sends only %j is unreadable, and one such object is an odd event",
  async (text) => {
    await expect(read(text)).rejects.toThrow("unreadable");
    expect(await read(text, calendarText([nine]))).toMatchObject({ busy: [{}], odd: [{ day: null }] });
  },
);

test("a calendar of more rules than the limit is refused by their number", async () => {
  const ended = calendarText([["DTSTART:20200101T090000Z", "RRULE:FREQ=DAILY;COUNT=1"]]);
  await expect(read(...Array(2001).fill(ended))).rejects.toThrow("oversized");
});
