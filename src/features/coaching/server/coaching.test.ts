import { describe, expect, test } from "vitest";
import { DAY_MS, MINUTE_MS } from "~/platform/durations";
import { dayAt } from "~tests/support/classroom";
import { later, openSchool } from "~tests/support/school";
import { hire } from "~tests/support/staff";
import { acceptInvitation } from "~tests/support/steps";
import { openClass, runChore } from "~tests/support/term";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
// On the evening of a class day, the demo's own answer is dated today and would be in the report.
await school.sql("delete from absence_questions");
const coach = await hire(school, admin, { roles: ["coach"] });

const EMAILS = ["ana", "ben", "cam", "dov"].map((name) => `${name}@example.com`);
const group = await openClass(school, admin, "Helped", EMAILS, { course: "FullStack" });
const [ana, ben, cam, dov] = group.ids;
for (const id of group.ids) await admin.ok("PUT", `candidates/${id}/owner`, { ownerId: coach.id });

const settle = () => later(2 * MINUTE_MS, () => school.runJobs());
const questionsTo = async (email: string) =>
  (await school.mailTo(email)).filter(({ subject }) => subject === "We missed you in class");
const tasksOn = async (id: string) => (await coach.ok("GET", `tasks?candidateId=${id}&state=open`)).items;
const absent = (...ids: string[]) => ids.map((candidateId) => ({ candidateId, status: "absent" }));

describe("an absence", async () => {
  const [first, second] = [await group.hold(dayAt(-3)), await group.hold(dayAt(-2))];

  test("asks once, and not at all where the mark was a slip", async () => {
    await first.mark(absent(ana, ben, cam, dov));
    await first.mark([{ candidateId: dov, status: "present" }]);
    await settle();
    await second.mark(absent(ben));
    await first.mark(absent(ana));
    await settle();
    expect(await Promise.all(EMAILS.map(async (email) => (await questionsTo(email)).length))).toEqual([1, 1, 1, 0]);
  });

  test("its question goes when the mark is corrected", async () => {
    for (const status of ["absent", "present"]) {
      await second.mark([{ candidateId: dov, status }]);
      await settle();
    }
    expect((await school.visitor().send("GET", `absences/${await school.token(EMAILS[3], "absence")}`)).status).toBe(
      404,
    );
  });

  test("its answer opens one task, and only coaches read it", async () => {
    const [path, answer] = [
      `absences/${await school.token(EMAILS[0], "absence")}`,
      { barrier: "childcare", words: "My sitter moved away" },
    ];
    await Promise.all([1, 2].map(() => school.visitor().ok("POST", path, answer)));
    expect((await school.visitor().send("POST", path, { barrier: "work" })).status).toBe(409);
    expect(await school.visitor().ok("GET", path)).toEqual({
      first: expect.any(String),
      day: dayAt(-3),
      answered: true,
    });
    expect(await tasksOn(ana)).toMatchObject([{ assignee: { id: coach.id }, title: "Check in after an absence" }]);
    expect((await coach.send("GET", `candidates/${ana}/timeline`)).text).toContain("My sitter moved away");
    const finance = await school.as("finance");
    expect((await finance.send("DELETE", `tasks/${(await tasksOn(ana))[0].id}`)).status).toBe(403);
    for (const place of [`candidates/${ana}/timeline`, `tasks?candidateId=${ana}`])
      expect((await finance.send("GET", place)).text).not.toMatch(/sitter|childcare/i);
  });

  test("silence opens a task after repeated absences only, and once", async () => {
    await runChore(school, "followSilence");
    expect(await tasksOn(ben)).toEqual([]);
    for (const days of [1.1, 1.2]) await later(days * DAY_MS, () => runChore(school, "followSilence"));
    expect([(await tasksOn(ben)).length, (await tasksOn(cam)).length]).toEqual([1, 0]);
  });

  test("the caseload has those who spoke first, then the silent, then the slipping", async () => {
    const { items } = await coach.ok("GET", "caseload");
    expect(items.map(({ id }) => id)).toEqual([ana, ben, cam, dov]);
    expect(items[1].reasons).toEqual([
      "No answer after repeated absences",
      "2 absences in a row",
      "Attendance under 80%",
    ]);
    await coach.ok("PUT", `tasks/${items[0].taskId}/done`, { done: true });
    expect((await coach.ok("GET", "caseload")).items[0].id).toBe(ben);
  });
});

