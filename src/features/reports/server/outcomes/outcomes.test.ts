import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { OUTCOME_GROUPS } from "~/features/reports/outcomes/labels";
import { ledgerOf } from "~tests/support/ledger";
import { later, openSchool } from "~tests/support/school";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const { cohort, person, seat, job } = ledgerOf(school);

// They graduate late on January 1, 2019 in New York, when it is already January 2 in UTC.
// Day 90 is April 1 (31 + 28 + 31 days), and day 180 is June 30 (another 30 + 31 + 29).
const GRADUATION = "2019-01-02T02:00Z";
const winter = await cohort("Winter", "2018-10-01", "2018-10-08", "2019-01-01");

async function graduate(name: string, cohortId = winter, seeksWork: boolean | null = true) {
  const id = await person(name);
  await seat(id, cohortId, "graduated", GRADUATION, seeksWork);
  return id;
}

const answer = (id: string, day: number, given: string) =>
  admin.ok("PUT", `candidates/${id}/follow-ups`, { cohortId: winter, day, answer: given });

const ada = await graduate("Ada");
await job(ada, "2019-04-01", { pay: 60_000 }); // Day 90.
await job(await graduate("Bo"), "2019-04-02", { pay: 70_000, type: "apprenticeship" }); // Day 91.
await job(await graduate("Cat"), "2019-06-30", { pay: 30_000, type: "part_time" }); // Day 180.
await job(await graduate("Dev"), "2019-07-01", { pay: 99_000 }); // Day 181.
await job(await graduate("Eli", winter, null), "2019-02-01", { type: "contract" });
await job(await graduate("Fay"), "2019-02-01", { pay: 20_000, inField: false });
await job(await graduate("Gus"), "2019-02-01", { pay: 99_000, ending: "never_started", endedOn: "2019-08-01" });
await job(await graduate("Hal"), "2019-02-01", { pay: 99_000, ending: "ended", endedOn: "2019-06-29" });
const ivy = await graduate("Ivy");
await job(ivy, "2019-05-01", { pay: 81_000, ending: "ended", endedOn: "2019-06-30" });
await job(ivy, "2019-06-01", { pay: 10_000, type: "part_time" });
await job(ivy, "2019-06-02", { pay: 10_000, inField: false });
await answer(await graduate("Jo"), 180, "seeking");
await answer(await graduate("Kit"), 90, "seeking");
await answer(await graduate("Lou"), 180, "not_seeking");
await job(await graduate("Max", winter, false), "2019-02-01", { pay: 99_000 });
// 11:59 PM on the last refund date in New York, and a minute later.
await seat(await person("Ned"), winter, "withdrawn", "2018-10-09T03:59Z", true);
await seat(await person("Oz"), winter, "withdrawn", "2018-10-09T04:00Z", true);
await seat(await person("Pia"), winter, "deferred", "2018-11-01T12:00Z", true);
await seat(await person("Quin"), winter, "not_completed", GRADUATION, true);
await seat(await person("Rae"), winter, "released", "2018-11-01T12:00Z", true);

const empty = await cohort("Empty", "2018-09-01", "2018-09-08", "2018-12-01");
const everybody = await cohort("Everybody", "2018-10-01", "2018-10-08", "2018-12-31");
const hired: string[] = [];
for (const [index, pay] of [51_100, 52_000, 53_000, 54_000, 55_300, 56_100, 57_000, 58_000, 59_000, 250_000].entries())
  hired.push(await job(await graduate(`All${index}`, everybody), "2019-01-15", { pay }));

const read = (filters: string, visitor = admin) => visitor.ok("GET", `reports/outcomes?${filters}`);
const people = (filters: string) => admin.ok("GET", `reports/outcomes/people?pageSize=100&${filters}`);
const pair = ({ numerator, denominator }) => [numerator, denominator];
const on = (instant: string, filters: string) =>
  later(Date.parse(instant) - Date.now(), async () => read(filters, await school.as("admin")));

test("works out a cohort's rates, categories and pay", async () => {
  const report = await read(`cohortId=${winter}`);
  expect(report).toMatchObject({
    // 13 graduates, and Oz, Pia and Quin. Ned left in time, and Rae's seat was taken back.
    graduation: { numerator: 13, denominator: 16, rate: 0.8125 },
    notSeeking: 1,
    // Ada, Bo, Cat, Eli and Ivy, of the 13 without Max.
    employed180: { numerator: 5, denominator: 12, rate: 5 / 12 },
    // Ada, Eli and Hal.
    employed90: { numerator: 3, denominator: 12, rate: 0.25 },
    // 30, 60, 70 and 81 thousand: (60 + 70) / 2. Eli gave none.
    medianPayCents: 65_000_00,
    payReported: { numerator: 4, denominator: 5, rate: 0.8 },
    incomplete: false,
  });
  expect(report.outcomes.map(({ outcome, share }) => [outcome, ...pair(share)])).toEqual([
    ["full_time", 2, 12],
    ["contract", 2, 12],
    ["part_time", 1, 12],
    ["out_of_field", 1, 12],
    ["seeking", 2, 12],
    ["stopped", 1, 12],
    ["unknown", 3, 12],
  ]);
});

