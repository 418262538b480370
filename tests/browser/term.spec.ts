import { expect, type Page } from "@playwright/test";
import { addDays, dateIn } from "~/platform/time";
import { expectAccessible, field, fill, follow, open, press, signedInPage, test } from "~tests/support/browser";
import { type RunningSchool, startSchool } from "~tests/support/running-app";
import { cohortRequest } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

let app: RunningSchool;

test.beforeAll(async () => {
  app = await startSchool("demo");
});

test.afterAll(() => app.close());

const PHONE = { viewport: { width: 360, height: 740 }, timezoneId: "America/New_York" };
const day = (later: number) => addDays(dateIn(new Date(), "America/New_York"), later);
const signedIn = (name: string) => new Visitor(app.url).signIn(`${name}@example.com`);
const markOf = (page: Page, name: string, mark: string) =>
  page.getByRole("group", { name, exact: true }).getByRole("button", { name: mark });
const expectSaved = (page: Page, tally: string) =>
  expect(page.getByRole("status").filter({ hasText: "present" })).toHaveText(`${tally}Saved`);

test("a week of a cohort on phones, from its timetable to a coach closing the task that an absence opened", async ({
  newPage,
}) => {
  test.slow();
  const { sql } = app;
  const [admin, instructor, coach, student] = await Promise.all(
    ["admin", "instructor", "coach", "in-term"].map(signedIn),
  );
  const userOf = async (who: Visitor) => (await who.ok("GET", "/api/auth/session")).user;
  const { id } = await admin.ok(
    "POST",
    "cohorts",
    cohortRequest("Week", { startsOn: day(-4), endsOn: day(60), capacity: 30 }),
  );
  await admin.ok("PUT", `cohorts/${id}/instructors/${(await userOf(instructor)).id}`, { assigned: true });
  const { candidateId } = await userOf(student);
  const [seat] = (await admin.ok("GET", `candidates/${candidateId}/enrolments`)).items;
  await admin.ok("POST", `enrolments/${seat.id}/move`, { cohortId: id });
  for (let count = 1; count < 30; count++) {
    const person = await admin.ok("POST", "candidates", {
      first: "Pupil",
      last: `No${count}`,
      email: `pupil${count}@example.com`,
      course: "FullStack",
    });
    await admin.ok("POST", `candidates/${person.id}/enrolments`, { cohortId: id });
  }
  await sql("update enrolments set enrolled_at = now() - interval '5 days' where cohort_id = $1", id);
  await admin.ok("POST", "holidays", { name: "Day off", from: day(-3) });
  const { first, last } = await admin.ok("GET", `candidates/${candidateId}`);
  const name = `${first} ${last}`;

  const teacher = await signedInPage(newPage, `${app.url}/cohorts/${id}/events`, instructor, PHONE);
  await press(teacher, "Add event");
  await fill(teacher, { Title: "Studio", Day: day(-4), Starts: "09:00", Ends: "12:00" });
  await teacher.getByLabel("Repeat every week").check();
  for (const box of await teacher.locator("[name=weekdays]").all()) await box.check();
  await teacher.locator("[name=until]").fill(day(2));
  await teacher.getByRole("dialog").locator("button[type=submit]").click();
  await expect(teacher.getByRole("link", { name: "Studio" })).toHaveCount(6);
  const [monday, wednesday, thursday, today, tomorrow] = (await admin.ok("GET", `cohort-events?cohortId=${id}`)).items;
  const registerOf = (event) => `${app.url}/cohorts/${id}/attendance/${event.id}`;

  // Thirty people take one tap, and one more for each exception.
  await open(teacher, registerOf(monday));
  await press(teacher, "All present");
  await markOf(teacher, "Pupil No7", "Late").click();
  await field(teacher, "Minutes that Pupil No7 missed").fill("30");
  await expectSaved(teacher, "29 present · 1 late");
  await expectAccessible(teacher);

  // One instructor has no connection, and meanwhile another marks an exception.
  const colleague = await signedInPage(newPage, registerOf(wednesday), admin, PHONE);
  await open(teacher, registerOf(wednesday));
  await teacher.context().setOffline(true);
  await press(teacher, "All present");
  await markOf(teacher, "Pupil No3", "Excused").click();
  await expect(teacher.getByText("Not sent yet. Kept on this device")).toBeVisible();
  await markOf(colleague, "Pupil No9", "Late").click();
  await expect(colleague.getByText("Saved", { exact: true })).toBeVisible();
  await teacher.goto("about:blank");
  await teacher.context().setOffline(false);
  await open(teacher, registerOf(wednesday));
  await expectSaved(teacher, "28 present · 1 late · 1 excused");
  // Also when it was the page that had been left which sent them.
  await expect(teacher.getByText("Pupil No9 was marked late meanwhile, and that stands.")).toBeVisible();

  await open(teacher, registerOf(thursday));
  await press(teacher, "All present");
  await expectSaved(teacher, "30 present");

  await markOf(teacher, name, "Absent").click();
  await expectSaved(teacher, "29 present · 1 absent");
  await expect(teacher.getByText("Corrections (1)")).toBeVisible();
  await sql("update graphile_worker._private_jobs set run_at = now() where payload->>'id' = $1", candidateId);
  await expect.poll(() => admin.mailedPath("in-term@example.com", "absence").catch(() => undefined)).toBeTruthy();
  const phone = await newPage(PHONE);
  await open(phone, `${app.url}${await admin.mailedPath("in-term@example.com", "absence")}`);
  await phone.getByLabel("Childcare").check();
  await fill(phone, { "What would help? (optional)": "A sitter on Thursdays" });
  await press(phone, "Send to my coach");
  await expect(phone.getByRole("heading", { name: `Thank you, ${first}` })).toBeVisible();

  await sql(`update cohort_events set start = now(), "end" = now() + interval '3 hours' where id = $1`, today.id);
  await open(teacher, registerOf(today));
  await press(teacher, "Show a code");
  const code = teacher.getByRole("status", { name: "Code" });
  await expect(code).toHaveText(/\d{3} \d{3}/);
  const home = await signedInPage(newPage, `${app.url}/student_command_center`, student, PHONE);
  await fill(home, { "The code shown in class": await code.innerText() });
  await press(home, "Check in");
  await expect(home.getByRole("region", { name: "Today" })).toContainText("Present");
  await expect(home.getByText("Your profile is not complete")).toBeHidden();

  await instructor.ok("DELETE", `cohort-events/${tomorrow.id}`);
  await open(teacher, `${app.url}/cohorts/${id}/attendance`);
  await expect(teacher.getByRole("listitem").filter({ hasText: name })).toContainText("9 of 12 hours");
  await follow(teacher, "Write to the class");
  await fill(teacher, { Subject: "No class tomorrow", Message: "Rest well, {first}." });
  await press(teacher, "Preview");
  await press(teacher, "Send to 30 people");
  await expect(teacher.getByRole("table", { name: "Messages" })).toContainText("No class tomorrow");
  await expect.poll(async () => (await admin.ok("GET", "mail?q=No class tomorrow")).total).toBe(30);
  await open(home, home.url());
  await expect(home.getByRole("region", { name: "From the school" })).toContainText(`Rest well, ${first}.`);
  await press(home, "Change the time");
  await home.locator("[name=start]").last().check();
  await press(home, "Confirm this time");
  await expect(home.getByRole("dialog")).toBeHidden();

  const desk = await signedInPage(newPage, `${app.url}/admin/caseload`, coach, PHONE);
  const row = desk.getByRole("row").filter({ hasText: name });
  await expect(row).toContainText(/Childcare kept them away.*A sitter on Thursdays/);
  await press(desk, `Record help for ${name}`);
  await fill(desk, { "What was given": "Childcare", "To help with": "Childcare", "Cost in USD (optional)": "120" });
  await press(desk, "Record");
  await expect(desk.getByRole("dialog")).toBeHidden();
  await row.getByRole("button", { name: "Close the task" }).click();
  await expect(row).not.toContainText("A sitter");
  expect((await coach.ok("GET", `tasks?candidateId=${candidateId}&state=done`)).items).toMatchObject([
    { title: "Check in after an absence" },
  ]);
  expect((await coach.ok("GET", `candidates/${candidateId}/coaching`)).help).toMatchObject([{ costCents: 12_000 }]);
});

