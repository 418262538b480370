import { expect } from "@playwright/test";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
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
} from "~tests/support/browser";
import { startNylas } from "~tests/support/calendars/nylas";
import { APP_PASSWORD, startRadicale } from "~tests/support/calendars/radicale";
import { startSchool } from "~tests/support/running-app";
import { inquiryRequest, PASSWORD } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

test("a new employer connects a calendar, is told when it fails, switches to Google and gets a feed", async ({
  newPage,
  closePages,
}) => {
  const [radicale, nylas] = [await startRadicale(["ada"]), await startNylas()];
  const app = await startSchool("demo", { ...nylas.settings, CALDAV_PRIVATE_HOSTS: radicale.host });
  try {
    const [, work] = [await radicale.addCalendar("ada", "Home"), await radicale.addCalendar("ada", "Work")];
    const admin = await new Visitor(app.url).signIn(DEMO_ACCOUNTS.admin);
    const email = "ada@example.com";
    await admin.ok("POST", "partners", {
      first: "Ada",
      last: "Reed",
      email,
      role: "employer",
      organizationName: "Reed",
    });
    const ada = new Visitor(app.url);
    const token = (await admin.mailedPath(email, "invitation")).split("/").at(-1);
    await ada.ok("POST", `invitations/${token}`, { password: PASSWORD, confirmPassword: PASSWORD });
    const page = await newPage();
    await shareCookies(page, ada);

    await open(page, `${app.url}/command_center`);
    await expect(page.getByRole("button", { name: "Use invitations by e-mail" })).toBeVisible();
    await expectAccessible(page);
    await press(page, "Connect by CalDAV");
    await fill(page, { "Server address": radicale.url, "User name": "ada", "App password": "wrong" });
    await press(page, "Connect");
    await expectFieldError(page, "App password", /did not accept/);
    await fill(page, { "App password": APP_PASSWORD });
    await press(page, "Connect");
    await page.getByRole("combobox", { name: "Calendar" }).selectOption({ label: "Work" });
    await expectAccessible(page);
    await press(page, "Use this calendar");
    await expect(page.getByRole("heading", { name: "Dashboard" })).toBeVisible();
    await follow(page, "Calendar");
    await expect(page.getByText("Connected", { exact: true })).toBeVisible();
    await expect(page.getByText("Work (CalDAV)")).toBeVisible();

    await work.send("DELETE", "");
    await press(page, "Check now");
    await expect(page.getByText("The calendar is no longer there.")).toBeVisible();
    const [student] = (await admin.ok("GET", `candidates?q=${DEMO_ACCOUNTS.student}`)).items;
    await ada.ok("POST", "inquiries", inquiryRequest(student.id));
    const candidate = await newPage();
    await open(candidate, app.url + (await admin.mailedPath(DEMO_ACCOUNTS.student, "book")));
    await expect(candidate.getByText("We can't check the calendar of someone in this interview")).toBeVisible();

    await follow(page, "Dashboard");
    await follow(page, "Open calendar settings");
    await press(page, "Connect Google");
    await expect(page.getByText("Main calendar (Google)")).toBeVisible();
    await expect(page.getByText("Connected", { exact: true })).toBeVisible();
    await expect(page).toHaveURL(`${app.url}/account/calendar`);
    await candidate.reload();
    await expect(candidate.getByRole("button", { name: "Confirm this time" })).toBeVisible();

    await press(page, "Get a feed address");
    const feed = await field(page, "Feed address").inputValue();
    expect(await (await fetch(feed)).text()).toContain("BEGIN:VCALENDAR");
    await expectAccessible(page);
  } finally {
    await closePages();
    nylas.stop();
    await Promise.all([radicale.stop(), app.close()]);
  }
});
