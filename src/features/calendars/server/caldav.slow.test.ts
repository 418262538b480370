import { afterAll, expect, test } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "~/platform/durations";
import { scopeOf } from "~/platform/server/context";
import { calendarText, hourAt, utc } from "~tests/support/calendars/events";
import { APP_PASSWORD, startRadicale } from "~tests/support/calendars/radicale";
import { calendarSteps } from "~tests/support/calendars/steps";
import { inDays } from "~tests/support/hiring";
import { feedbackRequest, inquiryRequest } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { inquire } from "~tests/support/steps";
import { watchCalendars } from "./sync";

const radicale = await startRadicale(["ada", "bo", "cy", "di", "ed", "flo", "gus", "hal", "ivy", "jo", "kit"]);
afterAll(radicale.stop);
const school = await openSchool("demo", { CALDAV_PRIVATE_HOSTS: radicale.host, RATE_LIMITS: "off" });
const { admin, newEmployer, ask, settle, runJobs, failureOf, warningsTo } = await calendarSteps(school);

const login = (username: string) => ({
  url: radicale.url,
  username,
  password: APP_PASSWORD,
  timeZone: "America/New_York",
});

async function connected(name: string, user?) {
  const owner = user ?? (await newEmployer(name));
  const calendar = await radicale.addCalendar(name, "Work");
  await settle(owner, "POST", "me/calendar/caldav", login(name));
  const held = async () =>
    (await calendar.events()).map((event) => ({
      uid: event.getFirstPropertyValue("uid"),
      sequence: event.getFirstPropertyValue("sequence"),
      start: event.getFirstPropertyValue("dtstart").toJSDate().toISOString(),
    }));
  return { owner, calendar, held };
}

test("connecting finds the calendars, explains mistakes, and keeps the password to itself", async () => {
  const ada = await newEmployer("ada");
  const refused = async (changes) =>
    (await ada.send("POST", "me/calendar/caldav", { ...login("ada"), ...changes })).body.fields;
  expect((await refused({})).url).toMatch(/no calendar/);
  expect((await refused({ password: "wrong" })).password).toMatch(/did not accept/);
  expect((await refused({ url: ada.baseUrl })).url).toMatch(/private network/);
  expect((await refused({ url: "caldav" })).url).toMatch(/such as/);

  const [, work] = [await radicale.addCalendar("ada", "Home"), await radicale.addCalendar("ada", "Work")];
  const choice = await ada.ok("POST", "me/calendar/caldav", { ...login("ada"), calendarUrl: `${radicale.url}/bo/` });
  expect(choice).toMatchObject({ connected: false, calendars: [{ name: "Home" }, { name: "Work", url: work.url }] });
  expect(await ada.ok("GET", "me/calendar")).toEqual({ option: null });
  await settle(ada, "POST", "me/calendar/caldav", { ...login("ada"), calendarUrl: work.url });
  const settings = await ada.ok("GET", "me/calendar/settings");
  expect(settings.connection).toMatchObject({ calendar: "Work", failure: null, syncedAt: expect.any(String) });
  expect(await ada.ok("GET", "me/calendar")).toEqual({ option: "email" });
  const kept = [settings, await school.sql("select * from calendar_connections"), school.logLines];
  expect(JSON.stringify(kept)).not.toContain(APP_PASSWORD);
});

