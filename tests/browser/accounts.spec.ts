import { expect, type Page } from "@playwright/test";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { authenticatorCode } from "~tests/support/authenticator";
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
  shareCookies,
  test,
  upload,
} from "~tests/support/browser";
import { PASSWORD, passwordPair, sidewaysPhoto } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

const NEW_PASSWORD = "Higher-Ground-58";

let admin: Visitor;

test.beforeAll(async ({ demoUrl }) => {
  admin = await new Visitor(demoUrl).signIn("admin@example.com");
});

/** A manager of their own company, so that no test changes the demo's accounts. */
async function newManager(email: string) {
  const { url } = await admin.ok("POST", "partners", {
    first: "Lee",
    last: "Marsh",
    email,
    role: "employer",
    organizationName: email,
  });
  const manager = new Visitor(admin.baseUrl);
  await manager.ok("POST", `invitations/${url.split("/").at(-1)}`, passwordPair());
  return manager;
}

async function openLogin(page: Page, who: "Student" | "Client") {
  await page.locator("summary", { hasText: "Log In" }).click();
  await follow(page, who);
}

const typeTwice = (page: Page, password: string) =>
  fill(page, { "New password": password, "Re-enter password": password });

test("a student logs in from the box in the page", async ({ newPage, demoUrl }) => {
  const page = await newPage();
  await open(page, `${demoUrl}/about`);
  await openLogin(page, "Student");
  await fill(page, { Email: "student@example.com", Password: "wrong" });
  await page.getByLabel("Keep me logged in").check();
  await press(page, "Log In");
  await expect(page.getByRole("alert")).toHaveText("Invalid username or password. Please try again.");
  await expectAccessible(page);
  await fill(page, { Password: DEMO_PASSWORD });
  await press(page, "Log In");
  await expect(page).toHaveURL(`${demoUrl}/student_command_center`);
  expect((await page.context().cookies()).find(({ name }) => name.endsWith("session_token")).expires).toBeGreaterThan(
    0,
  );
  await follow(page, "Account");
  await expect(page.getByLabel("Show my profile to employers")).toBeChecked();
});

test("a company registers, activates, waits, is approved and invites a colleague, who is removed again", async ({
  newPage,
  demoUrl,
}) => {
  const [page, school, colleague] = [await newPage(), await newPage(), await newPage()];
  await open(page, `${demoUrl}/about`);
  await openLogin(page, "Client");
  await follow(page, "Create an account");
  await fill(page, { "Account type": "University" });
  await expect(field(page, "Position")).toBeVisible();
  await fill(page, {
    "Account type": "Corporate",
    "First name": "Ilse",
    "Last name": "Voss",
    Company: "Voss & <Sons>",
    "Company title": "CTO",
  });
  await fill(page, { "Work email": "ilse@gmail.com", "LinkedIn profile": "uk.linkedin.com/in/made-up-ilse-42/" });
  await press(page, "Create Account");
  await expectFieldError(page, "Work email", "Work email required");
  await expectAccessible(page);
  await fill(page, { "Work email": "ilse@voss.technology" });
  await press(page, "Create Account");
  await expect(page.getByRole("dialog")).toContainText("Thank you for registering!");

  await open(page, `${demoUrl}${await admin.mailedPath("ilse@voss.technology", "activate")}`);
  await typeTwice(page, PASSWORD);
  await press(page, "Set password and sign in");
  await expect(page.getByRole("heading", { name: "Waiting for approval" })).toBeVisible();

  await shareCookies(school, admin);
  await open(school, `${demoUrl}/view_partners`);
  await school.getByRole("region", { name: "Voss & <Sons>" }).getByRole("button", { name: "Approve" }).click();
  await expect(school.getByRole("row", { name: "Ilse Voss" })).toContainText("Active");
  await open(page, `${demoUrl}/team`);
  await press(page, "Invite a colleague");
  await fill(page, {
    "First name": "Rui",
    "Last name": "Berg",
    "Email address": "rui@voss.technology",
    Type: "HR user",
  });
  await press(page, "Send invitation");
  await press(page, "Done");
  await open(colleague, `${demoUrl}${await admin.mailedPath("rui@voss.technology", "invitation")}`);
  await typeTwice(colleague, PASSWORD);
  await press(colleague, "Set password and sign in");
  await expect(colleague).toHaveURL(`${demoUrl}/Hiring_Requirements`);

  await press(page, "Remove");
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(page.getByRole("row", { name: "Rui Berg" })).toContainText("Deactivated");
  await follow(colleague, "HR dashboard");
  await expect(colleague).toHaveURL(/\/login\?next=%2Fhr_command_center$/);
});

