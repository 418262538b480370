import { expect } from "@playwright/test";
import { DEMO_ACCOUNTS, DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { expectAccessible, expectFieldError, field, fill, press, signedInPage, test } from "~tests/support/browser";
import { Visitor } from "~tests/support/visitor";

test("an admin issues a key, sees it once, and revokes it", async ({ newPage, demoUrl }) => {
  const admin = await new Visitor(demoUrl).signIn(DEMO_ACCOUNTS.admin);
  const page = await signedInPage(newPage, `${demoUrl}/admin/api-keys`, admin);
  await press(page, "Issue a key");
  await fill(page, { Name: "Payroll", "Your password": "not this one" });
  await press(page, "Issue key");
  await expect(page.getByText("Please choose at least one.")).toBeVisible();
  await page.getByLabel("See people's records").check();
  await press(page, "Issue key");
  await expectFieldError(page, "Your password", /password/i);
  await fill(page, { "Your password": DEMO_PASSWORD });
  await press(page, "Issue key");
  const key = await field(page, "API key").inputValue();
  await expectAccessible(page);
  await press(page, "Done");

  const status = async () =>
    (await new Visitor(demoUrl).send("GET", "candidates", undefined, { authorization: `Bearer ${key}` })).status;
  expect(await status()).toBe(200);
  const row = page.getByRole("row", { name: /Payroll/ });
  await expect(row).toContainText(`Ends in ${key.slice(-4)}`);
  await press(page, "Issue a key");
  await expect(field(page, "Name")).toBeEmpty();
  await page.keyboard.press("Escape");

  await press(page, "Revoke Payroll");
  await press(page, "Revoke");
  await expect(row).toBeHidden();
  expect(await status()).toBe(401);
});
