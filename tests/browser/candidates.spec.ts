import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import {
  expectAccessible,
  expectFieldError,
  field,
  fill,
  follow,
  open,
  press,
  shareCookies,
  test,
  upload,
} from "~tests/support/browser";
import { addRecord, editRecord } from "~tests/support/records";
import { samplePdf } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

async function signIn(newPage: () => Promise<Page>, url: string, role = "admin") {
  const [visitor, page] = [await new Visitor(url).signIn(`${role}@example.com`), await newPage()];
  await shareCookies(page, visitor);
  return { visitor, page };
}

const rowsOf = (page: Page) => page.locator("tbody tr");

test("a skill with punctuation finds its one candidate, before and after a reload", async ({ newPage, demo }) => {
  const [admin, employer] = [await signIn(newPage, demo.url), await signIn(newPage, demo.url, "employer")];
  const skilled = { Carla: "C", Cedric: "C++", Chloe: "C#", Janet: ".NET", Kenneth: "Networking" };
  for (const [first, skills] of Object.entries(skilled))
    await addRecord(admin.visitor, `${first}@skills.example.net`, {
      first,
      last: "Clark",
      skills,
      role: "CAS",
      showToEmployers: true,
    });
  for (const [page, path] of [
    [admin.page, "/admin_view_candidates"],
    [employer.page, "/View_Candidates"],
  ] as const) {
    await open(page, `${demo.url}${path}`);
    for (const [first, skill] of Object.entries(skilled).slice(0, 4)) {
      const expectOnlyMatch = async () => {
        await expect(page.getByRole("link", { name: /^\w+ Clark$/ })).toHaveText([`${first} Clark`]);
        await expect(page.getByRole("navigation", { name: "Pages" })).toContainText("1–1 of 1");
      };
      await page.getByRole("searchbox").fill(skill);
      await expectOnlyMatch();
      await open(page, page.url());
      await expect(page.getByRole("searchbox")).toHaveValue(skill);
      await expectOnlyMatch();
    }
  }
});

test("a filter applied on page 3 shows page 1, whose rows can be exported and acted on", async ({
  newPage,
  demoUrl,
}) => {
  const { visitor, page } = await signIn(newPage, demoUrl);
  for (let n = 0; n < 12; n += 1)
    await addRecord(visitor, `${n}@paged.example`, {
      last: `Paged${n}`,
      course: n < 2 ? "Cyber" : "FullStack",
      role: n === 0 ? "CAS" : "PT",
    });
  await open(page, `${demoUrl}/admin_view_candidates?q=paged.example&pageSize=5&page=3`);
  await expect(page.getByText("11–12 of 12")).toBeVisible();
  await fill(page, { Program: "Cybersecurity" });
  await expect(page.getByText("1–2 of 2")).toBeVisible();
  await expect(rowsOf(page)).toContainText(["Paged1", "Paged0"]);

  await page.getByText("More filters").click();
  await page.getByRole("slider").fill("50");
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await page.getByRole("slider").fill("0");
  const choose = async (name: string) => {
    await press(page, "Actions");
    await page.getByRole("menuitem", { name }).click();
  };
  await field(page, "Everyone on this page").check();
  await choose("Make available");
  await expectAccessible(page);
  await press(page, "Make available");
  await expect(page.getByText("Skipped Sam Paged0. Already available.")).toBeVisible();

  await field(page, "Select Sam Paged0").uncheck();
  const [workbook] = await Promise.all([page.waitForEvent("download"), choose("Export it as XLSX")]);
  expect(workbook.suggestedFilename()).toBe("candidates.xlsx");
  const [download] = await Promise.all([page.waitForEvent("download"), choose("Export the selection")]);
  expect((await readFile(await download.path(), "utf8")).match(/Paged\d+/g)).toEqual(["Paged1"]);
  await choose("Delete");
  await press(page, "Delete");
  await expect(page.getByText("Deleted: 1 person.")).toBeVisible();
  await expect(rowsOf(page)).toHaveText([/Paged0/]);
});

test("an admin adds a candidate, edits beside a colleague, links a university and merges a duplicate", async ({
  newPage,
  demoUrl,
}) => {
  const { visitor, page } = await signIn(newPage, demoUrl);
  await addRecord(visitor, "wren@first.example", { first: "Wren", last: "Adler", phone: "202 555 0199" });
  await open(page, `${demoUrl}/admin_view_candidates`);
  await follow(page, "Add Candidate");
  await fill(page, {
    "First name": "Wren",
    "Last name": "Adler",
    Email: "wren@first.example",
    Program: "Cybersecurity",
  });
  for (const institution of ["Dropped College", "Harbour State"]) {
    await press(page, "Add education");
    await field(page, "Institution").last().fill(institution);
  }
  await press(page, "Remove education 1");
  await upload(page, "Resume", "wren.pdf", await samplePdf("Wren"));
  await press(page, "Add Candidate");
  await expectFieldError(page, "Email", "Email was taken");
  await expect(page.getByRole("link", { name: "Open that record" })).toBeVisible();
  await fill(page, { Email: "wren@second.example" });
  await press(page, "Add Candidate");

  await follow(page, "Edit Candidate");
  await expect(field(page, "Institution")).toHaveValue("Harbour State");
  const id = new URL(page.url()).searchParams.get("id");
  await editRecord(visitor, id, { location: "Austin", skills: "Rust" });
  await press(page, "Use this university");
  await fill(page, { Location: "Denver" });
  await press(page, "Save changes");
  await expect(page.getByRole("alert")).toContainText("location (now “Austin”)");
  await Promise.all([page.waitForResponse((reply) => reply.status() === 409), field(page, "Location").press("Enter")]);
  await press(page, "Save mine over theirs");

  await follow(page, "Edit Candidate");
  await fill(page, { Email: "wren@first.example" });
  await press(page, "Save changes");
  await follow(page, "merge the two");
  await press(page, "Discard changes");
  await expect(page.getByRole("row", { name: /University/ })).toContainText("Harbor State University");
  await press(page, "Merge the records");
  await press(page, "Merge");
  await expect(page.getByText("Merged with a record of Wren Adler")).toBeVisible();
  const { items } = await visitor.ok("GET", "candidates?q=wren adler");
  expect(items).toMatchObject([{ email: "wren@first.example", location: "Denver" }]);
  expect(await visitor.ok("GET", `candidates/${items[0].id}`)).toMatchObject({
    skills: ["Rust"],
    resume: { name: "wren.pdf" },
  });

  await open(page, `${demoUrl}/admin/candidates/universities`);
  await field(page, "Everyone on this page").check();
  await press(page, "Link as suggested");
  await expect(page.getByText(/^Linked: \d+ people\.$/)).toBeVisible();
});

test("a link that is clicked just after typing a search is followed, however slow the page", async ({
  newPage,
  demoUrl,
}) => {
  const { page } = await signIn(newPage, demoUrl);
  await open(page, `${demoUrl}/admin_view_candidates`);
  await page.route("**/view_partners.data*", (route) => setTimeout(() => route.continue(), 800));
  // Clicked from inside the page, to be sure of coming before the search is sent.
  await page.getByRole("link", { name: "Hiring" }).evaluate((link: HTMLElement) => {
    document.addEventListener("input", () => setTimeout(() => link.click()), { once: true });
  });
  await page.getByRole("searchbox").fill("amara");
  await expect(page).toHaveURL(`${demoUrl}/view_partners`);
});
