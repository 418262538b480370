import { expect, test } from "vitest";
import { dayAt } from "~tests/support/classroom";
import { editRecord } from "~tests/support/records";
import { formOf } from "~tests/support/samples";
import { openDoors } from "./doors";

const { school, admin, sheet, merge, newCohort, roster, exported } = await openDoors();

const idOf = async (email: string) => (await school.recordOf(email)).id;

test("a cohort's name and dates without a program mean that cohort", async () => {
  const { id, name, startsOn, endsOn } = await newCohort(5, 30, { course: "Cyber" });
  const report = await sheet([
    "email,first,last,cohort,cohortStart,cohortEnd",
    `named@example.com,Sam,Okoro,${name},${startsOn},${endsOn}`,
  ]);
  expect(report).toMatchObject({ created: 1, errors: [], newCohorts: [] });
  expect(await roster(id)).toHaveLength(1);
  expect(await school.sql("select id from cohorts where name = $1", name)).toEqual([{ id }]);
  expect(await exported(await idOf("named@example.com"))).toMatchObject({ course: "Cyber" });
});

test("an old sheet, imported again, finds people by their earlier addresses and shows what it would change", async () => {
  const cohort = `Old,${dayAt(-10)},${dayAt(30)}`;
  const people = ["Ada,Moved", "Ben,Merged", "Cy,Regraded", "Dee,Erased", "Ben,Kept"];
  const emailOf = (person: string) => `${person.split(",")[1].toLowerCase()}@old.example`;
  const old = [
    "email,first,last,cohort,cohortStart,cohortEnd,overall,available,showToEmployers",
    ...people.map((person) => `${emailOf(person)},${person},${cohort},74,yes,yes`),
  ];
  expect(await sheet(old, { dryRun: "true" })).toMatchObject({
    newCohorts: [{ name: "Old", courseName: "Full-Stack Development", startsOn: dayAt(-10), endsOn: dayAt(30) }],
    changes: people.map((person) => ({ email: emailOf(person), isNew: true })),
  });
  await sheet(old);
  const [moved, merged, regraded, erased, kept] = await Promise.all(people.map(emailOf).map(idOf));
  await editRecord(admin, moved, { email: "ada@new.example" });
  await merge(kept, merged);
  await admin.ok("PUT", `candidates/${regraded}/grades`, { skills: Array(5).fill(null), overall: 99 });
  await admin.ok("DELETE", `candidates/${erased}`);

  const preview = await sheet(old.slice(0, -1), { dryRun: "true" });
  expect(preview).toMatchObject({ created: 0, heldBack: 1, blocked: false, newCohorts: [] });
  expect(preview.changes).toMatchObject([
    { row: 4, name: "Cy Regraded", differences: [{ label: "Overall grade", from: "99", to: "74" }] },
  ]);

  expect(await sheet(old)).toMatchObject({ imported: true, created: 0, heldBack: 1 });
  const addresses = async () =>
    (await school.sql("select email from candidates where email like '%@old.example' order by 1")).map(
      ({ email }) => email,
    );
  expect(await addresses()).toEqual(["kept@old.example", "regraded@old.example"]);
  expect(await idOf("ada@new.example")).toBe(moved);

  expect(await sheet(old, { includeErased: "true" })).toMatchObject({ created: 1 });
  expect(await addresses()).toContain("erased@old.example");
});

test("a row about an earlier cohort of another program leaves an enrolled person in their own", async () => {
  const [past, own, other] = [
    await newCohort(5, -90, { course: "Cyber" }),
    await newCohort(5, -3),
    await newCohort(5, 30, { course: "Cyber" }),
  ];
  const row = (cells: string) => ["email,first,last,cohort,status,overall", `second@example.com,Sam,Okoro,${cells}`];
  await sheet(row(`${past.name},Graduated,60`));
  await sheet(row(`${own.name},,80`));
  expect(await sheet(row(`${past.name},Graduated,60`))).toMatchObject({ imported: true, unchanged: 1 });
  expect(await exported(await idOf("second@example.com"))).toMatchObject({ cohort: own.name, overall: "80" });
  expect((await sheet(row(`${other.name},,`))).errors[0].message).toContain("End that enrollment first");
});

test("an old sheet does not put somebody back in a cohort that they were moved from", async () => {
  const [first, second] = [await newCohort(5), await newCohort(5)];
  const old = ["email,first,last,cohort", `mover@example.com,Sam,Okoro,${first.name}`];
  await sheet(old);
  await admin.ok("POST", `enrolments/${(await roster(first.id))[0].id}/move`, { cohortId: second.id });
  expect(await sheet(old)).toMatchObject({ imported: true, unchanged: 1, errors: [{ row: 2, blocks: false }] });
  expect([(await roster(first.id)).length, (await roster(second.id)).length]).toEqual([0, 1]);
});

test("a sheet of jobs knows earlier addresses too, and its preview shows what would change", async () => {
  const { name } = await newCohort(5, -300);
  await sheet(["email,first,last,cohort,status", `was@example.com,Ada,Worker,${name},Graduated`]);
  await editRecord(admin, await idOf("was@example.com"), { email: "is@example.com" });
  const jobs = (lines: string[], dryRun = "false") =>
    admin.ok("POST", "placements/import", formOf({ file: new File([lines.join("\n")], "jobs.csv"), dryRun }));
  expect(await jobs(["email,seeking", "was@example.com,yes", "is@example.com,yes"])).toMatchObject({
    ...{ imported: true, created: 1, unchanged: 0 },
    errors: [
      { row: 2, message: "was@example.com is an earlier address of Ada Worker.", blocks: false },
      { row: 3, message: "This is a repeat of row 2, so it is skipped.", blocks: false },
    ],
  });
  const paid = (pay: number) => [
    "email,employer,type,inField,startsOn,pay",
    `is@example.com,Oxbow,Full-time,yes,${dayAt(-9)},${pay}`,
  ];
  await jobs(paid(90_000));
  expect((await jobs(paid(50_000), "true")).changes).toMatchObject([
    { name: "Ada Worker", differences: [{ label: "Yearly base pay at Oxbow", from: "90000", to: "50000" }] },
  ]);
});
