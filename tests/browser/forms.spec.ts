import { expect } from "@playwright/test";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { expectFieldError, field, fill, follow, logIn, open, press, test, upload } from "~tests/support/browser";
import { samplePdf, sidewaysPhoto } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

test("the wizard explains bad input beside its field, loses nothing, and stores one application", async ({
  newPage,
  demoUrl,
}) => {
  const page = await newPage({ viewport: { width: 360, height: 740 } });
  await open(page, `${demoUrl}/future-cohorts`);
  await fill(page, {
    "Last name": "Reyl",
    Email: "tomas.reyl@",
    Program: "Cybersecurity",
    "Would you relocate?": "Not willing to relocate",
  });
  await expect(page.getByText("Cyber Incident Response")).toBeVisible();
  await press(page, "Continue");
  await expectFieldError(page, "First name", "Name field is required");
  await expect(field(page, "Email")).toHaveAccessibleDescription("Email Field is Invalid");
  await fill(page, { "First name": "Tomas", Email: "tomas.reyl@example.com" });
  await page.keyboard.press("Enter");

  for (const label of ["Ethnicity", "Gender", "Veteran status", "Disability status"])
    await fill(page, { [label]: "I prefer not to answer" });
  await press(page, "Continue");
  await fill(page, {
    Institution: "Northgate",
    "Degree level": "Master's",
    "Field of study": "Art",
    "Start date": "2020-01-01",
    "End date (empty if ongoing)": "2019-01-01",
  });
  await press(page, "Continue");
  await expectFieldError(page, "End date (empty if ongoing)", "The end must not be before the start.");
  await fill(page, { "End date (empty if ongoing)": "2022-01-01" });
  await press(page, "Add education");
  await press(page, "Add education");
  await expect(page.getByRole("button", { name: "Add education" })).toBeHidden();
  await press(page, "Remove education 3");
  await page.reload();
  await expect(field(page, "Institution")).toHaveCount(2);
  await press(page, "Remove education 2");
  await expect(field(page, "Degree level")).toHaveValue("Masters");
  await page.goBack();
  await expect(field(page, "Gender")).toHaveValue("preferNot");
  await page.goForward();
  await expect(field(page, "Institution")).toHaveValue("Northgate");
  await press(page, "Continue");
  await page.getByLabel("I have no work experience yet").check();
  await press(page, "Continue");

  await fill(page, {
    "Where did you hear about us?": "Other",
    "Will you look for a job in this field afterwards?": "Yes",
  });
  await upload(page, "Resume", "cv.pdf", Buffer.alloc(10 * 1024 * 1024 + 1));
  await upload(page, "Profile Picture", "me.jpg", await sidewaysPhoto());
  await press(page, "Submit");
  await expectFieldError(page, "Resume", /The limit is 10 MB/);
  await expect(page.getByText("You must accept the Terms of Agreement")).toBeVisible();
  await page.getByLabel("I accept the Terms").check();
  await upload(page, "Resume", "cv.pdf", Buffer.from("not a PDF at all"));
  await press(page, "Submit");
  await expectFieldError(page, "Resume", /Please upload a resume in a valid format/);
  await upload(page, "Resume", "cv.pdf", await samplePdf("Tomas"));

  // The server takes the application, but its answer never arrives.
  await page.evaluate(() => {
    const send = window.fetch;
    window.fetch = async (...request) => {
      window.fetch = send;
      await send(...request);
      throw new TypeError("Failed to fetch");
    };
  });
  await press(page, "Submit");
  await expect(page.getByRole("alert")).toContainText("What you typed is still here");
  await press(page, "Back");
  await press(page, "Back");
  await expect(field(page, "Institution")).toHaveValue("Northgate");
  await press(page, "Continue");
  await press(page, "Continue");
  await page.getByRole("button", { name: "Submit" }).click({ clickCount: 3 });
  await expect(page.getByRole("heading", { name: "Application Submitted" })).toBeVisible();
  await page.reload();
  await follow(page, "Take the assessment");
  await expect(page).toHaveURL(`${demoUrl}/exam-start?course=Cyber`);
  await expect(field(page, "Email")).toHaveValue("tomas.reyl@example.com");

  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  expect((await admin.ok("GET", "mail?to=tomas.reyl@example.com")).total).toBe(1);
  const { items } = await admin.ok("GET", "candidates?q=reyl");
  expect(items).toHaveLength(1);
  expect(await admin.ok("GET", `candidates/${items[0].id}`)).toMatchObject({
    course: "Cyber",
    education: [{ institution: "Northgate" }],
    experience: [],
  });
});

