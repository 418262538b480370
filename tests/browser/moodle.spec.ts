import { expect } from "@playwright/test";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import {
  expectAccessible,
  expectFieldError,
  field,
  open,
  press,
  shareCookies,
  signedInPage,
  test,
} from "~tests/support/browser";
import { startMoodle } from "~tests/support/moodle/server";
import { startSchool } from "~tests/support/running-app";
import { passwordPair } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

test("an admin tests the connection, sends the students, and maps and pulls their grades", async ({
  newPage,
  closePages,
}) => {
  const moodle = await startMoodle();
  const { site } = moodle;
  site.courses.get(2).items.push({ id: 1, itemname: "React quiz", grademax: 40 }, { id: 2, itemname: "Capstone" });
  const app = await startSchool("demo", moodle.settings);
  try {
    const admin = await new Visitor(app.url).signIn(DEMO_ACCOUNTS.admin);
    const page = await newPage();
    await shareCookies(page, admin);
    await open(page, `${app.url}/admin/moodle`);
    const fact = (panel, name: string) => panel.locator("dl div", { hasText: name }).locator("dd");

    site.denied.add("moodle/user:delete");
    await press(page, "Test the connection");
    await expect(page.getByText("The token's user needs moodle/user:delete.")).toBeVisible();

    const { lackingWithSeat } = (await admin.ok("GET", "moodle")).accounts;
    await press(page, "Send students to Moodle");
    await press(page, "Send");
    await expect(fact(page, "In Moodle")).toHaveText(String(lackingWithSeat), { timeout: 90_000 });

    const { email } = site.users.find((user) => site.statusOf(user.email));
    site.grade(email, 1, 13.5);
    site.grade(email, 2, 12.5);
    await press(page, "Pull grades now");
    const fullStack = page.getByRole("region", { name: /^Full-Stack/ });
    await expect(fact(fullStack, "Grades changed")).toHaveText("1");
    await expect(fullStack.getByLabel("React quiz").locator("option:checked")).toHaveText("React");

    await fullStack.getByLabel("Capstone").selectOption({ label: "Java" });
    await fullStack.getByRole("button", { name: "Save mapping" }).click();
    await expect(fullStack.getByText("Guessed")).toHaveCount(0);
    const grades = async () => (await admin.ok("GET", `candidates?q=${email}`)).items[0].grades.slice(1, 3);
    await expect.poll(grades).toEqual([33.75, 12.5]);

    await field(page, "Student role ID").fill("student");
    await press(page, "Save role");
    await expectFieldError(page, "Student role ID", /Please enter a whole number/);
    await expectAccessible(page);
    expect(await page.content()).not.toContain(moodle.token);

    const { id } = (await admin.ok("GET", `candidates?q=${email}`)).items[0];
    await admin.ok("POST", "candidate-actions", { action: "invite", ids: [id] });
    const invited = new Visitor(app.url);
    await invited.ok(
      "POST",
      (await admin.mailedPath(email, "invitation")).replace("/invitation", "invitations"),
      passwordPair(),
    );
    const student = await signedInPage(newPage, `${app.url}/student_command_center`, invited);
    await press(student, "Continue");
    await press(student, "Moodle password");
    await field(student, "New Moodle password").fill("Tall-Ladder-981!");
    await press(student, "Set password");
    await expect(student.getByText("Your Moodle password is set")).toBeVisible();
  } finally {
    await closePages();
    await app.close();
    moodle.stop();
  }
});
