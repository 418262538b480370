import { expect, test } from "vitest";
import { cohortRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { hire } from "~tests/support/staff";
import { apply } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");

async function campusWithStudent(name: string) {
  const { id: campusId } = await admin.ok("POST", "campuses", { name, timeZone: "America/Denver" });
  const { id: cohortId } = await admin.ok("POST", "cohorts", { ...cohortRequest(name), course: "FullStack", campusId });
  const email = `${name.toLowerCase()}@example.com`;
  const { id } = await apply(school, email);
  const { id: enrolmentId } = await admin.ok("POST", `candidates/${id}/enrolments`, { cohortId });
  await admin.ok("POST", "orders", { email, course: "FullStack", amountCents: name.length * 100, method: "transfer" });
  return { campusId, cohortId, id, enrolmentId, email };
}

const [east, western] = [await campusWithStudent("East"), await campusWithStudent("Western")];
const atEast = (role: string) => hire(school, admin, { role, campusIds: [east.campusId] });
const [director, coach] = [await atEast("admin"), await atEast("coach")];
const idsIn = async (who, path: string) => (await who.ok("GET", path)).items.map((item) => item.candidateId ?? item.id);

test("a campus's staff have its students in lists, search, exports, totals and reports", async () => {
  expect(await idsIn(coach, "people")).toEqual([east.id]);
  expect(await idsIn(coach, "cohorts")).toEqual([east.cohortId]);
  expect((await coach.ok("GET", "search?q=example.com")).candidates.items).toMatchObject([{ id: east.id }]);
  expect((await coach.ok("GET", "reports/funnel")).people).toBe(1);
  expect((await coach.ok("GET", `reports/funnel?campusId=${western.campusId}`)).people).toBe(0);
  expect((await director.ok("GET", "orders/totals")).paidCents).toBe(400);
  const { text } = await director.send("GET", "candidates/export");
  expect([text.includes(east.email), text.includes(western.email)]).toEqual([true, false]);
  expect((await director.send("GET", "audit-log")).status).toBe(403);
});

test("an applicant is shared by the admissions staff of the campuses that teach their program, until they have a seat", async () => {
  const { id } = await apply(school, "undecided@example.com");
  const opens = async (who) => (await who.send("GET", `candidates/${id}`)).status;
  expect([await opens(director), await opens(coach)]).toEqual([200, 404]);
  expect((await director.send("POST", `candidates/${id}/enrolments`, { cohortId: western.cohortId })).status).toBe(400);
  await admin.ok("POST", `candidates/${id}/enrolments`, { cohortId: western.cohortId });
  expect(await opens(director)).toBe(404);
});

test("nobody can be moved, and no cohort put, out of one's reach", async () => {
  expect((await coach.send("POST", `enrolments/${east.enrolmentId}/move`, { cohortId: western.cohortId })).status).toBe(
    400,
  );
  const cohort = { ...cohortRequest("Second"), course: "FullStack" };
  expect((await director.send("POST", "cohorts", cohort)).status).toBe(403);
  await director.ok("POST", "cohorts", { ...cohort, campusId: east.campusId });
  expect(
    (await coach.send("POST", "candidates", { first: "A", last: "B", email: "ab@example.com", course: "FullStack" }))
      .status,
  ).toBe(403);
  expect(await school.recordOf("ab@example.com")).toBeUndefined();
});

test("a limit to a program holds its people at every stage", async () => {
  const viewer = await hire(school, admin, { role: "viewer", courses: ["Cyber"] });
  const total = async (who, path: string) => (await who.ok("GET", path)).total;
  expect(await total(viewer, "admission-cases")).toBe(await total(admin, "admission-cases?course=Cyber"));
  expect(await total(viewer, "people")).toBe(await total(admin, "people?course=Cyber"));
  expect((await viewer.ok("GET", "reports/funnel")).people).toBe(
    (await admin.ok("GET", "reports/funnel?course=Cyber")).people,
  );
});

test("deleting somebody's only campus does not lift their limit", async () => {
  const { id } = await admin.ok("POST", "campuses", { name: "Brief", timeZone: "America/Denver" });
  const viewer = await hire(school, admin, { role: "viewer", campusIds: [id] });
  await admin.ok("DELETE", `campuses/${id}`);
  await admin.ok("PUT", `users/${viewer.id}/roles`, { roles: ["coach"], campusIds: [id] });
  expect(await idsIn(viewer, "people")).toEqual([]);
});

test("mail about a person goes to those who can act on it, and who can open that person", async () => {
  const elsewhere = await hire(school, admin, { role: "admissions", courses: ["Cyber"] });
  await apply(school, "ramp@example.com", { needsAccommodation: true, accommodation: "A ramp" });
  const told = await school.sql(
    "select recipient from mail where subject ilike '%accommodation%' and recipient <> 'ramp@example.com'",
  );
  expect(told.map(({ recipient }) => recipient).sort()).toEqual(
    ["admin@example.com", "admissions@example.com", director.email].sort(),
  );
  expect(await school.mailTo(elsewhere.email)).toHaveLength(1);
});

test("undoing a move puts nobody at another campus", async () => {
  const { id } = await admin.ok("POST", `enrolments/${western.enrolmentId}/move`, { cohortId: east.cohortId });
  expect((await coach.send("DELETE", `enrolments/${id}/move`)).status).toBe(403);
});

test("the old campus's outcomes name somebody who has moved away, without a way to their record", async () => {
  const north = await campusWithStudent("North");
  await school.sql(
    "update cohorts set starts_on = '2020-01-06', ends_on = '2020-03-27', last_refund_on = '2020-01-06' where id = $1",
    north.cohortId,
  );
  await school.sql("update enrolments set enrolled_at = '2020-01-02' where id = $1", north.enrolmentId);
  const local = await hire(school, admin, { role: "admin", campusIds: [north.campusId] });
  const reach = async () =>
    (await local.ok("GET", `reports/outcomes/people?cohortId=${north.cohortId}`)).items.map(
      ({ withinReach }) => withinReach,
    );
  expect(await reach()).toEqual([true]);
  await admin.ok("POST", `enrolments/${north.enrolmentId}/move`, { cohortId: western.cohortId });
  expect(await reach()).toEqual([false]);
});
