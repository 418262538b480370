import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { ledgerOf } from "~tests/support/ledger";
import { openSchool } from "~tests/support/school";
import { grantAnswers } from "~tests/support/steps";

const school = await openSchool("demo");
const admin = await school.as("admin");
await grantAnswers(admin);
const { cohort, person, event, seat, attempt } = ledgerOf(school);
const cohortId = await cohort("Spring 2019", "2019-03-01", "2019-03-08", "2019-06-01");
const [version] = await school.sql(
  "select v.id from assessment_versions v join assessments a on a.id = assessment_id where path = '/exam-pt1'",
);

let count = 0;
async function applicant(gender?: string, ethnicity = "NotAnswer", stages: string[] = [], course = "FullStack") {
  const id = await person(`P${count++}`, course);
  if (gender) {
    await school.sql("insert into demographics values ($1, $2, $3, 'notVeteran', 'preferNot')", id, ethnicity, gender);
  }
  for (const stage of ["applied", ...stages]) await event(id, stage, "2019-01-10T12:00Z", { course });
  return id;
}

const sit = (id: string, score: number) => attempt(id, version.id, "1".repeat(score).padEnd(16, "0"), "2019-01-11");

const [A, R, I, O] = [["admitted"], ["rejected"], ["available", "interviewed"], ["offered"]];

// The pass mark is 11 of 16. The last refund date is March 8.
const CAST: [string | undefined, string, number, string[], string?, string?][] = [
  ["female", "Asian", 11, [...A, ...I, ...O], "graduated"],
  ["female", "Asian", 11, [...A, ...I, ...O], "graduated"],
  ["female", "Asian", 9, []],
  ...Array(3).fill(["female", "Black", 12, [...A, ...I], "graduated"]),
  ["female", "Black", 14, A, "not_completed"],
  ["female", "Black", 14, A, "withdrawn", "2019-03-09T17:00Z"],
  ["female", "Black", 16, A, "withdrawn", "2019-03-08T17:00Z"],
  ["female", "White", 10, []],
  ...Array(5).fill(["male", "White", 13, [...A, ...I, ...O], "graduated"]),
  ["male", "White", 11, [...A, "available"], "graduated"],
  ["male", "White", 15, A, "enrolled"],
  ...Array(3).fill(["male", "White", 15, R]),
  ...Array(3).fill(["preferNot", "NotAnswer", 16, [...A, ...I], "graduated"]),
  ...Array(2).fill([undefined, "", 16, [...A, ...I], "graduated"]),
];
const ids = [];
for (const [gender, ethnicity, score, stages, status, endedAt = "2019-06-01T17:00Z"] of CAST) {
  const id = await applicant(gender, ethnicity, stages);
  ids.push(id);
  await sit(id, score);
  if (!status) continue;
  await seat(id, cohortId, status, status === "enrolled" ? null : endedAt, true);
  await event(id, "enrolled", "2019-02-01T12:00Z", { cohortId });
}
// None of these changes a figure: a worse try, an attempt by somebody else, a rejection before admission, a lost offer.
await sit(ids[0], 3);
await school.sql("update attempts set set_aside_at = now() where id = $1", await sit(ids[2], 16));
await event(ids[1], "rejected", "2019-01-10T13:00Z");
await event(ids[3], "offered", "2019-07-01T12:00Z", { undoneAt: "2019-07-02" });

for (const [ethnicity, people, interviewed] of [
  ["Asian", 3, 2],
  ["Black", 6, 6],
  ["White", 9, 5],
  ["Hispanic", 8, 8],
] as const) {
  for (let index = 0; index < people; index++)
    await applicant("male", ethnicity, index < interviewed ? I : ["available"], "Cyber");
}

const PERIOD = "from=2019-01-10&to=2019-01-10";
const FILTERS = `${PERIOD}&course=FullStack`;
const read = (filters = FILTERS) => admin.ok("GET", `reports/fairness?${filters}`);
const groupsOf = ({ traits }, wanted: string) => traits.find(({ trait }) => trait === wanted).groups;
const inBrief = ({ selected, reference, flagged }) =>
  `${selected.numerator}/${selected.denominator}${reference ? " reference" : ""}${flagged ? " flagged" : ""}`;
const shown = (figures, trait: string) =>
  groupsOf(figures, trait).flatMap(({ group, masked }) => (masked ? [] : group));

