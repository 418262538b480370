import { expect } from "@playwright/test";
import { field, fill, open, press, shareCookies, signedInPage, test } from "~tests/support/browser";
import { addRecord } from "~tests/support/records";
import { attemptRequest, passwordPair } from "~tests/support/samples";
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
  await expect(first.getByText("Ada O.")).toBeVisible();

  const { id } = await begin("Bea");
  await first.reload();
  await expect(first.getByText("Ada O. has an assessment under way")).toBeVisible();
  await expect(first.getByText("All answers saved")).toBeHidden();
  await open(first, `${demoUrl}/bc-exam?attempt=${id}`);
  await expect(first.getByText("Bea O.")).toBeVisible();
});

test("two tabs of one form keep each other's changes, and show a conflict over the same field", async ({
  newPage,
  demoUrl,
}) => {
  const [manager, admin] = [new Visitor(demoUrl), await new Visitor(demoUrl).signIn("admin@example.com")];
  const colleague = {
    first: "Tab",
    last: "User",
    email: "tabs@firm.example",
    role: "employer",
    organizationName: "Tabs",
  };
  const { url } = await admin.ok("POST", "partners", colleague);
  await manager.ok("POST", `invitations/${url.split("/").at(-1)}`, passwordPair());
  const tab = () => signedInPage(newPage, `${demoUrl}/edit_manage_account`, manager);
  const [one, two, three] = [await tab(), await tab(), await tab()];
  async function save(page, values: Record<string, string>) {
    await fill(page, values);
    await page.locator("form:has([name=was]) button[type=submit]:visible").last().click();
  }
  await save(one, { Role: "Talent Lead" });
  await expect.poll(() => manager.ok("GET", "account")).toMatchObject({ title: "Talent Lead" });
  await save(two, { "Phone number (optional)": "+1 202 555 0188" });
  await expect
    .poll(() => manager.ok("GET", "account"))
    .toMatchObject({ title: "Talent Lead", phone: "+1 202 555 0188" });

  await save(three, { "Phone number (optional)": "+1 202 555 0199" });
  await expect(three.getByText("somebody else changed the phone")).toBeVisible();
  await expect(field(three, "Phone number (optional)")).toHaveValue("+1 202 555 0199");
  await press(three, "Save mine over theirs");
  await expect
    .poll(() => manager.ok("GET", "account"))
    .toMatchObject({ title: "Talent Lead", phone: "+1 202 555 0199" });
});

test("a form that stays open after saving goes on keeping somebody else's changes", async ({ newPage, demoUrl }) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const id = await addRecord(admin, "graded.twice@example.com");
  const grade = (place: number, value: number) => {
    const skills = Array.from({ length: 5 }, (_, index) => (index === place ? value : null));
    const was = { overall: null, ...Object.fromEntries(skills.map((_, index) => [`skills[${index}]`, null])) };
    return admin.ok("PUT", `candidates/${id}/grades`, { skills, was, overwrite: true });
  };
  await grade(0, 81);
  const page = await signedInPage(newPage, `${demoUrl}/admin/candidates/${id}/training`, admin);
  const skill = (place: number) => page.locator(`[name="skills[${place}]"]`);
  for (const value of [11, 12]) {
    await grade(0, value);
    await skill(1).fill(String(value + 10));
    const saved = page.waitForResponse((reply) => reply.request().method() === "POST" && reply.url().includes(id));
    await skill(1).press("Enter");
    expect((await saved).status()).toBe(200);
    await expect(page.getByText("beside some by somebody else")).toBeVisible();
    await expect(skill(0)).toHaveValue("81");
  }
  await page.reload();
  await expect(skill(0)).toHaveValue("12");
  await expect(skill(1)).toHaveValue("22");
});
