import { expect, test } from "vitest";
import { openCohort } from "~tests/support/classroom";
import { formOf } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { invitePartner } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");

const age = (candidateId: string, days: number) =>
  school.sql(
    "update grades set recorded_at = recorded_at - $2 * interval '1 day', replaced_at = replaced_at - $2 * interval '1 day' where candidate_id = $1",
    candidateId,
    days,
  );

test("the overall grade is the mean of the graded skills, leaves out further measures, and can be overridden", async () => {
  const cohort = await openCohort(school, admin, "Mean");
  const { candidateId } = await cohort.enrol("mean@example.com");
  const overall = async () => [
    (await cohort.roster())[0].overall,
    (await school.recordOf("mean@example.com")).overall_grade,
  ];
  await cohort.grade(candidateId, { React: 90, Java: 0, Presentation: 100 });
  expect(await overall()).toEqual([45, 45]);
  await cohort.grade(candidateId, { Overall: 88 });
  expect(await overall()).toEqual([88, 88]);
  await cohort.grade(candidateId, { Overall: null, Java: null });
  expect(await overall()).toEqual([90, 90]);
  expect(await cohort.grade(candidateId, { React: 90 })).toEqual({ changed: 0, conflicts: [], refused: [] });
});

test("a grade that somebody else changed first is kept and reported, and the rest is saved", async () => {
  const cohort = await openCohort(school, admin, "Race");
  const { candidateId } = await cohort.enrol("race@example.com");
  const [, react, java] = cohort.measures.map(({ id }) => id);
  await cohort.grade(candidateId, { React: 70 });
  const changes = [react, java].map((measureId) => ({ candidateId, measureId, value: 60, was: null }));
  expect(await admin.ok("PATCH", `${cohort.path}/grades`, { changes })).toEqual({
    changed: 1,
    refused: [],
    conflicts: [{ candidateId, measureId: react, value: 70 }],
  });
  expect((await cohort.roster())[0].values.slice(1, 3)).toEqual([70, 60]);
});

test("an instructor grades their own cohort only, and learns no private reasons", async () => {
  const instructor = await school.as("instructor");
  const { id: userId } = (await instructor.ok("GET", "/api/auth/session")).user;
  const [own, other] = [await openCohort(school, admin, "Own"), await openCohort(school, admin, "Other")];
  const [pupil, stranger] = [await own.enrol("pupil@example.com"), await other.enrol("stranger@example.com")];
  await admin.ok("PUT", `${own.path}/instructors/${userId}`, { assigned: true });
  await own.grade(pupil.candidateId, { React: 75 }, instructor);
  await expect(own.grade(stranger.candidateId, { React: 1 }, instructor)).rejects.toThrow("400");
  expect((await instructor.send("GET", `${own.path}/grades/${stranger.candidateId}`)).status).toBe(404);
  expect((await instructor.ok("GET", `${own.path}/grades/${pupil.candidateId}`)).changes).toMatchObject([
    { label: "React", value: 75, by: "Ines Valderrama" },
  ]);

  await admin.ok("POST", "enrolment-endings", {
    enrolmentIds: [pupil.enrolmentId],
    status: "withdrawn",
    reason: "Illness",
    refund: "owed",
  });
  for (const path of ["roster", "roster/export"]) {
    expect((await instructor.send("GET", `${own.path}/${path}`)).text).not.toMatch(/Illness|owed/);
  }
  await admin.ok("PUT", `${own.path}/instructors/${userId}`, { assigned: false });
  await expect(own.grade(pupil.candidateId, { React: 1 }, instructor)).rejects.toThrow("404");
});

test("progress shows each week as it stood, and nothing for weeks to come", async () => {
  const cohort = await openCohort(school, admin, "Weeks", 17);
  const [ana, ben] = [await cohort.enrol("ana.w@example.com"), await cohort.enrol("ben.w@example.com")];
  await cohort.grade(ana.candidateId, { React: 60 });
  await age(ana.candidateId, 7);
  await cohort.grade(ana.candidateId, { React: 70 });
  await age(ana.candidateId, 7);
  await cohort.grade(ana.candidateId, { React: 80 });
  await cohort.grade(ben.candidateId, { React: 91 });
  const { weeks, lines } = await admin.ok("GET", `${cohort.path}/progress`);
  expect(weeks).toBe(6);
  expect(lines[0]).toEqual({ label: "React", means: [60, 70, 85.5, null, null, null], graded: [1, 1, 2, 0, 0, 0] });
  expect(lines[1].means).toEqual(Array(6).fill(null));
  expect((await admin.send("GET", `${cohort.path}/progress/export`)).text).toContain(
    "Full-Stack Development,React,3,85.5,2\r\n",
  );
});

test("grades entered after the cohort ended count in its last week", async () => {
  const cohort = await openCohort(school, admin, "Late", 100);
  await cohort.grade((await cohort.enrol("late@example.com")).candidateId, { React: 77 });
  expect((await admin.ok("GET", `${cohort.path}/progress`)).lines[0].means).toEqual([null, null, null, null, null, 77]);
});

