import { expect } from "@playwright/test";
import { expectAccessible, fill, follow, open, press, signedInPage, test } from "~tests/support/browser";
import { addRecord } from "~tests/support/records";
import { Visitor } from "~tests/support/visitor";

test("somebody without an account downloads their data, and is erased once a hold is lifted", async ({
  newPage,
  demoUrl,
}) => {
  const email = "ilse.brack@example.com";
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const id = await addRecord(admin, email, { first: "Ilse", last: "Brack" });

  const page = await newPage();
  await open(page, `${demoUrl}/privacy-policy`);
  await follow(page, "Your Data");
  await fill(page, { Email: email });
  await press(page, "Mail me a link");
  await expect(page.getByRole("heading", { name: "Check your mail" })).toBeVisible();
  await open(page, demoUrl + (await admin.mailedPath(email, "your-data")));
  await page.getByRole("switch", { name: "Show my profile to employers" }).click();
  await expect(page.getByRole("list", { name: "History of your consents" })).toContainText("By a mailed link");
  const [download] = await Promise.all([page.waitForEvent("download"), follow(page, "Download")]);
  expect([download.suggestedFilename(), await download.failure()]).toEqual(["personal-data.zip", null]);
  await page.getByText("Ask for erasure").click();
  await press(page, "Send the request");
  await expect(page.getByText("We have your request")).toBeVisible();

  const desk = await signedInPage(newPage, `${demoUrl}/admin/candidates/${id}/privacy`, admin);
  await press(desk, "Place legal hold");
  await fill(desk, { Reason: "An appeal" });
  await press(desk, "Place the hold");
  await expect(desk.getByRole("button", { name: "Delete Candidate" })).toBeHidden();
  await press(desk, "Lift legal hold");
  await fill(desk, { Reason: "Decided" });
  await press(desk, "Lift the hold");
  await expect(desk.getByRole("button", { name: "Delete Candidate" })).toBeVisible();

  await follow(desk, "Dashboard");
  await follow(desk, "Open Privacy");
  await press(desk, "Erase Ilse Brack");
  await expectAccessible(desk);
  await press(desk, "Erase for good");
  await expect(desk.getByText(email, { exact: true })).toBeHidden();
  expect((await admin.send("GET", `candidates/${id}`)).status).toBe(404);

  await follow(desk, "Retention");
  await fill(desk, { "Stored mail": "600" });
  await press(desk, "Preview");
  await expect(desk.getByText("Stored mail: 0")).toBeVisible();
  await fill(desk, { "Stored mail": "599" });
  await expect(desk.getByRole("button", { name: "Save these periods" })).toBeHidden();
  await press(desk, "Preview");
  await press(desk, "Save these periods");
  await expect(desk.getByText("The periods apply from tomorrow")).toBeVisible();
  expect((await admin.ok("GET", "retention")).periods).toEqual({ mail: 599 });

  await follow(desk, "Audit log");
  await fill(desk, { From: "2026-02-01", To: "2026-01-01" });
  await desk.getByLabel("About").press("Enter");
  await expect(desk.getByText("The last day must not be before the first.")).toBeVisible();
});

test("the list of people due for erasure keeps its period when a search is cleared", async ({ newPage, demoUrl }) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const due = `${demoUrl}/admin/privacy/retention/due?kind=students&months=600`;
  const page = await signedInPage(newPage, `${due}&q=zzz`, admin);
  await follow(page, "clear the search and filters");
  await expect(page).toHaveURL(due);
  await expect(page.getByText("Nobody is due")).toBeVisible();
});
