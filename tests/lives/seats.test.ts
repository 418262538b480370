import { expect, test } from "vitest";
import { tendReserveLists } from "~/features/admissions/server/reserve-list";
import { DAY_MS } from "~/platform/durations";
import { scopeOf } from "~/platform/server/context";
import { dayAt } from "~tests/support/classroom";
import { addRecord } from "~tests/support/records";
import { attemptRequest, formOf } from "~tests/support/samples";
import { later } from "~tests/support/school";
import { apply, confirm, invitePartner } from "~tests/support/steps";
import { openDoors } from "./doors";

const { school, admin, ...doors } = await openDoors();
const { caseOf, decide, exported, merge, newCohort, roster, seat, seatsOf, sheet, stageOf, withdraw } = doors;

async function applicants(...names: string[]) {
  const emails = names.map((name) => `${name}@example.com`);
  for (const email of emails) {
    await apply(school, email);
    await confirm(school, email);
  }
  return emails;
}

test("a sheet and a batch of admissions that race for two seats fill two", async () => {
  for (let round = 0; round < 5; round++) {
    const cohort = await newCohort(2);
    const rows = ["c", "d"].map((name) => `${name}${round}@race.example,Sam,Okoro,${cohort.name}`);
    const file = new File([["email,first,last,cohort", ...rows].join("\n")], "sheet.csv");
    const emails = await applicants(`a${round}`, `b${round}`);
    const [imported] = await Promise.all([
      admin.send("POST", "candidates/import", formOf({ file })),
      decide(emails, "admitted", cohort.id),
    ]);
    expect(imported.status).toBeLessThan(500);
    expect(await roster(cohort.id)).toHaveLength(2);
  }
});

test("the database itself keeps a cohort within its seats", async () => {
  const [full, other] = [await newCohort(1), await newCohort(1)];
  await seat(await addRecord(admin, "seated@example.com"), full.id);
  const { id } = await seat(await addRecord(admin, "pushy@example.com"), other.id);
  const refused = { constraint: "no_more_people_than_seats" };
  await expect(school.sql("update enrolments set cohort_id = $1 where id = $2", full.id, id)).rejects.toMatchObject(
    refused,
  );
  await expect(
    school.sql(
      `insert into enrolments (candidate_id, programme_id, cohort_id, status, ended_at)
        select candidate_id, programme_id, $1, 'graduated', now() from enrolments where id = $2`,
      ...[full.id, id],
    ),
  ).rejects.toMatchObject(refused);
});

test("erasing an enrolled person gives their seat to the reserve list", async () => {
  const cohort = await newCohort(1);
  const [first, second] = await applicants("erased", "waiting");
  await decide([first, second], "admitted", cohort.id);
  await admin.ok("DELETE", `candidates/${(await school.recordOf(first)).id}`);
  await school.runJobs();
  expect(await roster(cohort.id)).toMatchObject([{ email: second, status: "enrolled" }]);
});

test.each([
  ["the same", "the student"],
  ["the same", "the twin"],
  ["another", "the student"],
  ["another", "the twin"],
])("a withdrawn twin of %s cohort leaves a student enrolled, when %s is kept", async (which, kept) => {
  const own = await newCohort(5, -3);
  const twins = which === "another" ? await newCohort(5, -3) : own;
  const dean = await invitePartner(school, admin, `dean@${own.name}.example`, {
    role: "university",
    organizationName: own.name,
  });
  const [{ id: universityId }] = await school.sql("select id from organizations where name = $1", own.name);
  const add = (name: string) =>
    addRecord(admin, `${name}@${own.name}.example`, { universityId, showToUniversity: true });
  const [studentId, twinId] = [await add("student"), await add("twin")];
  await seat(studentId, own.id);
  await withdraw((await seat(twinId, twins.id)).id);

  const [id, otherId] = kept === "the student" ? [studentId, twinId] : [twinId, studentId];
  await merge(id, otherId);
  expect(await roster(own.id)).toMatchObject([{ status: "enrolled" }]);
  expect(await exported(id)).toMatchObject({ cohort: own.name, status: "enrolled" });
  expect(await admin.ok("GET", `candidates/${id}/standing`)).toMatchObject({
    stage: "enrolled",
    cohort: { name: own.name },
  });
  expect((await dean.ok("GET", "university/students")).items).toMatchObject([{ cohort: own.name, status: "enrolled" }]);
});

test("a move is mailed as one, and Undo gives the old seat back with its date after that cohort has ended", async () => {
  const [old, wrong] = [await newCohort(5, -30), await newCohort(5)];
  const [email] = await applicants("moved");
  const { id } = await school.recordOf(email);
  const first = await seat(id, old.id);
  const stored = () => school.sql("select * from enrolments where id = $1", first.id);
  const before = await stored();

  await admin.ok("POST", `enrolments/${first.id}/move`, { cohortId: wrong.id });
  const [{ subject, text }] = await school.mailTo(email);
  expect(subject + text).toContain("moved");
  expect(subject + text).not.toMatch(/admitted/i);

  await admin.ok("PUT", `cohorts/${old.id}`, { ...old, endsOn: dayAt(-1) });
  const [moved] = await seatsOf(id);
  await admin.ok("DELETE", `enrolments/${moved.id}/move`);
  expect(await stored()).toEqual(before);
  expect(await seatsOf(id)).toMatchObject([{ id: first.id, status: "enrolled" }]);
  expect(await roster(wrong.id)).toEqual([]);
});

test("rejecting somebody who was imported into a coming cohort frees their seat", async () => {
  const cohort = await newCohort(5);
  await sheet(["email,first,last,cohort", `imported@example.com,Sam,Okoro,${cohort.name}`]);
  await decide(await applicants("imported"), "rejected");
  expect([await stageOf("imported@example.com"), await roster(cohort.id)]).toEqual(["rejected", []]);
});

