import { expect } from "@playwright/test";
import { expectAccessible, fill, follow, press, signedInPage, test } from "~tests/support/browser";
import { Visitor } from "~tests/support/visitor";

test("an admin finds a flagged ratio, tries another pass mark and takes a filter to the other reports", async ({
  newPage,
  demoUrl,
}) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const page = await signedInPage(newPage, `${demoUrl}/admin/reports/fairness`, admin);
  const disabledIn = (name: string) =>
    page.getByRole("table", { name: `${name}, by disability status` }).getByRole("row", { name: "Has a disability" });
  await expect(disabledIn("Assessment")).toContainText("flagged");

  await fill(page, { "Pass mark, in percent": "0" });
  await press(page, "Show every group");
  await expect(disabledIn("With a pass mark of 0%")).toContainText("100%");
  await expectAccessible(page);

  await page.getByLabel("Program").selectOption("Cyber");
  await press(page, "Apply");
  await expect(page.getByRole("link", { name: "Export CSV" })).toHaveAttribute("href", /course=Cyber&passPercent=0/);
  await follow(page, "Entrance test");
  await expect(page.getByText("Only admitted people have outcomes")).toHaveCount(1);
  await follow(page, "What employers miss");
  await expect(page.getByRole("table", { name: "Skills asked of" })).toHaveCount(1);
});
