import { setTimeout as sleep } from "node:timers/promises";
import { expect, type Page } from "@playwright/test";
import { SOLUTIONS } from "~/main/demo/solutions";
import { rightAnswers, shippedQuestions } from "~tests/support/answer-key";
import { expectAccessible, field, fill, open, press, shareCookies, test } from "~tests/support/browser";
import { attemptRequest } from "~tests/support/samples";
import { assessmentAt } from "~tests/support/steps";
import { Visitor } from "~tests/support/visitor";

let admin: Visitor;

test.beforeAll(async ({ demoUrl }) => {
  admin = await new Visitor(demoUrl).signIn("admin@example.com");
});

const saved = (page: Page) => expect(page.getByText("All answers saved")).toBeVisible();
const editor = (page: Page, number: number) => page.getByRole("textbox", { name: `Code for question ${number}` });
const card = (page: Page, number: number) => page.getByRole("group", { name: new RegExp(`^Question ${number} `) });
const reviewOf = async (email: string) =>
  admin.ok("GET", `attempt-reviews/${(await admin.ok("GET", `attempt-reviews?q=${email}`)).items[0].id}`);

async function begin(page: Page, email: string, course = "Cyber") {
  const visitor = new Visitor(admin.baseUrl);
  const { path } = await visitor.ok("POST", "attempts", attemptRequest(email, { course, track: "standard" }));
  await shareCookies(page, visitor);
  await open(page, `${admin.baseUrl}${path}`);
}

