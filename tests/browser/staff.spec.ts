import { expect, type Page } from "@playwright/test";
import { expectAccessible, field, fill, follow, open, press, signedInPage, test, upload } from "~tests/support/browser";
import { passwordPair, samplePdf } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

async function as(newPage, url: string, role: string, path = "/today") {
  const visitor = await new Visitor(url).signIn(`${role}@example.com`);
  return { visitor, page: await signedInPage(newPage, `${url}${path}`, visitor) };
}

const panel = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const confirmation = (page: Page) => page.locator("#confirmation");
const menuOf = (page: Page) =>
  page.getByRole("navigation", { name: "Main" }).getByRole("link").filter({ visible: true });

/** Neither the page nor the API behind it. */
async function expectShutOut({ page, visitor }, path: string, [method, route, input = {}]: [string, string, object?]) {
  await open(page, new URL(path, page.url()).href);
  expect(new URL(page.url()).pathname).toBe("/");
  expect((await visitor.send(method, route, method === "GET" ? undefined : input)).status).toBe(403);
}

test("Admissions admits the applicant who has waited longest, and cannot see payments", async ({
  newPage,
  demoUrl,
}) => {
  const staff = await as(newPage, demoUrl, "admissions");
  const { page, visitor } = staff;
  const before = (await visitor.ok("GET", "admission-counts")).states.ready;
  await panel(page, "Applicants to decide on").getByRole("listitem").getByRole("link").first().click();
  await press(page, "Admit");
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Admit/ })
    .click();
  await expect.poll(async () => (await visitor.ok("GET", "admission-counts")).states.ready).toBe(before - 1);
  await expectShutOut(staff, "/admin/payments", ["GET", "orders"]);
});

