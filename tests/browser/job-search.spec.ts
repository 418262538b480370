import { expect } from "@playwright/test";
import {
  expectAccessible,
  expectFieldError,
  field,
  fill,
  follow,
  open,
  press,
  signedInPage,
  test,
  upload,
} from "~tests/support/browser";
import { inDays } from "~tests/support/hiring";
import { type RunningSchool, startSchool } from "~tests/support/running-app";
import { feedbackRequest, samplePdf } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

// A hire and an Undo change the demo's student, so these tests have a demo of their own.
test.describe.configure({ mode: "serial" });

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
const STUDENT = "student@example.com";

let app: RunningSchool;
let admin: Visitor;
let student: Visitor;

const as = (name: string) => new Visitor(app.url).signIn(`${name}@example.com`);

test.beforeAll(async () => {
  app = await startSchool("demo");
  [admin, student] = [await as("admin"), await as("student")];
});

test.afterAll(() => app.close());

test("a graduate logs a search, reports a job and proves a credential, and staff confirm both and send a shortlist", async ({
  newPage,
}) => {
  const phone = await signedInPage(newPage, `${app.url}/student_job_search`, student, PHONE);
  await press(phone, "Log an application");
  await fill(phone, { Employer: "Corner <b>Café</b>", "Job title (optional)": "Barista" });
  await press(phone, "Save");
  await press(phone, "I got the job: Corner <b>Café</b>");
  await fill(phone, { "Employment type": "Part-time", "Start date": inDays(3), "Is it in the field?": "No" });
  await field(phone, "By the hour").check();
  await fill(phone, { "Hourly pay (optional)": "$18.50" });
  await press(phone, "Tell the school");
  await expectFieldError(phone, "Hours a week", /needs the hours/);
  await fill(phone, { "Hours a week": "12" });
  await press(phone, "Tell the school");
  await expect(phone.getByRole("region", { name: "Reported jobs" })).toContainText("$18.50 an hour, 12 hours a week");

  await open(phone, `${app.url}/student_certificates`);
  await press(phone, "Add a credential");
  await fill(phone, { "Name of the credential": "Linux Essentials", "Earned on": inDays(-3) });
  await upload(phone, "Proof", "linux.pdf", await samplePdf("Passed"));
  await press(phone, "Save");
  await expect(phone.getByRole("listitem").filter({ hasText: "Linux Essentials" })).toContainText(
    "Waiting to be confirmed",
  );

  const desk = await signedInPage(newPage, `${app.url}/admin_command_center`, await as("partnerships"));
  await desk.getByRole("region", { name: "To confirm" }).getByRole("link", { name: "Amara Okafor" }).click();
  await press(desk, "Confirm the job at Corner <b>Café</b>");
  await press(desk, "Confirm the job");
  await expect(desk.getByRole("region", { name: "Employment" })).toContainText("$18.50 an hour, 12 hours a week");
  await press(desk, "Confirm: Linux Essentials of Amara Okafor");
  await press(desk, "Confirm");
  await expect(desk.getByRole("list", { name: "Outside credentials" })).not.toContainText("Waiting");

  await follow(desk, "Web Support Technician");
  await press(desk, "Edit");
  await fill(desk, { "Up to (optional)": "27.25" });
  await press(desk, "Save");
  await expect(desk.getByRole("region", { name: "Details" })).toContainText("$22–$27.25 an hour");
  await follow(desk, "Send them the applicants as a shortlist");
  await press(desk, "Send the shortlist");
  const company = await newPage();
  await open(company, await field(desk, "Link to the shortlist").inputValue());
  await expect(company.getByRole("article", { name: "Amara Okafor" })).toContainText("Linux Essentials");
  await open(phone, `${app.url}/student_privacy`);
  await expect(phone.getByRole("region", { name: "Who has looked" })).toContainText("Harbor Street Clinic");
});

