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
} from "~tests/support/browser";
import { sheetOf } from "~tests/support/funders";
import { addRecord } from "~tests/support/records";
import { formOf } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";
import { sampleWordFile } from "~tests/support/word-file";

test("from a requirement to its matches, a comparison and a profile", async ({ newPage, demoUrl }) => {
  const page = await newPage();
  await shareCookies(page, await new Visitor(demoUrl).signIn("employer@example.com"));
  await open(page, `${demoUrl}/Hiring_Requirements`);
  await press(page, "Add requirement");
  await press(page, "Add");
  await expect(page.getByRole("alert").first()).toHaveText("Please make sure you entered all valid inputs");
  await fill(page, { Position: "Full-Stack", Location: "Wyoming", Duration: "4 Weeks" });
  await press(page, "Add");
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.getByRole("row", { name: "Wyoming" }).getByRole("button", { name: "Edit" }).click();
  await fill(page, { Location: "Vermont", "Skills (optional)": "React.JS, Fortran" });
  await expectAccessible(page);
  await press(page, "Set");
  const row = page.getByRole("row", { name: "Vermont" });
  await expect(row.getByRole("button", { name: "Edit" })).toBeFocused();
  await row.getByRole("link", { name: "Matches" }).click();

  const cards = page.getByRole("article");
  await expect(cards.first()).toContainText(/React \d+ in coursework.*No evidence of Fortran/);
  const star = cards.first().getByRole("button", { name: /^Save / });
  const wasSaved = (await star.getAttribute("aria-pressed")) === "true";
  await Promise.all([page.waitForResponse((reply) => reply.request().method() === "POST" && reply.ok()), star.click()]);
  await expect(star).toHaveAttribute("aria-pressed", String(!wasSaved));
  for (const place of [0, 1, 2, 3]) await cards.nth(place).getByRole("checkbox").check();
  await expect(cards.nth(4).getByRole("checkbox")).toBeDisabled();
  const best = await cards.first().getAttribute("aria-label");
  await follow(page, "Compare");
  await expect(page.getByRole("columnheader")).toHaveCount(4);
  await follow(page, best);
  await expect(page.getByRole("heading", { name: best })).toBeVisible();
  await expect(page.getByRole("link", { name: "Submit Hiring Request" })).toHaveAttribute(
    "href",
    /id=.+&requirement=.+/,
  );

  await follow(page, "Matches");
  await page.getByRole("switch").click();
  await expect(page.getByRole("article", { name: /^Candidate [\dA-F]{6}$/ }).first()).toBeVisible();
  await page.getByRole("switch").click();
  await expect(page.getByRole("article", { name: /^Candidate / })).toHaveCount(0);
});

test("the filters combine, and outlast a reload", async ({ newPage, demoUrl }) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  for (const [first, skills] of Object.entries({ Ines: "MongoDB", Otto: "MongoDB, Stripe API" })) {
    const details = { first, last: "Quillon", skills, role: "CAS", showToEmployers: true };
    await addRecord(admin, `${first}@quillon.example.net`, details);
  }
  const page = await newPage();
  await shareCookies(page, await new Visitor(demoUrl).signIn("employer@example.com"));
  await open(page, `${demoUrl}/View_Candidates?q=quillon`);
  await expect(page.getByRole("article")).toHaveCount(2);
  await field(page, "Stripe API").click();
  await expect(page.getByRole("article")).toHaveText([/Otto Quillon/]);
  await fill(page, { "Saved or unsaved": "Unsaved" });
  await expect(page).toHaveURL(/saved=no/);
  await open(page, page.url());
  await expect(page.getByRole("article")).toHaveText([/Otto Quillon/]);
  await expect(field(page, "Stripe API")).toBeChecked();
  await fill(page, { "Saved or unsaved": "Saved" });
  await expect(page.getByText("Nothing matches")).toBeVisible();
});

test("a DOCX resume turns page by page", async ({ newPage, demoUrl }) => {
  const student = await new Visitor(demoUrl).signIn("student@example.com");
  const { candidateId } = (await student.ok("GET", "/api/auth/session")).user;
  const { name, url } = (await student.ok("GET", `candidates/${candidateId}`)).resume;
  const original = new File([(await student.send("GET", url)).bytes], name);
  await student.ok("PUT", "me/files/resume", formOf({ file: sampleWordFile("<b>First</b>", "Second") }));
  const page = await newPage();
  await shareCookies(page, await new Visitor(demoUrl).signIn("employer@example.com"));
  await open(page, `${demoUrl}/candidate_profile?id=${candidateId}`);
  const resume = page.getByRole("region", { name: "Resume" });
  await expect(resume).toContainText("<b>First</b>");
  await press(page, "Next page");
  await expect(resume).toContainText("SecondPage 2 of 2");
  await student.ok("PUT", "me/files/resume", formOf({ file: original }));
});

test("a search for a skill that is only taught finds what its filter does", async ({ newPage, demo }) => {
  await demo.sql("update measures set label = 'Kubernetes' where label = 'React'");
  const employer = await new Visitor(demo.url).signIn("employer@example.com");
  const taught = await employer.ok("GET", "candidates?skills=kubernetes&pageSize=12");
  expect([taught.total > 0, (await employer.ok("GET", "candidates?q=kubernetes")).total]).toEqual([true, taught.total]);
  const page = await newPage();
  await shareCookies(page, employer);
  await open(page, `${demo.url}/View_Candidates?q=kubernetes`);
  await demo.sql("update measures set label = 'React' where label = 'Kubernetes'");
  await expect(page.getByRole("article")).toHaveCount(taught.items.length);
});

test("somebody without grades can be compared", async ({ newPage, demoUrl }) => {
  const [admin, employer] = await Promise.all(
    ["admin", "employer"].map((name) => new Visitor(demoUrl).signIn(`${name}@example.com`)),
  );
  await admin.ok(
    "POST",
    "candidates/import",
    sheetOf("first,last,email,available,showToEmployers\nUna,Graded,una@example.com,yes,yes"),
  );
  const [{ id }] = (await employer.ok("GET", "candidates?q=Una Graded")).items;

  const page = await signedInPage(newPage, `${demoUrl}/compare_candidates?ids=${id}`, employer);
  await expect(page.getByRole("row", { name: "Overall" })).toContainText("Not graded yet");

  await admin.ok("DELETE", `candidates/${id}`);
});
