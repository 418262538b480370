import { expect, test } from "vitest";
import { dayAt, openCohort } from "~tests/support/classroom";
import { openSchool } from "~tests/support/school";
import { apply, confirm, inquire } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const employer = await school.as("employer");

const end = ({ enrolmentId }, status: string, more = {}) =>
  admin.ok("POST", "enrolment-endings", { enrolmentIds: [enrolmentId], status, ...more });
const undo = ({ enrolmentId }) => admin.send("DELETE", `enrolments/${enrolmentId}/ending`);
const move = ({ enrolmentId }, cohortId: string) => admin.send("POST", `enrolments/${enrolmentId}/move`, { cohortId });
const seenByEmployer = async ({ candidateId }) =>
  (await employer.send("GET", `candidates/${candidateId}`)).status === 200;
const seatsTaken = async ({ path }) => (await admin.ok("GET", path)).seatsTaken;
const stageOf = async (email: string) => (await school.recordOf(email)).stage;

test("graduating keeps the seat, can open the profile to employers, is safe to repeat and can be undone", async () => {
  const cohort = await openCohort(school, admin, "Graduating", 50, { capacity: 1 });
  const seat = await cohort.enrol("grad@example.com");
  const ending = { on: dayAt(-9), makeAvailable: true, notify: true };
  await Promise.all([end(seat, "graduated", ending), end(seat, "graduated", ending)]);
  expect([await stageOf("grad@example.com"), await seenByEmployer(seat), await seatsTaken(cohort)]).toEqual([
    "available",
    true,
    1,
  ]);
  expect((await cohort.roster())[0].endedAt.slice(0, 10)).toBe(dayAt(-9));
  expect((await school.mailTo("grad@example.com")).filter(({ subject }) => subject.includes("graduated"))).toHaveLength(
    1,
  );

  expect((await undo(seat)).status).toBe(200);
  expect([await stageOf("grad@example.com"), await seenByEmployer(seat)]).toEqual(["enrolled", false]);
  expect(await cohort.roster()).toMatchObject([{ status: "enrolled", endedAt: null }]);
});

test("withdrawing frees the seat, hides the profile, cancels the interview and asks about a refund", async () => {
  const cohort = await openCohort(school, admin, "Withdrawing");
  const seat = await cohort.enrol("leaver@example.com");
  await admin.ok("PUT", `candidates/${seat.candidateId}/availability`, { available: true });
  const { interviewId, path, slots } = await inquire(school, employer, "leaver@example.com");
  await school.visitor().ok("POST", path, { start: slots[0] });

  await end(seat, "withdrawn", { reason: "A private matter", notify: true });
  expect([await stageOf("leaver@example.com"), await seenByEmployer(seat), await seatsTaken(cohort)]).toEqual([
    "withdrew",
    false,
    0,
  ]);
  expect(await employer.ok("GET", `interviews/${interviewId}`)).toMatchObject({
    state: "cancelled",
    can: { giveFeedback: false },
  });
  expect((await school.visitor().send("POST", path, { start: slots[1] })).status).toBe(409);
  expect(await school.sql("select from attendances where interview_id = $1", interviewId)).toEqual([]);
  const [told] = await school.mailTo("employer@example.com");
  expect(told.ics).toMatch(new RegExp(`METHOD:CANCEL[^]*UID:${interviewId}[^]*STATUS:CANCELLED`));
  expect(JSON.stringify([told, await school.mailTo("leaver@example.com")])).not.toContain("private matter");

  const refunds = async () => (await admin.ok("GET", "reports/training")).refunds.map(({ id }) => id);
  expect(await refunds()).toEqual([seat.candidateId]);
  await admin.ok("PUT", `enrolments/${seat.enrolmentId}/refund`, { refund: "owed" });
  expect(await refunds()).toEqual([]);

  await undo(seat);
  expect([await stageOf("leaver@example.com"), await seenByEmployer(seat), await seatsTaken(cohort)]).toEqual([
    "available",
    true,
    1,
  ]);
});

