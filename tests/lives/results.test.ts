import { expect, test } from "vitest";
import { attemptRequest } from "~tests/support/samples";
import { answerChoices, apply, assessmentAt, sitExam } from "~tests/support/steps";
import { openDoors } from "./doors";

const { school, admin, caseOf } = await openDoors();

const linkOf = async (email: string) => `attempt-links/${await school.token(email, "assessment")}`;
const startAgain = async (email: string) =>
  (await school.visitor().send("POST", "attempts", attemptRequest(email))).status;

test.each([
  ["upheld", 409, { state: "failed", score: 3 }],
  ["set_aside", 200, { state: "unassessed", score: null }],
])("a fail that is disowned stands until an admin rules it %s", async (ruling, nextStart, afterwards) => {
  const email = `${ruling}@example.com`;
  const attempt = await sitExam((await apply(school, email)).visitor, email, 3);
  const link = await linkOf(email);
  for (const _twice of [1, 2])
    expect(await school.visitor().ok("POST", `${link}/disown`)).toMatchObject({
      state: "submitted",
      dispute: "waiting",
    });
  expect(await caseOf(email)).toMatchObject({ state: "failed", score: 3, disputed: true });
  expect(await startAgain(email)).toBe(409);

  await admin.ok("PUT", `attempt-reviews/${attempt.id}/dispute`, { ruling });
  await school.visitor().ok("POST", `${link}/disown`);
  expect(await caseOf(email)).toMatchObject({ ...afterwards, disputed: false });
  expect(await startAgain(email)).toBe(nextStart);
});

test("a result that waits for a task's score is not ready for a decision, and shows the score so far", async () => {
  const { id } = await assessmentAt(admin, "/exam-pt1");
  await admin.ok("PUT", `assessment-bank/${id}`, { passMark: 11, countsCode: true });
  const email = "page@example.com";
  const { visitor } = await apply(school, email);
  const attempt = await visitor.ok("POST", "attempts", attemptRequest(email, { track: "standard" }));
  await answerChoices(visitor, attempt, 0);
  const task = attempt.questions.find(({ expectedPage }) => expectedPage);
  await visitor.ok("PUT", `attempts/${attempt.id}/answers/${task.id}`, {
    language: task.languages[0],
    code: "<p>Something</p>",
  });
  await visitor.ok("POST", `attempts/${attempt.id}/submit`);
  await school.runJobs();

  const link = await linkOf(email);
  expect(await caseOf(email)).toMatchObject({ state: "scoring", score: null, soFar: { score: 0, unscored: 1 } });
  expect(await school.visitor().ok("GET", link)).toMatchObject({ state: "submitted", marked: false });

  await admin.ok("PUT", `attempt-reviews/${attempt.id}/answers/${task.id}/score`, { score: 0 });
  expect(await caseOf(email)).toMatchObject({ state: "failed", score: 0, soFar: null });
  expect(await school.visitor().ok("GET", link)).toMatchObject({ marked: true });
});