test("gives each step's rates for women, men and those who did not answer", async () => {
  const { steps, warning } = await read();
  expect(Object.fromEntries(steps.map((step) => [step.step, groupsOf(step, "gender").map(inBrief)]))).toEqual({
    assessment: ["8/10", "10/10 reference", "5/5"],
    admission: ["8/8 reference", "7/10 flagged", "5/5"],
    graduation: ["5/7 flagged", "6/6 reference", "5/5"],
    interview: ["5/5 reference", "5/6", "5/5"],
    offer: ["2/5 flagged", "5/5 reference", "0/5 flagged"],
  });
  expect(groupsOf(steps[0], "gender")[0]).toMatchObject({ ratio: 0.8, pValue: expect.closeTo(9 / 19, 10) });
  expect(groupsOf(steps[0], "disability").map(inBrief)).toEqual(["23/25"]);
  expect(warning).toContain("not a finding of compliance");
});

test("tries one pass mark on everybody", async () => {
  const { passMarks } = await read(`${FILTERS}&passPercent=68`);
  const at = (percent: number) => passMarks.find(({ passPercent }) => passPercent === percent);
  expect([50, 68, 75, 80, 100].map((percent) => groupsOf(at(percent), "gender").map(inBrief))).toEqual([
    ["10/10 reference", "10/10", "5/5"],
    ["8/10", "10/10 reference", "5/5"],
    ["6/10 flagged", "9/10 reference", "5/5"],
    ["3/10 flagged", "9/10 reference", "5/5"],
    ["1/10 reference", "0/10 flagged", "5/5"],
  ]);
  expect(groupsOf(at(75), "gender")[0].pValue).toBeCloseTo(98 / 323, 10);
  expect(at(80).marks).toContainEqual(expect.objectContaining({ outOf: 16, passMark: 11, tried: 13 }));
  expect((await admin.send("GET", "reports/fairness?passPercent=101")).status).toBe(400);
});

test("the three Asian applicants have no figure anywhere, in JSON or CSV, and are not alone in that", async () => {
  const { steps, passMarks } = await read();
  for (const figures of [...steps, ...passMarks]) {
    expect(groupsOf(figures, "ethnicity").find(({ group }) => group === "Asian")).toEqual({
      ...{ group: "Asian", label: "Asian", masked: true, reference: false, flagged: false },
      ...{ selected: null, ratio: null, pValue: null },
    });
  }
  for (const figures of [steps[0], ...passMarks]) expect(shown(figures, "ethnicity")).toEqual(["Black", "White"]);
  const lines = parse((await admin.send("GET", `reports/fairness/export?${FILTERS}`)).text, { bom: true });
  const asian = lines.filter((line) => line[3] === "Asian").map((line) => line.slice(4).join(""));
  expect(asian).toEqual(Array(5 + 11).fill("Masked"));
  expect(lines[2]).toEqual(["Assessment", "", "Gender", "Female", "8", "10", "80", "0.8", "no", "0.4737", ""]);
  expect(lines.at(-1).at(-1)).toContain("This is a warning");
});

test("the next step does not give away what this one masks", async () => {
  const { steps } = await read(`${PERIOD}&course=Cyber`);
  // Were the six Black interviewees shown at the offer step, 21 - 8 - 5 - 6 would be the Asian ones.
  expect(steps.slice(3).map((step) => shown(step, "ethnicity"))).toEqual(Array(2).fill(["Hispanic", "White"]));
});

test("filters by cohort and dates, and masks a total of under five", async () => {
  const totals = async (filters: string) => (await read(filters)).steps.map(({ selected }) => selected?.denominator);
  expect(await totals(`cohortId=${cohortId}`)).toEqual([20, 20, 18, 16, 15]);
  expect(await totals(PERIOD)).toEqual([25, 23, 18, 42, 36]);
  expect(await totals("from=2019-01-11&to=2019-12-31")).toEqual([0, 0, 0, 0, 0]);
  await event(await person("Alone"), "admitted", "2018-05-05T12:00Z");
  expect(await totals("to=2018-12-31")).toEqual([0, undefined, 0, 0, 0]);
});

test("an erased person stays in the total, and gets no group masked", async () => {
  const admission = async () => (await read()).steps[1];
  expect(groupsOf(await admission(), "disability").map(inBrief)).toEqual(["20/23"]);
  // With these two gone, everybody left has said whether they are a veteran.
  for (const id of ids.slice(-2)) await admin.ok("DELETE", `candidates/${id}`);
  const after = await admission();
  expect(after.selected).toMatchObject({ numerator: 20, denominator: 23 });
  expect(groupsOf(after, "veteran").map(inBrief)).toEqual(["18/21 reference"]);
});
