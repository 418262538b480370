import { expect, test } from "vitest";
import { addRecord } from "~tests/support/records";
import { applicationForm, attemptRequest, cohortRequest, eventRequest, programmeRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { apply } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const visitor = school.visitor();

const overallOf = async (id: string) => (await admin.ok("GET", `candidates/${id}`)).grades[0];

test("the overall grade weighs the skills, and follows a change of weights", async () => {
  const desk = programmeRequest({ code: "Desk", name: "Help Desk", skills: ["Hardware", "Networks", "Service"] });
  await admin.ok("POST", "programmes", { ...desk, weights: [2, 1, 1] });
  const id = await addRecord(admin, "desk@own.example", { course: "Desk" });
  await admin.ok("PUT", `candidates/${id}/grades`, { skills: [100, 60, 40] });
  expect(await overallOf(id)).toBe(75);
  await admin.ok("PUT", "programmes/Desk", { ...desk, weights: [1, 1, 8] });
  expect(await overallOf(id)).toBe(48);
  await admin.ok("PUT", "programmes/Desk", { ...desk, skills: [...desk.skills, "Scripts"], weights: [1, 1, 8, 1] });
  expect((await admin.ok("GET", `candidates/${id}`)).skillGrades.map(({ value }) => value)).toEqual([
    100,
    60,
    40,
    null,
  ]);
  expect((await admin.send("PUT", "programmes/Desk", { ...desk, skills: ["Hardware", "Networks"] })).status).toBe(409);
});

test("removing a skill twice, or from beside a stale form, moves no grade or weight", async () => {
  const trio = programmeRequest({ code: "Trio", name: "Trio", skills: ["Aa", "Bb", "Cc"] });
  await admin.ok("POST", "programmes", trio);
  const id = await addRecord(admin, "trio@own.example", { course: "Trio" });
  await admin.ok("PUT", `candidates/${id}/grades`, { skills: [null, null, 91] });
  for (const _ of [1, 2]) await admin.ok("PUT", "programmes/Trio", { ...trio, skills: [null, "Bb", "Cc", "Dd"] });
  const stale = [
    await admin.send("PUT", `candidates/${id}/grades`, { skills: [null, 77], skillNames: trio.skills }),
    await admin.send("PUT", "programmes/Trio", {
      ...trio,
      weights: [1, 9, 1],
      was: { skills: trio.skills, weights: [1, 1, 1] },
    }),
  ];
  expect(stale.map(({ status }) => status)).toEqual([409, 409]);
  expect((await admin.ok("GET", `candidates/${id}`)).skillGrades.map(Object.values)).toEqual([
    ["Bb", null, 1],
    ["Cc", 91, 1],
    ["Dd", null, 1],
  ]);
});

test("a program is deleted only while nobody has had to do with it", async () => {
  await admin.ok("POST", "programmes", programmeRequest({ code: "Idle", name: "Idle" }));
  await admin.ok("DELETE", "programmes/Idle");
  expect((await admin.send("DELETE", "programmes/Trio")).status).toBe(409);
  expect((await admin.ok("GET", "programmes/Trio/forms/standard")).version).toBe(1);
  expect((await admin.send("GET", "programme-settings")).text).not.toContain("Idle");
});

test("a renamed program takes employers' requirements along", async () => {
  await admin.ok("PUT", "programmes/FullStack", {
    ...(await admin.ok("GET", "programme-settings")).items[0],
    name: "Web Apps",
  });
  expect(await school.sql("select distinct position from requirements order by 1")).toEqual([
    { position: "Cybersecurity" },
    { position: "Web Apps" },
  ]);
});

test("a program has from 1 to 20 skills", async () => {
  const make = async (count: number) => {
    const skills = Array.from({ length: count }, (_, index) => `Skill ${index}`);
    return (
      await admin.send("POST", "programmes", programmeRequest({ code: `P${count}`, name: `Of ${count}`, skills }))
    ).status;
  };
  expect([await make(0), await make(1), await make(20), await make(21)]).toEqual([400, 200, 200, 400]);
  const id = await addRecord(admin, "twenty@own.example", { course: "P20" });
  await admin.ok("PUT", `candidates/${id}/grades`, { skills: [...Array(19).fill(100), 0] });
  expect(await overallOf(id)).toBe(95);
});

test("a cohort keeps its campus's time, and lists and reports filter by campus", async () => {
  const { id: campusId } = await admin.ok("POST", "campuses", { name: "West", timeZone: "America/Los_Angeles" });
  const { id: cohortId } = await admin.ok("POST", "cohorts", cohortRequest("West 1", { campusId }));
  const { id } = await apply(school, "west@own.example");
  await admin.ok("POST", `candidates/${id}/enrolments`, { cohortId });
  await admin.ok("POST", `cohorts/${cohortId}/events`, eventRequest({ date: "2031-03-04" }));
  expect(await school.sql("select start from cohort_events where cohort_id = $1", cohortId)).toEqual([
    { start: new Date("2031-03-04T17:00Z") },
  ]);
  for (const list of ["candidates", "cohorts"])
    expect((await admin.ok("GET", `${list}?campusId=${campusId}`)).total, list).toBe(1);
  await apply(school, "waiting@own.example");
  expect((await admin.ok("GET", `admission-cases?q=waiting@own&campusId=${campusId}`)).total).toBe(1);
  expect((await admin.ok("GET", `reports/funnel?campusId=${campusId}`)).people).toBe(1);
  expect((await visitor.ok("GET", "programmes/FullStack")).cohorts.at(-1).campus.name).toBe("West");
  expect((await admin.send("DELETE", `campuses/${campusId}`)).status).toBe(409);
});

test("a list takes the school's choices, and one that is removed keeps its answers", async () => {
  const { id } = await apply(school, "heard@own.example", { hearAbout: "Other" });
  await admin.ok("PUT", "lists/sources", { choices: ["The library"] });
  const [{ code }] = (await admin.ok("GET", "lists")).sources.choices;
  await apply(school, "library@own.example", { hearAbout: code });
  expect(
    (await visitor.send("POST", "applications", await applicationForm("x@own.example", { hearAbout: "Radio" }))).status,
  ).toBe(400);
  expect((await admin.send("GET", `candidates/export?ids=${id}`)).text).toContain("Other");
  expect((await admin.send("GET", "candidates/export?q=library@own")).text).toContain("The library");
});

test("the fee is repriced and switched off, and the currency stays once money is on record", async () => {
  await admin.ok("PUT", "fee", { purpose: "Badge", amountCents: 1200 });
  expect(await visitor.ok("GET", "fee")).toMatchObject({ purpose: "Badge", amountCents: 1200 });
  await admin.ok("PUT", "fee", { purpose: "Badge", amountCents: 0 });
  expect((await visitor.ok("GET", "fee")).amountCents).toBe(0);
  const region = { country: "IE", currency: "EUR", firstDayOfWeek: 1 };
  expect((await admin.send("PUT", "settings/region", region)).status).toBe(409);
  await admin.ok("PUT", "settings/region", { ...region, currency: "USD" });
  expect(await visitor.ok("GET", "school")).toMatchObject({ firstDayOfWeek: 1, currency: "USD" });
});

test("an archived program leaves every public door, and keeps its people", async () => {
  const { total } = await admin.ok("GET", "candidates?course=Cyber");
  await admin.ok("PUT", "programmes/Cyber/archived", { archived: true });
  for (const path of ["programmes", "application-forms?track=standard"])
    expect((await visitor.send("GET", path)).text, path).not.toContain("Cyber");
  expect((await visitor.send("GET", "programmes/Cyber")).status).toBe(404);
  const replies = [
    await visitor.send("POST", "applications", await applicationForm("late@own.example", { course: "Cyber" })),
    await visitor.send("POST", "attempts", attemptRequest("late@own.example", { course: "Cyber" })),
    await visitor.send("POST", "waitlist", attemptRequest("late@own.example", { course: "Cyber" })),
  ];
  expect(replies.map(({ status }) => status)).toEqual([400, 400, 400]);
  expect((await admin.ok("GET", "candidates?course=Cyber")).total).toBe(total);
  expect((await (await school.as("employer")).ok("GET", "candidate-search")).programmes).toContainEqual({
    code: "Cyber",
    name: "Cybersecurity",
  });
});