test("students are flagged for a low grade, a fall or a missing grade, with the reason", async () => {
  const cohort = await openCohort(school, admin, "Flags", 20);
  const marks = { fine: { React: 70 }, low: { React: 69.9 }, fell: { React: 90.1 }, missing: { Java: 80 } };
  for (const [last, values] of Object.entries(marks)) {
    const { candidateId } = await cohort.enrol(`${last}@example.com`, { last });
    await cohort.grade(candidateId, values);
    if (last !== "fell") continue;
    await age(candidateId, 15);
    await cohort.grade(candidateId, { React: 80.1 });
  }
  expect(
    Object.fromEntries((await cohort.roster("behind=true")).map(({ last, concerns }) => [last, concerns])),
  ).toEqual({
    low: ["Overall grade under 70"],
    fell: ["React fell from 90.1 to 80.1"],
    missing: ["No grade in React, unlike most of the class"],
  });
  expect((await cohort.roster("sort=grade")).map(({ last }) => last)).toEqual(["fell", "missing", "fine", "low"]);
  expect((await admin.ok("GET", "reports/training")).behind).toContainEqual({
    id: cohort.id,
    name: "Flags",
    students: 3,
  });
});

test("a roster's export imports back unchanged, and with edited grades", async () => {
  const cohort = await openCohort(school, admin, "Round trip");
  await cohort.grade((await cohort.enrol("trip@example.com")).candidateId, { React: 61, Presentation: 72 });
  const { text } = await admin.send("GET", `${cohort.path}/roster/export`);
  const send = (csv: string) => admin.ok("POST", "candidates/import", formOf({ file: new File([csv], "roster.csv") }));
  expect(await send(text)).toMatchObject({ created: 0, updated: 0, errors: [] });
  await send(text.replace(",61,", ",95,").replace(",72,", ",73,"));
  expect(await cohort.roster()).toMatchObject([{ overall: 95, values: [null, 95, null, null, null, null, null, 73] }]);
});

test("a university's lists, lines and exports hold its own consenting students alone", async () => {
  const dean = await invitePartner(school, admin, "dean@example.com", {
    role: "university",
    organizationName: "Hill College",
  });
  const cohort = await openCohort(school, admin, "Shared", 3);
  const people = { ours: [true, true, 80], private: [true, false, 20], theirs: [false, true, 40] };
  for (const [last, [linked, consents, React]] of Object.entries(people)) {
    const { candidateId } = await cohort.enrol(`${last}@example.com`, { last });
    await cohort.grade(candidateId, { React, "Remote work": 66 });
    await school.sql(
      "update candidates set shared_with_university = $2, university_id = (select id from organizations where kind = 'university' and (name = 'Hill College') = $3) where id = $1",
      ...[candidateId, consents, linked],
    );
  }
  const { items } = await dean.ok("GET", "university/students");
  expect(items).toMatchObject([
    { last: "ours", status: "enrolled", extras: [{ label: "Remote work", value: 66 }, { value: null }] },
  ]);
  expect(JSON.stringify(items)).not.toContain("@");
  expect((await dean.ok("GET", "university/cohorts")).items.map(({ name }) => name)).toEqual(["Shared"]);
  const [progress] = (await dean.ok("GET", `university/progress?cohortId=${cohort.id}`)).items;
  expect([progress.students, progress.lines[0].means[0]]).toEqual([1, 80]);
  const rows = (await dean.send("GET", "university/students/export")).text.trim().split("\r\n");
  expect(rows.slice(1)).toEqual([expect.stringContaining("ours,Full-Stack Development,Shared,Enrolled,80,80,,,,,66,")]);
});

test("repeating the program leaves the finished cohort's grades as they were, by seat or by import", async () => {
  const [first, second] = [
    await openCohort(school, admin, "First try", 200),
    await openCohort(school, admin, "Second try", 100),
  ];
  const third = await openCohort(school, admin, "Third try");
  const { candidateId, enrolmentId } = await first.enrol("repeat@example.com");
  await first.grade(candidateId, { React: 80 });
  await admin.ok("POST", "enrolment-endings", { enrolmentIds: [enrolmentId], status: "not_completed" });
  const csv = "email,cohort,status,React\nrepeat@example.com,Second try,graduated,55";
  await admin.ok("POST", "candidates/import", formOf({ file: new File([csv], "again.csv") }));
  await admin.ok("POST", `candidates/${candidateId}/enrolments`, { cohortId: third.id });
  await third.grade(candidateId, { React: 30 });
  const rosters = await Promise.all([first, second, third].map((cohort) => cohort.roster("sort=grade")));
  expect(rosters.flat()).toMatchObject([
    { overall: 80, closed: true },
    { overall: 55, closed: true },
    { overall: 30, closed: false },
  ]);
  expect((await admin.ok("GET", `${first.path}/progress`)).lines[0].means.at(-1)).toBe(80);
  await expect(first.grade(candidateId, { React: 1 })).rejects.toThrow("400");
});