test("before the start, a student's home says when and where, and warns of nothing", async ({ newPage }) => {
  const page = await signedInPage(newPage, `${app.url}/student_command_center`, await signedIn("before-term"), PHONE);
  await expect(page.getByRole("region", { name: /^You start on/ })).toContainText(/Example Street.*Room|Library/s);
  await expect(page.getByText("Your profile is not complete")).toBeHidden();
  await expectAccessible(page);
});

test("a mail program's one click unsubscribes, and opening the link does not", async ({ newPage }) => {
  const [admin, student] = [await signedIn("admin"), await signedIn("student")];
  const { candidateId } = (await student.ok("GET", "/api/auth/session")).user;
  await admin.ok("POST", "announcements", { candidateId, about: "news", subject: "Fair", text: "Come along." });
  await expect.poll(() => admin.mailedPath("student@example.com", "unsubscribe").catch(() => undefined)).toBeTruthy();
  const [path, page] = [await admin.mailedPath("student@example.com", "unsubscribe"), await newPage(PHONE)];
  const multipart = new FormData();
  multipart.set("List-Unsubscribe", "One-Click");
  for (const body of [new URLSearchParams("List-Unsubscribe=One-Click"), multipart]) {
    await open(page, `${app.url}${path}`);
    expect((await student.ok("GET", "me/contact-choices")).news).toBe(true);
    expect((await new Visitor(app.url).send("POST", path, body)).status).toBe(200);
    await open(page, page.url());
    await press(page, "Subscribe again");
    await expect(page.getByRole("button", { name: "Unsubscribe" })).toBeVisible();
  }
});

test("an automatic mail is reworded beside its preview, and put back", async ({ newPage }) => {
  const page = await signedInPage(newPage, `${app.url}/admin/automatic-mails`, await signedIn("admin"));
  await follow(page, "We missed you in class");
  await fill(page, { "1. Subject": "Is all well?", "3. Text": "You were away." });
  await expect(page.getByRole("region", { name: "Preview" })).toContainText("Is all well?");
  await press(page, "Save");
  await expect(field(page, "3. Text")).toHaveAccessibleDescription(/Please keep \{day\}/);
  await page.getByRole("button", { name: "Back to the usual words" }).last().click();
  await press(page, "Save");
  await expect(page.getByText("Saved.")).toBeVisible();
  await open(page, page.url());
  await expect(field(page, "1. Subject")).toHaveValue("Is all well?");
  await press(page, "Back to the usual words");
  await press(page, "Save");
  await expect(page.getByText("Saved.")).toBeVisible();
  await open(page, page.url());
  await expect(field(page, "1. Subject")).toHaveValue("We missed you in class");
});
