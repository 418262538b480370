import { expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { scopeOf } from "~/platform/server/context";
import { dateIn } from "~/platform/time";
import { ledgerOf } from "~tests/support/ledger";
import { editRecord } from "~tests/support/records";
import { later, openSchool } from "~tests/support/school";
import { sendDueFollowUps } from "./follow-ups";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const { cohort, person, seat, event } = ledgerOf(school);

const ago = (days: number) =>
  new Date(Date.parse(dateIn(new Date(), "America/New_York")) - days * DAY_MS).toISOString().slice(0, 10);
const cohortId = await cohort("Followed", ago(900), ago(890), ago(800));

async function graduate(name: string, daysAgo: number, seeksWork = true) {
  const id = await person(name);
  const at = `${ago(daysAgo)}T17:00Z`;
  await seat(id, cohortId, "graduated", at, seeksWork);
  await event(id, "graduated", at, { cohortId });
  return id;
}

const JOB = { employerName: "Acme", role: "Developer", employmentType: "full_time", inField: "yes", startsOn: ago(60) };
const employment = (id: string) => admin.ok("GET", `candidates/${id}/employment`);
const outcomeOf = async (name: string) =>
  (await admin.ok("GET", `reports/outcomes/people?cohortId=${cohortId}&q=${name}@`)).items[0].outcome;
const standing = async (name: string) => {
  const { stage, available } = await school.recordOf(`${name}@example.com`);
  return [stage, available, await outcomeOf(name)];
};
const sweep = () => sendDueFollowUps(scopeOf(school.services));
const mails = async (name: string) => (await school.mailTo(`${name}@example.com`)).length;
const refusal = ({ status, text }) => [status, ...Object.keys(JSON.parse(text).fields ?? {})];

async function linkOf(id: string, email: string, more = {}) {
  await admin.ok("POST", `candidates/${id}/follow-ups`, { cohortId, day: 180, ...more });
  return `follow-ups/${await school.token(email, "follow-up")}`;
}

test("an admin adds, corrects, ends, reinstates and deletes a job, and the record follows", async () => {
  const id = await graduate("Hana", 200);
  await admin.ok("PUT", `candidates/${id}/availability`, { available: true });
  const add = (changes = {}) => admin.send("POST", `candidates/${id}/placements`, { ...JOB, ...changes });
  await Promise.all([add(), add()]);
  const { jobs } = await employment(id);
  expect(jobs).toMatchObject([{ source: "admin", yearlyPayCents: null }]);
  expect(await standing("hana")).toEqual(["hired", false, "full_time"]);
  expect(refusal(await add({ employerName: "ACME", role: "Other" }))).toEqual([409, "startsOn"]);
  expect(refusal(await add({ startsOn: "2126-01-01" }))).toEqual([400, "startsOn"]);

  const path = `placements/${jobs[0].id}`;
  await admin.ok("PUT", path, { ...JOB, inField: "no" });
  expect(await standing("hana")).toEqual(["graduated", false, "out_of_field"]);
  await admin.ok("PUT", path, JOB);
  const end = (endedOn: string) => admin.send("PUT", `${path}/ending`, { ending: "ended", endedOn, reason: "Left" });
  for (const day of [ago(61), ago(-1)]) expect(refusal(await end(day))).toEqual([400, "endedOn"]);
  await end(ago(30));
  expect(await standing("hana")).toEqual(["graduated", false, "unknown"]);
  await admin.ok("DELETE", `${path}/ending`);
  expect(await standing("hana")).toEqual(["hired", false, "full_time"]);
  await admin.ok("DELETE", path);
  expect(await standing("hana")).toEqual(["available", true, "unknown"]);
});

test("follow-ups go out once each, from their day for 30 days, to job seekers", async () => {
  const days = { d89: 89, d90: 90, d120: 120, d121: 121, d180: 180, d365: 365, d700: 700 };
  for (const [name, daysAgo] of Object.entries(days)) await graduate(name, daysAgo);
  await graduate("content", 90, false);
  await admin.ok("PUT", "follow-up-setting", { enabled: false });
  await sweep();
  expect(await mails("d90")).toBe(0);
  await admin.ok("PUT", "follow-up-setting", { enabled: true });
  await Promise.all([sweep(), sweep()]);
  await sweep();
  expect(await Promise.all([...Object.keys(days), "content"].map(mails))).toEqual([0, 1, 1, 0, 1, 1, 0, 0]);
  await later(92 * DAY_MS, sweep);
  expect(await mails("d90")).toBe(2);
});

test("a graduate reports a job without signing in, and only the first answer counts", async () => {
  const id = await graduate("Ines", 185);
  const link = await linkOf(id, "ines@example.com");
  const reply = (body: object) => school.visitor().send("POST", link, body);
  expect(await school.visitor().ok("GET", link)).toMatchObject({ first: "Ines", answered: false, knownJob: null });
  expect(refusal(await reply({ situation: "same_job" }))).toEqual([400, "situation"]);
  expect(refusal(await reply({ situation: "new_job", ...JOB, role: "" }))).toEqual([400, "role"]);
  expect(refusal(await reply({ situation: "new_job", ...JOB, startsOn: "1926-08-01" }))).toEqual([400, "startsOn"]);
  const job = { situation: "new_job", ...JOB, yearlyPay: 70_000 };
  const replies = await Promise.all([reply(job), reply(job)]);
  expect(replies.map(({ text }) => JSON.parse(text).recorded).sort()).toEqual([false, true]);
  await reply({ situation: "seeking", neverStarted: true });
  expect(await employment(id)).toMatchObject({
    jobs: [{ source: "graduate", yearlyPayCents: 70_000_00, ending: null }],
    followUps: [
      { day: 180, answer: "employed", canSend: false },
      { day: 90, sentAt: null, canSend: false },
    ],
  });
  expect(await outcomeOf("ines")).toBe("full_time");
  await admin.ok("DELETE", `candidates/${id}`);
  expect((await school.visitor().send("GET", link)).status).toBe(404);
});

test("a graduate confirms the job on record and adds its pay", async () => {
  const id = await graduate("Joao", 185);
  await admin.ok("POST", `candidates/${id}/placements`, JOB);
  const link = await linkOf(id, "joao@example.com");
  expect((await school.visitor().ok("GET", link)).knownJob).toEqual({
    employerName: "Acme",
    role: "Developer",
    hasPay: false,
  });
  await school.visitor().ok("POST", link, { situation: "same_job", yearlyPay: 64_000 });
  expect((await employment(id)).jobs).toMatchObject([{ yearlyPayCents: 64_000_00 }]);
});

test("a graduate who left a job offered here ends the hire, and admins are told", async () => {
  const [hire] = await school.sql(`select email, candidate_id, offer_id, p.id, cohort_id from placements p
    join enrolments using (candidate_id) join candidates c on c.id = candidate_id where offer_id is not null limit 1`);
  expect((await admin.send("DELETE", `placements/${hire.id}`)).status).toBe(409);
  await school.sql("delete from follow_ups where candidate_id = $1", hire.candidate_id);
  const link = await linkOf(hire.candidate_id, hire.email, { cohortId: hire.cohort_id });
  expect(refusal(await school.visitor().send("POST", link, { situation: "seeking" }))).toEqual([400, "leftOn"]);
  await school.visitor().ok("POST", link, { situation: "seeking", leftOn: ago(40) });
  const { items } = await admin.ok("GET", `offers?candidateId=${hire.candidate_id}`);
  expect(items).toMatchObject([{ state: "ended", endedOn: ago(40) }]);
  expect((await school.recordOf(hire.email)).stage).toBe("interviewed");
  expect((await school.mailTo("admin@example.com"))[0].subject).toMatch(/is no longer in their job/);
});

test("a corrected address gets a new link, and the old one dies", async () => {
  const id = await graduate("Kai", 185);
  const old = await linkOf(id, "kai@example.com");
  await editRecord(admin, id, { email: "kai.new@example.com" });
  const fresh = `follow-ups/${await school.token("kai.new@example.com", "follow-up")}`;
  const statuses = await Promise.all(
    [old, fresh].map(async (link) => (await school.visitor().send("GET", link)).status),
  );
  expect(statuses).toEqual([410, 200]);
});

test("a merge keeps the follow-up that was answered", async () => {
  const [id, otherId] = [await graduate("Lena", 185), await graduate("Lenna", 185)];
  await linkOf(id, "lena@example.com");
  await admin.ok("PUT", `candidates/${otherId}/follow-ups`, { cohortId, day: 180, answer: "seeking" });
  const merge = `candidates/${id}/merges/${otherId}`;
  await admin.ok("POST", merge, { version: (await admin.ok("GET", merge)).version });
  expect(await outcomeOf("lena")).toBe("seeking");
});

async function hiredElsewhere(name: string) {
  const id = await graduate(name, 185);
  await admin.ok("PUT", `candidates/${id}/availability`, { available: true });
  const job = await admin.ok("POST", `candidates/${id}/placements`, JOB);
  const isListed = async () => (await school.recordOf(`${name}@example.com`)).available;
  return { id, path: `placements/${job.id}`, isListed };
}

test.each(["unstarted", "deleted"])("a job that is %s does not relist somebody who has withdrawn", async (how) => {
  const { id, path, isListed } = await hiredElsewhere(how);
  const [seat] = (await admin.ok("GET", `candidates/${id}/enrolments`)).items;
  await admin.ok("DELETE", `enrolments/${seat.id}/ending`);
  await admin.ok("POST", "enrolment-endings", { enrolmentIds: [seat.id], status: "withdrawn" });
  if (how === "deleted") await admin.ok("DELETE", path);
  else await admin.ok("PUT", `${path}/ending`, { ending: "never_started", endedOn: ago(0), reason: "Fell through" });
  expect(await isListed()).toBe(false);
});

test.each([
  ["seeking", true],
  ["not_seeking", false],
])("a graduate who never started and is %s is back on the list: %s", async (situation, listed) => {
  const { id, isListed } = await hiredElsewhere(situation);
  const link = await linkOf(id, `${situation}@example.com`);
  await school.visitor().ok("POST", link, { situation, neverStarted: true });
  expect(await isListed()).toBe(listed);
});
