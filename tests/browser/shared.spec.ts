import { expect } from "@playwright/test";
import { field, fill, open, press, shareCookies, signedInPage, test } from "~tests/support/browser";
import { attemptRequest } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

test("on a shared computer each attempt has its name, and a tab never turns into another person's", async ({
  newPage,
  demoUrl,
}) => {
  const computer = new Visitor(demoUrl);
  const begin = (first: string) =>
    computer.ok("POST", "attempts", attemptRequest(`${first}.shared@example.com`, { first }));
  await begin("Ada");
  const first = await newPage();
  await shareCookies(first, computer);
  await open(first, `${demoUrl}/bc-exam`);
  await expect(first.getByText("Ada Okoro")).toBeVisible();

  const { id } = await begin("Bea");
  await first.reload();
  await expect(first.getByText("Ada Okoro has an assessment under way")).toBeVisible();
  await expect(first.getByText("All answers saved")).toBeHidden();
  await open(first, `${demoUrl}/bc-exam?attempt=${id}`);
  await expect(first.getByText("Bea Okoro")).toBeVisible();
});

test("two tabs of one form keep each other's changes, and show a conflict over the same field", async ({
  newPage,
  demoUrl,
}) => {
  const hr = await new Visitor(demoUrl).signIn("hr@example.com");
  const before = await hr.ok("GET", "account");
  const tab = () => signedInPage(newPage, `${demoUrl}/edit_manage_account`, hr);
  const [one, two, three] = [await tab(), await tab(), await tab()];
  async function save(page, values: Record<string, string>) {
    await fill(page, values);
    await page.locator("form:has([name=was]) button[type=submit]:visible").last().click();
  }
  await save(one, { Role: "Talent Lead" });
  await expect.poll(() => hr.ok("GET", "account")).toMatchObject({ title: "Talent Lead" });
  await save(two, { "Phone number (optional)": "+1 202 555 0188" });
  await expect.poll(() => hr.ok("GET", "account")).toMatchObject({ title: "Talent Lead", phone: "+1 202 555 0188" });

  await save(three, { Role: before.title ?? "", "Phone number (optional)": "+1 202 555 0199" });
  await expect(three.getByText("somebody else changed the phone")).toBeVisible();
  await expect(field(three, "Phone number (optional)")).toHaveValue("+1 202 555 0199");
  await press(three, "Save mine over theirs");
  await expect.poll(() => hr.ok("GET", "account")).toMatchObject({ title: "Talent Lead", phone: "+1 202 555 0199" });
});
