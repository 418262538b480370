import { afterAll, expect, test } from "vitest";
import { DAY_MS, MINUTE_MS } from "~/platform/durations";
import { startNylas } from "~tests/support/calendars/nylas";
import { calendarSteps } from "~tests/support/calendars/steps";
import { later, openSchool } from "~tests/support/school";

const nylas = await startNylas();
afterAll(nylas.stop);
const school = await openSchool("demo", { ...nylas.settings, CALENDAR_TIMEOUT: "2", RATE_LIMITS: "off" });
const { newEmployer, ask, settle, runJobs, failureOf, warningsTo } = await calendarSteps(school);

async function consent(who, mailbox: string) {
  nylas.state.mailbox = mailbox;
  const { url } = await who.ok("POST", "me/calendar/consent", { provider: "google", timeZone: "America/New_York" });
  const back = (await fetch(url, { redirect: "manual" })).headers.get("location");
  return Object.fromEntries(new URL(back).searchParams);
}

async function connected(name: string, mailbox = `${name}@mail.example.com`) {
  const owner = await newEmployer(name);
  await settle(owner, "POST", "me/calendar/grant", await consent(owner, mailbox));
  return { owner, grant: nylas.grantOf(mailbox) };
}

const hourAt = (start: string) => ({ start_time: Date.parse(start) / 1000, end_time: Date.parse(start) / 1000 + 3600 });

test("a state works only unchanged, in time and in the session that asked for it; a code only once", async () => {
  const [ada, bo] = [await newEmployer("ada"), await newEmployer("bo")];
  const back = await consent(ada, "ada@mail.example.com");
  const finish = async (who, changes = {}) =>
    (await who.send("POST", "me/calendar/grant", { ...back, ...changes })).status;
  expect(await finish(bo)).toBe(400);
  expect(await finish(ada, { state: back.state.replace("google", "microsoft") })).toBe(400);
  expect(await finish(ada, { state: "" })).toBe(400);
  expect(await later(16 * MINUTE_MS, () => ada.ok("GET", "me/calendar"))).toEqual({ option: null });
  expect(await later(31 * MINUTE_MS, () => finish(ada))).toBe(400);
  expect([await finish(ada), await finish(ada)]).toEqual([200, 409]);
  const settings = await ada.ok("GET", "me/calendar/settings");
  expect(settings.connection).toMatchObject({ provider: "google", account: "ada@mail.example.com" });
  const kept = JSON.stringify([settings, await school.sql("select * from calendar_connections"), school.logLines]);
  expect(kept).not.toContain(nylas.grantOf("ada@mail.example.com").id);
});

test("busy times come from every page, without free, cancelled and declined events", async () => {
  const { owner, grant } = await connected("cy");
  const { slots, read } = await ask(owner);
  const dayOf = (slot: string, after = 0) => new Date(Date.parse(slot) + after * DAY_MS).toISOString().slice(0, 10);
  const events = [
    { when: hourAt(slots[0]), busy: false },
    { when: hourAt(slots[1]), status: "cancelled" },
    { when: hourAt(slots[2]), participants: [{ name: "Room" }, { email: "Cy@mail.example.com", status: "no" }] },
    { when: { date: dayOf(slots[0]) }, participants: [{ email: "cy@mail.example.com", status: "noreply" }] },
    { when: hourAt(slots[3]), status: "maybe" },
    { when: { date: dayOf(slots[6]) } },
    { when: { start_date: dayOf(slots[12]), end_date: dayOf(slots[12], 1) } },
    { when: hourAt(slots[29]) },
  ];
  grant.events.push(...events.map((event, index) => ({ id: `${index}`, busy: true, ...event })));
  await settle(owner, "POST", "me/calendar/sync");
  expect((await read()).slots).toEqual(slots.filter((_, index) => ![3, 6, 7, 8, 12, 13, 14, 29].includes(index)));
});

test("a create that timed out is not repeated, and the event then follows the interview", async () => {
  const { owner, grant } = await connected("di");
  const { interviewId, slots, book, read } = await ask(owner);
  nylas.state.loseNextCreate = true;
  await book(slots[0]);
  expect(await failureOf(owner)).toBe("unwritable");
  await later(2 * MINUTE_MS, runJobs);
  expect(await failureOf(owner)).toBeNull();
  expect(grant.events).toMatchObject([{ when: hourAt(slots[0]), metadata: { key1: interviewId } }]);
  expect(grant.events[0]).not.toHaveProperty("participants");
  await book(slots[1]);
  expect(grant.events).toMatchObject([{ when: hourAt(slots[1]) }]);
  expect((await read()).slots).toContain(slots[0]);
  grant.events.pop();
  await book(slots[2]);
  expect(grant.events).toMatchObject([{ when: hourAt(slots[2]) }]);
  await settle(owner, "POST", `interviews/${interviewId}/cancellation`, {});
  expect(grant.events).toEqual([]);
});