test("recurring, overridden and all-day events take slots; cancelled, free and declined ones do not", async () => {
  const { owner, calendar } = await connected("bo");
  const { slots: all } = await ask(owner, { timeZone: "UTC", startHour: 14, endHour: 17 });
  const [first, moved] = [Date.parse(all[0]), all[15]];
  await calendar.add(
    [...hourAt(first - 70 * DAY_MS), "RRULE:FREQ=DAILY", `EXDATE:${utc(all[3])}`],
    [`RECURRENCE-ID:${utc(moved)}`, ...hourAt(all[16])],
    [`RECURRENCE-ID:${utc(all[18])}`, ...hourAt(all[18]), "STATUS:CANCELLED"],
  );
  await calendar.add([`DTSTART;VALUE=DATE:${utc(all.at(-1)).slice(0, 8)}`]);
  await calendar.add([...hourAt(all[1]), "STATUS:CANCELLED"]);
  await calendar.add([...hourAt(all[2]), "TRANSP:TRANSPARENT"]);
  await calendar.add([...hourAt(all[4]), `ATTENDEE;PARTSTAT=DECLINED:mailto:${owner.email}`]);

  const { slots, tryBooking } = await ask(owner, { timeZone: "UTC", startHour: 14, endHour: 17 });
  const taken = [0, 6, 9, 12, 16, 21, 24, 27, 28, 29];
  expect(slots).toEqual(all.filter((_, index) => !taken.includes(index)));
  expect((await tryBooking(all[0])).status).toBe(409);
  expect(Object.keys((await school.sql("select * from calendar_busy_times"))[0])).toEqual([
    "connection_id",
    "start",
    "end",
  ]);
});

test("the last slot of the furthest next round is checked against the calendar", async () => {
  const { owner, calendar } = await connected("kit");
  const { email, interviewId, slots, book } = await ask(owner);
  await book(slots[0]);
  const pending = feedbackRequest({ finalDecision: "Pending", newMeeting: inDays(30) });
  await settle(owner, "POST", `interviews/${interviewId}/feedback`, pending);
  const link = `bookings/${await school.token(email, "book")}`;
  const offered = async () => (await school.visitor().ok("GET", link)).slots;
  const all = await offered();
  await calendar.add(hourAt(all.at(-1)));
  await settle(owner, "POST", "me/calendar/sync");
  expect(await offered()).toEqual(all.slice(0, -1));
});

test("the event is written once without attendees, moved, replaced in a new round and removed", async () => {
  const { owner, calendar, held } = await connected("cy");
  const { interviewId: uid, slots, book, read } = await ask(owner);
  await book(slots[0]);
  await settle(owner, "POST", "me/calendar/sync");
  expect(await held()).toEqual([{ uid, sequence: 0, start: slots[0] }]);
  expect(await calendar.send("GET", `${uid}.ics`)).not.toMatch(/ATTENDEE|ORGANIZER|METHOD/);
  await book(slots[1]);
  expect(await held()).toEqual([{ uid, sequence: 1, start: slots[1] }]);
  expect((await read()).slots).toContain(slots[0]);

  await settle(owner, "POST", `interviews/${uid}/offer`, inquiryRequest(""));
  expect(await held()).toEqual([]);
  await book(slots[1]);
  expect(await held()).toEqual([{ uid: `${uid}-1`, sequence: 0, start: slots[1] }]);
  await settle(owner, "POST", `interviews/${uid}/cancellation`, {});
  expect(await held()).toEqual([]);
});

test("a mailed invitation that is already in the calendar is not doubled, and does not block a move", async () => {
  const { owner, calendar, held } = await connected("di");
  const { interviewId, slots, book, read } = await ask(owner, { durationMinutes: 30 });
  await calendar.send("PUT", "accepted.ics", calendarText([hourAt(slots[0])], interviewId));
  await book(slots[0]);
  expect(await held()).toHaveLength(1);
  expect(await failureOf(owner)).toBeNull();
  expect((await read()).slots).toContain(slots[1]);
});

test("leaving the panel, erasure and disconnecting each take the event out", async () => {
  const employer = await school.as("employer");
  const { owner: hr, held } = await connected("ed", await school.as("hr"));
  const idOf = async (who) => (await who.ok("GET", "/api/auth/session")).user.id;
  const asked = [];
  for (const _ of [0, 1, 2]) {
    asked.push(await ask(employer, { colleagueIds: [await idOf(hr)] }));
    await asked.at(-1).book(asked.at(-1).slots[0]);
  }
  const uids = async () => (await held()).map(({ uid }) => uid);
  expect(await uids()).toHaveLength(3);
  await settle(employer, "PUT", `interviews/${asked[0].interviewId}/panel`, { interviewerId: await idOf(employer) });
  await settle(admin, "DELETE", `candidates/${asked[1].candidateId}`);
  expect(await uids()).toEqual([asked[2].interviewId]);
  await settle(hr, "DELETE", "me/calendar/connection");
  expect(await uids()).toEqual([]);
  expect(await school.sql("select from calendar_connections where user_id is null")).toEqual([]);
});

