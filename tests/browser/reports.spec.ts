import { expect } from "@playwright/test";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import { expectAccessible, fill, follow, open, press, signedInPage, test } from "~tests/support/browser";
import { Visitor } from "~tests/support/visitor";

test("an admin finds a flagged ratio, tries another pass mark and takes a filter to the other reports", async ({
  newPage,
  demoUrl,
}) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const page = await signedInPage(newPage, `${demoUrl}/admin/team`, admin);
  await press(page, "Give the permission");
  await page.getByRole("dialog").getByRole("combobox").selectOption({ label: "Dana Whitcombe" });
  await page.getByRole("dialog").getByRole("textbox").fill("The funder's yearly report");
  await page.getByRole("dialog").locator("button[type=submit]").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await open(page, `${demoUrl}/admin/reports/fairness`);
  const disabledIn = (name: string) =>
    page.getByRole("table", { name: `${name}, by disability status` }).getByRole("row", { name: "Has a disability" });
  await expect(disabledIn("Assessment")).toContainText("flagged");
  await expect(page.getByRole("table", { name: "The lowest ratio at each step" })).toContainText(
    /flaggedHas a disabilityp [<=] 0/,
  );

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

test("a cohort under way has no graduation rate yet, and is no ground to judge the entrance test on", async ({
  newPage,
  demoUrl,
}) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const { id } = (await admin.ok("GET", "reports/outcomes")).cohorts.find(
    ({ running, stillEnrolled }) => running && stillEnrolled,
  );
  const page = await signedInPage(newPage, `${demoUrl}/admin/reports/outcomes?cohortId=${id}`, admin);
  await expect(page.getByText("Not yet", { exact: true })).toHaveCount(2);
  await page.getByRole("link", { name: /^0 of \d+ students$/ }).click();
  await expect(page.getByRole("row", { name: "Yet to graduate" }).first()).toContainText("Still enrolled");
  await open(page, `${demoUrl}/admin/reports/entrance-test?cohortId=${id}`);
  await expect(page.getByText("A cohort holds only people who were admitted")).toBeVisible();
});

async function sheetsOf(pdf: Buffer): Promise<string[]> {
  const document = await getDocument({ data: new Uint8Array(pdf) }).promise;
  const sheets = Array.from({ length: document.numPages }, async (_, index) => {
    const { items } = await (await document.getPage(index + 1)).getTextContent();
    return items.map((item) => ("str" in item ? item.str : "")).join("");
  });
  return Promise.all(sheets).finally(() => document.destroy());
}

const ratesIn = (text: string) => text.replace(/\s/g, "").match(/\dof\d/g)?.length ?? 0;

test("on paper a report starts on the first sheet, and loses no row between sheets", async ({ newPage, demoUrl }) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const page = await signedInPage(newPage, `${demoUrl}/admin/reports`, admin);
  await page.emulateMedia({ media: "print" });
  for (const report of ["outcomes", "fairness", "entrance-test", "skill-gaps"]) {
    await open(page, `${demoUrl}/admin/reports/${report}`);
    const sheets = await sheetsOf(await page.pdf({ format: "Letter" }));
    expect(ratesIn(sheets[0]), report).toBeGreaterThan(0);
    expect(ratesIn(sheets.join("|")), report).toBe(ratesIn(await page.locator("main").innerText()));
  }
  await open(page, `${demoUrl}/outcomes`);
  await expect(page.getByRole("link")).toHaveCount(1);
});
