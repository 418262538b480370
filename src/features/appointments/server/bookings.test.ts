import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS } from "~/platform/durations";
import { ALL_WEEK, inDays, openProgram, STEPS, sessionRequest } from "~tests/support/admission-steps";
import { later, openSchool } from "~tests/support/school";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const lead = await school.as("admissions");

const subjects = async ({ email }) => (await school.mailTo(email)).map(({ subject }) => subject);

const ONE_HOUR = { ...ALL_WEEK, weekly: [{ ...ALL_WEEK.weekly[0], startHour: 7, endHour: 8 }] };

const { apply } = await openProgram(admin, "Talk", { steps: [{ ...STEPS.talk, minutes: 60 }] });

const book = (one, start: string) => one.visitor.send("PUT", `${one.page}/interview`, { start });

const methodOf = async (email: string) => /METHOD:(\w+)/.exec((await school.mailTo(email))[0].ics)[1];

test("three people want one time, and the two who are free then get one each", async () => {
  for (const host of [admin, lead]) await host.ok("PUT", "me/hours", ONE_HOUR);
  const people = [await apply(), await apply(), await apply()];
  const { slots } = await people[0].choices();
  expect(slots).toHaveLength(14);
  const replies = await Promise.all(people.map((one) => book(one, slots[0])));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 409]);
  const hosts = await Promise.all(people.map(async (one) => (await one.booking())?.host));
  expect(hosts.filter(Boolean).sort()).toEqual(["Dana Whitcombe", "Noor Halvorsen"]);
  expect((await people[hosts.indexOf(undefined)].choices()).slots).toEqual(slots.slice(1));
});

test("an applicant books, repeats, moves and cancels, and calendars and reminders follow", async () => {
  await lead.ok("PUT", "me/hours", { ...ONE_HOUR, weekly: [] });
  const feed = new URL((await admin.ok("POST", "me/calendar/feed")).url).pathname;
  const sam = await apply({ last: "Mover" });
  const { slots } = await sam.choices();
  for (const start of [slots[1], slots[1], slots[2]]) await book(sam, start);
  expect((await subjects(sam)).slice(0, 2)).toEqual(["Interview updated", "Interview booked"]);
  expect([await methodOf(sam.email), await methodOf("admin@example.com")]).toEqual(["REQUEST", "REQUEST"]);
  expect((await admin.send("GET", feed)).text).toContain("Admission interview: Sam Mover");
  expect((await sam.standing()).step).toMatchObject({ waitingOn: "meeting", meetingAt: slots[2] });

  for (const hours of [23, 22]) await later(Date.parse(slots[2]) - Date.now() - hours * HOUR_MS, school.runJobs);
  expect((await subjects(sam)).filter((subject) => subject.startsWith("Reminder"))).toHaveLength(1);
  await sam.visitor.ok("DELETE", `${sam.page}/meeting`);
  await school.runJobs();
  expect([await methodOf(sam.email), await methodOf("admin@example.com")]).toEqual(["CANCEL", "CANCEL"]);
  expect((await sam.choices()).slots).toEqual(slots);
});

test("coming finishes the step, and a mistaken mark can be corrected", async () => {
  const sam = await apply();
  await book(sam, (await sam.choices()).slots[0]);
  const { id } = await sam.booking();
  const mark = (status: string) => admin.send("PUT", `appointments/${id}`, { status });
  expect((await mark("attended")).status).toBe(409);
  await school.sql("update appointments set starts_at = now() - interval '1 hour' where id = $1", id);
  expect((await sam.visitor.send("DELETE", `${sam.page}/meeting`)).status).toBe(409);
  const states = [];
  for (const status of ["attended", "no_show", "attended"]) {
    await mark(status);
    states.push((await sam.standing()).state);
  }
  expect(states).toEqual(["ready", "in_step", "ready"]);
});

