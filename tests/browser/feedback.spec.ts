import { expect } from "@playwright/test";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { field, fill, open, press, signedInPage, test } from "~tests/support/browser";
import { Visitor } from "~tests/support/visitor";

test("feedback typed before the session ended comes back, and saves once", async ({ newPage, demo }) => {
  const manager = await new Visitor(demo.url).signIn("employer@example.com");
  const { id } = (await manager.ok("GET", "interviews?state=booked")).items.at(-1);
  const address = `${demo.url}/feedback?interview=${id}`;
  const page = await signedInPage(newPage, address, manager);
  const saved = () =>
    demo.sql("select comments, ratings->'technicalDepth' as depth from feedback where interview_id = $1", id);

  for (const slider of await page.getByRole("slider").all()) await slider.fill("2");
  await fill(page, { "Technical depth": "4", "Comments (optional)": "Drew the <schema> first" });
  await field(page, "Pending").check();
  await expect(field(page, "Schedule a new meeting")).toBeVisible();
  await field(page, "Accepted").check();
  await expect(field(page, "Schedule a new meeting")).toBeHidden();
  await expect(field(page, "HR manager").locator(":checked")).toHaveText("Colm Ferreira");
  await field(page, "Pending").check();
  await expect(page.getByText("Draft saved")).toBeVisible();

  await demo.sql(
    "update sessions set last_active_at = now() - interval '3601 seconds' where token = $1",
    manager.cookies.get("foothold.session_token").split(".")[0],
  );
  await press(page, "Submit feedback");
  await expect(page.getByRole("dialog", { name: "Session timeout due to inactivity" })).toBeVisible();
  expect(await saved()).toEqual([]);
  await fill(page, { Password: DEMO_PASSWORD });
  await press(page, "Log In");
  await expect(page.getByRole("dialog")).toBeHidden();

  // A fresh page has only the server's copy to go by.
  await open(page, address);
  await expect(field(page, "Technical depth")).toHaveValue("4");
  await expect(field(page, "Pending")).toBeChecked();
  await page.getByRole("button", { name: "Submit feedback" }).dblclick();
  await expect(page).toHaveURL(`${demo.url}/command_center?feedback=sent`);
  expect(await saved()).toEqual([{ comments: "Drew the <schema> first", depth: 4 }]);
  expect(await demo.sql("select from feedback_drafts where interview_id = $1", id)).toEqual([]);
});

test("somebody who was handed over heads the HR user's dashboard", async ({ newPage, demoUrl }) => {
  const hr = await new Visitor(demoUrl).signIn("hr@example.com");
  const [{ id, name }] = (await hr.ok("GET", "handovers?needs=offer")).items;
  const page = await signedInPage(newPage, `${demoUrl}/hr_command_center`, hr);
  await page.getByRole("link", { name: `Make an offer: ${name}` }).click();
  await expect(page).toHaveURL(`${demoUrl}/offers/new/${id}`);
});
