import { afterAll, expect, test, vi } from "vitest";
import { formatInstant } from "~/platform/time";
import { readInvitation } from "~tests/support/invitations";
import { openSchool } from "~tests/support/school";
import { inquire, makeAvailable } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
await school.sql("delete from interviews where status in ('invited', 'booked')");
afterAll(() => vi.useRealTimers());

/** Moves the clock, and signs in afresh, since sessions do not last that long. */
async function on(instant: string) {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(instant) });
  const [admin, employer] = [await school.as("admin"), await school.as("employer")];
  async function invite(email: string, changes = {}, person = {}) {
    await makeAvailable(school, admin, email, person);
    return inquire(school, employer, email, changes);
  }
  return { employer, invite };
}

const book = (path: string, start: string, more = {}) => school.visitor().send("POST", path, { start, ...more });
const invitationsTo = async (email: string) => (await school.mailTo(email)).filter(({ ics }) => ics);

test.each([
  ["2027-03-10T15:00Z", ["2027-03-12T14:00:00.000Z", "2027-03-15T13:00:00.000Z"], ["2:00 PM", "1:00 PM"]],
  ["2027-11-03T15:00Z", ["2027-11-05T13:00:00.000Z", "2027-11-08T14:00:00.000Z"], ["1:00 PM", "2:00 PM"]],
])("slots on both sides of the clock change after %s are right and bookable", async (now, starts, inLondon) => {
  const { path, slots } = await (await on(now)).invite(`tz2.${now.slice(5, 7)}@example.com`, { endHour: 10 });
  expect(slots.slice(0, 2)).toEqual(starts);
  expect(starts.map((start) => formatInstant(start, "Europe/London", "time"))).toEqual(inLondon);
  for (const start of starts) expect((await book(path, start)).body.startsAt).toBe(start);
});

test("a zone is understood by its old and its new name", async () => {
  const { path } = await (await on("2027-06-10T15:00Z")).invite("tz4@example.com");
  const pairs = {
    "6:30 PM": ["Asia/Kolkata", "Asia/Calcutta"],
    "6:45 PM": ["Asia/Kathmandu", "Asia/Katmandu"],
    "4:00 PM": ["Europe/Kyiv", "Europe/Kiev"],
  };
  for (const [time, zones] of Object.entries(pairs)) {
    for (const timeZone of zones) {
      await book(path, "2027-06-16T13:00:00Z");
      expect((await book(path, "2027-06-15T13:00:00Z", { timeZone })).status).toBe(200);
      expect((await school.mailTo("tz4@example.com"))[0].text).toContain(`Jun 15, 2027, ${time}`);
    }
  }
});

test("of two who confirm one slot together, one is booked and the other gets fresh slots", async () => {
  const { invite } = await on("2027-04-08T15:00Z");
  const emails = ["bk1.a@example.com", "bk1.b@example.com"];
  const people = [await invite(emails[0]), await invite(emails[1])];
  const start = "2027-04-13T14:00:00.000Z";
  const replies = await Promise.all(people.map(({ path }) => book(path, start)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  const { message, slots } = replies.find(({ status }) => status === 409).body;
  expect([message, slots.length, slots.includes(start)]).toEqual([
    "That time has just been taken. Please pick another.",
    29,
    false,
  ]);
  const sent = (await Promise.all([...emails, "employer@example.com"].map(invitationsTo))).flat();
  expect(sent.filter(({ ics }) => ics.includes("DTSTART:20270413T140000Z"))).toHaveLength(2);
});

test("twenty simultaneous bookings of overlapping 30- and 60-minute slots never overlap, and each loser can book a fresh one", async () => {
  const { invite } = await on("2027-05-03T15:00Z");
  const people = [];
  for (let n = 0; n < 20; n++) people.push(await invite(`crowd${n}@example.com`, { durationMinutes: n % 2 ? 30 : 60 }));
  const replies = await Promise.all(people.map(({ path, slots }, n) => book(path, slots[(n >> 1) % (n % 2 ? 4 : 2)])));
  const overlaps = () =>
    school.sql(`select from interviews a join interviews b on a.id < b.id and a.interviewer_id = b.interviewer_id
      where a.status = 'booked' and b.status = 'booked'
        and tstzrange(a.starts_at, a.starts_at + a.duration_minutes * interval '1 minute')
         && tstzrange(b.starts_at, b.starts_at + b.duration_minutes * interval '1 minute')`);
  expect(await overlaps()).toEqual([]);
  const losers = people
    .map((person, n) => ({ ...person, reply: replies[n] }))
    .filter(({ reply }) => reply.status !== 200);
  expect(losers.length).toBeGreaterThanOrEqual(16);
  expect(losers.length).toBeLessThanOrEqual(18);
  for (const { path, reply } of losers) {
    expect([reply.status, reply.body.slots.length > 20]).toEqual([409, true]);
    expect((await book(path, (await school.visitor().ok("GET", path)).slots[0])).status).toBe(200);
  }
  expect(await overlaps()).toEqual([]);
});

test("one event is invited, moved and canceled, in UTC and readable whatever the name", async () => {
  const { employer, invite } = await on("2027-07-08T15:00Z");
  const email = "ic@example.com";
  const { path, interviewId: uid } = await invite(email, { endHour: 16 }, { first: 'Rui "Ray"', last: "Voss, Jr." });
  const latest = async (address = email) => (await invitationsTo(address))[0].ics;

  await book(path, "2027-07-13T14:00:00-04:00", { timeZone: "America/Los_Angeles" });
  const first = await latest();
  expect(first).toMatch(/DTSTART:20270713T180000Z\r\nDTEND:20270713T190000Z/);
  expect((await school.mailTo(email))[0].text).toContain("11:00 AM PDT");
  expect(first.replaceAll("\r\n ", "")).toContain(`CN="Rui ^'Ray^' Voss, Jr."`);
  expect(Math.max(...first.split("\r\n").map((line) => Buffer.byteLength(line)))).toBeLessThanOrEqual(75);
  expect(readInvitation(first)).toMatchObject({
    uid,
    sequence: 0,
    attendees: ['Rui "Ray" Voss, Jr.'],
    description: expect.stringMatching(/Holloway\.\nhttp/),
  });

  await book(path, "2027-07-14T10:00:00-04:00");
  const downloads = [
    await school.visitor().send("GET", `${path}/invitation`),
    await employer.send("GET", `interviews/${uid}/invitation`),
  ];
  for (const ics of [await latest(), ...downloads.map(({ text }) => text)]) {
    expect(readInvitation(ics)).toMatchObject({
      uid,
      method: "REQUEST",
      sequence: 1,
      start: "2027-07-14T14:00:00.000Z",
    });
  }

  await employer.ok("POST", `interviews/${uid}/cancellation`);
  for (const address of [email, "employer@example.com"]) {
    expect(readInvitation(await latest(address))).toMatchObject({
      uid,
      method: "CANCEL",
      status: "CANCELLED",
      sequence: 2,
    });
  }
});
