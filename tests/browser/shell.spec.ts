import { expect } from "@playwright/test";
import { signedInPage, test } from "~tests/support/browser";
import { Visitor } from "~tests/support/visitor";

test("the admin's whole menu fits a laptop, and the keyboard follows it to the page", async ({ newPage, demoUrl }) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const page = await signedInPage(newPage, `${demoUrl}/account`, admin, { viewport: { width: 1280, height: 800 } });
  const menu = page.getByRole("navigation", { name: "Main" });
  await expect(menu.getByRole("button", { name: "Logout" })).toBeInViewport({ ratio: 1 });

  await menu.getByRole("link", { name: "Hiring" }).press("Enter");
  await expect(page.getByRole("main")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Export CSV" })).toBeFocused();
});

test("an employer without a job title is introduced by the company alone", async ({ newPage, demo }) => {
  await demo.sql("update users set title = null where email = 'rival@example.com'");
  const rival = await new Visitor(demo.url).signIn("rival@example.com");
  const page = await signedInPage(newPage, `${demo.url}/manage_account`, rival);
  await expect(page.getByRole("navigation", { name: "Main" })).not.toContainText("Corporate");
});
