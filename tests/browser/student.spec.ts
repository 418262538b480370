import { expect, type Page } from "@playwright/test";
import {
  expectAccessible,
  expectFieldError,
  field,
  fill,
  follow,
  logIn,
  open,
  press,
  shareCookies,
  test,
  upload,
} from "~tests/support/browser";
import {
  applicationForm,
  cohortRequest,
  inquiryRequest,
  PASSWORD,
  passwordPair,
  samplePdf,
  sampleVideo,
  sidewaysPhoto,
} from "~tests/support/samples";
import { sitExam } from "~tests/support/steps";
import { Visitor } from "~tests/support/visitor";

const EMAIL = "noor@student.example.com";

const panel = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

async function save(page: Page) {
  await press(page, "Save");
  await expect(page.getByRole("dialog")).toBeHidden();
}

/** Plays the video and pages through the slides. Returns the text of every part of the profile. */
async function readProfile(page: Page) {
  const video = page.getByLabel("Video of Noor Haddad");
  await video.evaluate((player: HTMLVideoElement) => Object.assign(player, { muted: true }).play());
  await expect.poll(() => video.evaluate((player: HTMLVideoElement) => player.currentTime)).toBeGreaterThan(0.2);
  const afterSeeking = await video.evaluate(async (player: HTMLVideoElement) => {
    player.pause();
    player.currentTime = 5;
    await new Promise((resolve) => player.addEventListener("seeked", resolve));
    return [player.currentTime, player.videoWidth];
  });
  expect(afterSeeking).toEqual([5, 960]);
  await panel(page, "Introduction").getByText("Presentation", { exact: true }).click();
  await press(page, "Next slide");
  await expect(page.getByText("What I built")).toBeAttached();
  await expect(page.getByRole("button", { name: "Next slide" })).toBeDisabled();
  await press(page, "Back to the first slide");
  await expect(page.getByText("Who I am")).toBeAttached();
  await expect(page.getByText("My newer resume")).toBeAttached();
  await expect(page.getByText("I build <b>calm</b> software")).toBeVisible();
  await expect(page.getByRole("link", { name: "example.com/ledger" })).toHaveAttribute(
    "href",
    "https://example.com/ledger",
  );
  await expectAccessible(page);
  return page.locator("main section[aria-label]").allInnerTexts();
}

