import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { scopeOf } from "~/platform/server/context";
import { openSchool } from "~tests/support/school";
import { hire } from "~tests/support/staff";
import { sendDailyMails } from "./daily-mail";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const someone = (course = "FullStack", last = "Doe") =>
  admin.ok("POST", "candidates", { first: "Jo", last, email: `${randomUUID()}@example.com`, course });
const give = (assignee: { id: string }, more = {}) =>
  admin.send("POST", "tasks", { title: "Call", dueOn: "2030-03-10", assigneeId: assignee.id, ...more });
const openOf = async (who) =>
  (await who.ok("GET", "tasks?assigneeId=me&state=open&dueBy=2031-01-01&pageSize=100")).items.map(({ title }) => title);
const ownerOf = async (id: string) => (await admin.ok("GET", `candidates/${id}/summary`)).owner?.id;

test("a task goes only to somebody who can open what it is about, once", async () => {
  const [teacher, coach] = [
    await hire(school, admin, { role: "instructor" }),
    await hire(school, admin, { role: "coach", courses: ["Cyber"] }),
  ];
  const candidateId = (await someone()).id;
  for (const assignee of [teacher, coach])
    expect((await give(assignee, { candidateId })).body.message).toContain("cannot open this record");
  expect((await admin.send("PUT", `candidates/${candidateId}/owner`, { ownerId: coach.id })).status).toBe(400);
  const requestId = randomUUID();
  await Promise.all([1, 2].map(() => give(teacher, { requestId })));
  expect(await openOf(teacher)).toEqual(["Call"]);
  expect((await give(teacher, { requestId, title: "Other" })).status).toBe(409);
  expect((await coach.send("PUT", `tasks/${requestId}/done`, { done: true })).status).toBe(404);
  await teacher.ok("PUT", `tasks/${requestId}/done`, { done: true });
  expect(await openOf(teacher)).toEqual([]);
});

test("the daily mail comes once, from seven at the school, to those who have something due and want it", async () => {
  const [keen, quiet] = [await hire(school, admin, { role: "coach" }), await hire(school, admin, { role: "coach" })];
  const { id } = await someone("FullStack", "Xylander");
  await give(keen, { title: "Late", dueOn: "2030-03-09", candidateId: id });
  await give(keen, { title: "Not yet", dueOn: "2030-03-11" });
  await give(quiet);
  await quiet.ok("PATCH", "desk", { dailyMail: false });
  const dueMails = async ({ email }) => (await school.mailTo(email)).filter(({ topic }) => topic === "tasks.use");
  const runAt = (instant: string) => sendDailyMails(scopeOf(school.services, new Date(instant)));
  // The clocks in New York have gone forward that night.
  await runAt("2030-03-10T10:59:00Z");
  expect(await dueMails(keen)).toEqual([]);
  await Promise.all([runAt("2030-03-10T11:00:00Z"), runAt("2030-03-10T11:00:00Z")]);
  await runAt("2030-03-11T03:00:00Z");
  expect(await dueMails(keen)).toMatchObject([
    { subject: "1 task is due", text: expect.stringContaining("Late (Jo Xylander), due Mar 9, 2030") },
  ]);
  expect(await dueMails(quiet)).toEqual([]);
  await admin.ok("DELETE", `candidates/${id}`);
  expect(await school.sql("select from mail where text like '%Xylander%'")).toEqual([]);
});

test("a leaver's tasks and people go to their successor, and what that one cannot open goes to the admin", async () => {
  const [leaver, successor] = [
    await hire(school, admin, { role: "coach" }),
    await hire(school, admin, { role: "coach", courses: ["Cyber"] }),
  ];
  const [near, far] = [(await someone("Cyber")).id, (await someone("FullStack")).id];
  for (const [title, candidateId] of [
    ["Near", near],
    ["Far", far],
  ]) {
    await give(leaver, { title, candidateId });
    await admin.ok("PUT", `candidates/${candidateId}/owner`, { ownerId: leaver.id });
  }
  const { id: finished } = (await give(leaver, { title: "Finished" })).body;
  await leaver.ok("PUT", `tasks/${finished}/done`, { done: true });
  expect((await admin.ok("GET", `users/${leaver.id}/work`)).work).toEqual(["2 open tasks", "2 people to look after"]);
  await admin.ok("PUT", `users/${leaver.id}/active`, { active: false, successorId: successor.id });
  expect([await openOf(successor), await ownerOf(near), await ownerOf(far)]).toEqual([
    ["Near"],
    successor.id,
    undefined,
  ]);
  await admin.ok("PUT", `tasks/${finished}/done`, { done: false });
  expect(await openOf(admin)).toEqual(expect.arrayContaining(["Far", "Finished"]));
  expect((await give(leaver)).status).toBe(400);
});

test("a narrower role hands back what it no longer opens", async () => {
  const coach = await hire(school, admin, { role: "coach" });
  const { id } = await someone();
  await give(coach, { title: "About them", candidateId: id });
  await give(coach, { title: "About nobody" });
  await admin.ok("PUT", `candidates/${id}/owner`, { ownerId: coach.id });
  await admin.ok("PUT", `users/${coach.id}/roles`, { roles: ["instructor"] });
  expect([await openOf(coach), await ownerOf(id)]).toEqual([["About nobody"], undefined]);
  expect(await openOf(admin)).toContain("About them");
});