test("a student's calendar counts too, and is emptied and forgotten when they are erased", async () => {
  const { owner: student, calendar, held } = await connected("flo", await school.as("student"));
  const { path, slots } = await inquire(school, await school.as("rival"), "student@example.com");
  await calendar.add(hourAt(slots[0]));
  await runJobs();
  expect((await student.ok("GET", path)).slots).toEqual(slots.slice(1));
  await settle(student, "POST", path, { start: slots[1] });
  expect(await held()).toHaveLength(2);
  const before = await school.sql("select from calendar_connections");
  await settle(admin, "DELETE", `candidates/${(await school.recordOf("student@example.com")).id}`);
  expect(await held()).toMatchObject([{ start: slots[0] }]);
  expect(await school.sql("select from calendar_connections")).toHaveLength(before.length - 1);
});

test("a calendar that is unread, stale or gone offers no slots until it is read or disconnected", async () => {
  const gus = await newEmployer("gus");
  const { slots, read, tryBooking } = await ask(gus);
  const unknown = { slots: [], calendarUnknown: true };
  const calendar = await radicale.addCalendar("gus", "Work");
  await gus.ok("POST", "me/calendar/caldav", login("gus"));
  expect(await read()).toMatchObject(unknown);
  await runJobs();
  expect(await read()).toMatchObject({ slots, calendarUnknown: false });
  expect(await later(2 * HOUR_MS, read)).toMatchObject(unknown);

  await calendar.send("DELETE", "");
  await settle(gus, "POST", "me/calendar/sync");
  expect(await failureOf(gus)).toBe("missing");
  expect(await tryBooking(slots[0])).toMatchObject({
    status: 409,
    body: { message: expect.stringMatching(/can't check/) },
  });
  await gus.ok("DELETE", "me/calendar/connection");
  expect((await tryBooking(slots[0])).status).toBe(200);
});

test("an outage is mailed once, and the regular sync recovers from it and catches up", async () => {
  const { owner, calendar, held } = await connected("hal");
  const { slots, book, read } = await ask(owner);
  await calendar.add(hourAt(slots[2]));
  await radicale.pause();
  await book(slots[0]);
  expect([await failureOf(owner), await warningsTo(owner.email)]).toEqual(["unreachable", []]);
  for (const minutes of [2, 6]) await later(minutes * MINUTE_MS, runJobs);
  expect(await warningsTo(owner.email)).toHaveLength(1);
  expect((await read()).calendarUnknown).toBe(true);

  await radicale.resume();
  await later(20 * MINUTE_MS, runJobs);
  expect(await failureOf(owner)).toBeNull();
  expect((await read()).slots).toEqual([slots[1], ...slots.slice(3)]);
  expect(await held()).toHaveLength(2);
});

test("a first sync that never finishes is mailed once, and started again", async () => {
  const ivy = await newEmployer("ivy");
  await radicale.addCalendar("ivy", "Work");
  await ivy.ok("POST", "me/calendar/caldav", login("ivy"));
  await school.sql("delete from graphile_worker._private_jobs");
  for (const hours of [2, 3, 4]) await watchCalendars(scopeOf(school.services, new Date(Date.now() + hours * HOUR_MS)));
  expect(await warningsTo(ivy.email)).toMatchObject([{ text: expect.stringContaining("has not been read") }]);
  await runJobs();
  expect((await ivy.ok("GET", "me/calendar/settings")).connection.syncedAt).not.toBeNull();
});

test("deactivation disconnects", async () => {
  const { owner, held } = await connected("jo");
  const { slots, book } = await ask(owner);
  await book(slots[0]);
  expect(await held()).toHaveLength(1);
  await settle(admin, "PUT", `users/${owner.userId}/active`, { active: false });
  expect(await held()).toEqual([]);
});
