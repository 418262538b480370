import { expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { attemptRequest } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { sitExam } from "~tests/support/steps";

const school = await openSchool("demo");
const admin = await school.as("admin");

const start = (email: string, visitor = school.visitor()) => visitor.send("POST", "attempts", attemptRequest(email));
const listed = async (email: string) => admin.ok("GET", `candidates/${(await school.recordOf(email)).id}`);
const TAKEN = { status: 409, body: { message: "You have already taken the exam" } };

test.each([
  ["FullStack", 19, "pass"],
  ["FullStack", 18, "fail"],
  ["Cyber", 11, "pass"],
  ["Cyber", 10, "fail"],
])("%s with %i right is a %s, and only a pass is invited", async (course, examScore, examFlag) => {
  const email = `mark${examScore}@example.com`;
  await sitExam(school.visitor(), email, examScore, course);
  expect(await listed(email)).toMatchObject({ course, examScore, examFlag, stage: "assessed" });
  expect((await school.token(email, "invitation")) !== undefined).toBe(examFlag === "pass");
});

test("an attempt shows no key, and shuffles its options its own way", async () => {
  const owner = school.visitor();
  const { body: mine } = await start("shuffle1@example.com", owner);
  const { body: theirs } = await start("shuffle2@example.com");
  expect(mine.questions).toHaveLength(24);
  expect(new Set(mine.questions.flatMap(Object.keys))).toEqual(
    new Set(["id", "number", "page", "kind", "prompt", "snippet", "options"]),
  );
  expect(await owner.ok("GET", `attempts/${mine.id}`)).toEqual({ ...mine, now: expect.any(String) });
  expect(theirs.questions).not.toEqual(mine.questions);
});

test("an older save is ignored, a foreign option refused, and nothing changes after submitting", async () => {
  const owner = school.visitor();
  const { id, questions } = (await start("saves@example.com", owner)).body;
  const [a, b, c] = questions[0].options;
  const save = (body: object) => owner.send("PUT", `attempts/${id}/answers/${questions[0].id}`, body);
  const stored = async () => (await owner.ok("GET", `attempts/${id}`)).questions[0].answer;

  await save({ optionId: a.id, revision: 5 });
  await save({ optionId: b.id, revision: 4 });
  expect(await stored()).toEqual({ optionId: a.id });
  await save({ optionId: c.id });
  expect((await save({ optionId: questions[1].options[0].id })).status).toBe(400);

  const submits = await Promise.all([1, 2, 3].map(() => owner.send("POST", `attempts/${id}/submit`)));
  expect(submits.map(({ status }) => status)).toEqual([200, 200, 200]);
  expect((await save({ optionId: a.id })).status).toBe(409);
  expect(await stored()).toEqual({ optionId: c.id });
  expect((await school.mailTo("saves@example.com")).filter(({ subject }) => subject.includes("result"))).toHaveLength(
    1,
  );
});

test("starting again returns one's own attempt; another browser gets only a mailed link", async () => {
  const [owner, other] = [school.visitor(), school.visitor()];
  const { id } = (await start("resume@example.com", owner)).body;
  expect((await start("resume@example.com", owner)).body.id).toBe(id);
  expect(await start("Resume@Example.com ", other)).toMatchObject(TAKEN);
  expect(await school.mailTo("resume@example.com")).toHaveLength(2);
  expect((await other.send("GET", `attempts/${id}`)).status).toBe(404);
  await other.ok("POST", `attempt-links/${await school.token("resume@example.com", "assessment")}/resume`);
  expect((await other.ok("GET", "current-attempt")).attempt.id).toBe(id);
});

test("a fail can be tried again after 90 days, and a pass never", async () => {
  await sitExam(school.visitor(), "failed@example.com", 3);
  await sitExam(school.visitor(), "passed@example.com", 24);
  expect(await later(89 * DAY_MS, () => start("failed@example.com"))).toMatchObject(TAKEN);
  expect((await later(90 * DAY_MS, () => start("failed@example.com"))).status).toBe(200);
  expect(await later(900 * DAY_MS, () => start("passed@example.com"))).toMatchObject(TAKEN);
});

test("'this was not me' sets an open attempt aside, alerts the admins and frees the address", async () => {
  const email = "victim@example.com";
  const impostor = school.visitor();
  const { id } = await impostor.ok("POST", "attempts", attemptRequest(email));
  await school.visitor().ok("POST", `attempt-links/${await school.token(email, "assessment")}/disown`);
  expect(await listed(email)).toMatchObject({ examFlag: "pending", stage: "new" });
  expect((await impostor.send("GET", `attempts/${id}`)).status).toBe(404);
  expect((await school.mailTo("admin@example.com"))[0].subject).toBe("An assessment attempt was set aside");
  expect((await start(email)).status).toBe(200);
});

test("a class of 200 behind one address starts within the limits", async () => {
  const replies = await Promise.all(Array.from({ length: 200 }, (_, n) => start(`class${n}@example.com`)));
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200]));
});
