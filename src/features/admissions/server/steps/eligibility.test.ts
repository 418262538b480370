import { Temporal } from "temporal-polyfill";
import { expect, test } from "vitest";
import { inDays, openProgram } from "~tests/support/admission-steps";
import { openSchool } from "~tests/support/school";
import { assessmentAt } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");

await admin.ok("POST", "fields", { key: "income", label: "Income", type: "number" });

const ADULT = {
  id: "age",
  name: "Adult",
  key: "fields.birth_date",
  least: 18,
  effect: "stop",
  explanation: "Come back at 18.",
};
const NEAR = { id: "near", name: "Near", key: "location", places: ["Columbus, Ohio", "Kentucky"], miles: 30 };
const MEANS = { id: "means", name: "Means", key: "fields.income", most: 40_000 };
const DIPLOMA = { id: "diploma", name: "Diploma", key: "education", codes: ["Bachelors"] };

const asks = ["location", "education", "demographics", "fields.birth_date", "fields.income", "fields.household_income"];
const { apply, setPlan } = await openProgram(admin, "Rules", { rules: [ADULT, NEAR, MEANS, DIPLOMA] }, { asks });

const bornAgo = (years: number, days = 0) => Temporal.PlainDate.from(inDays(days)).subtract({ years }).toString();
const degree = (degreeLevel: string) => [
  { institution: "Lakeside", degreeLevel, degree: "History", start: "2019-09-01" },
];
const answers = ({ birth_date = bornAgo(30), income = "40,000", ...others } = {}) => ({
  ...{ location: "Dublin, OH", education: degree("Bachelors"), fields: { birth_date, income } },
  ...others,
});

test.each([
  [{}, "ready", {}],
  [{ birth_date: bornAgo(18) }, "ready", {}],
  [{ birth_date: bornAgo(18, 2) }, "stopped", { Adult: "stop" }],
  [{ birth_date: "" }, "ready", { Adult: "unknown" }],
  [{ location: "Louisville, KY" }, "ready", {}],
  [{ location: "Cleveland, Ohio" }, "ready", { Near: "flag" }],
  [{ location: "by the old mill" }, "ready", { Near: "unknown" }],
  [{ income: "40000.5", education: degree("Masters") }, "ready", { Means: "flag", Diploma: "flag" }],
])("%j is %s, with %j", async (given, state, expected) => {
  const sam = await apply(answers(given));
  const found = Object.fromEntries((await sam.progress()).findings.map(({ name, effect }) => [name, effect]));
  expect([(await sam.standing()).state, found]).toEqual([state, expected]);
});

test("a stop is explained on the form, by mail and on their page, and staff can overrule it with a reason", async () => {
  const young = answers({ birth_date: bornAgo(17) });
  const sam = await apply(young);
  expect([sam.reply.stoppedBecause, (await sam.status()).explanations]).toEqual([
    [ADULT.explanation],
    [ADULT.explanation],
  ]);
  expect((await school.mailTo(sam.email))[0].text).toContain(ADULT.explanation);
  const path = `eligibility-findings/${(await sam.progress()).findings[0].id}/overruling`;
  expect((await admin.send("POST", path, { reason: " " })).status).toBe(400);
  for (const reason of ["Turns 18 before the first day", "Twice"]) await admin.ok("POST", path, { reason });
  expect((await school.mailTo(sam.email)).map(({ subject }) => subject.includes("goes ahead"))).toEqual([true, false]);

  await sam.visitor.ok("POST", "applications", {
    first: "Sam",
    last: "Okoro",
    email: sam.email,
    course: "Rules",
    acceptTerms: true,
    ...young,
  });
  expect((await sam.standing()).state).toBe("ready");
  expect((await sam.progress()).findings).toMatchObject([{ overruled: { reason: "Turns 18 before the first day" } }]);
});

test("an answer that is changed to get round a stop is flagged, and a flag earns no automatic seat", async () => {
  await admin.ok("PUT", "settings/admissions", { retryWaitDays: 90, automaticSeats: true });
  const sam = await apply(answers({ birth_date: bornAgo(17) }));
  await sam.visitor.ok("POST", "applications", {
    first: "Sam",
    last: "Okoro",
    email: sam.email,
    course: "Rules",
    acceptTerms: true,
    ...answers(),
  });
  await sam.visitor.ok("POST", `${sam.page}/confirmation`);
  const [finding] = (await sam.progress()).findings;
  expect([(await sam.standing()).state, finding.effect]).toEqual(["ready", "changed"]);
  await admin.ok("POST", `eligibility-findings/${finding.id}/overruling`, { reason: "A slip of the finger" });
  expect((await sam.standing()).state).toBe("admitted");
});

test.each([
  [{ key: "demographics", codes: ["female"] }, "demographic or sensitive"],
  [{ key: "gender", codes: ["female"] }, "demographic or sensitive"],
  [{ key: "fields.household_income", codes: ["x"] }, "demographic or sensitive"],
  [{ key: "location", places: ["Nowhereville"] }, "was not found"],
  [{ key: "fields.income" }, "Give a least"],
  [{ key: "fields.income", most: 1, effect: "stop" }, "is stopped is told"],
])("the rule %j is refused", async (rule, words) => {
  await expect(setPlan({ rules: [{ id: "x", name: "X", ...rule }] })).rejects.toThrow(words);
});

const reached = (stage: string) => `count(*) filter (where exists (select from stage_events e
  where e.candidate_id = t.candidate_id and e.programme_id = t.programme_id and stage = '${stage}' and undone_at is null))::int`;

test("a rule is tried on past applicants before it is saved", async () => {
  const rule = { id: "x", name: "X", key: "relocate", codes: ["notWilling"] };
  const trial = await admin.ok("POST", "programmes/FullStack/admission-plan/trial", { rule });
  const [expected] = await school.sql(`select count(*)::int as "turnedAway", ${reached("graduated")} as graduated
    from admission_cases t join applications a on a.id = application_id join programmes p on p.id = t.programme_id
    where code = 'FullStack' and answers->>'relocate' <> 'notWilling'`);
  expect(trial).toMatchObject(expected);
  expect([trial.hired > 0, trial.people[0].reached]).toEqual([true, "hired"]);
  const sensitive = { ...rule, key: "fields.household_income" };
  expect((await admin.send("POST", "programmes/FullStack/admission-plan/trial", { rule: sensitive })).status).toBe(400);
});

test("so is a pass mark", async () => {
  const { id, passMark } = await assessmentAt(admin, "/exam-pt1");
  const trial = (mark: number) => admin.ok("GET", `assessment-bank/${id}/trial?passMark=${mark}`);
  expect(await trial(passMark)).toMatchObject({ turnedAway: 0, letIn: 0 });
  const [expected] = await school.sql(
    `select count(*)::int as "turnedAway", ${reached("graduated")} as graduated from (
    select candidate_id, programme_id from attempts a join assessment_versions v on v.id = version_id
    where assessment_id = $1 and set_aside_at is null group by 1, 2 having bool_or(passed) and max(score) < $2) t`,
    id,
    passMark + 2,
  );
  expect(expected.graduated).toBeGreaterThan(0);
  expect(await trial(passMark + 2)).toMatchObject(expected);
  expect((await trial(1)).letIn).toBeGreaterThan(0);
});