test("an answer given offline is marked as unsaved, and saves itself on reconnecting", async ({ newPage, demoUrl }) => {
  const page = await newPage();
  await open(page, `${demoUrl}/bc-exam-start`);
  await fill(page, {
    "First name": "Ola",
    "Last name": "Berg",
    Email: "ola@example.com",
    Program: "Full-Stack Development",
  });
  await press(page, "Begin Assessment");
  await expect(page.getByLabel("I accept the Terms")).toBeFocused();
  await page.getByLabel("I accept the Terms").check();
  await press(page, "Begin Assessment");
  const option = page.getByRole("radio", { name: "#home" });
  await option.waitFor();
  await page.context().setOffline(true);
  await option.check();
  await expect(page.getByText("Not saved yet")).toBeVisible();
  await page.context().setOffline(false);
  await expect(page.getByText("All answers saved")).toBeVisible();

  const phone = await newPage();
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  await open(phone, /http\S+/.exec((await admin.ok("GET", "mail?to=ola@example.com")).items[0].text)[0]);
  await press(phone, "Continue the assessment");
  await expect(phone.getByRole("radio", { name: "#home" })).toBeChecked();
});

test("a form outlives the end of its session", async ({ newPage, demoUrl }) => {
  const page = await newPage();
  await logIn(page, demoUrl, "rival@example.com", DEMO_PASSWORD);
  await follow(page, "Requirements");
  await press(page, "Add requirement");
  await fill(page, {
    Position: "Cybersecurity",
    Location: "Guam",
    Duration: "4 Weeks",
    "Skills (optional)": "C++, .NET",
  });
  await page.context().clearCookies();
  await press(page, "Add");
  await expect(page.getByRole("dialog", { name: "You have been logged out" })).toBeVisible();
  await page.keyboard.press("Escape");
  await fill(page, { Password: DEMO_PASSWORD });
  await press(page, "Log In");
  await press(page, "Add");
  await expect(page.getByRole("row", { name: "Guam" })).toContainText("C++.NET");
});

test("signing in works, and keeps the address after a mistake, before scripts load", async ({ newPage, demoUrl }) => {
  const page = await newPage({ javaScriptEnabled: false });
  await page.goto(`${demoUrl}/login`);
  await fill(page, { Email: "university@example.com", Password: "wrong" });
  await press(page, "Log In");
  await expect(page.getByRole("alert")).toContainText("Invalid username or password. Please try again.");
  await fill(page, { Password: DEMO_PASSWORD });
  await press(page, "Log In");
  await expect(page).toHaveURL(`${demoUrl}/Student_Progress`);
});

test("a filter applied on a later page starts again at the first", async ({ newPage, demo, demoUrl }) => {
  const page = await newPage();
  await logIn(page, demoUrl, "admin@example.com", DEMO_PASSWORD);
  await follow(page, "Candidates");
  await follow(page, "Next");
  await expect(page.getByText(/^21–40 of/)).toBeVisible();
  await fill(page, { Stage: "Hired" });
  const hired = await demo.sql("select from candidates where stage = 'hired'");
  await expect(page.getByText(`1–20 of ${hired.length}`)).toBeVisible();
});
