// What a real Moodle does that nobody would otherwise hear of.
import { expect, test } from "vitest";
import { openSchoolWithMoodle } from "~tests/support/moodle/school";
import { acceptInvitation } from "~tests/support/steps";

const { site, school, admin, work, seat } = await openSchoolWithMoodle();
const course = site.courses.get(2);

const told = async (words: string) =>
  (await school.mailTo("admin@example.com")).filter(({ text }) => text.includes(words));

async function pull() {
  await admin.ok("POST", "moodle/pull");
  await work();
  return admin.ok("GET", "moodle");
}

async function inMoodle(email: string) {
  const id = await seat(email);
  await work();
  return { id, user: site.withAddress(email)[0] };
}

async function signedIn(id: string, email: string) {
  await admin.ok("POST", "candidate-actions", { action: "invite", ids: [id] });
  return acceptInvitation(school, email);
}

test("erasure leaves no name or address in the row that Moodle keeps", async () => {
  const id = await seat("quenby@example.com", "Quenby", "Xanthos");
  await work();
  const user = Object.assign(site.withAddress("quenby@example.com")[0], { city: "Quenbyville" });
  await admin.ok("DELETE", `candidates/${id}`);
  await work();
  expect([user.deleted, JSON.stringify(user)]).toEqual([true, expect.not.stringMatching(/quenby|xanthos/i)]);
});

test.each(["before", "after"])(
  "admins are told once of somebody who enrolls themselves %s they withdraw",
  async (when) => {
    const { id, user } = await inMoodle(`${when}@example.com`);
    const mailed = (await told("can still enter")).length;
    if (when === "before") course.selfEnrolled.add(user.id);
    const [seated] = (await admin.ok("GET", `candidates/${id}/enrolments`)).items;
    await admin.ok("POST", "enrolment-endings", { enrolmentIds: [seated.id], status: "withdrawn" });
    await work();
    expect((await admin.ok("GET", "moodle")).stuck).toHaveLength(when === "before" ? 1 : 0);
    course.selfEnrolled.add(user.id);
    await pull();
    expect((await pull()).stuck).toMatchObject([{ candidateId: id, failure: "moodle:stillenrolled" }]);
    expect(await told("can still enter")).toHaveLength(mailed + 1);
    course.selfEnrolled.clear();
    expect((await pull()).stuck).toEqual([]);
  },
);

test("a suspended account is adopted with a warning, and its password is not ours to set", async () => {
  const email = "sus_p@example.com";
  site.addUser({ email: "susxp@example.com", username: "alike", firstname: "Sam", lastname: "Okoro" });
  const user = site.addUser({
    email: "Sus_P@Example.com",
    username: "sp",
    firstname: "Sam",
    lastname: "Okoro",
    suspended: true,
  });
  const { id } = await inMoodle(email);
  expect([site.statusOf(email), (await pull()).stuck]).toMatchObject([
    "active",
    [{ failure: "moodle:accountsuspended" }],
  ]);
  expect(await told("is suspended")).toHaveLength(1);
  user.suspended = false;
  expect((await pull()).stuck).toEqual([]);
  const student = await signedIn(id, email);
  expect((await student.send("PUT", "moodle/password", { password: "Strong-Pass-77" })).status).toBe(409);
});

test("a student whose password never came chooses one, of which Foothold keeps nothing", async () => {
  site.mailWorks = false;
  const { id, user } = await inMoodle("unmailed@example.com");
  expect((await admin.ok("GET", "failed-jobs")).items[0].explanation).toContain("cannot send mail");
  site.mailWorks = true;
  await work({ retry: true });
  const student = await signedIn(id, user.email);
  expect((await student.send("PUT", "moodle/password", { password: "weakweakweak" })).body.fields.password).toContain(
    "stronger",
  );
  expect(await student.ok("PUT", "moodle/password", { password: "Strong-Pass-77" })).toEqual({ username: user.email });
  expect([user.password, site.passwordsMailed.includes(user.email)]).toEqual(["Strong-Pass-77", false]);
  expect(school.logLines.join()).not.toContain("Strong-Pass-77");
});

test("a total that Moodle starts to withhold is named, to admins once and on the page, until it is back", async () => {
  const { id, user } = await inMoodle("total@example.com");
  const exam = { id: 2, itemname: "Exam" };
  course.items.push({ id: 1, itemname: "Quiz" }, exam, { id: 3, itemname: null, itemtype: "course" });
  site.grade(user.email, 1, 90);
  site.grade(user.email, 3, 85.71);
  const [{ measures }] = (await pull()).programmes;
  await admin.ok("PUT", "moodle/programmes/FullStack/mapping", { items: [{ itemId: 3, measureId: measures[0].id }] });
  await work();
  course.showsTotals = false;
  exam.hidden = true;
  site.grade(user.email, 3, 67.14);
  await pull();
  expect((await pull()).programmes[0].items.at(-1)).toMatchObject({ name: "Course total", state: "withheld" });
  expect(await told("Show totals excluding hidden items")).toHaveLength(1);
  expect(JSON.stringify(await admin.ok("POST", "moodle/test"))).toContain("withholds a total");
  course.showsTotals = true;
  await pull();
  expect((await admin.ok("GET", `candidates/${id}`)).grades[0]).toBe(67.14);
});
