import { expect, test } from "vitest";
import { scopeOf } from "~/platform/server/context";
import { housekeepingJob } from "~/platform/server/jobs/housekeeping";
import { openSchoolWithMoodle } from "~tests/support/moodle/school";
import { Site } from "~tests/support/moodle/site";

const { moodle, site, school, admin, work, failures, seat } = await openSchoolWithMoodle();

const [QUIZ, PROJECT, JAVA, SCRIPT, TOTAL] = [11, 12, 13, 14, 15];
const course = site.courses.get(2);
course.items.push(
  { id: QUIZ, itemname: "React quiz", grademax: 20 },
  { id: PROJECT, itemname: "Final project (REACT)", grademin: 10, grademax: 60 },
  { id: JAVA, itemname: "Java" },
  { id: SCRIPT, itemname: "JavaScript &amp; the DOM" },
  { id: TOTAL, itemname: null, itemtype: "course", grademax: 300 },
);

const programme = async () => (await admin.ok("GET", "moodle")).programmes[0];

async function pull() {
  await admin.ok("POST", "moodle/pull");
  await work();
  return (await programme()).pull;
}

async function student(email: string) {
  const id = await seat(email);
  await work();
  return {
    id,
    grade: (item: number, raw: number | null, flags = {}) => site.grade(email, item, raw, flags),
    type: (...skills) => admin.ok("PUT", `candidates/${id}/grades`, { skills: [...skills, null, null, null] }),
    /** Overall, React and Java. */
    grades: async () => (await admin.ok("GET", `candidates/${id}`)).grades.slice(0, 3),
  };
}

async function map(itemId: number, label?: string) {
  const measureId = (await programme()).measures.find((measure) => measure.label === label)?.id;
  await admin.ok("PUT", "moodle/programmes/FullStack/mapping", { items: [{ itemId, measureId }] });
  await work();
}

test("the hourly pull guesses the mapping, scales and averages, and says whom it could not match", async () => {
  const { id, grade, grades } = await student("first@example.com");
  const stranger = site.addUser({ username: "visitor", email: "visitor@example.com" });
  course.enrolments.set(stranger.id, { status: "active" });
  grade(QUIZ, 15);
  grade(PROJECT, 55);
  grade(SCRIPT, 40);
  await housekeepingJob.run(scopeOf(school.services), "");
  await work();

  expect(await grades()).toEqual([82.5, 82.5, null]);
  expect(await school.sql("select via from grades where candidate_id = $1", id)).toEqual([{ via: "moodle" }]);
  const { items, measures, pull: last } = await programme();
  expect(
    items.map(({ name, measureId }) => [name, measures.find((measure) => measure.id === measureId)?.label]),
  ).toEqual([
    ["React quiz", "React"],
    ["Final project (REACT)", "React"],
    ["Java", "Java"],
    ["JavaScript & the DOM", undefined],
    ["Course total", undefined],
  ]);
  expect(measures.filter(({ fed }) => fed).map(({ label }) => label)).toEqual(["React", "Java"]);
  expect(last).toMatchObject({ students: 1, changed: 1, strangers: [stranger.id], absent: 0, failure: null });
  expect((await pull()).changed).toBe(0);
});

test("hidden and ungraded items are never a number and wipe nothing, while zero and extra credit count", async () => {
  const { grade, grades, type } = await student("hidden@example.com");
  await type(70, null);
  grade(QUIZ, 2, { gradeishidden: true });
  grade(PROJECT, 20, { gradehiddenbydate: true });
  grade(JAVA, 0);
  await pull();
  expect(await grades()).toEqual([35, 70, 0]);
  grade(QUIZ, 25);
  grade(JAVA, null);
  await pull();
  expect(await grades()).toEqual([50, 100, 0]);
});