test("a graduate on a phone goes from a posted job to a hire", async ({ newPage }) => {
  await admin.ok("PUT", "job-policy", { hold: true });
  await student.ok("PUT", "me/consents/employers", { granted: false });
  const manager = await as("rival");
  await manager.ok("POST", "requirements", {
    position: "Full-Stack",
    location: "Reno, Nevada",
    timeline: "Immediately",
    openings: 1,
    skills: ["React", "Elixir"],
  });
  const company = await signedInPage(newPage, `${app.url}/posted_jobs`, manager);
  await press(company, "Publish a job");
  await fill(company, {
    Requirement: "Full-Stack, Reno, Nevada",
    "Job title": "Web Apprentice",
    Description: "Learn with us.",
    Pay: "26.50",
  });
  await press(company, "Send for approval");
  await expectFieldError(company, "Pay", /does not look like pay by the year/);
  await field(company, "By the hour").check();
  await press(company, "Send for approval");
  await expect(company.getByRole("row", { name: "Web Apprentice" })).toContainText("Awaiting approval");

  const desk = await signedInPage(newPage, `${app.url}/admin_command_center`, admin);
  await follow(desk, "Web Apprentice");
  await press(desk, "Approve");
  await expect(desk.getByText("Students see it now.")).toBeVisible();

  const phone = await signedInPage(newPage, `${app.url}/student_jobs`, student, PHONE);
  const card = phone.getByRole("article", { name: "Web Apprentice" });
  await expect(card).toContainText(/\$26\.50 an hour.*React 81 in coursework.*What you lack.*No evidence of Elixir/);
  await card.getByRole("button", { name: "Apply" }).tap();
  await phone.getByRole("button", { name: "Send my profile" }).tap();
  await expect(card).toContainText("Waiting for an answer");

  await follow(company, "Web Apprentice");
  await expect(company.getByRole("article", { name: "Amara Okafor" })).toContainText("No evidence of Elixir");
  const { id } = (await student.ok("GET", "me/profile")).profile;
  expect((await (await as("employer")).send("GET", `candidates/${id}`)).status).toBe(404);
  await open(desk, desk.url());
  await follow(desk, "Invite to an interview: Amara Okafor");
  const managers = desk.getByRole("table", { name: "People to choose from" }).getByRole("link");
  await expect(managers).toHaveCount(1);
  await field(desk, "Search people").fill("example");
  await field(desk, "Search people").press("Enter");
  await expect(managers.nth(1)).toHaveAttribute("href", /role=Web\+Apprentice$/);
  await follow(company, "Invite to an interview: Amara Okafor");
  await press(company, "Submit Hiring Inquiry");
  await press(company, "Confirm");

  await open(phone, app.url + (await admin.mailedPath(STUDENT, "book")));
  await phone.getByRole("radio").last().check();
  await press(phone, "Confirm this time");
  await follow(phone, "See my interviews");
  const [interview] = (await manager.ok("GET", `interviews?candidateId=${id}&open=true`)).items;
  expect(interview.role).toBe("Web Apprentice");
  await manager.ok("POST", `interviews/${interview.id}/feedback`, feedbackRequest());

  await open(company, `${app.url}/offers/new/${id}`);
  await expect(field(company, "Role")).toHaveValue("Web Apprentice");
  await expect(field(company, "Hourly pay")).toHaveValue("26.50");
  await fill(company, { "Hours a week": "40", "Start date": inDays(20) });
  await press(company, "Send offer");
  await expect(company.getByRole("row", { name: "Amara Okafor" })).toContainText("$26.50 an hour, 40 hours a week");

  await open(phone, `${app.url}/student_command_center`);
  await press(phone, `Accept: ${interview.company}`);
  await press(phone, "Accept offer");
  await expect(phone.getByRole("region", { name: "Job offers" })).toContainText("knows that you have accepted");
  await open(phone, `${app.url}/student_job_search`);
  await expect(phone.getByRole("listitem").filter({ hasText: "Web Apprentice" })).toContainText("Hired");
  await expect
    .poll(async () => (await manager.ok("GET", "jobs")).items[0].closedBecause)
    .toBe("Every opening is filled.");
});

test("a stranger checks a certificate, and sees it revoked after an Undo", async ({ newPage }) => {
  const phone = await signedInPage(newPage, `${app.url}/student_certificates`, student, PHONE);
  const address = await field(phone, "Address of your certificate").inputValue();
  const stranger = await newPage(PHONE);
  await open(stranger, address);
  await expect(stranger.getByRole("main")).toContainText(
    /This certificate is valid.*Amara Okafor.*Full-Stack Development/,
  );
  await expect(stranger.getByRole("region", { name: "Grades" })).toHaveCount(0);
  const linkedIn = new URL(await stranger.getByRole("link", { name: "Add to LinkedIn" }).getAttribute("href"));
  expect([linkedIn.host, linkedIn.searchParams.get("certUrl")]).toEqual(["www.linkedin.com", address]);

  await phone.getByRole("switch", { name: "Show my grades on its page" }).click();
  await expect(phone.getByText("Saved")).toBeVisible();
  await open(stranger, address);
  await expect(stranger.getByRole("region", { name: "Grades" })).toContainText("83.6");

  const { id } = (await student.ok("GET", "me/profile")).profile;
  const desk = await signedInPage(newPage, `${app.url}/admin/candidates/${id}/training`, admin);
  await desk.getByRole("region", { name: "Cohort" }).getByRole("button", { name: /^Undo/ }).click();
  await desk.getByRole("dialog").getByRole("button", { name: /^Undo/ }).click();
  await expect(desk.getByRole("region", { name: "Certificates" })).toContainText("The graduation was undone");

  await open(stranger, address);
  await expect(stranger.getByRole("heading", { level: 1 })).toHaveText("This certificate is revoked");
  await expect(stranger.getByRole("main")).not.toContainText("Amara");
  await expectAccessible(stranger);
});
