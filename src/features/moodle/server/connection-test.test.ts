import { inspect } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { startWorker } from "~/platform/server/jobs/worker";
import { queueMail } from "~/platform/server/mail/outbox";
import { openSchoolWithMoodle } from "~tests/support/moodle/school";
import { startSmtp } from "~tests/support/smtp";

const { moodle, site, school, admin, work, seat, transact } = await openSchoolWithMoodle();

async function findings(verdict: string) {
  const report = await admin.ok("POST", "moodle/test");
  return report.findings
    .filter((finding) => finding.verdict === verdict)
    .map(({ subject, detail }) => `${subject}: ${detail}`);
}

test("a sound site has no problems, says what it cannot know, and is left as it was", async () => {
  expect((await findings("unknown")).join()).toMatch(/^Finding accounts.*Assigning the student role/);
  await seat("someone@example.com");
  await work();
  const before = inspect(site, { depth: null });
  expect(await findings("problem")).toEqual([]);
  expect(await findings("fine")).toContain("Finding accounts: Allowed.");
  expect(inspect(site, { depth: null })).toBe(before);
});

test.each([
  ...["create", "update", "delete", "viewdetails", "viewalldetails"].map((name) => `moodle/user:${name}`),
  ...["enrol/manual:enrol", "enrol/manual:unenrol", "gradereport/user:view", "moodle/grade:viewall"],
])("a missing %s is named", async (capability) => {
  site.denied.add(capability);
  const problems = await findings("problem");
  expect(problems).not.toEqual([]);
  for (const problem of problems) expect(problem).toContain(capability);
});

test.each(["core_user_delete_users", "core_webservice_get_site_info"])("a missing %s is named", async (name) => {
  moodle.missing.add(name);
  expect(await findings("problem")).toEqual([expect.stringContaining(name)]);
});

test("a course that is not there, or takes no manual enrollment, is named", async () => {
  const cyber = site.courses.get(3);
  site.courses.delete(3);
  site.courses.get(2).manual = false;
  expect(await findings("problem")).toEqual([
    expect.stringMatching(/course 2: Manual enrollment is switched off/),
    expect.stringMatching(/course 3: Moodle has no such course/),
  ]);
  site.courses.set(3, cyber).get(2).manual = true;
});

test.each([
  ["drop", "could not be reached"],
  [{ status: 403 }, "REST protocol"],
  [{ status: 502 }, "down or overloaded"],
  [{ status: 307, headers: { location: "/elsewhere" } }, "redirects"],
  [{ status: 200, body: "<html>Log in</html>" }, "Check MOODLE_URL"],
  [{ status: 200, body: '{"hello":1}' }, "Check MOODLE_URL"],
  [{ status: 200, body: '{"exception":"moodle_exception","errorcode":"invalidtoken"}' }, "MOODLE_TOKEN"],
])("%j ends the test with its cause", async (outage, cause) => {
  moodle.outage = outage;
  moodle.requests.length = 0;
  expect(await findings("problem")).toEqual([expect.stringContaining(cause)]);
  expect(moodle.requests).toHaveLength(1);
});

test("mail goes out while a backlog waits on a Moodle that does not answer", async () => {
  const smtp = await startSmtp();
  const { config } = school.services;
  const patient = { ...config.moodle, timeoutMs: 300_000 };
  const services = { ...school.services, demo: false, config: { ...config, smtpUrl: smtp.url, moodle: patient } };
  moodle.swallow = "core_user_get_users_by_field";
  moodle.requests.length = 0;
  await admin.ok("POST", "moodle/accounts", {});
  const worker = await startWorker(services, school.databaseUrl);
  onTestFinished(async () => {
    moodle.stop();
    await worker.stop().then(smtp.stop);
  });
  await expect.poll(() => moodle.requests.length).toBe(1);
  await transact((scope) =>
    queueMail({ ...scope, services }, { to: "one@example.com" }, () => ({ subject: "Hello", blocks: ["Hello"] })),
  );
  await expect.poll(() => smtp.to("one@example.com").length).toBe(1);
  expect(moodle.requests).toHaveLength(1);
});