test("a batch with somebody in it who was imported into the cohort admits the others", async () => {
  const cohort = await newCohort(3);
  await sheet(["email,first,last,cohort", `early@example.com,Sam,Okoro,${cohort.name}`]);
  const emails = await applicants("before", "early", "later");
  await decide(emails, "admitted", cohort.id);
  expect((await roster(cohort.id)).map(({ email }) => email).sort()).toEqual(emails);
  for (const email of emails) expect(await stageOf(email)).toBe("enrolled");
});

test("the reserve list shows its order, and a free seat goes to the first on it", async () => {
  const cohort = await newCohort(1);
  const { id: enrolmentId } = await seat(await addRecord(admin, "holder@example.com"), cohort.id);
  const emails = await applicants("r3", "r1", "r4", "r2");
  await decide(emails, "admitted", cohort.id);
  const shown = async () =>
    (await admin.ok("GET", "admission-cases?state=reserved")).items
      .filter((item) => item.cohort === cohort.name)
      .map(({ email, reservePlace }) => [email, reservePlace]);
  const inOrder = (waiting: string[]) => waiting.map((email, index) => [email, index + 1]);
  expect(await shown()).toEqual(inOrder(emails));

  await withdraw(enrolmentId);
  await school.runJobs();
  expect(await caseOf(emails[0])).toMatchObject({ state: "admitted", cohort: cohort.name, reservePlace: null });
  expect(await shown()).toEqual(inOrder(emails.slice(1)));
});

test.each([
  ["enrolled", true],
  ["not enrolled", false],
])("somebody %s keeps their grade after a look at another program's assessment", async (_, enrolled) => {
  const email = `graded.${enrolled}@example.com`;
  const { id, visitor } = await apply(school, email);
  await confirm(school, email);
  if (enrolled) await seat(id, (await newCohort(5, -3)).id);
  await admin.ok("PUT", `candidates/${id}/grades`, { skills: [90, 90, 90, 90, 90] });
  for (const course of ["Cyber", "FullStack"]) {
    const attempt = await visitor.ok("POST", "attempts", attemptRequest(email, { course }));
    await visitor.ok("POST", `attempts/${attempt.id}/submit`);
  }
  expect((await admin.ok("GET", `candidates?ids=${id}&minGrade=50`)).total).toBe(1);
  expect(await exported(id)).toMatchObject({ course: "FullStack", overall: "90" });
});

test("a reserve list closes when its cohort has begun, and those on it go on hold", async () => {
  const cohort = await newCohort(1);
  const [seated, waiting, late] = await applicants("in.time", "left.over", "too.late");
  await decide([seated, waiting], "admitted", cohort.id);
  const mistyped = await admin.send("PUT", `cohorts/${cohort.id}`, { ...cohort, startsOn: dayAt(-1) });
  expect(mistyped.body.fields.startsOn).toContain("would close its reserve list");
  await school.sql("update cohorts set starts_on = $1 where id = $2", dayAt(-1), cohort.id);
  await tendReserveLists(scopeOf(school.services));
  await school.runJobs();
  expect(await caseOf(waiting)).toMatchObject({ state: "held", reservePlace: null });
  expect((await school.mailTo(waiting))[0].subject).toContain("No seat came free");
  expect((await decide([late], "admitted", cohort.id)).results).toMatchObject([
    { state: "unassessed", skippedBecause: `${cohort.name} is full.` },
  ]);
});

test("moving somebody back after they have counted in a cohort's rate is a move, and no Undo", async () => {
  const [first, second] = [await newCohort(5, -20), await newCohort(5, -20, { lastRefundOn: dayAt(-5) })];
  const id = await addRecord(admin, "returner@example.com");
  const { id: away } = await admin.ok("POST", `enrolments/${(await seat(id, first.id)).id}/move`, {
    cohortId: second.id,
  });
  await school.sql(
    `update enrolments set enrolled_at = enrolled_at - interval '10 days', ended_at = ended_at - interval '10 days'
      where candidate_id = $1`,
    id,
  );
  await admin.ok("POST", `enrolments/${away}/move`, { cohortId: first.id });
  expect((await admin.ok("GET", `reports/outcomes?cohortId=${second.id}`)).graduation.denominator).toBe(1);
});

test("an undone move leaves nobody in the wrong cohort's funnel", async () => {
  const [own, wrong] = [await newCohort(5), await newCohort(5)];
  const id = await addRecord(admin, "funnel@example.com");
  const moved = await admin.ok("POST", `enrolments/${(await seat(id, own.id)).id}/move`, { cohortId: wrong.id });
  await admin.ok("PUT", `candidates/${id}/availability`, { available: true });
  await admin.ok("DELETE", `enrolments/${moved.id}/move`);
  const counted = async (cohort) =>
    (await admin.ok("GET", `reports/funnel?cohortId=${cohort.id}`)).stages[0].reached.denominator;
  expect([await counted(own), await counted(wrong)]).toEqual([1, 0]);
});

test("a hold after a seat that was given over a rejection does not bring the rejection back", async () => {
  const [email] = await applicants("second.thoughts");
  await decide([email], "rejected");
  await seat((await school.recordOf(email)).id, (await newCohort(5)).id);
  await decide([email], "held");
  expect([(await caseOf(email)).state, await stageOf(email)]).toEqual(["held", "applied"]);
});

test("an application after a rejection is in the queue before it is confirmed", async () => {
  const [email] = await applicants("again");
  await decide([email], "rejected");
  await later(91 * DAY_MS, () => apply(school, email));
  expect((await caseOf(email)).state).toBe("unassessed");
});
