// An account over time: mistakes, moves, leaving and coming back.
import { expect, test } from "vitest";
import { addDays } from "~/platform/time";
import { dayAt, openCohort } from "~tests/support/classroom";
import { programmeRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { apply, confirm } from "~tests/support/steps";

const PRICE = 399_700;

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const cohort = await openCohort(school, admin, "Running", 5, { capacity: 100 });

async function person(name: string, seatIn?, course = "FullStack") {
  const email = `${name}@books.example`;
  const { id } = await apply(school, email, { course });
  await confirm(school, email);
  const enrol = async (cohortId: string) => (await admin.ok("POST", `candidates/${id}/enrolments`, { cohortId })).id;
  const account = async () => (await admin.ok("GET", `candidates/${id}/accounts`)).items[0];
  return {
    ...{ id, email, enrol, account, path: `candidates/${id}/accounts/${course}` },
    seat: seatIn && (await enrol(seatIn.id)),
    balance: async () => (await account()).balanceCents,
    record: (amountCents: number, more = {}) =>
      admin.ok("POST", "orders", { email, course, amountCents, method: "transfer", ...more }),
    link: (terms = {}) => admin.ok("POST", "purchase-links", { email, course, ...terms }),
    links: async () => (await admin.ok("GET", `purchase-links?q=${email}`)).items,
    overdue: async () => (await admin.ok("GET", `overdue-payments?q=${email}`)).items,
  };
}

const end = (seat: string, status: string) => admin.ok("POST", "enrolment-endings", { enrolmentIds: [seat], status });

test("a deleted payment takes along the scholarship that only it named", async () => {
  const one = await person("twice-named", cohort);
  const first = await one.record(50_000, { scholarshipCents: 100_000 });
  const second = await one.record(10_000, { scholarshipCents: 100_000 });
  await one.record(1_000);
  await admin.ok("DELETE", `orders/${first.id}`);
  expect(await one.balance()).toBe(PRICE - 111_000);
  await admin.ok("DELETE", `orders/${second.id}`);
  expect(await one.balance()).toBe(PRICE - 1_000);
});

test("and the price, unless they have a seat", async () => {
  const one = await person("wrong-person");
  await admin.ok("DELETE", `orders/${(await one.record(10_000)).id}`);
  expect(await one.balance()).toBe(0);
  await one.enrol(cohort.id);
  expect(await one.balance()).toBe(PRICE);
});

test("a graduate who pays for another time round has not overpaid", async () => {
  const one = await person("again", cohort);
  await one.record(PRICE);
  await cohort.grade(one.id, Object.fromEntries(cohort.measures.map(({ label }) => [label, 90])));
  await end(one.seat, "graduated");
  await one.enrol((await openCohort(school, admin, "Second time", -30)).id);
  await one.link({ scholarshipCents: 100_000 });
  const order = await one.record(200_000);
  expect(await one.balance()).toBe(PRICE - 300_000);
  await admin.ok("DELETE", `orders/${order.id}`);
  expect(await one.balance()).toBe(0);
});

test("somebody who has left is asked for nothing, and their plan does not count as paid", async () => {
  const [linked, planned] = [await person("left1", cohort), await person("left2", cohort)];
  await linked.link();
  await admin.ok("PUT", `${planned.path}/plan`, { count: 3 });
  for (const { seat } of [linked, planned]) await end(seat, "withdrawn");
  expect([await linked.links(), await planned.links()]).toMatchObject([[{ state: "revoked" }], [{ state: "expired" }]]);
  const fee = { amountCents: 50_000, direction: "more", note: "Fee" };
  expect((await admin.send("POST", `${linked.path}/corrections`, fee)).status).toBe(409);
});

test("a correction and an award enter nothing of an unpaid link", async () => {
  const one = await person("unpaid");
  const link = await one.link({ scholarshipCents: 100_000 });
  await admin.ok("POST", `${one.path}/corrections`, { amountCents: 2_500, direction: "more", note: "Book" });
  expect(await one.balance()).toBe(2_500);
  const { id: fundId } = await admin.ok("POST", "funds", { name: "Tiny", budgetCents: 10_000 });
  await admin.ok("POST", `${one.path}/scholarships`, { fundId, amountCents: 10_000 });
  await admin.ok("DELETE", `purchase-links/${link.id}`);
  expect(await one.balance()).toBe(PRICE - 7_500);
});

test("a seat keeps its price when the program stops or starts being free", async () => {
  const program = programmeRequest({ code: "Gift", name: "Gift", priceCents: 0 });
  await admin.ok("POST", "programmes", program);
  const [first, next] = [
    await openCohort(school, admin, "Gift 1", 5, { course: "Gift" }),
    await openCohort(school, admin, "Gift 2", -9, { course: "Gift" }),
  ];
  const seat = async (email: string) => {
    const { id } = await admin.ok("POST", "candidates", { first: "Gil", last: "Gift", email, course: "Gift" });
    return (await admin.ok("POST", `candidates/${id}/enrolments`, { cohortId: first.id })).id;
  };
  const early = await seat("early@books.example");
  await admin.ok("PUT", "programmes/Gift", { ...program, priceCents: 200_000 });
  await seat("late@books.example");
  await admin.ok("POST", `enrolments/${early}/move`, { cohortId: next.id });
  expect([await next.roster(), await first.roster("q=late@")]).toMatchObject([
    [{ balanceCents: null }],
    [{ balanceCents: 200_000 }],
  ]);
  await admin.ok("PUT", "programmes/Gift", program);
  const link = await admin.ok("POST", "purchase-links", { email: "late@books.example", course: "Gift" });
  expect(await admin.ok("GET", `purchases/${link.id}`)).toMatchObject({ priceCents: 200_000, state: "open" });
});

test("a plan without a seat falls overdue, and enrolls as the link before it would have", async () => {
  const one = await person("unseated");
  const [{ id }] = (await admin.ok("GET", `admission-cases?q=${one.email}`)).items;
  await admin.ok("POST", "admission-decisions", { caseIds: [id], outcome: "admitted" });
  await one.link({ cohortId: cohort.id });
  await admin.ok("PUT", `${one.path}/plan`, { instalments: [{ dueOn: dayAt(-3), amountCents: PRICE }] });
  expect(await one.overdue()).toMatchObject([{ overdueCents: PRICE, days: 3 }]);
  expect((await one.links()).find(({ forPlan }) => forPlan).cohort).toBe("Running");
});

test("nothing falls due while a student is deferred", async () => {
  const one = await person("deferred", cohort);
  await admin.ok("PUT", `${one.path}/plan`, { instalments: [{ dueOn: dayAt(-3), amountCents: PRICE }] });
  expect(await one.overdue()).toHaveLength(1);
  await end(one.seat, "deferred");
  expect([await one.overdue(), (await one.account()).plan.instalments]).toMatchObject([[], [{ overdue: false }]]);
});

test("the plan that comes with a seat is mailed, and follows a new last day and a move", async () => {
  const terms = { course: "Cyber", name: "Seat", depositCents: 30_000, count: 2, every: "week", acceptsSeat: true };
  await admin.ok("POST", "plan-templates", terms);
  const [soon, later] = [
    await openCohort(school, admin, "Soon", -30, { course: "Cyber" }),
    await openCohort(school, admin, "Later", -200, { course: "Cyber" }),
  ];
  const one = await person("moved", undefined, "Cyber");
  const [{ id }] = (await admin.ok("GET", `admission-cases?q=${one.email}`)).items;
  await admin.ok("POST", "admission-decisions", {
    caseIds: [id],
    outcome: "admitted",
    cohortId: soon.id,
    lastDay: dayAt(7),
  });
  const days = async () => (await one.account()).plan.instalments.map(({ dueOn }) => dueOn);
  const from = ({ request }) => [request.startsOn, addDays(request.startsOn, 7)];
  expect(await days()).toEqual([dayAt(7), ...from(soon)]);
  expect(
    (await school.mailTo(one.email)).filter(({ subject }) => subject.startsWith("Your payment plan")),
  ).toHaveLength(1);
  const { offer } = await admin.ok("GET", `admission-cases/${id}/steps`);
  await admin.ok("PUT", `seat-acceptances/${offer.id}/last-day`, { lastDay: dayAt(20) });
  const [seat] = (await admin.ok("GET", `candidates/${one.id}/enrolments`)).items;
  await admin.ok("POST", `enrolments/${seat.id}/move`, { cohortId: later.id });
  expect(await days()).toEqual([dayAt(20), ...from(later)]);
});
