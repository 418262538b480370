import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import ICAL from "ical.js";
import { rightAnswers } from "~tests/support/answer-key";
import {
  expectAccessible,
  expectFieldError,
  field,
  fill,
  follow,
  logIn,
  logOut,
  open,
  press,
  test,
  upload,
} from "~tests/support/browser";
import { expectToSee, join } from "~tests/support/calls";
import { startApp } from "~tests/support/running-app";
import { PASSWORD, samplePdf, sidewaysPhoto } from "~tests/support/samples";
import { scratchFolder } from "~tests/support/scratch";
import { startSmtp } from "~tests/support/smtp";

const ZOE = "zoe.darcy@example.com";
const MANAGER = "renata@birch.example.com";

let smtp: Awaited<ReturnType<typeof startSmtp>>;
let app: Awaited<ReturnType<typeof startApp>>;
let folder: ReturnType<typeof scratchFolder>;

test.beforeAll(async () => {
  folder = scratchFolder();
  smtp = await startSmtp();
  app = await startApp(folder.path, [], { SMTP_URL: smtp.url, PROCESSES: "2" });
});

test.afterAll(async () => {
  await app.stop();
  await smtp.stop();
  folder.remove();
});

async function mail(address: string, subject: string) {
  const find = () => smtp.to(address).find((message) => message.subject.includes(subject));
  await expect.poll(find, `a mail to ${address} about "${subject}"`).toBeDefined();
  return find();
}

async function openMailedLink(page: Page, address: string, subject: string) {
  const { text, html } = await mail(address, subject);
  const [link] = /http:\S+/.exec(text);
  expect(html).toContain(`href="${link}"`);
  await open(page, link);
}

async function choosePassword(page: Page, button: string) {
  await fill(page, { "New password": PASSWORD, "Re-enter password": PASSWORD });
  await press(page, button);
}

