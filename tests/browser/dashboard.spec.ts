import { expect } from "@playwright/test";
import { expectAccessible, open, press, shareCookies, test } from "~tests/support/browser";
import { Visitor } from "~tests/support/visitor";

test("the dashboard explains a failed job, and a retry runs it", async ({ newPage, demo, demoUrl }) => {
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
  const panel = page.getByRole("region", { name: "Failed jobs" });
  await expect(panel).toContainText(/Sending mail.*1 failed.*refused the user name or password.*Next try/);
  await expectAccessible(page);
  await press(page, "Retry now: Sending mail");
  await expect(panel).toBeHidden();
  await expect.poll(() => demo.sql("select from graphile_worker.jobs where id = $1", id)).toEqual([]);
});