test("each figure opens to exactly its people", async () => {
  const named = {};
  for (const group of Object.keys(OUTCOME_GROUPS)) {
    const { items, total } = await people(`cohortId=${winter}&group=${group}`);
    expect(total).toBe(items.length);
    named[group] = items.map((item) => item.person.name.split(" ")[0]).join(" ");
  }
  const seekers = "Ada Bo Cat Dev Eli Fay Gus Hal Ivy Jo Kit Lou";
  expect(named).toEqual({
    everybody: `${seekers} Max Ned Oz Pia Quin`,
    counted: `${seekers} Max Oz Pia Quin`,
    graduates: `${seekers} Max`,
    not_seeking: "Max",
    job_seekers: seekers,
    employed180: "Ada Bo Cat Eli Ivy",
    employed90: "Ada Eli Hal",
    pay_reported: "Ada Bo Cat Ivy",
    full_time: "Ada Ivy",
    contract: "Bo Eli",
    part_time: "Cat",
    out_of_field: "Fay",
    seeking: "Dev Jo",
    stopped: "Lou",
    unknown: "Gus Hal Kit",
  });
  const [{ jobs }] = (await people(`cohortId=${winter}&q=ivy`)).items;
  expect(jobs.map(({ decides }) => decides)).toEqual([true, false, false]);
  expect(await people(`cohortId=${winter}&page=9`)).toEqual({ items: [], total: 17 });
});

test("nobody has no rates, and everybody has 100%", async () => {
  const none = { numerator: 0, denominator: 0, rate: null };
  expect(await read(`cohortId=${empty}`)).toMatchObject({ graduation: none, employed180: none, medianPayCents: null });
  expect(await read("to=2001-01-01")).toMatchObject({ graduation: none, payReported: none, cohorts: [] });
  const all = { numerator: 10, denominator: 10, rate: 1 };
  expect(await read(`cohortId=${everybody}`)).toMatchObject({ graduation: all, employed180: all, employed90: all });
});

test("totals pool people, not cohorts' rates or medians", async () => {
  const report = await read("from=2018-12-31&to=2019-01-01");
  expect(report.cohorts.map(({ name }) => name)).toEqual(["Winter", "Everybody"]);
  expect([pair(report.graduation), pair(report.employed180)]).toEqual([
    [13 + 10, 16 + 10],
    [5 + 10, 12 + 10],
  ]);
  // Of 14, the seventh and eighth: 30, 51.1, 52, 53, 54, 55.3, [56.1, 57], 58, 59, 60, 70, 81, 250.
  expect(report.medianPayCents).toBe(56_550_00);
  expect((await read("to=2019-01-01&course=Cyber")).cohorts).toEqual([]);
});

test("a running cohort is listed, but does not drag the totals down", async () => {
  const { graduation, cohorts } = await read("course=Cyber");
  const [running] = cohorts;
  expect(running).toMatchObject({ running: true, incomplete: true, graduation: { numerator: 0 } });
  expect(graduation.denominator).toBe(cohorts.slice(1).reduce((sum, one) => sum + one.graduation.denominator, 0));
  expect((await people("course=Cyber&group=counted")).total).toBe(graduation.denominator);
  expect((await read(`cohortId=${running.id}`)).graduation).toEqual(running.graduation);
  expect((await admin.send("PUT", `published-outcomes/${running.id}`)).status).toBe(409);
});

test("moving a student after the last refund date leaves them in the first cohort's rate", async () => {
  const from = await cohort("Under way", "2020-01-01", "2020-01-08", "2099-01-01");
  const early = await cohort("Refundable", "2020-01-01", "2098-01-01", "2099-01-01");
  const to = await cohort("Next", "2098-01-01", "2098-01-08", "2099-01-01");
  for (const [index, cohortId] of [from, early].entries()) {
    const enrolmentId = await seat(await person(`Mover${index}`), cohortId, "enrolled", null, true);
    await admin.ok("POST", `enrolments/${enrolmentId}/move`, { cohortId: to });
  }
  expect((await people(`cohortId=${from}`)).items).toMatchObject([{ status: "moved", counted: true }]);
  expect(pair((await read(`cohortId=${from}`)).graduation)).toEqual([0, 1]);
  expect(pair((await read(`cohortId=${early}`)).graduation)).toEqual([0, 0]);
});