test("only the applicant and their interviewer are let into the room, and a rejection closes it", async () => {
  const [sam, other] = [await apply(), await apply()];
  await book(sam, (await sam.choices()).slots[0]);
  const { id } = await sam.booking();
  const doors = [
    [sam.visitor, sam.token],
    [admin, id],
    [lead, id],
    [sam.visitor, id],
    [other.visitor, other.token],
  ];
  const answers = () =>
    Promise.all(doors.map(async ([who, key]) => (await who.send("GET", `appointments/${key}/room`)).status));
  expect(await answers()).toEqual([200, 200, 404, 404, 404]);
  await sam.decide("rejected");
  expect(await answers()).toEqual([404, 404, 404, 404, 404]);
});

test("a session's last place goes to one person, and its people are told of a change or a cancellation", async () => {
  const evening = await openProgram(admin, "Evening", { steps: [STEPS.evening] });
  const request = sessionRequest({ course: "Evening", seats: 1 });
  const { id } = await admin.ok("POST", "information-sessions", request);
  const people = [await evening.apply(), await evening.apply()];
  const replies = await Promise.all(
    people.map((one) => one.visitor.send("PUT", `${one.page}/session`, { sessionId: id })),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  const sam = people[replies.findIndex(({ status }) => status === 200)];
  await admin.ok("POST", "information-sessions", { ...request, id, place: "Room 2" });
  expect((await sam.choices()).booked.place).toBe("Room 2");
  await admin.ok("DELETE", `information-sessions/${id}`);
  expect((await subjects(sam)).slice(0, 2)).toEqual([
    "Your place in the information session is canceled",
    "Your information session has changed",
  ]);
  expect((await sam.standing()).step.waitingOn).toBe("applicant");

  const reminders = async () => (await subjects(sam)).filter((subject) => subject.includes("waiting for you")).length;
  await later(4 * DAY_MS, () => school.runChores());
  expect(await reminders()).toBe(0);
  await admin.ok("POST", "information-sessions", sessionRequest({ course: "Evening", date: inDays(9) }));
  await later(4 * DAY_MS, () => school.runChores());
  expect(await reminders()).toBe(1);
});

test("a merge keeps one booking, and an erasure frees the time without naming anybody", async () => {
  const [sam, twin] = [await apply({ last: "Twinned" }), await apply({ last: "Twinned" })];
  const { slots } = await sam.choices();
  await book(sam, slots[0]);
  await book(twin, slots[1]);
  const merge = `candidates/${sam.candidateId}/merges/${twin.candidateId}`;
  await admin.ok("POST", merge, { version: (await admin.ok("GET", merge)).version });
  expect((await sam.choices()).booked.startsAt).toBe(slots[0]);
  expect((await admin.ok("GET", `appointments?candidateId=${sam.candidateId}&open=true`)).total).toBe(1);
  await sam.visitor.ok("POST", `appointments/${sam.token}/room/chat`, { lineId: crypto.randomUUID(), text: "Hello" });

  await admin.ok("DELETE", `candidates/${sam.candidateId}`);
  expect((await sam.visitor.send("GET", sam.page)).status).toBe(404);
  expect(
    await school.sql(
      "select from mail where text || subject || coalesce(ics, '') like '%Twinned%' union all select from chat_lines",
    ),
  ).toEqual([]);
  expect(await methodOf("admin@example.com")).toBe("CANCEL");
  expect((await (await apply()).choices()).slots).toEqual(slots);
});

test("a leaver's interview goes to a colleague who is free then", async () => {
  const evenings = { ...ALL_WEEK, weekly: [{ ...ALL_WEEK.weekly[0], startHour: 20, endHour: 21 }] };
  await lead.ok("PUT", "me/hours", evenings);
  const sam = await apply();
  await book(sam, (await sam.choices()).slots.at(-1));
  await admin.ok("PUT", "me/hours", evenings);
  const { user } = await lead.ok("GET", "/api/auth/session");
  await admin.ok("PUT", `users/${user.id}/active`, { active: false });
  await school.runJobs();
  expect((await sam.booking()).host).toBe("Dana Whitcombe");
});