test("a forgotten password is reset from a link that a mail scanner has opened first", async ({ newPage, demoUrl }) => {
  const email = "forgetful@example.com";
  await newManager(email);
  const page = await newPage();
  await open(page, `${demoUrl}/about`);
  await openLogin(page, "Client");
  await follow(page, "Forgot password?");
  await fill(page, { Email: email });
  await press(page, "Send the link");
  await expect(page.getByRole("dialog")).toContainText("An email has been sent to your account with instructions");

  const link = `${demoUrl}${await admin.mailedPath(email, "reset")}`;
  for (const method of ["HEAD", "GET"]) expect((await fetch(link, { method })).status).toBe(200);
  await open(page, link);
  await typeTwice(page, NEW_PASSWORD);
  await press(page, "Change Password");
  await expect(page.getByText("Your Password Has been changed")).toBeVisible();
  await logIn(page, demoUrl, email, NEW_PASSWORD);
  await expect(page).toHaveURL(`${demoUrl}/command_center`);
  await open(page, link);
  await expect(page.getByRole("heading", { name: "This link has already been used." })).toBeVisible();
});

test("a manager edits their account, confirms a new address, asks for help and changes their password", async ({
  newPage,
  demoUrl,
}) => {
  const page = await newPage();
  await shareCookies(page, await newManager("editor@example.com"));
  await open(page, `${demoUrl}/Edit_Manage_Account`);
  await fill(page, {
    Email: "moved@example.com",
    "Phone number (optional)": "+44 20 7946 0123",
    "Current password": "wrong",
  });
  await page.getByLabel("Healthcare").check();
  await upload(page, "Profile Picture", "me.jpg", await sidewaysPhoto());
  const shape = (selector: string) =>
    page.locator(selector).evaluate((image: HTMLImageElement) => image.naturalWidth / image.naturalHeight);
  await expect.poll(() => shape("form img")).toBe(3 / 4);
  await press(page, "Save");
  await expectFieldError(page, "Current password", /not your current password/);
  await fill(page, { "Current password": PASSWORD });
  await press(page, "Save");
  await expect(page.getByRole("main")).toContainText(
    /Confirm moved@example.com.*editor@example.com.*\+44 20 7946 0123.*Healthcare/,
  );
  await expect.poll(() => shape("nav img")).toBe(3 / 4);

  await open(page, `${demoUrl}${await admin.mailedPath("moved@example.com", "confirm-email")}`);
  await press(page, "Confirm this address");
  await press(page, "Help");
  await fill(page, { "How can we help?": "Where is my shortlist?" });
  await press(page, "Send");
  await press(page, "Done");
  expect((await admin.ok("GET", "messages?q=shortlist")).items).toMatchObject([
    { kind: "help", email: "moved@example.com" },
  ]);

  await follow(page, "Reset Password");
  const met = page.getByRole("listitem").filter({ has: page.getByRole("img", { name: "Done:" }) });
  await fill(page, { "Current password": PASSWORD, "New password": "higher" });
  await expect(met).toHaveText(["A lowercase letter"]);
  await fill(page, { "New password": NEW_PASSWORD, "Re-enter password": "other" });
  await expect(field(page, "Re-enter password")).toHaveAccessibleDescription("Password must match");
  await expect(page.getByRole("button", { name: "Change Password" })).toBeDisabled();
  await fill(page, { "Re-enter password": NEW_PASSWORD });
  await expect(met).toHaveCount(5);
  await press(page, "Change Password");
  await expect(page.getByRole("dialog")).toContainText("Your Password Has been changed");
  await follow(page, "Home");
  await expect(page).toHaveURL(`${demoUrl}/command_center`);
});

