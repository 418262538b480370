import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import {
  expectAccessible,
  field,
  fill,
  follow,
  open,
  press,
  shareCookies,
  signedInPage,
  test,
  upload,
} from "~tests/support/browser";
import { Visitor } from "~tests/support/visitor";

const SHEET = "first;last;email;Endnote;grade\nInès;Núñez;ines@sheet.example;87,5;A\nBen;Okoro;ben;74;B\n";

test("an admin mends a sheet, corrects its columns, imports it and exports the result", async ({
  newPage,
  demoUrl,
}) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const page = await newPage();
  await shareCookies(page, admin);
  await open(page, `${demoUrl}/admin/candidates/import`);
  await upload(page, "Spreadsheet", "class.csv", Buffer.from(SHEET));
  await expect(page.getByRole("row", { name: "Row 3" })).toContainText("not an email address");
  await expect(page.getByRole("button", { name: "Import", exact: true })).toBeDisabled();
  await expectAccessible(page);

  await upload(page, "Spreadsheet", "class.csv", Buffer.from(SHEET.replace(";ben;", ";ben@sheet.example;")));
  await expect(page.getByRole("row", { name: "Row 1" })).toContainText("“grade” is left out");
  await fill(page, { "Read grade as": "Overall grade" });
  await expect(page.getByRole("row", { name: "Row 3" })).toHaveText(/^Row 3Overall grade “B”/);
  await fill(page, { "Read grade as": "Leave out", "Read Endnote as": "Overall grade" });
  await expect(page.getByText("2 new, 0 updated, 0 unchanged. Nothing has changed yet.")).toBeVisible();
  await expect(page.getByText("87.5", { exact: true })).toBeVisible();
  await expectAccessible(page);
  expect((await admin.ok("GET", "candidates?q=sheet.example")).total).toBe(0);

  await press(page, "Import");
  await expect(page.getByRole("link", { name: "See the candidates" })).toBeVisible();
  await open(page, `${demoUrl}/admin_view_candidates?q=sheet.example`);
  const [download] = await Promise.all([page.waitForEvent("download"), follow(page, "Export CSV")]);
  const lines = (await readFile(await download.path(), "utf8")).trim().split("\n");
  expect(lines.slice(1)).toEqual([
    expect.stringMatching(/Inès.*Núñez.*87\.5/),
    expect.stringMatching(/Ben.*Okoro.*74/),
  ]);
});

test("left-out columns are named, one fault takes one line, and corrections outlive a mended sheet", async ({
  newPage,
  demoUrl,
}) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const page = await signedInPage(newPage, `${demoUrl}/admin/candidates/import`, admin);
  await upload(page, "Spreadsheet", "class.csv", Buffer.from("name,email,Mark\nAl Roy,,71\nBo Roy,,72"));
  await expect(page.getByRole("row", { name: "Rows 2, 3" })).toContainText("It has no email address.");
  await expect(page.getByText("“Mark”. To import one")).toBeVisible();
  await fill(page, { "Read Mark as": "Overall grade" });
  await expect(page.getByText("One column is left out")).toBeHidden();

  await upload(page, "Spreadsheet", "class.csv", Buffer.from("Mark,name,email\n71,Al Roy,al@kept.example"));
  await expect(page.getByText("Ready to import")).toBeVisible();
  await expect(field(page, "Read Mark as")).toHaveValue("overall");
  await press(page, "Import");
  await expect(page.getByRole("link", { name: "See the candidates" })).toBeVisible();
  expect((await admin.ok("GET", "candidates?q=kept.example")).items[0].grades[0]).toBe(71);
});

test("bad rows are left out and taken back in on the page", async ({ newPage, demoUrl }) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const page = await signedInPage(newPage, `${demoUrl}/admin/candidates/import`, admin);
  await upload(page, "Spreadsheet", "class.csv", Buffer.from("name,email\nAl Roy,\nBo Roy,bo@rest.example\nCy Roy,cy"));
  await press(page, "Leave out 2 rows for now");
  await press(page, "Take 2 rows back in");
  await expect(page.getByText("Nothing can be imported yet")).toBeVisible();
  await press(page, "Leave out 2 rows for now");
  await press(page, "Import");
  await expect(page.getByRole("link", { name: "See the candidates" })).toBeVisible();
  await expect(page.getByRole("row", { name: "Rows 2, 4" })).toContainText("Left out, as you asked.");
  expect((await admin.ok("GET", "candidates?q=rest.example")).items).toMatchObject([{ first: "Bo" }]);
});
