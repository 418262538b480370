import { expect, test } from "vitest";
import { scopeOf } from "~/platform/server/context";
import { openSchool } from "~tests/support/school";
import { mailReopeningJob } from "./waitlist";

const school = await openSchool("demo");
const admin = await school.as("admin");
await school.sql("delete from waitlist");

const join = (email: string, course: string, first = "Ana") =>
  school.visitor().send("POST", "waitlist", { first, last: "Ruel", email, course });

async function announce(body = {}) {
  const { mailed } = await admin.ok("POST", "waitlist/announcements", body);
  await school.runJobs();
  return mailed;
}

test("joining twice is one entry that keeps its name, and makes no candidate", async () => {
  await join("Ana@Example.com ", "Cyber");
  await join("ana@example.com", "Cyber", "Prankster");
  expect((await admin.ok("GET", "waitlist")).items).toMatchObject([
    { first: "Ana", email: "ana@example.com", course: "Cyber" },
  ]);
  expect(await school.recordOf("ana@example.com")).toBeUndefined();
  expect((await join("ana@example.com", "Pottery")).body.fields).toHaveProperty("course");
});

test("an announcement mails each waiting person once, by program, and again only if they join again", async () => {
  await join("ben@example.com", "FullStack");
  await join("cy@example.com", "FullStack");
  const [{ id }] = (await admin.ok("GET", "waitlist?q=cy@")).items;
  await admin.ok("PUT", `waitlist/${id}/handled`, { handled: true });

  expect([await announce({ course: "Cyber" }), await announce(), await announce()]).toEqual([1, 1, 0]);
  const [ana] = (await admin.ok("GET", "waitlist?course=Cyber")).items;
  await mailReopeningJob.run(scopeOf(school.services), ana.id);
  const counts = () =>
    Promise.all(["ana", "ben", "cy"].map(async (name) => (await school.mailTo(`${name}@example.com`)).length));
  expect(await counts()).toEqual([1, 1, 0]);
  expect((await school.mailTo("ana@example.com"))[0].text).toContain("/future-cohorts?course=Cyber");

  await join("ana@example.com", "Cyber");
  await announce();
  expect(await counts()).toEqual([2, 1, 0]);
});

test("people whose program is still closed are not told, and go on waiting", async () => {
  await admin.ok("PUT", "programmes/Cyber/applications", { open: false });
  await join("di@example.com", "Cyber");
  await join("ed@example.com", "FullStack");
  const refused = await admin.send("POST", "waitlist/announcements", { course: "Cyber" });
  expect([refused.status, refused.body.fields?.course]).toEqual([409, expect.stringContaining("closed")]);
  expect([await announce(), await school.mailTo("di@example.com")]).toEqual([1, []]);

  await admin.ok("PUT", "programmes/Cyber/applications", { open: true });
  expect([await announce(), (await school.mailTo("di@example.com")).length]).toEqual([1, 1]);
});

test("with every program closed, announcing is refused", async () => {
  await school.sql("update programmes set applications_open = false");
  const { status, body } = await admin.send("POST", "waitlist/announcements", {});
  expect([status, body.message]).toEqual([409, expect.stringContaining("every program")]);
});