test("a cohort is incomplete through day 180, and a job counts only once it has begun", async () => {
  const filters = `cohortId=${winter}`;
  expect((await on("2019-07-01T03:59Z", filters)).incomplete).toBe(true);
  expect((await on("2019-07-01T04:00Z", filters)).incomplete).toBe(false);
  // On April 1 Bo and Cat have yet to start, and Kit's answer at 90 days is the latest.
  const early = await on("2019-04-01T16:00Z", filters);
  expect(pair(early.employed180)).toEqual([2, 12]); // Ada and Eli.
  expect(early.outcomes[4].share.numerator).toBe(5); // Bo, Cat, Dev, Ivy and Kit.
});

test("exports the figures and the people", async () => {
  const csv = async (path: string) =>
    parse((await admin.send("GET", `reports/${path}/export?cohortId=${winter}`)).text, { bom: true, columns: true });
  expect((await csv("outcomes"))[1]).toMatchObject({
    Cohort: "Winter",
    State: "Complete",
    "In field on day 180: numerator": "5",
    "In field on day 180: denominator": "12",
    "In field on day 180: percent": "41.67",
    "Unknown: numerator": "3",
    "Median base pay in dollars": "65000",
  });
  const rows = await csv("outcomes/people");
  expect(rows).toHaveLength(17);
  expect(rows[8]).toMatchObject({ Name: "Ivy Tester", "Yearly base pay": "81000", "End date": "2019-06-30" });
});

test("what is published is frozen, rounded, and silent on a small group's pay", async () => {
  const shown = async (id: string) =>
    (await school.visitor().ok("GET", "published-outcomes")).items.find((item) => item.id === id);
  const differs = async () => (await read(`cohortId=${everybody}`)).cohorts[0].publicationDiffers;
  expect(await shown(everybody)).toBeUndefined();
  await admin.ok("PUT", `published-outcomes/${everybody}`);
  // (55,300 + 56,100) / 2 = 55,700.
  const first = await shown(everybody);
  expect([first.medianPayCents, pair(first.employed180), await differs()]).toEqual([56_000_00, [10, 10], false]);

  await admin.ok("PUT", `placements/${hired[0]}/ending`, {
    ending: "never_started",
    endedOn: "2019-02-01",
    reason: "No",
  });
  expect([await shown(everybody), await differs()]).toEqual([first, true]);
  await admin.ok("PUT", `published-outcomes/${everybody}`);
  expect(await shown(everybody)).toMatchObject({ medianPayCents: null, employed180: { numerator: 9 } });

  await admin.ok("DELETE", `published-outcomes/${everybody}`);
  expect(await shown(everybody)).toBeUndefined();
  expect((await admin.send("PUT", `published-outcomes/${empty}`)).status).toBe(409);
});

test("an erased graduate stays in every figure but pay, as an anonymous row", async () => {
  const figures = async () => {
    const report = await read(`cohortId=${winter}`);
    const counts = JSON.stringify(report, (name, value) => (/pay/i.test(name) ? undefined : value));
    return { counts, withPay: report.payReported.numerator };
  };
  const before = await figures();
  await admin.ok("DELETE", `candidates/${ada}`);
  expect(await figures()).toEqual({ ...before, withPay: before.withPay - 1 });
  const { items } = await people(`cohortId=${winter}&group=full_time`);
  expect(items[1]).toMatchObject({ person: null, jobs: [{ employerName: null, role: "", startsOn: "2019-04-01" }] });
  expect(JSON.stringify(items)).not.toContain(ada);
});

test("a job that began before the cohort counts, and its evidence says so", async () => {
  const cohortId = await cohort("Upskilling", "2017-01-09", "2017-01-16", "2017-03-01");
  await job(await graduate("Early", cohortId), "2017-01-08");
  await job(await graduate("Prompt", cohortId), "2017-01-09");
  const { items } = await people(`cohortId=${cohortId}&group=employed180`);
  expect(items.map(({ jobs }) => jobs[0].predatesCohort)).toEqual([true, false]);
  const { text } = await admin.send("GET", `reports/outcomes/people/export?cohortId=${cohortId}`);
  const lines = parse(text, { bom: true, columns: true });
  expect(lines.map((line) => line["Job began before the cohort"])).toEqual(["yes", "no"]);
});
