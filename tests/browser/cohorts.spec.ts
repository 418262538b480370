import { expect, type Page } from "@playwright/test";
import { expectAccessible, field, fill, follow, open, press, signedInPage, test, upload } from "~tests/support/browser";
import { dayAt } from "~tests/support/classroom";
import { passwordPair } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

const as = (demoUrl: string, name: string) => new Visitor(demoUrl).signIn(`${name}@example.com`);

async function paste(page: Page, text: string) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+v");
}

test("an admin runs a cohort of a new program from import to graduation", async ({ newPage, demoUrl }) => {
  const admin = await as(demoUrl, "admin");
  const page = await signedInPage(newPage, `${demoUrl}/admin/programs`, admin, { permissions: ["clipboard-write"] });
  const dialog = page.getByRole("dialog");
  const confirm = async (name: string) => {
    await dialog.getByRole("button", { name, exact: true }).click();
    await expect(dialog).toBeHidden();
  };

  await press(page, "Add program");
  const skills = ["SQL", "Python", "Statistics", "Dashboards", "Storytelling"];
  for (const _ of skills.slice(3)) await press(page, "Add a skill");
  await fill(page, {
    ...{ Name: "Data Work", Code: "DataWork", "A graduate is called": "Data Analyst" },
    ...{ "Summary for the website": "Turn tables into decisions.", "Price in US dollars": "$2,499.90" },
    ...Object.fromEntries(skills.map((skill, index) => [`Skill ${index + 1}`, skill])),
  });
  await expectAccessible(page);
  await confirm("Add program");
  await expect(page.getByRole("region", { name: "Data Work" })).toContainText("$2,499.90");

  await follow(page, "Cohorts");
  await press(page, "Add cohort");
  await dialog.getByLabel("Program").selectOption("DataWork");
  await fill(page, { Name: "Data One", "First day": dayAt(-40), "Last day": dayAt(1) });
  await confirm("Create cohort");

  await open(page, `${demoUrl}/admin/candidates/import`);
  const rows = ["Ada;Ames", "Bo;Bell", "Cy;Cole"].map(
    (name) => `${name};${name.split(";")[1]}.data@example.com;Data Work;Data One;yes`,
  );
  await upload(
    page,
    "Spreadsheet",
    "class.csv",
    Buffer.from(["First;Last;Email;Program;Cohort;showToEmployers", ...rows].join("\n")),
  );
  await press(page, "Import");
  await expect(page.getByRole("link", { name: "See the candidates" })).toBeVisible();

  await follow(page, "Cohorts");
  await follow(page, "Data One");
  await press(page, "Choose instructors");
  await dialog.getByLabel("Ines Valderrama").click();
  await confirm("Done");
  await expect(page.getByRole("main").getByText("Ines Valderrama")).toBeVisible();

  await follow(page, "Events");
  await press(page, "Add event");
  await fill(page, { Title: "Query clinic", Day: dayAt(-13), Starts: "09:00", Ends: "10:30" });
  await field(page, "Repeat every week").check();
  await confirm("Add event");
  await expect(page.getByRole("row", { name: /Query clinic.*9:00 AM – 10:30 AM/ })).toHaveCount(3);

  await follow(page, "Gradebook");
  const cell = (name: string) => field(page, name);
  await cell("Ada Ames, SQL").focus();
  await paste(page, "SQL\tPython\n1\t2");
  await expect(page.getByRole("alert")).toContainText("Nothing was pasted");
  await paste(page, "90\t80\r\n60\t50,5\r\n85\t85\r\n99\t99\r\n");
  await expect(page.getByText("Pasted 6 cells. 2 more did not fit on this page.")).toBeVisible();
  for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await page.keyboard.type("100\n7o\n");
  await expect(page.getByRole("alert")).toContainText("1 cell is not saved");
  await expectAccessible(page);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("70");
  await page.keyboard.press("Tab");
  await expect(page.getByText("All changes saved")).toBeVisible();
  await expect(page.getByRole("rowheader", { name: "Bo Bell Behind" })).toBeVisible();
  await page.reload();
  await expect(cell("Ada Ames, Statistics")).toHaveValue("100");
  await expect(cell("Bo Bell, Python")).toHaveValue("50.5");
  await expect(cell("Ada Ames, Overall")).toHaveAttribute("placeholder", "90");

  await follow(page, "Roster");
  await press(page, "Change: Cy Cole");
  await dialog.getByLabel("Withdraw").check();
  await expectAccessible(page);
  await confirm("Withdraw");
  await press(page, "Graduate students");
  await expect(dialog.getByLabel("Bo Bell")).not.toBeChecked();
  await confirm("Graduate");
  await expect(page.getByText("1 student has graduated")).toBeVisible();
  const status = (name: string) => page.getByRole("row", { name }).locator("[data-heading=Enrollment]");
  await expect(status("Ada Ames")).toContainText("Graduated");
  await expect(status("Bo Bell")).toContainText("Enrolled");
  await expect(status("Cy Cole")).toContainText(/Withdrawn.*Refund undecided/);

  const { items } = await (await as(demoUrl, "employer")).ok("GET", "candidates?course=DataWork");
  expect(items).toMatchObject([{ last: "Ames", title: "Data Analyst", grades: [90, 90, 80, 100, null, null] }]);

  await press(page, "Undo: Cy Cole");
  await confirm("Undo");
  await expect(status("Cy Cole")).toContainText("Enrolled");
  await expect(page.getByText("1 student has graduated")).toBeHidden();
});

