import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { startWorker } from "~/platform/server/jobs/worker";
import { queueMail } from "~/platform/server/mail/outbox";
import { openSchoolWithMoodle } from "~tests/support/moodle/school";
import { Site } from "~tests/support/moodle/site";
import { startSmtp } from "~tests/support/smtp";
import { FUNCTIONS } from "./functions";

const { moodle, site, school, admin, transact } = await openSchoolWithMoodle();

function documented() {
  const rows = readFileSync("docs/operators/moodle.md", "utf8")
    .match(/^\| `[a-z]+_.*/gm)
    .map((row) => row.match(/(?<=`)[\w/:]+(?=`)/g));
  return { functions: rows.map(([name]) => name), permissions: rows.flatMap(([, ...permissions]) => permissions) };
}

async function findings(verdict: string) {
  const report = await admin.ok("POST", "moodle/test");
  return report.findings
    .filter((finding) => finding.verdict === verdict)
    .map(({ subject, detail }) => `${subject}: ${detail}`);
}

test("a sound site has no problems, mails the tester, and is left with no trial account", async () => {
  const left = site.addUser({
    username: "foothold-test-1-a",
    email: "a@trial.invalid",
    idnumber: "foothold-connection-test",
  });
  expect(await findings("problem")).toEqual([]);
  expect(await findings("unknown")).toEqual([expect.stringContaining(site.resetsMailed.at(-1))]);
  expect(site.resetsMailed[0]).toMatch(/^admin\+moodle\d+@example.com$/);
  expect([left.deleted, site.users.filter(({ deleted }) => !deleted), site.passwordsMailed]).toEqual([true, [], []]);
});

test("the manual's functions are those that are called, and its permissions are all that the site demands", async () => {
  const { functions, permissions } = documented();
  expect(functions.toSorted()).toEqual(Object.values(FUNCTIONS).toSorted());
  const demanded = readFileSync("tests/support/moodle/site.ts", "utf8").match(/(?<=")\w+\/\w+:\w+(?=")/g);
  expect(new Set([...demanded, "webservice/rest:use"])).toEqual(new Set(permissions));
});

test.each(documented().permissions.slice(1))("a missing %s is named", async (capability) => {
  Object.assign(site.courses.get(3), { visible: false, separateGroups: true });
  site.denied.add(capability);
  const problems = await findings("problem");
  expect(problems).not.toEqual([]);
  for (const problem of problems) expect(problem).toContain(capability);
});

test.each(["core_user_delete_users", "core_webservice_get_site_info"])("a missing %s is named", async (name) => {
  moodle.missing.add(name);
  expect(await findings("problem")).toEqual([expect.stringContaining(name)]);
});

test.each([
  ["an expired token", () => Object.assign(moodle, { tokenExpired: true }), "Valid until"],
  ["a site policy", () => Object.assign(moodle, { policyAccepted: false }), "accept it"],
  ["mail that is down", () => Object.assign(site, { mailWorks: false }), "no password"],
  ["an & in an item's name", () => site.courses.get(2).items.push({ id: 1, itemname: "Q & A" }), "Rename the item"],
])("%s is a problem, with what mends it", async (_, spoil, advice) => {
  onTestFinished(() => site.courses.set(2, Site.emptyCourse()));
  spoil();
  expect(await findings("problem")).toEqual([expect.stringContaining(advice)]);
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
