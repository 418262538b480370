import { expect } from "@playwright/test";
import { expectAccessible, follow, open, press, shareCookies, signedInPage, test } from "~tests/support/browser";
import { startSchool } from "~tests/support/running-app";
import { cohortRequest, passwordPair } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

test("the dashboard leads to what explains a failed job, and a retry runs it", async ({ newPage, demo, demoUrl }) => {
  const [{ id }] = await demo.sql(
    "select id from graphile_worker.add_job('deliver-mail', json_build_object('id', gen_random_uuid()), run_at => now() + interval '1 day')",
  );
  await demo.sql(
    "update graphile_worker._private_jobs set attempts = 12, last_error = 'Error EAUTH' where id = $1",
    id,
  );
  const page = await newPage();
  await shareCookies(page, await new Visitor(demoUrl).signIn("admin@example.com"));
  await open(page, `${demoUrl}/admin_command_center`);
  await expect(page.getByText("Some jobs have failed.")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/[A-Z]{3,}_[A-Z]{3,}/);
  await follow(page, "See System health");
  await expect(
    page.getByRole("group", { name: "Settings" }).getByRole("link", { name: "System health" }),
  ).toHaveAttribute("aria-current", "page");
  const panel = page.getByRole("region", { name: "Failed jobs" });
  await expect(panel).toContainText(/Sending mail.*1 failed.*refused the user name or password.*Next try/);
  await expectAccessible(page);
  await press(page, "Retry now: Sending mail");
  await expect(panel).toBeHidden();
  await expect.poll(() => demo.sql("select from graphile_worker.jobs where id = $1", id)).toEqual([]);
});

test("a new school's checklist leads to each screen, follows what is done, and stays dismissed", async ({
  newPage,
  closePages,
}) => {
  const app = await startSchool("empty");
  try {
    const admin = new Visitor(app.url);
    const details = { schoolName: "Summit Tech", timeZone: "UTC", first: "Dana", last: "W", email: "dana@example.com" };
    await admin.ok("POST", new URL(app.setupLink).pathname.slice(1), { ...details, ...passwordPair() });
    const page = await signedInPage(newPage, `${app.url}/admin_command_center`, admin);
    const checklist = page.getByRole("region", { name: "Set up your school" });
    await expect(checklist).toContainText("1 of 14 done");
    await expect(page.getByText("Nobody is on record yet")).toBeVisible();
    for (const link of await checklist.getByRole("link").all()) {
      expect((await admin.send("GET", await link.getAttribute("href"))).status).toBe(200);
    }
    await follow(page, "Add a cohort");
    await expect(page).toHaveURL(`${app.url}/cohorts`);
    await admin.ok("POST", "cohorts", cohortRequest("Spring"));
    await follow(page, "Dashboard");
    await expect(checklist).toContainText(/2 of 14 done.*Add a cohort \(done\)/);
    await expectAccessible(page);
    await press(page, "Dismiss the checklist");
    await expect(checklist).toBeHidden();
    await open(page, page.url());
    await expect(checklist).toBeHidden();
  } finally {
    await closePages();
    await app.close();
  }
});