test("a coach checks in with a student at risk, in a note that Finance cannot read, and cannot admit", async ({
  newPage,
  demoUrl,
}) => {
  const staff = await as(newPage, demoUrl, "coach");
  const { page } = staff;
  await expect(menuOf(page)).toHaveText([
    "Dashboard",
    "Messages",
    "Candidates",
    "Cohorts",
    "Hiring",
    "Reports",
    "Account",
  ]);
  await panel(page, "Students at risk").getByRole("link").first().click();
  await expect(panel(page, "Next step")).toContainText("falling behind");
  await field(page, "Note").pressSequentially("Called today, needs childcare. @Da");
  await page.keyboard.press("Tab");
  await fill(page, { "Who may read it": "Coaches" });
  // What was typed outlasts a look at another tab.
  await follow(page, "Training");
  await expect(field(page, "Note")).toBeHidden();
  await follow(page, "Overview");
  await expect(field(page, "Note")).toHaveValue("Called today, needs childcare. @Dana Whitcombe ");
  await press(page, "Attach a file");
  await upload(page, "File", "providers.pdf", await samplePdf("Providers"));
  await press(page, "Add note");
  await expect(page.getByRole("article").first()).toContainText(/Coaches.*needs childcare.*providers\.pdf/);
  await expect(field(page, "Note")).toHaveValue("");

  await press(page, "Edit Phone");
  await page.keyboard.type("202 555 0177");
  await page.keyboard.press("Enter");
  await expect(panel(page, "Details").getByRole("link", { name: "202 555 0177" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Edit Phone" })).toBeFocused();

  await press(page, "Add a task");
  await fill(page, { "What is to be done": "Call again" });
  await press(page, "Add task");
  await expect(confirmation(page)).toHaveText("The task is saved.");
  await expectAccessible(page);
  const record = new URL(page.url()).pathname;
  await follow(page, "Dashboard");
  await field(page, "Done: Call again").click();
  await expect(panel(page, "Your tasks")).not.toContainText("Call again");

  const { page: finance } = await as(newPage, demoUrl, "finance", record);
  await expect(panel(finance, "Timeline")).not.toContainText("needs childcare. @Dana");
  await expect(panel((await as(newPage, demoUrl, "admin")).page, "You were mentioned")).toContainText(
    "needs childcare",
  );
  await expectShutOut(staff, "/admin/admissions", ["GET", "admission-cases"]);
});

test("leaving a page while its data is being read logs no fault", async ({ newPage, demoUrl }) => {
  const { page } = await as(newPage, demoUrl, "coach");
  // A second click has an instant in which to do this, between the reply's first line and its end.
  await page.evaluate(() => {
    const send = window.fetch;
    window.fetch = async (url, init) => {
      const reply = await send(url, init);
      if (!String(url).includes(".data")) return reply;
      const flush = async (stream) => {
        await new Promise((resolve) => setTimeout(resolve, 100));
        stream.error(AbortSignal.abort().reason);
        setTimeout(() => document.body.setAttribute("data-aborted", ""), 100);
      };
      return new Response(reply.body.pipeThrough(new TransformStream({ flush })), reply);
    };
  });
  await follow(page, "Candidates");
  await expect(page.locator("body")).toHaveAttribute("data-aborted");
  await expect(page.getByRole("table")).toBeVisible();
});

test("an instructor enters a grade, and cannot open the people list", async ({ newPage, demoUrl }) => {
  const staff = await as(newPage, demoUrl, "instructor");
  const { page } = staff;
  await expect(menuOf(page)).toHaveText(["Dashboard", "Messages", "Cohorts", "Account"]);
  await panel(page, "Students at risk").getByRole("link").first().click();
  await follow(page, "Gradebook");
  const cell = page.getByRole("table", { name: "Gradebook" }).getByRole("textbox").first();
  await cell.fill((await cell.inputValue()) === "77" ? "78" : "77");
  await page.keyboard.press("Enter");
  await expect(page.getByText("All changes saved")).toBeVisible();
  await expectShutOut(staff, "/admin_view_candidates", ["GET", "people"]);
});

test("Finance records an overdue payment, and cannot open a gradebook", async ({ newPage, demoUrl }) => {
  const staff = await as(newPage, demoUrl, "finance");
  const { page, visitor } = staff;
  const before = await visitor.ok("GET", "overdue-payments");
  const { email, course, courseName } = await visitor.ok("GET", `candidates/${before.items[0].candidateId}`);
  // Their link may have a scholarship in it.
  const [link] = (await visitor.ok("GET", `purchase-links?state=open&q=${email}`)).items;
  await panel(page, "Overdue payments").getByRole("listitem").getByRole("link").first().click();
  await follow(page, "Open in Payments");
  await press(page, "Record a payment");
  const dialog = page.getByRole("dialog");
  await dialog.locator("[name=email]").fill(email);
  await dialog.locator("[name=course]").selectOption(course);
  await dialog
    .locator("[name=amountCents]")
    .fill(String((link?.forPlan === false ? link.amountCents : before.items[0].balanceCents) / 100));
  await dialog.locator("[name=method]").selectOption("transfer");
  await dialog.locator("button[type=submit]").last().click();
  await expect(page.getByRole("table", { name: "Orders" })).toContainText(courseName);
  expect((await visitor.ok("GET", "overdue-payments")).total).toBe(before.total - 1);
  await expectShutOut(staff, "/cohorts", ["GET", "cohort-events"]);
});

test("Partnerships imports contacts and merges twins, and cannot edit the website", async ({ newPage, demoUrl }) => {
  const staff = await as(newPage, demoUrl, "partnerships", "/admin/partners");
  const { page } = staff;
  await follow(page, "Import a spreadsheet");
  await upload(
    page,
    "Spreadsheet",
    "fair.csv",
    Buffer.from("Company,Contact,Email\nPinemoor Transit LLC,Lena Voss,lena@pinemoor.example"),
  );
  await press(page, "Import");
  await follow(page, "See the partners");
  await follow(page, "Pinemoor Transit");
  await expect(page.getByText("This may be on record twice")).toBeVisible();
  await press(page, "Merge a twin");
  await expectAccessible(page);
  await press(page, "Merge");
  await expect(panel(page, "Contacts").getByRole("listitem")).toContainText(["Adaeze Thornbury", "Lena Voss"]);
  await press(page, "Invite Lena Voss");
  await press(page, "Send invitation");
  await expect(panel(page, "Contacts").getByRole("listitem").filter({ hasText: "Lena Voss" })).toContainText("Invited");
  await press(page, "Edit Website");
  await fill(page, { Website: "pinemoor.example/jobs" });
  await press(page, "Save");
  await expect(panel(page, "Details").getByRole("link")).toHaveAttribute("href", "https://pinemoor.example/jobs");
  await expect(panel(page, "Details")).toContainText("Joaquin Esterhazy");
  await expectShutOut(staff, "/admin/site", ["GET", "site/pages"]);
});

test("a viewer follows an outcome to its people, and is offered nothing to change", async ({ newPage, demoUrl }) => {
  const staff = await as(newPage, demoUrl, "viewer", "/admin/reports/outcomes");
  const { page } = staff;
  await page
    .getByRole("link", { name: /^\d+ graduates$/ })
    .first()
    .click();
  await page.getByRole("table").getByRole("link").first().click();
  await page.getByRole("navigation", { name: "Record" }).getByRole("link").first().click();
  await expect(panel(page, "Timeline")).toBeVisible();
  await expect(page.getByRole("main").getByRole("button", { name: /Edit|Add|Delete/ })).toHaveCount(0);
  const id = page.url().split("/").at(-1);
  await expectShutOut(staff, `/edit_user?id=${id}`, ["POST", `candidates/${id}/notes`, { text: "Hello" }]);
});

test("an admin makes a role and gives it to a colleague at one campus", async ({ newPage, demoUrl }) => {
  const { page, visitor } = await as(newPage, demoUrl, "admin", "/admin/roles");
  await press(page, "Add a role");
  await fill(page, { Name: "Front desk" });
  await field(page, "Write notes and keep files").check();
  await expect(page.getByLabel("See people's records")).toBeChecked();
  await expectAccessible(page);
  await press(page, "Save role");
  await expect(confirmation(page)).toHaveText("The role is saved.");
  await visitor.ok("POST", "team", { first: "Fay", last: "Desk", email: "fay@example.com", role: "viewer" });
  await follow(page, "People");
  await press(page, "Change the roles of Fay Desk");
  await field(page, "Viewer").uncheck();
  await field(page, "Front desk").check();
  await page.getByText("Limit to campuses or programs").click();
  await field(page, "Northgate").check();
  await expectAccessible(page);
  await press(page, "Save");
  await expect(page.getByRole("row", { name: /Fay Desk/ })).toContainText("Front deskNorthgate");
});

test("the people list works by keyboard, keeps its place beside a record, and remembers columns and views", async ({
  newPage,
  demoUrl,
}) => {
  const { page } = await as(newPage, demoUrl, "admissions", "/admin_view_candidates?stage=enrolled");
  await follow(page, "Name");
  await expect(page.getByRole("columnheader").first()).toHaveAttribute("aria-sort", "ascending");
  const names = page.locator("tbody a[id]");
  const [second, third] = [await names.nth(1).innerText(), await names.nth(2).innerText()];
  const preview = page.getByRole("complementary", { name: "Preview" });
  await names.first().focus();
  for (const key of ["ArrowDown", "x", "Space"]) await page.keyboard.press(key);
  await expect(preview.getByRole("heading").first()).toHaveText(second);
  await page.keyboard.press("j");
  await expect(preview.getByRole("heading").first()).toHaveText(third);
  await page.keyboard.press("ArrowRight");
  await expect(preview).toBeFocused();
  await expectAccessible(page);
  await press(page, "Edit Owner");
  await preview.getByLabel("Owner", { exact: true }).selectOption({ label: "Noor Halvorsen" });
  await press(page, "Save");
  await expect(page.getByRole("row", { name: third })).toContainText("Noor Halvorsen");
  await page.keyboard.press("Escape");
  await expect(names.nth(2)).toBeFocused();
  await expect(field(page, `Select ${second}`)).toBeChecked();
  await field(page, `Select ${second}`).uncheck();

  await press(page, "Columns");
  await field(page, "Has a laptop").last().check();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("columnheader").last()).toHaveText("Has a laptop");
  await press(page, "Save view");
  await fill(page, { Name: "Laptops" });
  await press(page, "Save");
  await expect(page.getByRole("link", { name: "Laptops" })).toHaveAttribute("aria-current", "true");
  await fill(page, { "Rows per page": "5 per page" });
  await expect(names).toHaveCount(5);
  await open(page, `${demoUrl}/admin_view_candidates`);
  await expect(names).toHaveCount(5);
  await expect(page.getByRole("columnheader").last()).toHaveText("Has a laptop");
  await follow(page, "Laptops");
  await expect(names.nth(1)).toHaveText(second);
  await fill(page, { "Rows per page": "20 per page" });
  await expect(names).toHaveCount(20);
});

test("a bulk action reaches everybody who matches, and a record that has gone leaves the list standing", async ({
  newPage,
  demoUrl,
}) => {
  const { page, visitor } = await as(newPage, demoUrl, "admin");
  const sheet = new FormData();
  const rows = Array.from({ length: 130 }, (_, n) => `Many,Folk${n},${n}@many.example`);
  sheet.set("file", new File([["first,last,email", ...rows].join("\n")], "many.csv"));
  await visitor.ok("POST", "candidates/import", sheet);
  await open(page, `${demoUrl}/admin_view_candidates?q=many.example&by=name`);
  await visitor.ok("DELETE", `candidates/${(await visitor.ok("GET", "candidates?q=many.example")).items[0].id}`);
  await page.locator("tbody td").first().click();
  await expect(page.getByText("This record could not be opened")).toBeVisible();
  await press(page, "Close");

  await field(page, "Everyone on this page").check();
  await press(page, "Select all 130 that match");
  await press(page, "Actions");
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await press(page, "Delete");
  await expect(page.getByRole("alert")).toHaveText("Please type how many people this is.");
  await fill(page, { "Type 129 to confirm": "129" });
  await press(page, "Delete");
  await expect(page.getByText("Deleted: 129 people.")).toBeVisible({ timeout: 90_000 });
  expect((await visitor.ok("GET", "candidates?q=many.example")).total).toBe(0);
});

test("no page offers a member of staff a link that they cannot open", async ({ demoUrl }) => {
  const admin = await new Visitor(demoUrl).signIn("admin@example.com");
  const [{ id: campusId }] = (await admin.ok("GET", "campuses")).items.filter(({ name }) => name === "Riverside");
  const invited = await admin.ok("POST", "team", {
    first: "Campus",
    last: "Head",
    email: "head@example.com",
    role: "admin",
    campusIds: [campusId],
  });
  const head = new Visitor(demoUrl);
  await head.ok("POST", new URL(invited.url).pathname.replace("/invitation", "invitations"), passwordPair());
  const roles = ["admissions", "coach", "instructor", "finance", "partnerships", "viewer"];
  const staff = {
    head,
    ...Object.fromEntries(
      await Promise.all(roles.map(async (role) => [role, await new Visitor(demoUrl).signIn(`${role}@example.com`)])),
    ),
  };
  const dead = [];
  for (const [role, visitor] of Object.entries<Visitor>(staff)) {
    // One address of each shape, beside the page that linked to it.
    const found = new Map([["/today", ["/today", ""]]]);
    for (const [address, from] of found.values()) {
      const { status, text } = await visitor.send("GET", address);
      if (status !== 200) dead.push(`${role}: ${from} links to ${address}, which answers ${status}`);
      if (address.startsWith("/api/") || !text.includes('aria-label="Main"') || !text.includes("Logout")) continue;
      for (const [, href] of text.matchAll(/<a [^>]*href="(\/[^"]*)"/g)) {
        const shape = href.split("?")[0].replace(/[0-9a-f-]{36}/g, ":id");
        if (!found.has(shape)) found.set(shape, [href.replaceAll("&amp;", "&"), address]);
      }
    }
    expect(found.size).toBeGreaterThan(10);
  }
  expect(dead).toEqual([]);
});
