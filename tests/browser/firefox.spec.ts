import { expect } from "@playwright/test";
import { SOLUTIONS } from "~/main/demo/solutions";
import { rightAnswers, shippedQuestions } from "~tests/support/answer-key";
import { field, fill, open, press, upload } from "~tests/support/browser";
import { expectFlowing, expectToSee } from "~tests/support/calls";
import { test } from "~tests/support/firefox";
import { bookedRoom, pad, padText } from "~tests/support/room";
import { samplePdf, sidewaysHeic } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

test("somebody applies and sits an assessment in Firefox", async ({ firefoxPage, demoUrl }) => {
  const page = await firefoxPage();
  const person = { "First name": "Fia", "Last name": "Fox", Email: "fia@example.com", Program: "Cybersecurity" };
  await open(page, `${demoUrl}/future-cohorts`);
  for (const step of [
    { ...person, "Would you relocate?": "Willing to relocate within my region" },
    {
      Ethnicity: "Two or more",
      Gender: "Female",
      "Veteran status": "I am a veteran",
      "Disability status": "I prefer not to answer",
    },
    {
      Institution: "Lakeside College",
      "Degree level": "Bachelor's",
      "Field of study": "History",
      "Start date": "2019-09-01",
    },
    { "Job title": "Baker", Company: "Crumb & Co", "Start date": "2023-06-01" },
  ]) {
    await fill(page, step);
    await press(page, "Continue");
  }
  await fill(page, {
    "Where did you hear about us?": "Referral",
    "Will you look for a job in this field afterwards?": "Yes",
  });
  await upload(page, "Resume", "cv.pdf", await samplePdf("Fia Fox"));
  await upload(page, "Profile Picture", "IMG_0412.HEIC", sidewaysHeic());
  await page.getByLabel("I accept the Terms").check();
  await press(page, "Submit");
  await expect(page.getByRole("heading", { name: "Application Submitted" })).toBeVisible();

  await open(page, `${demoUrl}/exam-start`);
  await fill(page, person);
  await page.getByLabel("I accept the Terms").check();
  await press(page, "Begin Assessment");
  const key = rightAnswers("/cyber-pt1");
  for (const percent of ["0", "25", "50", "75"]) {
    await expect(page.getByRole("progressbar", { name: "Assessment progress" })).toHaveAttribute(
      "aria-valuenow",
      percent,
    );
    for (const question of await page
      .getByRole("group")
      .filter({ has: page.getByRole("radio") })
      .all())
      await question.getByRole("radio", { name: key.shift(), exact: true }).check();
    if (percent === "25") {
      const task = page.getByRole("group", { name: /^Question 8 / });
      await task.getByRole("textbox").fill(SOLUTIONS.get(shippedQuestions("/cyber-pt1")[7].prompt).code);
      await task.getByRole("button", { name: "Run" }).click();
      await expect(task).toContainText("Your code passes these examples");
    }
    await press(page, percent === "75" ? "Submit" : "Next Page");
  }
  await press(page, "Submit anyway");
  await expect(page.getByRole("heading", { name: "Assessment Complete!" })).toBeVisible();
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  expect((await admin.ok("GET", "candidates?q=fia@example.com")).items).toMatchObject([
    { examScore: 14, photoUrl: expect.any(String) },
  ]);
});

for (const inFirefox of ["employer", "student"]) {
  test(`a call between Firefox and Chromium, with the ${inFirefox} in Firefox`, async ({
    newPage,
    firefoxPage,
    demoUrl,
  }) => {
    const { enter } = await bookedRoom(newPage, demoUrl);
    const as = (who) => enter(who, { opener: who === inFirefox ? firefoxPage : newPage });
    const [manager, student] = [await as("employer"), await as("student")];
    for (const page of [manager, student]) for (const what of ["frames", "sound"]) await expectFlowing(page, what);
    await expectToSee(manager, "Rae Caller");
    await expectToSee(student, "Renata Holloway");
    // Over BiDi, `fill` only sets the value, which a controlled field ignores.
    await field(student, "Message").pressSequentially("Hello");
    await press(student, "Send");
    await expect(manager.getByRole("log")).toContainText("Hello");
    await pad(student).pressSequentially("console.log(6 * 7)");
    await expect.poll(() => padText(manager)).toBe("console.log(6 * 7)");
    await press(manager, "Run");
    await expect(student.getByRole("region", { name: "Output" })).toHaveText("42");
    await press(student, "Leave");
    await expect(manager.getByRole("figure")).toHaveCount(1);
  });
}
