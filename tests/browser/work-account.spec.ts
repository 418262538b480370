import { expect } from "@playwright/test";
import {
  expectAccessible,
  expectFieldError,
  fill,
  follow,
  logIn,
  logOut,
  open,
  press,
  test,
} from "~tests/support/browser";
import { startProvider } from "~tests/support/oidc";
import { type RunningSchool, startSchool } from "~tests/support/running-app";
import { PASSWORD, passwordPair } from "~tests/support/samples";
import { enableTwoStep } from "~tests/support/steps";
import { Visitor } from "~tests/support/visitor";

let provider: Awaited<ReturnType<typeof startProvider>>;
let app: RunningSchool;
let admin: Visitor;

test.beforeAll(async () => {
  provider = await startProvider();
  app = await startSchool("empty", provider.settings);
  provider.allow(app.url);
  admin = new Visitor(app.url);
  const school = { schoolName: "Summit", timeZone: "UTC", first: "Dana", last: "Whit", email: "dana@school.example" };
  await admin.ok("POST", `setup/${app.setupLink.split("/").at(-1)}`, { ...school, ...passwordPair() });
});

test.afterAll(() => app.close().finally(provider.stop));

test("an invited colleague joins with their work account, and a private link resumes after it", async ({ newPage }) => {
  const [page, stranger] = [await newPage(), await newPage()];
  const { url } = await admin.ok("POST", "team", {
    first: "Ida",
    last: "Ek",
    email: "ida@school.example",
    role: "admin",
  });
  provider.present = { sub: "ida" };
  await open(page, url);
  await expectAccessible(page);
  await press(page, "Continue with Workspace");
  await expect(page).toHaveURL(`${app.url}/admin_command_center`);
  await page.locator("body[data-hydrated]").waitFor();
  await logOut(page);

  const wanted = `${app.url}/admin_view_candidates?q=N%C3%BA%C3%B1ez&sort=name`;
  await open(page, wanted);
  await expectAccessible(page);
  await follow(page, "Staff: use Workspace");
  await expect(page).toHaveURL(wanted);
  await open(page, `${app.url}/account`);
  await press(page, "Mail me a link to choose one");
  await expect(page.getByText("We have mailed a link to ida@school.example.")).toBeVisible();

  provider.present = { sub: "stranger", email: "dana@school.example" };
  await open(stranger, `${app.url}/login/provider`);
  await expect(stranger.getByText("No member of staff has connected this work account")).toBeVisible();
});

test("an invitation leads to the provider without scripts too", async ({ newPage }) => {
  const page = await newPage({ javaScriptEnabled: false });
  const { url } = await admin.ok("POST", "team", {
    first: "Jo",
    last: "Ek",
    email: "jo@school.example",
    role: "instructor",
  });
  provider.present = { sub: "jo" };
  await page.goto(url);
  await press(page, "Continue with Workspace");
  await expect(page).toHaveURL(`${app.url}/today`);
});

test("a member connects their work account, and is then still asked for their code", async ({ newPage }) => {
  const page = await newPage();
  provider.present = { sub: "dana" };
  await logIn(page, app.url, "dana@school.example", PASSWORD);
  await follow(page, "Account");
  await fill(page, { "Current password": PASSWORD });
  await press(page, "Connect");
  await expect(page.getByText("Connected", { exact: true })).toBeVisible();
  await page.locator("body[data-hydrated]").waitFor();
  await logOut(page);

  const { recoveryCodes } = await enableTwoStep(admin);
  await open(page, `${app.url}/login/provider?next=/admin/programs`);
  await expectAccessible(page);
  await fill(page, { "Two-step code": "000000" });
  await press(page, "Log In");
  await expectFieldError(page, "Two-step code", /This code is wrong/);
  await fill(page, { "Two-step code": recoveryCodes[0] });
  await press(page, "Log In");
  await expect(page).toHaveURL(`${app.url}/admin/programs`);
  await expect(page.getByRole("navigation", { name: "Main" })).toContainText("Dana Whit");
});