test("an instructor's grades survive a dropped connection, and never overwrite a colleague's", async ({
  newPage,
  demoUrl,
}) => {
  const [admin, instructor] = [await as(demoUrl, "admin"), await as(demoUrl, "instructor")];
  const [{ id }] = (await instructor.ok("GET", "cohorts?phase=running&course=FullStack")).items;
  const { items, measures } = await instructor.ok("GET", `cohorts/${id}/roster`);
  const [{ first, last, candidateId }] = items;
  const page = await signedInPage(newPage, `${demoUrl}/cohorts/${id}/gradebook`, instructor);
  const [react, java] = ["React", "Java"].map((skill) => field(page, `${first} ${last}, ${skill}`));

  await page.context().setOffline(true);
  await react.fill("11");
  await java.fill("12");
  await java.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Not saved yet");
  await follow(page, "Roster");
  await press(page, "Keep editing");
  await admin.ok("PATCH", `cohorts/${id}/grades`, { changes: [{ candidateId, measureId: measures[2].id, value: 33 }] });
  await page.context().setOffline(false);
  await expect(page.getByText("Somebody else changed 1 grade")).toBeVisible();
  await expect(java).toHaveValue("33");

  await java.fill("44");
  await follow(page, `${first} ${last}`);
  await expect(page.getByRole("table", { name: "Every change" }).getByRole("row").nth(1)).toContainText(
    /Java\s*44\s*Ines Valderrama/,
  );
  await expect(page.getByRole("row", { name: /^React 11 Ines/ })).toBeVisible();
});

test("a university sees its own students, and not another's", async ({ newPage, demoUrl, demo }) => {
  const admin = await as(demoUrl, "admin");
  const { url } = await admin.ok("POST", "partners", {
    first: "Uma",
    last: "Reed",
    email: "uma@example.com",
    role: "university",
    organizationName: "Hill College",
  });
  const dean = new Visitor(demoUrl);
  await dean.ok("POST", `invitations/${url.split("/").at(-1)}`, passwordPair());
  const [theirs] =
    await demo.sql(`update candidates set first = 'Hilda', last = 'Hillside', shared_with_university = true,
    university_id = (select id from organizations where name = 'Hill College')
    where id = (select id from candidates where university_id is null and stage = 'hired' and overall_grade > 0 limit 1) returning id`);

  const page = await signedInPage(newPage, `${demoUrl}/Student_Progress`, dean);
  const card = page.getByRole("article");
  await expect(card).toHaveCount(1);
  await expect(card.getByRole("row", { name: /Remote work/ })).toBeHidden();
  await card.getByText("Grades by skill").click();
  await expect(card.getByRole("row", { name: /Remote work \d+/ })).toBeVisible();
  const [, firstSkill] = (await admin.ok("GET", `candidates/${theirs.id}`)).grades;
  await follow(page, "Class Progress");
  await page.getByText("Show as a table").click();
  const lastWeek = page
    .getByRole("table", { name: /mean grade/ })
    .getByRole("row")
    .last();
  await expect(lastWeek.getByRole("cell").first()).toHaveText(String(firstSkill));
  const [download] = await Promise.all([page.waitForEvent("download"), follow(page, "Export CSV")]);
  expect(download.suggestedFilename()).toBe("progress.csv");

  const other = await signedInPage(newPage, `${demoUrl}/Student_Progress`, await as(demoUrl, "university"));
  await expect(other.getByRole("article")).toHaveCount(12);
  await field(other, "Search by name").fill("hillside");
  await expect(other.getByText("Nothing matches")).toBeVisible();
});

test("a last refund date that was left empty moves with the first day", async ({ newPage, demoUrl }) => {
  const admin = await as(demoUrl, "admin");
  const dates = { startsOn: "2033-03-07", endsOn: "2033-06-03" };
  const { id } = await admin.ok("POST", "cohorts", { name: "Postponed", course: "Cyber", capacity: 5, ...dates });
  const page = await signedInPage(newPage, `${demoUrl}/cohorts/${id}`, admin);
  await press(page, "Edit cohort");
  await fill(page, { "First day": "2033-04-04" });
  await press(page, "Save");
  await expect(page.getByRole("main")).toContainText(/Last refund date\s*Apr 4, 2033/);
});

test("inviting a university leads on to linking its students", async ({ newPage, demoUrl }) => {
  const page = await signedInPage(newPage, `${demoUrl}/add_partner`, await as(demoUrl, "admin"));
  await fill(page, { "First name": "Uma", "Last name": "Patel", "Email address": "uma@fen.example.edu" });
  await fill(page, { Type: "University", "University name": "Fen Polytechnic" });
  await press(page, "Add");
  await follow(page, "Link its students");
  await expect(page.getByRole("heading", { name: "Suggested universities" })).toBeVisible();
});