test("the report counts each person once, by barrier and kind, and an erasure leaves only the cost", async () => {
  const help = (id: string, details: object) =>
    coach.ok("POST", `candidates/${id}/help`, { kind: "childcare", barrier: "childcare", ...details });
  const requestId = crypto.randomUUID();
  for (const details of [{ requestId, costCents: 5000 }, { requestId, costCents: 5000 }, { costCents: 2500 }])
    await help(ana, details);
  await help(cam, { costCents: 1000, note: "For the twins" });
  await admin.ok("POST", "enrolment-endings", { enrolmentIds: [group.seats[2].enrolmentId], status: "withdrawn" });
  const report = () => coach.ok("GET", `reports/help?from=${dayAt(0)}`);
  const row = { people: 2, enrolled: 1, left: 1, costCents: 8500 };
  expect(await report()).toMatchObject({
    costCents: 8500,
    byKind: [row],
    byBarrier: [{ ...row, label: "Childcare, helped with it" }],
  });
  await admin.ok("DELETE", `candidates/${cam}`);
  expect(await report()).toMatchObject({ costCents: 8500, byBarrier: [{ people: 1 }] });
  expect(await school.sql("select barrier, note from help_given where candidate_id = $1", cam)).toEqual([
    { barrier: null, note: null },
  ]);
});

describe("time with a coach", async () => {
  const [one, two] = [await acceptInvitation(school, EMAILS[0]), await acceptInvitation(school, EMAILS[1])];
  const hours = {
    weekly: [{ weekdays: [0, 1, 2, 3, 4, 5, 6], startHour: 15, endHour: 17 }],
    timeZone: "America/New_York",
  };

  test("goes to one of two who want it, can be moved, and is no admission interview", async () => {
    expect((await coach.send("PUT", "me/hours", hours)).status).toBe(403);
    await coach.ok("PUT", "me/hours", { ...hours, purpose: "coaching" });
    const { slots } = await one.ok("GET", "me/coach");
    expect(slots[0].slice(0, 10)).toBe(dayAt(1));
    const replies = await Promise.all(
      [one, two].map((student) => student.send("PUT", "me/coach/time", { start: slots[0] })),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    await one.ok("PUT", "me/coach/time", { start: slots[1] });
    await two.ok("PUT", "me/coach/time", { start: slots[2] });
    expect((await coach.ok("GET", "coaching-times")).items.map(({ startsAt }) => startsAt)).toEqual([
      slots[1],
      slots[2],
    ]);
    expect((await school.mailTo(EMAILS[0]))[0]).toMatchObject({
      subject: "Your time with your coach is booked",
      ics: expect.stringContaining("METHOD:REQUEST"),
    });
    await group.grade(ana, { [group.measures[1].label]: 90 });
    expect((await admin.ok("GET", `appointments?candidateId=${ana}`)).items).toEqual([]);
    expect((await one.ok("GET", "me/coach")).booked.startsAt).toBe(slots[1]);
  });

  test("its room opens to the two of them", async () => {
    const { id } = (await one.ok("GET", "me/coach")).booked;
    const statuses = await Promise.all(
      [one, coach, two, admin].map(async (who) => (await who.send("GET", `appointments/${id}/room`)).status),
    );
    expect(statuses).toEqual([200, 200, 404, 404]);
  });

  test("is canceled when the coach leaves", async () => {
    await admin.ok("PUT", `users/${coach.id}/active`, { active: false });
    await school.runJobs();
    expect((await one.ok("GET", "me/coach")).booked).toBeNull();
    expect((await school.mailTo(EMAILS[0]))[0].subject).toBe("Your time with your coach is canceled");
  });
});
