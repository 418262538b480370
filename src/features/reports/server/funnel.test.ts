import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { ledgerOf } from "~tests/support/ledger";
import { openSchool } from "~tests/support/school";

const school = await openSchool("demo");
const admin = await school.as("admin");
const { cohort, person, event, job } = ledgerOf(school);
const cohortId = await cohort("Spring 2019", "2019-03-01", "2019-03-08", "2019-06-01");

/** Each stage is reached at noon UTC on that day of January 2019. */
async function journey(name: string, source: string | undefined, days: Record<string, number>) {
  const id = await person(name);
  for (const [stage, day] of Object.entries(days)) {
    const seat = stage === "enrolled" ? { cohortId } : {};
    await event(id, stage, `2019-01-${String(day).padStart(2, "0")}T12:00Z`, { source, ...seat });
  }
  return id;
}

const ana = await journey("Ana", "Referral", { applied: 2, assessed: 3, admitted: 5, enrolled: 6, graduated: 26 });
const ben = await journey("Ben", "Referral", { applied: 2, assessed: 6, admitted: 11 });
// Assessed before applying.
const cy = await journey("Cy", "LinkedIn", { assessed: 4, applied: 9 });
const di = await journey("Di", "LinkedIn", { applied: 10 });
// Imported into the cohort.
const eve = await journey("Eve", undefined, { enrolled: 15, graduated: 25 });
await event(cy, "assessed", "2019-01-20T12:00Z");
await event(ben, "enrolled", "2019-01-12T12:00Z", { cohortId, undoneAt: "2019-01-13" });
// 11:30 PM on January 31 in New York.
await event(di, "applied", "2019-02-01T04:30Z", { course: "Cyber", source: "JobBoard" });
for (const [id, ending] of [
  [ana, "ended"],
  [eve, "never_started"],
]) {
  const causeId = await job(id, "2019-02-01", { ending, endedOn: "2019-05-01" });
  await event(id, "hired", "2019-01-30T12:00Z", { causeId, undoneAt: "2019-05-01" });
}

const JANUARY = "from=2019-01-01&to=2019-01-31";
const read = (filters: string) => admin.ok("GET", `reports/funnel?${filters}`);
const counts = ({ stages }) => stages.map(({ reached }) => reached.numerator);

test("counts each person once per stage, and times the steps taken in order", async () => {
  const funnel = await read(`${JANUARY}&course=FullStack`);
  expect(funnel.people).toBe(5);
  // Ana's job ended, which is still a hire. Eve's never started, and Ben's seat was taken back.
  expect(counts(funnel)).toEqual([4, 3, 2, 2, 2, 0, 0, 0, 1]);
  expect(funnel.stages[0]).toMatchObject({ reached: { denominator: 5, rate: 0.8 }, fromPrevious: null });
  const steps = funnel.stages
    .slice(1, 7)
    .map(({ fromPrevious: { numerator, denominator, rate }, medianDays, timed }) => [
      ...[numerator, denominator, rate],
      ...[medianDays, timed],
    ]);
  expect(steps).toEqual([
    [3, 4, 0.75, 2.5, 2], // Ana 1 day, Ben 4: (1 + 4) / 2. Cy went the other way round.
    [2, 3, 2 / 3, 3.5, 2], // Ana 2, Ben 5.
    [1, 2, 0.5, 1, 1], // Eve was never admitted, so only Ana.
    [2, 2, 1, 15, 2], // Ana 20, Eve 10.
    [0, 2, 0, null, 0],
    [0, 0, null, null, 0],
  ]);
});

test("splits by source", async () => {
  const { sources } = await read(`${JANUARY}&course=FullStack`);
  expect(Object.fromEntries(sources.map((group) => [group.source, [group.people, ...counts(group)]]))).toEqual({
    Referral: [2, 2, 2, 2, 1, 1, 0, 0, 0, 1],
    LinkedIn: [2, 2, 1, 0, 0, 0, 0, 0, 0, 0],
    unknown: [1, 0, 0, 0, 1, 1, 0, 0, 0, 0],
  });
});

test.each([
  [JANUARY, 6],
  ["from=2019-01-01&to=2019-01-30", 5],
  ["from=2019-01-04&to=2019-01-10", 2],
  ["from=2019-02-01&to=2019-12-31", 0],
  [`${JANUARY}&course=Cyber`, 1],
  [`cohortId=${cohortId}`, 2],
])("filter %# selects people by their first step, in the school's zone", async (filters, people) => {
  expect((await read(filters)).people).toBe(people);
});

test("a cohort's funnel includes the steps before its people enrolled", async () => {
  expect(counts(await read(`cohortId=${cohortId}`))).toEqual([1, 1, 1, 2, 2, 0, 0, 0, 1]);
});

test.each([
  ["from=2019-02-01&to=2019-01-31", "to"],
  ["from=2019-02-30", "from"],
  ["course=Pottery", "course"],
  [`cohortId=${ana}`, "cohortId"],
  [`cohortId=${cohortId}&course=Cyber`, "cohortId"],
])("bad filter %# is refused by name", async (filters, field) => {
  const { status, text } = await admin.send("GET", `reports/funnel?${filters}`);
  expect([status, Object.keys(JSON.parse(text).fields)]).toEqual([400, [field]]);
});

test("exports numerators and denominators", async () => {
  const { text } = await admin.send("GET", `reports/funnel/export?${JANUARY}&course=FullStack`);
  const lines = parse(text, { bom: true });
  expect(lines).toHaveLength(1 + 4 * 9);
  expect(lines[3]).toEqual(["All sources", "Admitted", "2", "5", "40", "2", "3", "66.67", "3.5", "2"]);
});

test("a job held since before applying does not move a person's first step", async () => {
  const id = await person("Flo");
  await event(id, "applied", "2018-03-05T12:00Z");
  const held = { employerName: "Acme", role: "Tester", employmentType: "part_time", inField: "yes" };
  await admin.ok("POST", `candidates/${id}/placements`, { ...held, startsOn: "2015-06-01" });
  expect(counts(await read("from=2018-03-01&to=2018-03-31"))).toEqual([1, 0, 0, 0, 0, 0, 0, 0, 1]);
  expect((await read("to=2015-12-31")).people).toBe(0);
});

test("an erasure changes no figure", async () => {
  const everything = () => Promise.all(["", JANUARY, `cohortId=${cohortId}`].map(read));
  const before = await everything();
  const [hired] = await school.sql("select id from candidates where stage = 'hired' limit 1");
  for (const id of [ana, hired.id]) await admin.ok("DELETE", `candidates/${id}`);
  expect(await everything()).toEqual(before);
});