test("a grade typed in Foothold stands until Moodle's value changes", async () => {
  const { grade, grades, type } = await student("typed@example.com");
  await type(null, 60);
  grade(QUIZ, 10);
  grade(JAVA, 60);
  await pull();
  await type(null, 90);
  await pull();
  expect(await grades()).toEqual([90, null, 90]);
  grade(JAVA, 64);
  await pull();
  expect(await grades()).toEqual([64, null, 64]);
});

test("an admin's mapping takes effect at once, and outlives an item's absence", async () => {
  const { grade, grades } = await student("mapped@example.com");
  grade(TOTAL, 200);
  await map(TOTAL, "Overall");
  expect(await grades()).toEqual([66.67, null, null]);

  await map(JAVA);
  grade(JAVA, 50);
  const items = course.items.splice(JAVA - QUIZ, 1);
  await pull();
  expect((await programme()).items.find(({ itemId }) => itemId === JAVA).state).toBe("missing");
  course.items.push(...items);
  await pull();
  expect(await grades()).toEqual([66.67, null, null]);
});

test("a mapping is refused for an unknown item, and for another program's measure", async () => {
  const save = (item) => admin.send("PUT", "moodle/programmes/FullStack/mapping", { items: [item] });
  const foreign = (await admin.ok("GET", "moodle")).programmes[1].measures[1].id;
  expect((await save({ itemId: 999 })).status).toBe(409);
  expect((await save({ itemId: QUIZ, measureId: foreign })).body.fields).toHaveProperty(["items[0].measureId"]);
});

test("no grade is taken without its range, or from an account that has become somebody else's", async () => {
  const { grade, grades } = await student("unscaled@example.com");
  grade(QUIZ, 18);
  course.showsRanges = false;
  await pull();
  expect((await programme()).items[0].state).toBe("unscaled");

  course.showsRanges = true;
  const user = Object.assign(site.withAddress("unscaled@example.com")[0], {
    username: "new",
    email: "new@example.com",
    idnumber: "",
  });
  expect((await pull()).strangers).toContain(user.id);
  expect(await grades()).toEqual([null, null, null]);
  course.enrolments.delete(user.id);
  expect((await pull()).absent).toBe(1);
});

test("somebody who is erased gets no grades, even while Moodle still has them", async () => {
  const { id, grade } = await student("erased@example.com");
  grade(QUIZ, 18);
  await pull();
  site.denied.add("moodle/user:delete");
  await admin.ok("DELETE", `candidates/${id}`);
  await pull();
  const left = "select from grades where candidate_id = $1 union all select from moodle_grades where candidate_id = $1";
  expect(await school.sql(left, id)).toEqual([]);
  expect((await admin.ok("GET", "moodle")).stuck).toMatchObject([{ name: null, failure: "moodle:nopermissions" }]);
});

test("failed pulls keep the last result, do not pile up, and end when Moodle is back", async () => {
  const { pulledAt } = await pull();
  moodle.outage = { status: 503 };
  await pull();
  expect(await pull()).toMatchObject({ pulledAt, failure: "moodle:unavailable" });
  expect((await admin.ok("GET", "failed-jobs")).items).toMatchObject([{ kind: "pull-moodle-grades", count: 1 }]);
  moodle.outage = undefined;
  expect([(await pull()).failure, await failures()]).toEqual([null, []]);
});

test("another course starts a new mapping and gets the students; a wrong one spoils no other program's pull", async () => {
  await admin.ok("PUT", "moodle/programmes/FullStack", { courseId: 7 });
  await work();
  expect((await admin.ok("GET", "moodle")).programmes).toMatchObject([
    { items: [], pull: { failure: "moodle:invalidrecord" } },
    { pull: { failure: null } },
    { course: "Support", courseId: null },
  ]);
  expect(await failures()).toEqual(["moodle:invalidrecord", "moodle:invalidcourseid"]);
  site.courses.set(7, Site.emptyCourse());
  await work({ retry: true });
  expect([2, 7].map((courseId) => site.statusOf("first@example.com", courseId))).toEqual(["active", "active"]);
});