test("two-step sign-in is set up, and asks for a code or a recovery code from then on", async ({
  newPage,
  demoUrl,
}) => {
  const email = "careful@example.com";
  const page = await newPage();
  await shareCookies(page, await newManager(email));
  await open(page, `${demoUrl}/manage_account`);
  await follow(page, "Set up");
  await fill(page, { "Current password": PASSWORD });
  await press(page, "Start");
  const secret = await page.locator("code").textContent();
  await fill(page, { "The 6-digit code that the app shows": authenticatorCode(secret) });
  await press(page, "Switch on");
  const recoveryCode = await page
    .getByRole("list", { name: "Recovery codes" })
    .getByRole("listitem")
    .first()
    .textContent();
  await expectAccessible(page);
  await follow(page, "I have saved them");
  await page.waitForURL("**/command_center");
  await page.locator("body[data-hydrated]").waitFor();

  for (const code of [authenticatorCode(secret, 1), recoveryCode]) {
    await logOut(page);
    await logIn(page, demoUrl, email, PASSWORD);
    await expect(field(page, "Two-step code")).toBeFocused();
    await fill(page, { "Two-step code": code });
    await press(page, "Log In");
    await expect(page).toHaveURL(`${demoUrl}/command_center`);
  }
});

test("an idle session is warned, can be kept, and on ending loses no typed feedback", async ({ newPage, demo }) => {
  const manager = await new Visitor(demo.url).signIn("rival@example.com");
  const { id } = (await manager.ok("GET", "interviews")).items.find(({ state }) => state === "booked");
  const page = await newPage();
  await page.clock.install();
  await shareCookies(page, manager);
  await open(page, `${demo.url}/feedback?interview=${id}`);
  async function idle(seconds: number) {
    await demo.sql(
      "update sessions set last_active_at = last_active_at - make_interval(secs => $1) where token = $2",
      seconds,
      manager.cookies.get("foothold.session_token").split(".")[0],
    );
    await page.clock.fastForward(seconds * 1000);
  }

  await idle(3490);
  await expect(page.getByRole("dialog", { name: "Are you still there?" })).toContainText(/logged out in 1:\d\d/);
  await press(page, "Stay logged in");
  await expect(page.getByRole("dialog")).toBeHidden();

  for (const slider of await page.getByRole("slider").all()) await slider.fill("4");
  await fill(page, { "Comments (optional)": "Thought aloud well" });
  await page.getByLabel("Pending").check();
  const reported = page.waitForResponse(
    (response) => response.url().endsWith("/idle") && response.request().method() === "POST",
  );
  await idle(61);
  await reported;
  await idle(3601);
  await expect(page.getByRole("dialog", { name: "Session timeout due to inactivity" })).toBeVisible();
  await expect(field(page, "Password")).toBeFocused();
  await fill(page, { Password: DEMO_PASSWORD });
  await press(page, "Log In");
  await press(page, "Submit feedback");
  await expect(page).toHaveURL(`${demo.url}/command_center?feedback=sent`);
  expect(
    await demo.sql("select comments, ratings->'technicalDepth' as depth from feedback where interview_id = $1", id),
  ).toEqual([{ comments: "Thought aloud well", depth: 4 }]);
});

test("the dashboard's form for a hiring manager names each thing that is missing", async ({ newPage, demoUrl }) => {
  const page = await newPage();
  await shareCookies(page, admin);
  await open(page, `${demoUrl}/admin_command_center`);
  await press(page, "Add a Hiring Manager");
  await fill(page, { "Email address": "nonsense" });
  await press(page, "Send invitation");
  await expect(page.getByRole("dialog")).toContainText(
    /a first name.*a last name.*Invalid Email Format.*your phone number.*enter a company.*enter a role/,
  );
  await fill(page.getByRole("dialog"), {
    "First name": "Ada",
    "Last name": "Ruel",
    "Email address": "ada@example.com",
    "Phone number": "(202) 555-0143",
    Role: "CTO",
  });
  await press(page, "Send invitation");
  await expectFieldError(page, "Company name", "Please enter a company.");
  await fill(page, { "Company name": "Ruel Labs" });
  await press(page, "Send invitation");
  await expect(page.getByText("Invitation sent to ada@example.com")).toBeVisible();
});
