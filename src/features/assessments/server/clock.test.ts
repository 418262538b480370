import { expect, test } from "vitest";
import { MINUTE_MS } from "~/platform/durations";
import { attemptRequest } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { answerChoices, assessmentAt } from "~tests/support/steps";

const school = await openSchool("demo");
const admin = await school.as("admin");
await admin.ok("PUT", `assessment-bank/${(await assessmentAt(admin, "/bc-exam")).id}`, {
  passMark: 19,
  timeLimitMinutes: 45,
});

async function start(email: string) {
  const visitor = school.visitor();
  const attempt = await visitor.ok("POST", "attempts", attemptRequest(email));
  const { id, options } = attempt.questions.at(-1);
  const afterStart = (ms: number, work) => later(Date.parse(attempt.startedAt) + ms - Date.now(), work);
  return {
    ...{ visitor, attempt, afterStart },
    saveAt: async (ms: number) =>
      (
        await afterStart(ms, () =>
          visitor.send("PUT", `attempts/${attempt.id}/answers/${id}`, { optionId: options[0].id }),
        )
      ).status,
    review: () => admin.ok("GET", `attempt-reviews/${attempt.id}`),
  };
}

const minutesOf = ({ startedAt, deadline }) => (Date.parse(deadline) - Date.parse(startedAt)) / MINUTE_MS;

test("the deadline refuses saves by itself, after a moment's grace, before any job has run", async () => {
  const { visitor, attempt, saveAt, afterStart } = await start("timed@example.com");
  expect([minutesOf(attempt), await saveAt(45 * MINUTE_MS + 4000), await saveAt(45 * MINUTE_MS + 6000)]).toEqual([
    45, 200, 409,
  ]);
  expect((await afterStart(46 * MINUTE_MS, () => visitor.ok("GET", `attempts/${attempt.id}`))).submittedAt).toBe(
    attempt.deadline,
  );
  expect(
    (await afterStart(46 * MINUTE_MS, () => visitor.send("POST", "attempts", attemptRequest("timed@example.com"))))
      .status,
  ).toBe(409);
});

test("an attempt whose browser is gone is closed at its deadline, marked and mailed", async () => {
  const { visitor, attempt, afterStart, review } = await start("gone@example.com");
  await answerChoices(visitor, attempt, 19);
  await afterStart(44 * MINUTE_MS, school.runJobs);
  expect((await review()).state).toBe("open");
  await afterStart(46 * MINUTE_MS, school.runJobs);
  expect(await review()).toMatchObject({ state: "passed", score: 19, submittedAt: attempt.deadline });
  expect((await school.mailTo("gone@example.com"))[0].subject).toContain("You passed");
});

test("extra time moves the deadline of an attempt under way, and of the next one", async () => {
  const email = "extra@example.com";
  const { attempt, saveAt, review } = await start(email);
  for (const minutes of [10, 20])
    await admin.ok("PUT", `candidates/${(await school.recordOf(email)).id}/extra-time`, { minutes });
  expect([minutesOf(await review()), await saveAt(64 * MINUTE_MS), await saveAt(66 * MINUTE_MS)]).toEqual([
    65, 200, 409,
  ]);
  await admin.ok("POST", `attempt-reviews/${attempt.id}/retake`);
  expect([(await review()).state, minutesOf((await start(email)).attempt)]).toEqual(["set_aside", 65]);
});
