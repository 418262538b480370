import { expect, type Page } from "@playwright/test";
import { field, fill, open, press, signedInPage, test } from "~tests/support/browser";
import { Visitor } from "~tests/support/visitor";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

const adminAt = async (newPage, demoUrl: string, path: string) =>
  signedInPage(newPage, demoUrl + path, await new Visitor(demoUrl).signIn("admin@example.com"));

test("the application keeps its step and the keyboard's place", async ({ newPage, demoUrl }) => {
  const page = await newPage();
  await open(
    page,
    `${demoUrl}/future-cohorts?first=Kit&last=Keys&email=kit@keys.example&course=Cyber&acceptTerms=on&showToEmployers=on`,
  );
  await expect(page.locator("[name=acceptTerms]:checked, [name=showToEmployers]:checked")).toHaveCount(0);
  await fill(page, { "Would you relocate?": "Not willing to relocate" });
  await press(page, "Continue");
  await fill(page, { Gender: "Female" });
  await press(page, "Continue");
  await expect(field(page, "Ethnicity")).toBeFocused();
  await button(page, "Prefer not to answer the rest").press("Enter");
  await expect(page.locator("[aria-invalid=true]")).toHaveCount(0);
  await expect(field(page, "Gender")).toHaveValue("female");
  await press(page, "Continue");

  await button(page, "Add education").press("Enter");
  await expect(field(page, "Institution").nth(1)).toBeFocused();
  await button(page, "Remove education 2").press("Enter");
  await expect(button(page, "Add education")).toBeFocused();
  await page.getByRole("link", { name: "Skip to content" }).press("Enter");
  await expect(page.getByRole("main")).toBeFocused();
  await expect(page).toHaveURL(/#step-3$/);
});

test("a password can be shown", async ({ newPage, demoUrl }) => {
  const page = await newPage();
  await open(page, `${demoUrl}/login`);
  await field(page, "Password").press("Tab");
  await page.keyboard.press("Enter");
  await expect(field(page, "Password")).toHaveAttribute("type", "text");
});

test("a button keeps the focus while it saves, and ignores a second press", async ({ newPage, demoUrl }) => {
  const page = await adminAt(newPage, demoUrl, "/admin/payments/links");
  let [posts, release] = [0, () => {}];
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/links.data*", async (route) => {
    if (route.request().method() === "POST") posts += 1;
    await held;
    await route.continue();
  });
  await button(page, "Save instructions").press("Enter");
  await expect(button(page, "Save instructions")).toHaveAttribute("aria-disabled", "true");
  await page.keyboard.press("Enter");
  release();
  await expect(page.getByText("Saved.")).toBeVisible();
  await expect(button(page, "Save instructions")).toBeFocused();
  expect(posts).toBe(1);
});

test("a dialog hands the focus back, also when the row that opened it has gone", async ({ newPage, demoUrl }) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  await admin.ok("POST", "purchase-links", { email: "kit@focus.example", course: "Cyber" });
  const page = await signedInPage(newPage, `${demoUrl}/admin/payments/links?q=focus.example`, admin);
  await button(page, "Revoke").press("Enter");
  await expect(button(page, "Cancel")).toBeFocused();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).press("Enter");
  await expect(page.locator("#confirmation")).toHaveText(/\w\.$/);
  await expect(page.getByRole("table").locator(":focus")).toHaveCount(1);

  await open(page, `${demoUrl}/admin_view_candidates`);
  await page.getByRole("table").getByRole("checkbox").first().press("Space");
  await button(page, "Actions").press("Enter");
  await page.getByRole("menuitem", { name: "Give a seat in a cohort" }).press("Enter");
  await expect(button(page, "Cancel")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(button(page, "Actions")).toBeFocused();
});

test("a slow phone announces each success, though the reloaded list has no such form", async ({ newPage, demoUrl }) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const LINKS = 20;
  for (let index = 0; index < LINKS; index++)
    await admin.ok("POST", "purchase-links", { email: `kit${index}@slow.example`, course: "Cyber" });
  const page = await signedInPage(newPage, `${demoUrl}/admin/payments/links?q=slow.example&pageSize=20`, admin);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 2 });
  // The reload overtakes the drawing of the reply only now and then.
  for (let revoked = 1; revoked <= LINKS; revoked++) {
    await button(page, "Revoke").first().press("Enter");
    await expect(button(page, "Cancel")).toBeFocused();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect(page.locator("table").getByText("Revoked")).toHaveCount(revoked);
    await expect(page.locator("#confirmation")).toHaveText(/\w\.$/);
    await page.locator("#confirmation").evaluate((said) => said.replaceChildren());
  }
});

test("a payer is found by name, and Escape closes the finished dialog", async ({ newPage, demoUrl }) => {
  const page = await adminAt(newPage, demoUrl, "/admin/payments/links");
  await press(page, "Make a purchase link");
  await fill(page, { "The candidate's email": "amara", Program: "Cybersecurity, $3,997.00" });
  await expect(page.locator("datalist option[value='student@example.com']")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await fill(page, { "The candidate's email": "student@example.com" });
  await button(page, "Make the link").press("Enter");
  await expect(page.getByText("The link is ready")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("Escape leaves the gradebook, and Tab then passes over its cells", async ({ newPage, demoUrl }) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const { id } = (await admin.ok("GET", "cohorts")).items.find(({ phase }) => phase === "running");
  const page = await signedInPage(newPage, `${demoUrl}/cohorts/${id}/gradebook`, admin);
  const grid = page.getByRole("table", { name: "Gradebook" });
  await grid.getByRole("textbox").nth(7).press("Escape");
  await expect(grid).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(grid.locator(":focus")).toHaveCount(0);
  await expect(grid.getByRole("textbox").first()).not.toHaveAttribute("tabindex");
});
