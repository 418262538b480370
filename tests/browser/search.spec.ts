import { expect } from "@playwright/test";
import { expectAccessible, press, shareCookies, signedInPage, test } from "~tests/support/browser";
import { Visitor } from "~tests/support/visitor";

const signIn = (url: string, who = "admin") => new Visitor(url).signIn(`${who}@example.com`);

test("an admin reaches a person and a page by keyboard alone", async ({ newPage, demoUrl }) => {
  const page = await signedInPage(newPage, `${demoUrl}/admin_command_center`, await signIn(demoUrl));
  const box = page.getByRole("dialog", { name: "Search" }).getByRole("combobox");
  const chosen = page.getByRole("option", { selected: true });
  await page.keyboard.press("ControlOrMeta+k");
  await expect(box).toBeFocused();
  await page.keyboard.type("example.com");
  await expect(page.getByRole("group", { name: "Candidates" }).getByRole("option").first()).toHaveAttribute(
    "aria-selected",
    "true",
  );
  await page.keyboard.press("ArrowUp");
  await expect(page.getByRole("listbox").getByRole("option").last()).toHaveAttribute("aria-selected", "true");
  await expect(chosen).toBeInViewport();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await expect(box).toHaveAttribute("aria-activedescendant", await chosen.getAttribute("id"));
  await expectAccessible(page);
  const name = await chosen.locator("strong").textContent();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name })).toBeVisible();
  await expect(box).toBeHidden();

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("audit");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`${demoUrl}/admin/privacy/audit-log`);

  const opener = page.getByRole("link", { name: "Search", exact: true });
  await opener.press("Enter");
  await expect(box).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(opener).toBeFocused();
});

test("on a phone it fits, says when it is offline, and never opens an outdated match", async ({ newPage, demoUrl }) => {
  const options = { viewport: { width: 360, height: 640 }, colorScheme: "dark" };
  const page = await signedInPage(newPage, `${demoUrl}/admin_command_center`, await signIn(demoUrl), options);
  const dialog = page.getByRole("dialog", { name: "Search" });
  await page.getByRole("link", { name: "Search", exact: true }).click();
  await page.context().setOffline(true);
  await dialog.getByRole("combobox").fill("terms");
  await expect(dialog.getByRole("status")).toContainText("Only pages could be searched");
  await page.context().setOffline(false);

  await dialog.getByRole("combobox").fill("student@example.com");
  await expect(dialog.getByRole("status")).toHaveText("1 result");
  await expect(dialog).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await page.route("**/api/v1/search?*", () => {});
  await dialog.getByRole("combobox").fill("rival@example.com");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/\/admin\/search\?q=rival/);
  await expect(page.getByRole("region", { name: "Partners" })).toContainText("rival@example.com");
  await expectAccessible(page);
});

test("without scripts it is a page of results", async ({ newPage, demoUrl }) => {
  const page = await newPage({ javaScriptEnabled: false });
  await shareCookies(page, await signIn(demoUrl));
  await page.goto(`${demoUrl}/admin_command_center`);
  await page.getByRole("link", { name: "Search", exact: true }).click();
  await page.getByRole("searchbox").fill("hr@example.com");
  await press(page, "Search");
  await page.getByRole("region", { name: "Partners" }).getByRole("link").click();
  await expect(page.getByRole("row")).toHaveText([/Name/, /hr@example.com/]);
});

test("only staff have a search box", async ({ newPage, demoUrl }) => {
  const page = await signedInPage(newPage, `${demoUrl}/command_center`, await signIn(demoUrl, "employer"));
  await expect(page.getByRole("navigation", { name: "Main" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Search", exact: true })).toHaveCount(0);
});
