import { expect } from "@playwright/test";
import { expectAccessible, field, fill, follow, open, press, shareCookies, test } from "~tests/support/browser";
import { startSchool } from "~tests/support/running-app";
import { applicationForm, cohortRequest, programmeRequest } from "~tests/support/samples";
import { sitExam } from "~tests/support/steps";
import { Visitor } from "~tests/support/visitor";

test("an admin works the queue by keyboard and in bulk, and a declined seat goes to the reserve list", async ({
  newPage,
  demoUrl,
}) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  await admin.ok("POST", "cohorts", cohortRequest("Tiny", { capacity: 1 }));
  for (const first of ["Ana", "Ben", "Cy"]) {
    const [visitor, email] = [new Visitor(demoUrl), `${first.toLowerCase()}@queue.example`];
    await visitor.ok("POST", "applications", await applicationForm(email, { first, last: "Queued" }));
    await sitExam(visitor, email, 20);
  }
  const page = await newPage();
  await shareCookies(page, admin);
  await open(page, `${demoUrl}/admin/admissions?q=queued`);
  await expect(page.getByText("20 of 24")).toBeVisible();
  await expect(page.getByText("Resume of ana@queue.example")).toBeAttached();

  await page.keyboard.press("j");
  await expect(page.getByText("ben@queue.example ·")).toBeVisible();
  await page.keyboard.press("h");
  await expect(field(page, "Note for admins (optional)")).toBeFocused();
  await page.keyboard.type("Ask about a later start");
  await fill(page, { Message: "Dear {first}, bear with us." });
  await page.keyboard.press("Control+Enter");
  await expect(page.getByText("On hold: Ben Queued")).toBeVisible();
  expect((await admin.ok("GET", "mail?to=ben@queue.example")).items[0].text).toContain("Dear Ben, bear with us.");

  await page.getByLabel("Everyone on this page").check();
  await press(page, "Admit");
  await fill(page, { Cohort: "Tiny (1 free)" });
  await expectAccessible(page);
  await press(page, "Admit 2 people");
  await expect(page.getByRole("status").filter({ hasText: "Admitted: Ana Queued" })).toContainText(
    "Reserve list: Cy Queued",
  );

  const ana = await newPage();
  await open(ana, `${demoUrl}${await admin.mailedPath("ana@queue.example", "seat")}`);
  await press(ana, "Yes, decline");
  await expect(ana.getByRole("heading", { name: "You have declined" })).toBeVisible();
  await expect
    .poll(async () => (await admin.ok("GET", "admission-cases?q=cy@queue")).items)
    .toMatchObject([{ state: "admitted", cohort: "Tiny" }]);
});

test("keys act on the case that is on its way, a decision opens the next, and a stale page changes nothing", async ({
  newPage,
  demoUrl,
}) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  for (const first of ["Di", "Ed", "Flo", "Gus"]) {
    await new Visitor(demoUrl).ok(
      "POST",
      "applications",
      await applicationForm(`${first.toLowerCase()}@slow.example`, { first, last: "Slow" }),
    );
  }
  const page = await newPage();
  await shareCookies(page, admin);
  await open(page, `${demoUrl}/admin/admissions?state=unassessed&q=slow.example`);
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/admissions.data*", (route) => released.then(() => route.continue()).catch(() => {}));
  for (const key of ["j", "j", "r"]) await page.keyboard.press(key);
  await expect(page.getByRole("dialog", { name: "Reject Flo Slow" })).toBeVisible();
  release();
  await expect(page.getByText("flo@slow.example ·")).toBeVisible();
  await press(page, "Reject Flo Slow");
  await expect(page.getByText("gus@slow.example ·")).toBeVisible();

  const [gus] = (await admin.ok("GET", "admission-cases?q=gus@slow")).items;
  await admin.ok("POST", "admission-decisions", { caseIds: [gus.id], outcome: "rejected" });
  await press(page, "Admit");
  await expect(page.getByRole("dialog")).toContainText("They have not taken the assessment.");
  await press(page, "Admit Gus Slow");
  await expect(page.getByText('Skipped Gus Slow: Meanwhile they have moved to "Rejected".')).toBeVisible();
  expect((await admin.ok("GET", `admission-cases/${gus.id}`)).state).toBe("rejected");
});

test("while applications are closed, every Apply Now leads to the waitlist", async ({ newPage, demoUrl }) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const [page, visitor] = [await newPage(), await newPage()];
  await shareCookies(page, admin);
  await open(page, `${demoUrl}/admin/admissions/settings`);
  async function close(name: string) {
    await page.getByLabel(`${name} takes applications`).press("Space");
    await expect
      .poll(async () => (await admin.ok("GET", "programmes")).items.find((item) => item.name === name).applicationsOpen)
      .toBe(false);
  }
  try {
    await close("Cybersecurity");
    await open(visitor, demoUrl);
    await fill(visitor, { "First name": "Ola", Program: "Cybersecurity" });
    await press(visitor, "Apply Now");
    await expect(visitor).toHaveURL(`${demoUrl}/application`);
    await expect(field(visitor, "First name")).toHaveValue("Ola");
    await follow(visitor, "Apply instead");
    await expect(visitor).toHaveURL(`${demoUrl}/future-cohorts`);

    await close("IT Support");
    await close("Full-Stack Development");
    for (const place of ["banner", "main", "contentinfo"] as const) {
      await open(visitor, `${demoUrl}/veterans`);
      await visitor.getByRole(place).getByRole("link", { name: "Apply Now" }).first().click();
      await expect(visitor).toHaveURL(`${demoUrl}/application`);
    }
    await open(visitor, `${demoUrl}/exam-start?course=Cyber`);
    await expect(visitor.getByRole("button", { name: "Begin Assessment" })).toBeVisible();
  } finally {
    for (const course of ["Cyber", "FullStack", "Support"])
      await admin.ok("PUT", `programmes/${course}/applications`, { open: true });
  }
});

test("the waitlist says that a cohort has kicked off only while one of the awaited program is under way", async () => {
  const app = await startSchool("demo");
  try {
    const admin = await new Visitor(app.url).signIn("admin@example.com");
    const kickedOff = async (query = "") => {
      const { status, text } = await new Visitor(app.url).send("GET", `/application${query}`);
      expect(status).toBe(200);
      return text.includes(">Our current cohort has kicked off.");
    };
    expect(await kickedOff()).toBe(true);

    await admin.ok("POST", "programmes", programmeRequest());
    await admin.ok("PUT", "programmes/Data/applications", { open: false });
    expect([await kickedOff(), await kickedOff("?course=Data"), await kickedOff("?course=FullStack")]).toEqual([
      false,
      false,
      true,
    ]);

    const { id } = await admin.ok("POST", "cohorts", cohortRequest("First", { course: "Data" }));
    const endIn = (days: number) =>
      app.sql(
        "update cohorts set starts_on = current_date - 60, ends_on = current_date + $1::int where id = $2",
        days,
        id,
      );
    expect(await kickedOff("?course=Data")).toBe(false);
    await endIn(-5);
    expect(await kickedOff("?course=Data")).toBe(false);
    await endIn(5);
    expect([await kickedOff(), await kickedOff("?course=Data")]).toEqual([true, true]);
  } finally {
    await app.close();
  }
});