test("a student completes a profile, which an employer sees for as long as they consent", async ({ newPage, demo }) => {
  const admin = await new Visitor(demo.url).signIn("admin@example.com");
  const manager = await new Visitor(demo.url).signIn("rival@example.com");
  const applicant = new Visitor(demo.url);
  await applicant.ok("POST", "applications", await applicationForm(EMAIL, { first: "Noor", last: "Haddad" }));
  await sitExam(applicant, EMAIL, 24);
  await applicant.ok(
    "POST",
    `invitations/${(await admin.mailedPath(EMAIL, "invitation")).split("/")[2]}`,
    passwordPair(),
  );
  const [{ id }] = (await admin.ok("GET", `candidates?q=${EMAIL}`)).items;
  const noor = await newPage({ timezoneId: "Europe/London" });

  await test.step("the welcome page comes once, and the dashboard asks for the profile", async () => {
    await logIn(noor, demo.url, EMAIL, PASSWORD);
    await expect(noor.getByRole("heading", { name: "Welcome, Noor Haddad" })).toBeVisible();
    await press(noor, "Continue");
    await expect(noor.getByText("Still missing: headline, desired role, location, skills, projects.")).toBeVisible();
    await expect(panel(noor, "Cohort events")).toContainText("once you have a seat");
    await follow(noor, "Complete your profile");
    await expect(noor.getByText("The school has not put you on the employers' list")).toBeVisible();
  });

  await test.step("each section saves, and a mistake loses nothing", async () => {
    await press(noor, "Edit summary");
    await fill(noor, { Headline: "I build <b>calm</b> software", "Desired role": "Tester", Location: "Dayton, OH" });
    await save(noor);
    await press(noor, "Edit skills");
    await fill(noor, { "Your skills": "SQL, C++,\nsql," });
    await save(noor);
    await expect(panel(noor, "Skills")).toHaveText(/EditSQLC\+\+$/);
    await press(noor, "Edit projects");
    await press(noor, "Add project");
    await fill(noor, { "Project name": "Ledger", "Link (optional)": "javascript:alert(1)" });
    await press(noor, "Save");
    await expectFieldError(noor, "Link (optional)", /starts with https/);
    await expectAccessible(noor);
    await fill(noor, { "Link (optional)": "https://example.com/ledger" });
    await save(noor);
    await press(noor, "Edit experience");
    await fill(noor, { "Accomplishment 2 (optional)": "Trained six colleagues" });
    await save(noor);
    await expect(panel(noor, "Experience")).toContainText(/Barista.*Trained six colleagues/);
    await press(noor, "Edit education");
    await press(noor, "Remove education 1");
    await save(noor);
    await expect(panel(noor, "Education")).not.toContainText("Lakeside");
    await expect(panel(noor, "Your profile is complete")).toBeVisible();
  });

  await test.step("files are checked, saved and removed", async () => {
    for (const label of ["Video", "Presentation"]) {
      await upload(noor, label, label === "Video" ? "me.mp4" : "me.pdf", await sidewaysPhoto());
      await expect(field(noor, label)).toHaveAccessibleDescription(/Please upload/);
    }
    await press(noor, "Remove photo");
    await press(noor, "Remove");
    await expect(noor.getByRole("link", { name: "Your photo" })).toBeHidden();
    await upload(noor, "Photo", "me.jpg", await sidewaysPhoto());
    await upload(noor, "Resume", "newer.pdf", await samplePdf("My newer resume"));
    await upload(noor, "Presentation", "slides.pdf", await samplePdf("Who I am", "What I built"));
    await upload(noor, "Video", "me.webm", await sampleVideo());
    await expect(noor.getByText(/^Your \w+ is saved\.$/)).toHaveCount(4);
  });

  await test.step("the employer sees what the preview shows, until consent is withdrawn", async () => {
    await admin.ok("PUT", `candidates/${id}/availability`, { available: true });
    await follow(noor, "See it as employers do");
    await expect(noor.getByText("Employers can see your profile")).toBeVisible();
    const preview = await readProfile(noor);
    const employer = await newPage();
    await shareCookies(employer, manager);
    await open(employer, `${demo.url}/candidate_profile?id=${id}`);
    expect(await readProfile(employer)).toEqual(preview);
    await manager.ok("POST", "inquiries", inquiryRequest(id));

    await follow(noor, "Edit your profile");
    await noor.getByRole("switch", { name: "Show my profile to employers" }).click();
    await expect(noor.getByText("Employers cannot see your profile right now")).toBeVisible();
    expect((await employer.reload()).status()).toBe(404);
  });

  await test.step("the dashboard leads with the interview, which then shows in the calendar", async () => {
    await follow(noor, "Dashboard");
    await expect(panel(noor, "Needs your attention")).toContainText("Quillstone Health would like to interview you");
    await press(noor, "Pick a time");
    await noor.getByRole("radio").first().check();
    await press(noor, "Confirm this time");
    await follow(noor, "See my interviews");
    // The page that is being left has a button of the same name.
    await expect(noor.getByRole("heading", { name: "Scheduled Interviews" })).toBeVisible();
    await press(noor, "Change the time");
    await noor.getByRole("radio").first().check();
    await press(noor, "Confirm this time");
    await follow(noor, "See my interviews");
    await open(noor, `${demo.url}/student_command_center?view=agenda`);
    await expect(panel(noor, "Calendar").getByRole("link", { name: "Quillstone Health" })).toBeVisible();
  });

  await test.step("the calendar shows cohort events in the viewer's zone, by keyboard and in every view", async () => {
    const cohort = await admin.ok("POST", "cohorts", cohortRequest("Spring 2031"));
    await admin.ok("POST", `candidates/${id}/enrolments`, { cohortId: cohort.id });
    // 10:00 in New York both times. London's clocks go forward between the two.
    await demo.sql(
      `insert into cohort_events (cohort_id, kind, title, place, start, "end")
       select $1, 'lecture', 'Testing', 'https://example.com/call', at, at + interval '1 hour' from unnest($2::timestamptz[]) at`,
      cohort.id,
      ["2031-03-25T14:00Z", "2031-04-01T14:00Z"],
    );
    await open(noor, `${demo.url}/student_command_center?view=month&date=2031-03-17`);
    const calendar = panel(noor, "Calendar");
    await expect(calendar).toContainText("Time zone: Europe/London");
    await calendar.getByRole("link", { name: "Monday, March 17" }).focus();
    for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await noor.keyboard.press(key);
    await expect(noor).toHaveURL(/view=day&date=2031-03-25/);
    await expect(calendar.getByRole("heading", { name: "Tuesday, March 25, 2031" })).toBeFocused();
    await expect(calendar).toContainText("2:00 PM – 3:00 PM");
    await follow(noor, "Week");
    await follow(noor, "Next week");
    await expect(calendar).toContainText("3:00 PM – 4:00 PM");
    await expect(panel(noor, "Cohort events").getByRole("link", { name: "Testing" })).toHaveCount(2);
    for (const view of ["Month", "Week", "Agenda"]) {
      await follow(noor, view);
      await expect(calendar.getByRole("link", { name: view, exact: true })).toHaveAttribute("aria-current");
      for (const width of [360, 1280]) {
        await noor.setViewportSize({ width, height: 800 });
        expect(await noor.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
        await expectAccessible(noor);
      }
    }
  });
});
