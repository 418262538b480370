import { expect } from "@playwright/test";
import { expectAccessible, field, fill, follow, open, press, signedInPage, test, upload } from "~tests/support/browser";
import { grantRequest, sheetOf } from "~tests/support/funders";
import { sidewaysPhoto } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

test("a gap is closed by a photographed pay stub, and the report is frozen for its funder", async ({
  newPage,
  demoUrl,
}) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const past = "FullStack,Spring 2019,2019-01-07,2019-03-29,graduated";
  await admin.ok(
    "POST",
    "candidates/import",
    sheetOf(`first,last,email,course,cohort,cohortStart,cohortEnd,status\nNoor,Gap,noor.gap@example.com,${past}`),
  );
  const { id: funderId } = await admin.ok("POST", "funders", { name: "Juniper Trust" });
  const { id: grantId } = await admin.ok("POST", "grants", grantRequest(funderId, "Second Start"));
  await admin.ok("PUT", `funders/${funderId}/link`, { enabled: true });

  const office = await signedInPage(newPage, `${demoUrl}/admin/funders`, admin);
  await press(office, "Edit Second Start");
  await fill(office, { "Employed in the second quarter (%)": "70" });
  await press(office, "Save");
  await expect(office.getByRole("dialog")).toBeHidden();
  await follow(office, "Charges to Second Start");
  await office.getByLabel("Select Noor Gap").check();
  await press(office, "Charge to this grant");
  await expect(office.getByText("This grant", { exact: true })).toBeVisible();

  // A grant that is over opens on the quarters that are over.
  await open(office, `${demoUrl}/admin/reports/funder?grantId=${grantId}`);
  await expect(office.getByLabel(/ from$/)).toHaveValue("2019-01-01");
  await expect(field(office, "Through")).toHaveValue(/-(03-31|06-30|09-30|12-31)$/);
  expect(Date.parse(await field(office, "Through").inputValue())).toBeLessThan(Date.now());

  const report = `${demoUrl}/admin/reports/funder?grantId=${grantId}&from=2019-07-01&to=2019-09-30`;
  await open(office, report);
  await expect(
    office.getByRole("link", { name: "1 person has no known status for their second quarter" }),
  ).toBeVisible();
  await press(office, "Ask 1 person");
  await press(office, "Ask them");
  await expect(office.getByText("1 person is being asked.")).toBeVisible();

  const link = () => admin.mailedPath("noor.gap@example.com", "your-work");
  await expect.poll(() => link().catch(() => "")).toBeTruthy();
  const phone = await newPage({ viewport: { width: 360, height: 740 }, hasTouch: true });
  await open(phone, demoUrl + (await link()));
  await phone.getByRole("radio", { name: "Yes" }).check();
  await fill(phone, { Employer: "Corner Cafe", "Job title": "Cook", "Start date": "2019-06-03" });
  await field(phone, "Employment type").selectOption("Part-time");
  await field(phone, "Is it in the field?").selectOption("No");
  await press(phone, "Send my answer");
  await phone.getByRole("radio", { name: "I can send a pay stub" }).check();
  await upload(phone, "Photo of a pay stub", "stub.jpg", await sidewaysPhoto());
  await expectAccessible(phone);
  await press(phone, "Send my answer");
  await expect(phone.getByRole("heading", { name: "Thank you, Noor" })).toBeVisible();

  await open(office, report);
  await expect(office.getByRole("link", { name: "1 job lacks proof" })).toBeVisible();
  const proof = office.getByRole("listitem").filter({ hasText: "Noor Gap" });
  const stub = await admin.send("GET", await proof.getByRole("link", { name: "Pay stub" }).getAttribute("href"));
  expect(stub.headers.get("content-type")).toBe("image/jpeg");
  await proof.getByRole("button", { name: "Accept" }).click();
  await expect(office.getByText("Every status is known, and every job has proof.")).toBeVisible();
  await expect(office.getByText("Target 70%, met")).toBeVisible();
  await press(office, "Freeze for sending");
  await office.getByRole("dialog").getByRole("button", { name: "Freeze for sending" }).click();
  await expect(office.getByText("Nothing has changed since it was sent.")).toBeVisible();

  await open(phone, (await admin.ok("GET", "funders")).items.find(({ id }) => id === funderId).url);
  const [download] = await Promise.all([phone.waitForEvent("download"), follow(phone, "PDF")]);
  expect(download.suggestedFilename()).toBe("report-2019-07-01-to-2019-09-30.pdf");

  const { id } = (await admin.ok("GET", "candidates?q=noor.gap")).items[0];
  await admin.ok("DELETE", `placements/${(await admin.ok("GET", `candidates/${id}/employment`)).jobs[0].id}`);
  await office.reload();
  await expect(office.getByRole("row", { name: /^Employed in the second quarter.*1 of 1.*0 of 1/ })).toBeVisible();
});