test("one person goes from applicant to hired", async ({ newPage }) => {
  const admin = await newPage({ timezoneId: "America/Denver" });
  const zoe = await newPage({ timezoneId: "Europe/London" });
  const employer = await newPage();
  const resume = await samplePdf("Ran the night shift at a bakery", "References on request");

  await test.step("the one-time link sets up the school", async () => {
    await open(admin, app.setupLink);
    await expect(field(admin, "Time zone")).toHaveValue("America/Denver");
    await fill(admin, { "School name": "Summit Tech", "Time zone": "America/Chicago" });
    await fill(admin, { "First name": "Dana", "Last name": "Whitcombe", Email: "dana@example.com" });
    await admin.getByLabel("Keep the example").check();
    await choosePassword(admin, "Create the school");
    await expect(admin).toHaveTitle("Dashboard · Summit Tech");
    await expect(admin.getByText("Mail is not being delivered")).toBeHidden();
  });

  await test.step("1. a visitor applies from the home page", async () => {
    await open(zoe, app.url);
    await fill(zoe, {
      "First name": "Zoë",
      "Last name": "D'Arcy",
      Email: "Zoe.DArcy@Example.com ",
      Program: "Full-Stack Development",
    });
    await press(zoe, "Apply Now");
    await expect(zoe).toHaveURL(`${app.url}/future-cohorts`);
    await fill(zoe, { "Would you relocate?": "Willing to relocate within my region" });
    await press(zoe, "Continue");
    await fill(zoe, {
      Ethnicity: "Two or more",
      Gender: "Female",
      "Veteran status": "I am a veteran",
      "Disability status": "I prefer not to answer",
    });
    await press(zoe, "Continue");
    await fill(zoe, {
      Institution: "Lakeside College",
      "Degree level": "Bachelor's",
      "Field of study": "History",
      "Start date": "2019-09-01",
    });
    await press(zoe, "Continue");
    await fill(zoe, {
      "Job title": "Baker",
      Company: "Crumb & Co",
      "Start date": "2023-06-01",
      "Accomplishment 1 (optional)": "Cut waste by <b>half</b>",
    });
    await press(zoe, "Continue");
    await fill(zoe, {
      "Where did you hear about us?": "Referral",
      "Will you look for a job in this field afterwards?": "Yes",
    });
    await field(zoe, "Resume").setInputFiles({ name: "Résumé.pdf", mimeType: "application/pdf", buffer: resume });
    await field(zoe, "Profile Picture").setInputFiles({
      name: "me.jpg",
      mimeType: "image/jpeg",
      buffer: await sidewaysPhoto(),
    });
    await zoe.getByLabel("Show my profile to employers").check();
    await zoe.getByLabel("I accept the Terms").check();
    await press(zoe, "Submit");
    await expect(zoe.getByRole("heading", { name: "Application Submitted" })).toBeVisible();
    expect((await mail(ZOE, "We received your application to Summit Tech")).text).toContain("3-5 business days");
  });

  await test.step("2. they take the assessment, which survives a reload", async () => {
    await open(zoe, `${app.url}/bc-exam-start`);
    await fill(zoe, { "First name": "Zoë", "Last name": "D'Arcy", Email: ZOE, Program: "Full-Stack Development" });
    await zoe.getByLabel("I accept the Terms").check();
    await press(zoe, "Begin Assessment");
    await expect(zoe).toHaveURL(`${app.url}/bc-exam`);
    const option = (index: number) =>
      zoe
        .getByRole("group", { name: `Question ${index + 1} ` })
        .getByRole("radio", { name: rightAnswers()[index], exact: true });
    for (let index = 0; index < 19; index += 1) {
      await option(index).check();
      if (index === 7) {
        await expect(zoe.getByText("All answers saved")).toBeVisible();
        await zoe.reload();
        await expect(option(index)).toBeChecked();
      }
      if (index % 6 === 5) await press(zoe, "Next Page");
    }
    await press(zoe, "Submit");
    await expect(zoe.getByRole("dialog")).toContainText("You have not answered questions 20, 21, 22, 23, 24.");
    await press(zoe, "Submit anyway");
    await expect(zoe).toHaveURL(`${app.url}/exam-complete`);
    await expect(zoe.getByRole("heading", { name: "Assessment Complete!" })).toBeVisible();
  });

  await test.step("3. they pass, set a password and sign in", async () => {
    expect((await mail(ZOE, "You passed")).text).toContain("19 of 24");
    await openMailedLink(zoe, ZOE, "You passed");
    await fill(zoe, { "New password": PASSWORD, "Re-enter password": "Something-else-1" });
    await press(zoe, "Set password and sign in");
    await expectFieldError(zoe, "Re-enter password", "Password must match");
    await choosePassword(zoe, "Set password and sign in");
    await logOut(zoe);
    await logIn(zoe, app.url, ZOE, PASSWORD);
    await press(zoe, "Continue");
    await expect(zoe.getByRole("heading", { name: "Student Dashboard" })).toBeVisible();
  });

  await test.step("4. the admin enrols them, enters grades and makes them available", async () => {
    await follow(admin, "Cohorts");
    await press(admin, "Add cohort");
    await fill(admin, {
      Name: "Spring",
      Program: "Full-Stack Development",
      "First day": "2031-03-03",
      "Last day": "2031-01-01",
    });
    await press(admin, "Create cohort");
    await expectFieldError(admin, "Last day", "The last day must not be before the first.");
    await fill(admin, { "Last day": "2031-04-11" });
    await press(admin, "Create cohort");
    await expect(admin.getByRole("row", { name: "Spring" })).toContainText("0 of 24");

    await follow(admin, "Candidates");
    await fill(admin, { "Search by name, email or skill": "darcy zoe" });
    await expect(admin).toHaveURL(/q=darcy\+zoe/);
    await follow(admin, "Zoë D'Arcy");
    await follow(admin, "Training");
    await fill(admin, { "Give a seat in": "Spring (24 free)" });
    await press(admin, "Admit and enroll");
    await expect(admin.getByRole("region", { name: "Cohort" }).getByText("Enrolled")).toBeVisible();
    await fill(admin, { React: "92", Java: "850", Documentation: "78.5" });
    await press(admin, "Save grades");
    await expectFieldError(admin, "Java", "Please enter a grade from 0 to 100.");
    await fill(admin, { Java: "86" });
    await press(admin, "Save grades");
    await expect(admin.getByText("Overall 85.5")).toBeVisible();
    await admin.getByRole("navigation", { name: "Record" }).getByRole("link", { name: "Hiring" }).click();
    await press(admin, "Make available to employers");
    await expect(admin.getByText("Shown to employers", { exact: true })).toBeVisible();
  });

  await test.step("the admin invites an employer", async () => {
    await follow(admin, "Hiring");
    await follow(admin, "Add Partner");
    await fill(admin, {
      "First name": "Renata",
      "Last name": "Holloway",
      "Email address": MANAGER,
      Type: "Corporate",
      "Company name": "Birch & Vale",
    });
    await press(admin, "Add");
    await openMailedLink(employer, MANAGER, "Your invitation");
    await choosePassword(employer, "Set password and sign in");
    await press(employer, "Use invitations by e-mail");
  });

  await test.step("5. the employer reads the profile and resume, saves them and sends an inquiry", async () => {
    await follow(employer, "Browse candidates");
    await follow(employer, "View profile");
    await expect(employer.getByText("Cut waste by <b>half</b>")).toBeVisible();
    await expect(employer.getByRole("row", { name: "Data Analytics" })).toContainText("Not graded yet");
    await expect(employer.getByText("Ran the night shift at a bakery")).toBeAttached();
    await press(employer, "Next page");
    await expect(employer.getByText("References on request")).toBeAttached();
    const [download] = await Promise.all([employer.waitForEvent("download"), follow(employer, "Download resume")]);
    expect(download.suggestedFilename()).toBe("Résumé.pdf");
    expect(await readFile(await download.path())).toEqual(resume);

    await Promise.all([
      employer.waitForResponse((response) => response.request().method() === "POST"),
      press(employer, "Save Zoë D'Arcy"),
    ]);
    await follow(employer, "Saved");
    await follow(employer, "View profile");
    await follow(employer, "Submit Hiring Request");
    await fill(employer, { Role: "Back-End", From: "Select", Until: "11:00 AM" });
    await press(employer, "Submit Hiring Inquiry");
    await expectFieldError(employer, "From", "Please select a timeblock");
    await fill(employer, { From: "9:00 AM" });
    await press(employer, "Submit Hiring Inquiry");
    await expect(employer.getByText("Thank you for submitting a Hiring Inquiry.")).toBeVisible();
    await press(employer, "Confirm");
  });

  await test.step("6. they pick a slot, and both sides are invited", async () => {
    await openMailedLink(zoe, ZOE, "Birch & Vale invites Zoë D'Arcy");
    await expect(field(zoe, "Time zone")).toHaveValue("Europe/London");
    await press(zoe, "Confirm this time");
    await expect(zoe.getByText("Please select a timeblock")).toBeVisible();
    const slot = zoe.getByRole("radio").last();
    const start = await slot.inputValue();
    await slot.check();
    await press(zoe, "Confirm this time");
    await follow(zoe, "See my interviews");
    await employer.reload();

    for (const [address, page, other] of [
      [ZOE, zoe, "Birch & Vale"],
      [MANAGER, employer, "Zoë D'Arcy"],
    ] as const) {
      const part = (await mail(address, "Interview booked")).attachments.find(
        ({ contentType }) => contentType === "text/calendar",
      );
      expect(part.headers.get("content-type").params.method).toBe("REQUEST");
      const event = new ICAL.Event(
        new ICAL.Component(ICAL.parse(part.content.toString())).getFirstSubcomponent("vevent"),
      );
      expect(event.startDate.toJSDate().toISOString()).toBe(start);
      expect(event.duration.toSeconds()).toBe(3600);
      await expect(page.getByRole("row", { name: other }).locator("time")).toHaveAttribute("datetime", start);
    }
    await expect(employer.getByRole("row", { name: "Zoë D'Arcy" })).toContainText(/10:00 AM E[SD]T/);
  });

  await test.step("7. they meet in the room, the employer accepts, and the admin sees the whole history", async () => {
    await follow(employer, "Join: Zoë D'Arcy");
    await follow(zoe, "Join: Birch & Vale");
    for (const page of [employer, zoe]) await join(page);
    await expectToSee(employer, "Zoë D'Arcy");
    await expect(zoe.getByRole("figure")).toHaveCount(2);
    for (const page of [zoe, employer]) await press(page, "Leave");
    await expect(zoe).toHaveURL(/student_command_center$/);
    await expect(employer.getByText("This interview has not begun yet")).toBeVisible();
    await fill(employer, { "Technical depth": "4", "Comments (optional)": "Asked sharp questions" });
    await press(employer, "Submit feedback");
    await expect(employer.getByText("Please choose a decision.")).toBeVisible();
    await expectFieldError(employer, "Communication skills", "Please rate from 0 to 5.");
    await employer.keyboard.press("Home");
    await fill(employer, { "Technical breadth": "3", "Problem-solving skills": "5", "Fundamental concepts": "4" });
    await field(employer, "Accepted").check();
    await press(employer, "Submit feedback");
    await expect(employer.getByText("Your feedback is saved")).toBeVisible();

    await follow(admin, "Candidates");
    await expect(admin.getByRole("row", { name: "Zoë D'Arcy" })).toContainText("Accepted by an employer");
    await follow(admin, "Zoë D'Arcy");
    const history = admin.getByRole("region", { name: "Timeline" });
    await expect(history).toContainText("Mailed: ");
    await fill(admin, { "Show in the timeline": "Events" });
    await history.getByRole("button", { name: /^Show \d+ earlier/ }).click();
    await expect(history.locator("strong")).toHaveText([
      "Accepted by Birch & Vale",
      "Interview with Birch & Vale canceled",
      "Booked the interview with Birch & Vale",
      "Hiring inquiry from Birch & Vale",
      "Saved by Renata Holloway of Birch & Vale",
      "Made available to employers",
      "Grades entered",
      "Enrolled in Spring",
      "Admitted",
      "Set up their student account",
      "Confirmed their email address",
      "Passed the Full-Stack Assessment",
      "Started the Full-Stack Assessment",
      "Agreed to be shown to employers",
      "Applied to Full-Stack Development",
    ]);
    await expect(history).toContainText("Communication skills 0/5 · Technical depth 4/5");
    await expect(history).toContainText("Asked sharp questions");
  });

  await test.step("8. the manager makes an offer, and they accept it", async () => {
    await expect(employer.getByRole("region", { name: "Accepted, and waiting for an offer" })).toContainText("Zoë");
    await follow(employer, "Offers");
    await expect(employer).toHaveURL(/offers$/);
    await follow(employer, "Make an offer: Zoë D'Arcy");
    await fill(employer, { "Yearly pay": "lots", "Start date": "2031-05-05" });
    await press(employer, "Send offer");
    await expectFieldError(employer, "Yearly pay", /whole amount/);
    await fill(employer, { "Yearly pay": "$74,000" });
    await press(employer, "Send offer");
    await expect(employer.getByRole("row", { name: "Zoë D'Arcy" })).toContainText("Awaiting answer");

    await openMailedLink(zoe, ZOE, "Birch & Vale offers you a job");
    const offers = zoe.getByRole("region", { name: "Job offers" });
    await expect(offers).toContainText("$74,000 a year");
    await expectAccessible(zoe);
    await press(zoe, "Accept: Birch & Vale");
    await press(zoe, "Accept offer");
    await expect(offers.getByText("Hired", { exact: true })).toBeVisible();
    await expect(offers).toContainText("Birch & Vale knows that you have accepted.");
    await mail(MANAGER, "Zoë D'Arcy has accepted your offer");
    await mail("dana@example.com", "Zoë D'Arcy has been hired by Birch & Vale");
    await follow(employer, "Dashboard");
    await expect(employer.getByRole("region", { name: "Pipeline" })).toContainText(/1 Hired\s*Zoë D'Arcy/);
  });

  await test.step("9. with no HR user the manager sends the contract, and it comes back signed", async () => {
    const [contract, signed] = [await samplePdf("Contract"), await samplePdf("Contract", "Signed")];
    const downloaded = async (page: Page, name: string) => {
      const [download] = await Promise.all([page.waitForEvent("download"), follow(page, name)]);
      return readFile(await download.path());
    };
    await follow(employer, "Offers");
    await follow(employer, "Documents");
    await fill(employer, { Candidate: "Zoë D'Arcy, Back-End" });
    await upload(employer, "Document", "Contract.pdf", contract);
    await press(employer, "Submit");
    await expect(employer.getByText("Thank you for submitting a document.")).toBeVisible();
    await press(employer, "Confirm");

    await openMailedLink(zoe, ZOE, "Birch & Vale has sent you a document");
    expect(await downloaded(zoe, "Contract.pdf")).toEqual(contract);
    await press(zoe, "Return a signed copy: Contract.pdf");
    await upload(zoe, "Signed copy", "Signed.pdf", signed);
    await press(zoe, "Send to Birch & Vale");
    await expect(zoe.getByRole("link", { name: "Signed.pdf" })).toBeVisible();
    await expect(zoe.getByText("Signed copy, returned")).toContainText(/\d:\d\d [AP]M/);

    await openMailedLink(employer, MANAGER, "Zoë D'Arcy has returned a document");
    expect(await downloaded(employer, "Signed.pdf")).toEqual(signed);
    await open(admin, admin.url());
    await fill(admin, { "Show in the timeline": "Events" });
    await expect(admin.getByRole("region", { name: "Timeline" }).locator("strong")).toContainText([
      "Returned a signed copy to Birch & Vale",
      "Document from Birch & Vale",
      "Hired by Birch & Vale",
      "Offer from Birch & Vale",
    ]);
  });

  await test.step("the log holds no fault, name, address or token", async () => {
    const entries = app.errors
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(entries).toContainEqual(expect.objectContaining({ route: "/book/:token", status: 200 }));
    expect(entries.filter(({ level }) => level !== "info")).toEqual([]);
    expect(app.errors).not.toMatch(/darcy|renata|@|[\w-]{43}/i);
  });
});
