import { expect } from "@playwright/test";
import {
  expectAccessible,
  expectFieldError,
  fill,
  follow,
  open,
  press,
  signedInPage,
  test,
  upload,
} from "~tests/support/browser";
import { Visitor } from "~tests/support/visitor";

const GRADUATES = `email,first,last,cohort,cohortStart,cohortEnd,status
${["ana", "ben", "cy", "di", "ed"].map((name) => `${name}@alumni.example,${name},Alum,Class of 2019,2019-01-07,2019-03-01,graduated`).join("\n")}`;

const JOB = {
  Employer: "Acme",
  "Job title": "Developer",
  "Employment type": "Full-time",
  "Start date": "2019-04-01",
  "Is it in the field?": "Yes",
};

test("jobs from a sheet, an admin and a graduate make a rate that opens to its people and is published", async ({
  newPage,
  demoUrl,
}) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const form = new FormData();
  form.set("file", new File([GRADUATES], "class.csv"));
  await admin.ok("POST", "candidates/import", form);

  const page = await signedInPage(newPage, `${demoUrl}/admin/reports/outcomes/import`, admin);
  const sheet = "email,company,type,in field,start\nana@alumni.example,Globex,contract,yes,2019-03-15";
  await upload(page, "Spreadsheet", "jobs.csv", Buffer.from(sheet));
  await press(page, "Import");
  await follow(page, "See the outcomes");
  await fill(page, { Cohort: "Class of 2019" });
  await press(page, "Apply");
  await expect(page.getByRole("link", { name: "1 of 5 job-seeking graduates" })).toHaveCount(2);
  const report = page.url();
  await page.getByRole("row", { name: "Unknown" }).getByRole("link").click();
  await follow(page, "ben Alum");
  await press(page, "Add a job");
  await fill(page, JOB);
  await press(page, "Save job");
  await expect(page.getByRole("heading", { name: "Developer at Acme" })).toBeVisible();
  await page.goBack();
  await follow(page, "cy Alum");
  await press(page, "Mail follow-up");
  await expect(page.getByText("No answer to the mail of")).toBeVisible();

  const phone = await newPage({ viewport: { width: 360, height: 740 } });
  await open(phone, demoUrl + (await admin.mailedPath("cy@alumni.example", "follow-up")));
  await phone.getByText("I have a job").click();
  await fill(phone, { ...JOB, "Yearly base pay (optional)": "25" });
  await press(phone, "Send my answer");
  await expectFieldError(phone, "Yearly base pay (optional)", /a year's pay/);
  await expectAccessible(phone);
  await fill(phone, { "Yearly base pay (optional)": "61234" });
  await press(phone, "Send my answer");
  await expect(phone.getByRole("heading", { name: "Thank you, cy" })).toBeVisible();

  await open(page, report);
  await press(page, "Publish Class of 2019");
  await press(page, "Publish");
  await expect(page.getByRole("button", { name: "Withdraw Class of 2019" })).toBeVisible();
  await page.emulateMedia({ media: "print" });
  await expect(page.getByText("Full-Stack Development · Class of 2019")).toBeVisible();
  await expect(page.getByRole("navigation").or(page.getByRole("button"))).toHaveCount(0);

  await open(phone, `${demoUrl}/outcomes`);
  const published = phone.locator("section", { has: phone.getByRole("heading", { name: "Class of 2019" }) });
  await expect(published).toContainText(/60% 3 of 5 job-seeking graduates.*Withheld 1 of 3/);
  expect(await phone.content()).not.toMatch(/61,?234/);
});

test("a follow-up link that no longer works leads to the school", async ({ newPage, demoUrl }) => {
  const page = await newPage();
  expect((await open(page, `${demoUrl}/follow-up/${"a".repeat(43)}`)).status()).toBe(404);
  await expect(page.getByRole("link", { name: "Tell the school, or ask for a new link" })).toBeVisible();
});