test("a freed seat goes to the reserve list before the cohort begins, and then cannot be had back", async () => {
  const cohort = await openCohort(school, admin, "Tiny", -20, { capacity: 1 });
  const seat = await cohort.enrol("first@example.com");
  for (const email of ["reserve1@example.com", "reserve2@example.com"]) {
    await apply(school, email);
    const [{ id }] = (await admin.ok("GET", `admission-cases?q=${email}`)).items;
    await admin.ok("POST", "admission-decisions", { caseIds: [id], outcome: "admitted", cohortId: cohort.id });
  }
  await end(seat, "deferred");
  await school.runJobs();
  const enrolled = async () => (await cohort.roster("status=enrolled")).map(({ email }) => email).sort();
  expect(await enrolled()).toEqual(["reserve1@example.com"]);
  expect((await undo(seat)).body.message).toBe("Tiny is full.");

  await admin.ok("PUT", cohort.path, { ...cohort.request, capacity: 2 });
  await school.runJobs();
  expect(await enrolled()).toEqual(["reserve1@example.com", "reserve2@example.com"]);
  expect((await admin.send("PUT", cohort.path, cohort.request)).body.fields.capacity).toContain("2 seats are taken");
});

test("moving takes the grades and the frozen intent along, and leaves no trace on the old roster", async () => {
  const [from, to] = [await openCohort(school, admin, "From"), await openCohort(school, admin, "To", -5)];
  const seat = await from.enrol("mover@example.com", { seeksWork: "no" });
  await from.grade(seat.candidateId, { React: 81 });
  await school.sql(
    `update applications set answers = answers || '{"seeksWork":"yes"}' where candidate_id = $1`,
    seat.candidateId,
  );
  expect((await move(seat, to.id)).status).toBe(200);
  expect([await from.roster(), await seatsTaken(from)]).toEqual([[], 0]);
  expect(await to.roster()).toMatchObject([{ email: "mover@example.com", overall: 81 }]);
  expect(await school.sql("select seeks_work from enrolments where cohort_id = $1", to.id)).toEqual([
    { seeks_work: false },
  ]);
  expect(
    await school.sql(
      "select cohort_id from stage_events where candidate_id = $1 and stage = 'enrolled' and undone_at is null",
      seat.candidateId,
    ),
  ).toEqual([{ cohort_id: to.id }]);
});

test("a move to a full cohort or another program changes nothing", async () => {
  const from = await openCohort(school, admin, "Stay");
  const full = await openCohort(school, admin, "Packed", 10, { capacity: 1 });
  const cyber = await openCohort(school, admin, "Other program", 10, { course: "Cyber" });
  await full.enrol("occupant@example.com");
  const seat = await from.enrol("stayer@example.com");
  expect([(await move(seat, full.id)).status, (await move(seat, cyber.id)).status]).toEqual([409, 400]);
  expect(await from.roster()).toMatchObject([{ status: "enrolled" }]);
});

test("somebody who deferred gets a later seat, and stays on the first roster as deferred", async () => {
  const [first, second] = [await openCohort(school, admin, "Spring"), await openCohort(school, admin, "Autumn", -60)];
  const seat = await first.enrol("later@example.com");
  await end(seat, "deferred");
  expect(await stageOf("later@example.com")).toBe("deferred");
  await move(seat, second.id);
  expect(await stageOf("later@example.com")).toBe("enrolled");
  expect([await first.roster(), await second.roster()]).toMatchObject([
    [{ status: "deferred" }],
    [{ status: "enrolled" }],
  ]);
  expect((await undo(seat)).body.message).toContain("enrolled in another cohort");
});

test("somebody who withdrew and applies again is back in the queue, and on the roster once", async () => {
  const cohort = await openCohort(school, admin, "Again");
  const seat = await cohort.enrol("again@example.com");
  await end(seat, "withdrawn");
  await apply(school, "again@example.com", { first: "Anew" });
  await confirm(school, "again@example.com");
  const [{ state }] = await school.sql("select state from admission_cases where candidate_id = $1", seat.candidateId);
  expect(state).toBe("unassessed");
  await admin.ok("POST", `candidates/${seat.candidateId}/enrolments`, { cohortId: cohort.id });
  expect(await cohort.roster()).toMatchObject([{ status: "enrolled" }]);
});

test("an ending that cannot be true is refused with its reason", async () => {
  const cohort = await openCohort(school, admin, "Not yet", -10);
  const seat = await cohort.enrol("early@example.com");
  expect((await end(seat, "graduated")).skipped[0].because).toContain("The cohort begins on");
  expect((await end(seat, "withdrawn", { on: dayAt(-3) })).skipped[0].because).toContain("not yet enrolled");
  await expect(end(seat, "withdrawn", { on: dayAt(2) })).rejects.toThrow("still to come");
  await end(seat, "deferred");
  expect((await end(seat, "withdrawn")).skipped[0].because).toContain("already on record as Deferred");
  expect((await admin.send("DELETE", cohort.path)).status).toBe(409);
});
