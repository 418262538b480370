import { writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { LIMITS } from "~/platform/limits";
import {
  expectAccessible,
  expectFieldError,
  field,
  fill,
  follow,
  logIn,
  open,
  press,
  shareCookies,
  test,
  upload,
} from "~tests/support/browser";
import { samplePdf } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

const adminOf = (url: string) => new Visitor(url).signIn("admin@example.com");

for (const javaScriptEnabled of [true, false]) {
  const how = javaScriptEnabled ? "with scripts" : "before scripts load";
  const email = (name: string) => `${name}.${javaScriptEnabled}@example.com`;
  const visit = (page, url: string) => (javaScriptEnabled ? open(page, url) : page.goto(url));

  test(`the contact form explains, keeps, thanks and clears ${how}`, async ({ newPage, demoUrl }) => {
    const page = await newPage({ javaScriptEnabled, reducedMotion: "reduce" });
    await visit(page, demoUrl);
    await fill(page, {
      "Your first name": "Zoë",
      "Your last name": "D'Arcy",
      "Your email": "zoe@",
      Message: "One\nTwo",
    });
    await press(page, "Send message");
    await expect(page.getByText("Please enter valid email.")).toBeInViewport();
    await fill(page, { "Your email": email("zoe"), "Who are you?": "Student" });
    await press(page, "Send message");
    await expect(page.getByRole("dialog", { name: "Thank You" })).toBeInViewport();
    await press(page, "Done");
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(field(page, "Message")).toHaveValue("");
    const { items } = await (await adminOf(demoUrl)).ok("GET", `messages?q=${email("zoe")}`);
    expect(items).toMatchObject([
      { kind: "contact", lastName: "D'Arcy", message: expect.stringMatching(/^One\r?\nTwo$/) },
    ]);
  });

  test(`the waitlist and an internship take an application ${how}`, async ({ newPage, demoUrl }) => {
    const page = await newPage({ javaScriptEnabled, reducedMotion: "reduce" });
    const person = { "First name": "Sam", "Last name": "Okoro", Email: email("sam") };
    await visit(page, `${demoUrl}/Application`);
    await fill(page, { ...person, Program: "Cybersecurity" });
    await press(page, "Submit");
    await follow(page, "Return to Home");
    await page.getByRole("contentinfo").getByRole("link", { name: "Careers" }).click();
    await page.getByRole("link", { name: "Apply Today: Full-Stack" }).click();
    await fill(page, person);
    await press(page, "Submit");
    await expect(page.getByText("Please complete all fields and upload your resume.")).toBeVisible();
    for (const size of javaScriptEnabled
      ? [LIMITS.documentBytes + 1, 4 * LIMITS.documentBytes]
      : [LIMITS.documentBytes + 1]) {
      // From the disk, since Playwright takes many seconds to send the browser that much.
      const path = test.info().outputPath(`cv-${size}.pdf`);
      await writeFile(path, Buffer.alloc(size));
      await field(page, "Resume").setInputFiles(path);
      await press(page, "Submit");
      await expect(field(page, "Resume")).toHaveAccessibleDescription(/The limit is 10 MB/);
    }
    await upload(page, "Resume", "cv.pdf", await samplePdf("Sam"));
    await press(page, "Submit");
    await follow(page, "Return to Careers Page");
    const admin = await adminOf(demoUrl);
    for (const list of ["waitlist", "internship-applications"])
      expect((await admin.ok("GET", `${list}?q=${person.Email}`)).total).toBe(1);
  });
}

test("a visitor reads the site on a phone, and each page is counted without a cookie", async ({ newPage, demoUrl }) => {
  const admin = await adminOf(demoUrl);
  const counted = async () =>
    (await admin.ok("GET", "visits")).events.find(({ event }) => event === "visited_resources_page").count;
  const before = await counted();
  const page = await newPage({ viewport: { width: 360, height: 740 } });
  await open(page, demoUrl);
  await page.getByRole("tab", { name: "Hiring Manager" }).click();
  await expect(page.getByRole("tabpanel")).toContainText("Say what you need");
  await expect(page.getByRole("link", { name: /^Read More/ })).toHaveCount(2);

  await press(page, "Menu");
  await follow(page, "Resources");
  await expect.poll(counted).toBe(before + 1);
  await follow(page, "Cybersecurity");
  await expect(page.getByRole("article")).toHaveCount(1);
  await page.getByRole("link", { name: /^Read More/ }).click();
  await expect(page.getByRole("link", { name: "Share on LinkedIn" })).toHaveAttribute(
    "href",
    new RegExp(`${encodeURIComponent(demoUrl)}%2Farticles%2Fwhat-a`),
  );
  const second = page.getByRole("link", { name: "Read More: Your retail job" });
  await page.getByRole("link", { name: "Read More: How to talk" }).scrollIntoViewIfNeeded();
  await expect(second).not.toBeInViewport({ ratio: 1 });
  await press(page, "Next articles");
  await expect(second).toBeInViewport({ ratio: 1 });

  await follow(page, "Your privacy");
  await expect(page.getByRole("dialog", { name: "Privacy Policy" })).toContainText("This is a template");
  await expectAccessible(page);
  await press(page, "Close");
  await expect(page.getByRole("link", { name: "Your privacy" })).toBeFocused();
  expect(await page.context().cookies()).toEqual([]);

  const missing = await open(page, `${demoUrl}/articles/no-such-article`);
  expect([missing.status(), page.url()]).toEqual([404, `${demoUrl}/404`]);
});

test("the top navigation fits each role", async ({ newPage, demoUrl }) => {
  const expected = {
    employer: ["/command_center", 0],
    university: ["/Student_Progress", 0],
    hr: ["/Hiring_Requirements", 1],
    student: ["/student_command_center", 1],
    admin: ["/admin_command_center", 1],
  } as const;
  const page = await newPage();
  for (const [role, [dashboard, applyLinks]] of Object.entries(expected)) {
    await shareCookies(page, await new Visitor(demoUrl).signIn(`${role}@example.com`));
    await open(page, `${demoUrl}/about`);
    const header = page.getByRole("banner");
    await expect(header.getByRole("link", { name: "Dashboard" })).toHaveAttribute("href", dashboard);
    await expect(header.getByRole("link", { name: "Apply Now" })).toHaveCount(applyLinks);
    await expect(header.getByText("Log In")).toBeHidden();
  }
});

test("a partner's message reaches the inbox, where an admin pages, filters, handles and exports", async ({
  newPage,
  demoUrl,
}) => {
  const page = await newPage();
  await open(page, `${demoUrl}/university`);
  await fill(page, {
    "Your first name": "Inès",
    "Your last name": "Quarrel",
    "Your email": "ines@college.example",
    Message: "=SUM(A1) <b>bold</b>",
  });
  await press(page, "Send message");
  await press(page, "Done");

  await logIn(page, demoUrl, "admin@example.com", DEMO_PASSWORD);
  await follow(page, "Messages");
  await fill(page, { "Rows per page": "5 per page" });
  await expect(page.getByText(/^1–5 of/)).toBeVisible();
  await fill(page, { "Rows per page": "20 per page" });
  await expect(page.getByText(/^1–(\d+) of \1$/)).toBeVisible();
  await fill(page, { Form: "Partner", Sender: "University", "Search names and messages": "quarrel" });
  await expect(page.getByText("1–1 of 1")).toBeVisible();
  await expect(page.getByRole("row", { name: "Quarrel" })).toContainText("=SUM(A1) <b>bold</b>");
  await press(page, "Mark handled");
  await expect(page.getByRole("button", { name: "Reopen" })).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent("download"), follow(page, "Export CSV")]);
  const lines = Buffer.concat(await (await download.createReadStream()).toArray())
    .toString()
    .trim()
    .split("\r\n");
  expect(lines).toEqual([
    expect.stringContaining("first,last"),
    expect.stringContaining("Inès,Quarrel,ines@college.example,University,Partner,'=SUM(A1)"),
  ]);

  await page.getByRole("link", { name: /^Waitlist/ }).click();
  await press(page, "Announce reopening");
  await press(page, "Send the mail");
  await expect(page.getByText(/Mails on their way: \d/)).toBeVisible();
  const admin = await adminOf(demoUrl);
  await expect.poll(async () => (await admin.ok("GET", "mail?q=reopened")).total).toBeGreaterThanOrEqual(8);
});

test("the bootcamp wizard asks for the bootcamp", async ({ newPage, demoUrl }) => {
  const page = await newPage();
  await open(
    page,
    `${demoUrl}/byp-bootcamp?first=Ola&last=Berg&email=ola.berg@example.com&course=Cyber&relocate=notWilling`,
  );
  await press(page, "Continue");
  await expectFieldError(page, "Which bootcamp did you finish?", "Please choose your bootcamp.");
  await expect(page.getByLabel("Profile Picture")).toHaveCount(0);
});