test("an error inside a 200 is not free time, and a read-only calendar still gives slots", async () => {
  const { owner } = await connected("ed");
  nylas.state.errorInside200 = true;
  const { read, book } = await ask(owner);
  expect([await failureOf(owner), await read()]).toMatchObject(["unreadable", { slots: [], calendarUnknown: true }]);
  Object.assign(nylas.state, { errorInside200: false, readOnly: true });
  await settle(owner, "POST", "me/calendar/sync");
  await book((await read()).slots[0]);
  nylas.state.readOnly = false;
  expect([await failureOf(owner), (await read()).slots.length]).toEqual(["unwritable", 29]);
});

test("an expired grant is mailed once and kept, and reconnecting carries on with the same event", async () => {
  const { owner, grant } = await connected("flo");
  const { interviewId, slots, book } = await ask(owner);
  await book(slots[0]);
  grant.expired = true;
  for (const _ of [1, 2]) await settle(owner, "POST", "me/calendar/sync");
  expect([await failureOf(owner), (await warningsTo(owner.email)).length]).toEqual(["denied", 1]);
  expect(await owner.ok("GET", `interviews/${interviewId}/schedule`)).toMatchObject({
    slots: [],
    calendarUnknown: true,
  });
  await settle(owner, "POST", "me/calendar/grant", await consent(owner, grant.email));
  await book(slots[1]);
  expect(nylas.grantOf(grant.email).events).toMatchObject([{ when: hourAt(slots[1]) }]);
});

test("a shared grant is given up when its last user disconnects", async () => {
  const mailbox = "shared@mail.example.com";
  const [{ owner: gus, grant }, { owner: hal }] = [await connected("gus", mailbox), await connected("hal", mailbox)];
  const { slots, book } = await ask(hal);
  await book(slots[0]);
  await settle(gus, "DELETE", "me/calendar/connection");
  expect(nylas.grantOf(mailbox).events).toHaveLength(1);
  await settle(hal, "DELETE", "me/calendar/connection");
  expect([grant.events, nylas.grantOf(mailbox)]).toEqual([[], undefined]);
});

test("Google's out-of-office and focus time are busy, and a place of work is not", async () => {
  const { owner, grant } = await connected("ida");
  const { slots, read } = await ask(owner);
  for (const [index, event_type] of ["outOfOffice", "focusTime", "workingLocation"].entries())
    grant.events.push({ id: event_type, event_type, when: hourAt(slots[index]) });
  await settle(owner, "POST", "me/calendar/sync");
  expect((await read()).slots).toEqual(slots.slice(2));
});

test("an event that cannot be read closes no other time, and its owner is told once", async () => {
  const { owner, grant } = await connected("jay");
  const { slots, read } = await ask(owner);
  grant.events.push({ id: "odd", when: { object: "unheard of" } }, { id: "plain", when: hourAt(slots[0]) });
  for (const _ of [1, 2]) await settle(owner, "POST", "me/calendar/sync");
  expect((await read()).slots).toEqual(slots.slice(1));
  expect((await owner.ok("GET", "me/calendar/settings")).connection).toMatchObject({ failure: null, oddEvents: [{}] });
  expect((await school.mailTo(owner.email)).filter(({ subject }) => subject.includes("cannot be read"))).toHaveLength(
    1,
  );
});

test("a meeting link that is too long for the location stands in the description", async () => {
  const { owner, grant } = await connected("kim");
  const meetingUrl = `https://meet.example.com/${"x".repeat(300)}`;
  const { slots, book } = await ask(owner, { meetingUrl });
  await book(slots[0]);
  expect([await failureOf(owner), grant.events]).toMatchObject([
    null,
    [{ description: expect.stringContaining(meetingUrl) }],
  ]);
});

test("a wrong API key is the admins' to mend, and no owner is asked to connect again", async ({ onTestFinished }) => {
  const owners = [(await connected("lou")).owner, (await connected("max")).owner];
  const { apiKey } = nylas.state;
  onTestFinished(() => Object.assign(nylas.state, { apiKey }));
  nylas.state.apiKey = "replaced";
  for (const owner of owners) await settle(owner, "POST", "me/calendar/sync");
  expect(await failureOf(owners[0])).toBe("misconfigured");
  expect(await warningsTo(owners[0].email)).toMatchObject([
    { text: expect.stringContaining("need not connect again") },
  ]);
  expect((await school.mailTo("admin@example.com")).filter(({ subject }) => subject.includes("API key"))).toHaveLength(
    1,
  );
  nylas.state.apiKey = apiKey;
  await settle(owners[0], "POST", "me/calendar/sync");
  expect(await failureOf(owners[0])).toBeNull();
});