async function write(page: Page, number: number, code: string) {
  await editor(page, number).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

const ASSESSMENTS = [
  ["/bc-exam-start", "Full-Stack Development", "/bc-exam", 19, "24 multiple-choice questions"],
  ["/exam-start", "Full-Stack Development", "/exam-pt1", 11, "16 multiple-choice questions and 4 coding tasks"],
  ["/exam-start", "Cybersecurity", "/cyber-pt1", 11, "14 multiple-choice questions and 4 coding tasks"],
] as const;

for (const [start, program, path, passMark, counts] of ASSESSMENTS) {
  for (const score of [passMark, passMark - 1]) {
    test(`${path} with ${score} right is a ${score < passMark ? "fail" : "pass"}`, async ({ newPage, demoUrl }) => {
      const email = `${path.slice(1)}.${score}@example.com`;
      const page = await newPage({ reducedMotion: "reduce" });
      await open(page, `${demoUrl}${start}`);
      await expect(page.getByText(`${program}: ${counts}`)).toBeVisible();
      await fill(page, { "First name": "Ola", "Last name": "Berg", Email: email, Program: program });
      await page.getByLabel("I accept the Terms").check();
      await press(page, "Begin Assessment");
      await expect(page).toHaveURL(`${demoUrl}${path}`);

      const key = rightAnswers(path).slice(0, score);
      for (const percent of [0, 25, 50, 75]) {
        await expect(page.getByRole("progressbar", { name: "Assessment progress" })).toHaveAttribute(
          "aria-valuenow",
          String(percent),
        );
        for (const question of await page
          .getByRole("group")
          .filter({ has: page.getByRole("radio") })
          .all()) {
          if (key.length > 0) await question.getByRole("radio", { name: key.shift(), exact: true }).check();
        }
        await press(page, percent < 75 ? "Next Page" : "Submit");
      }
      await page.getByRole("button", { name: "Submit anyway" }).click();
      await expect(page.getByRole("heading", { name: "Assessment Complete!" })).toBeVisible();
      expect((await admin.ok("GET", `candidates?q=${email}`)).items).toMatchObject([
        { examScore: score, examFlag: score < passMark ? "fail" : "pass" },
      ]);
      expect((await admin.ok("GET", `mail?to=${email}`)).items[0].text).toContain(`You answered ${score} of`);
    });
  }
}

test("an endless loop is stopped, the editor keeps its text, and the corrected code passes and is marked", async ({
  newPage,
}) => {
  const page = await newPage({ viewport: { width: 360, height: 740 } });
  await begin(page, "coder@example.com");
  await press(page, "Next Page");
  await write(page, 8, "let i = 0; while (i < 1) {}");
  await card(page, 8).getByRole("button", { name: "Run" }).click();
  await expect(card(page, 8).getByRole("alert")).toContainText("Time limit exceeded");
  await expect(editor(page, 8)).toHaveText("let i = 0; while (i < 1) {}");
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await write(page, 8, SOLUTIONS.get(shippedQuestions("/cyber-pt1")[7].prompt).code);
  await card(page, 8).getByRole("button", { name: "Run" }).click();
  await expect(card(page, 8)).toContainText("Your code passes these examples");
  await fill(page, { "Language of question 9": "Python" });
  await expect(editor(page, 9)).toContainText("input().split()");

  await editor(page, 9).press("Escape");
  await sleep(2200);
  await page.keyboard.press("Tab");
  await expect(card(page, 9).getByRole("button", { name: "Run" })).toBeFocused();
  await editor(page, 9).press("End");
  await editor(page, 9).press("Tab");
  await expect(editor(page, 9)).toBeFocused();
  for (const button of ["Next Page", "Next Page", "Submit"]) await press(page, button);
  await expect(page.getByRole("dialog")).toContainText("6, 7, 9, 10");
  await page.route("**/cyber-pt1.data*", (route) => sleep(3000).then(() => route.continue()), { times: 1 });
  await page.getByRole("button", { name: "Submit anyway" }).click({ clickCount: 3 });
  await expect(page.getByRole("heading", { name: "Assessment Complete!" })).toBeVisible();
  await expect.poll(async () => (await reviewOf("coder@example.com")).answers[7].score).toBe(100);
  expect((await admin.ok("GET", "mail?to=coder@example.com&q=result")).total).toBe(1);
});

test("a page-building task previews live, in a frame that can reach nothing of ours", async ({ newPage }) => {
  const page = await newPage();
  await begin(page, "builder@example.com", "FullStack");
  for (const _ of [1, 2, 3]) await press(page, "Next Page");
  const [form, size] = shippedQuestions("/exam-pt1")
    .slice(-2)
    .map(({ prompt }) => SOLUTIONS.get(prompt).code);
  const preview = (number: number) => card(page, number).frameLocator("iframe");
  await write(page, 19, form);
  await card(page, 19).getByRole("button", { name: "Show live preview" }).click();
  await preview(19).getByLabel("Name").fill("Ada");
  await preview(19).getByLabel("Email").fill("ada@example.com");
  await preview(19).getByRole("button").press("Enter");
  await expect(preview(19).getByText("Welcome, Ada!")).toBeVisible();

  await card(page, 20).getByRole("button", { name: "Show live preview" }).click();
  await write(page, 20, size);
  await page.setViewportSize({ width: 500, height: 800 });
  await expect(preview(20).locator("#app")).toHaveText(/^Window size: 4\d\d x \d+$/);
  await write(
    page,
    20,
    "app.textContent = [() => document.cookie, () => parent.document].map((peek) => { try { return peek(); } catch (e) { return e.name; } })",
  );
  await expect(preview(20).locator("#app")).toHaveText("SecurityError,SecurityError");
});

test("what could not be saved survives closing the tab, and a stale tab overwrites nothing", async ({ newPage }) => {
  const first = await newPage();
  await begin(first, "tabs@example.com");
  const stale = await first.context().newPage();
  await open(stale, first.url());
  const key = rightAnswers("/cyber-pt1");
  const option = (page: Page, number: number) =>
    card(page, number).getByRole("radio", { name: key[number - 1], exact: true });
  for (const number of [1, 2, 3, 4, 5]) await option(first, number).check();
  await saved(first);
  await option(stale, 7).check();
  await saved(stale);

  await first.context().setOffline(true);
  await option(first, 6).check();
  await expect(first.getByText("Not saved yet")).toBeVisible();
  await first.close();
  await stale.context().setOffline(false);
  await stale.reload();
  await expect(option(stale, 6)).toBeChecked();
  await saved(stale);
  const { answers } = await reviewOf("tabs@example.com");
  expect(answers.filter(({ answer, question }) => answer && answer.optionId === question.rightOptionId)).toHaveLength(
    7,
  );
});

test("the countdown follows the server, and the last keystrokes are handed in when it ends", async ({
  newPage,
  demo,
}) => {
  const rules = `assessment-bank/${(await assessmentAt(admin, "/cyber-pt1")).id}`;
  await admin.ok("PUT", rules, { passMark: 11, timeLimitMinutes: 45 });
  const page = await newPage();
  await page.clock.install({ time: Date.now() + 2 * 3600_000 });
  await begin(page, "timed@example.com").finally(() => admin.ok("PUT", rules, { passMark: 11 }));
  const { id } = await reviewOf("timed@example.com");
  const timer = page.getByRole("timer");
  await expect(timer).toHaveText(/^(45:00|44:[3-5]\d)$/);
  await card(page, 1).getByRole("radio").first().check();
  await saved(page);

  // The tab sleeps through ten minutes, and hears of them when it wakes.
  await demo.sql("update attempts set deadline = deadline - interval '10 minutes' where id = $1", id);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await expect(timer).toHaveText(/^34:/);
  await page.reload();
  await expect(timer).toHaveText(/^34:/);
  await expect(card(page, 1).getByRole("radio").first()).toBeChecked();

  await page.locator("body[data-hydrated]").waitFor();
  await press(page, "Next Page");
  await write(page, 8, "// first");
  await demo.sql("update attempts set deadline = now() + interval '8 seconds' where id = $1", id);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.waitForFunction(() => /^0:0[1-3]$/.test(document.querySelector("[role=timer]").textContent));
  await page.keyboard.insertText(" // final");
  await expect(page.getByText("Time ran out")).toBeVisible();
  expect((await reviewOf("timed@example.com")).answers[7].answer.code).toBe("// first // final");
});

test("an answer that a lost connection holds up past the deadline is named on the last page", async ({
  newPage,
  demo,
}) => {
  const page = await newPage();
  await begin(page, "late@example.com");
  await card(page, 1).getByRole("radio").first().check();
  await saved(page);
  await page.context().setOffline(true);
  await card(page, 2).getByRole("radio").first().check();
  await expect(page.getByText("Not saved yet")).toBeVisible();
  await demo.sql(
    "update attempts set deadline = now() - interval '1 minute' where id = $1",
    (await reviewOf("late@example.com")).id,
  );
  await page.context().setOffline(false);
  await expect(page.getByText("Your latest changes to question 2 do not count.")).toBeVisible();
  await expectAccessible(page);
});

test("an admin adds a coding task, tries its hidden tests as a candidate would, and deletes it", async ({
  newPage,
  demoUrl,
}) => {
  const page = await newPage();
  await shareCookies(page, admin);
  await open(page, `${demoUrl}/admin/admissions/assessments/${(await assessmentAt(admin, "/bc-exam")).id}`);
  await press(page, "Add a coding task");
  await fill(page, { Question: "Double the number.", Page: "1", "Example 1: input": "2", "Example 1: output": "4" });
  await press(page, "Remove hidden test 1");
  await press(page, "Save question");
  await expect(page.getByText("Please give at least one hidden test.").first()).toBeVisible();
  await press(page, "Add hidden test");
  await fill(page, { "Hidden test 1: input": "3", "Hidden test 1: output": "6" });
  await press(page, "Save question");
  await expect(page.getByRole("row", { name: "7. Double the number." })).toContainText("Not asked yet");

  await page.getByRole("link", { name: "Preview as a candidate" }).click();
  await write(page, 7, "console.log(readLine() ** 2)");
  await press(page, "Run hidden tests too");
  await expect(card(page, 7)).toContainText(/Example 1 Passed.*Hidden test 1 Wrong output/);
  await page.getByRole("link", { name: "Leave" }).click();
  await expect(page.getByText("Candidates get version 1 until you publish it.")).toBeVisible();
  await press(page, "Publish");
  await expect(page.getByText(/^Version 2: /)).toBeVisible();
  await press(page, "Edit question 1");
  await expect(field(page, "Option 2")).toHaveValue("<label>");
  await press(page, "Save question");
  await press(page, "Delete question 7");
  await press(page, "Delete");
  await expect(page.getByText("Draft: 24 multiple-choice questions.")).toBeVisible();
  await press(page, "Publish");
  await expect(page.getByText("Version 3: 24 multiple-choice questions.")).toBeVisible();
});
