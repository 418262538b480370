import { expect } from "@playwright/test";
import { expectAccessible, field, fill, follow, open, press, shareCookies, test, upload } from "~tests/support/browser";
import { type RunningSchool, startSchool } from "~tests/support/running-app";
import { internshipForm, passwordPair, sidewaysPhoto } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

let app: RunningSchool;
let admin: Visitor;

test.beforeAll(async () => {
  app = await startSchool("empty");
  admin = new Visitor(app.url);
  const school = { schoolName: "Summit", timeZone: "UTC", first: "Dana", last: "Whit", email: "dana@example.com" };
  await admin.ok("POST", `setup/${app.setupLink.split("/").at(-1)}`, { ...school, ...passwordPair() });
});

test.afterAll(() => app.close());

test("an admin brands an empty school and writes its site, without a developer", async ({ newPage }) => {
  const [page, visitor] = [await newPage(), await newPage()];
  await shareCookies(page, admin);
  const picture = await sidewaysPhoto();
  const addImage = async (label: string) => {
    await upload(page, label, "picture.jpg", picture);
    await expect(page.getByText("Choose another").filter({ visible: true }).last()).toBeVisible();
  };

  await test.step("empty sections are left out", async () => {
    await open(visitor, app.url);
    await expect(visitor.getByRole("main")).not.toContainText(/Testimonials|Employers we work with|The latest/);
  });

  await test.step("name, logo, colour and contact details", async () => {
    await open(page, `${app.url}/admin/site`);
    await fill(page, {
      "School name": "Peak & <Co>",
      Color: "#ffd400",
      Email: "hello@peak.example",
      Instagram: "example.com/peak",
    });
    await addImage("Logo");
    await press(page, "Save settings");
    await expect(page.getByText("Saved.")).toBeVisible();
  });

  await test.step("pages that are not true of the school are taken off", async () => {
    const statusOf = async (path: string) => (await fetch(app.url + path)).status;
    expect(await statusOf("/careers")).toBe(200);
    await follow(page, "Pages");
    for (const name of [/^Careers/, /^About/]) {
      await page.getByRole("row", { name }).getByRole("button", { name: "Hide" }).click();
      await expect(page.getByRole("row", { name })).toContainText("Hidden");
    }
    const paths = ["/careers", "/Growth-Strategy-Virtual-Internship", "/about", "/veterans"];
    expect(await Promise.all(paths.map(statusOf))).toEqual([404, 404, 404, 200]);
    await open(visitor, app.url);
    await expect(visitor.locator("a[href='/about'], a[href='/careers']")).toHaveCount(0);
    const sitemap = await (await fetch(`${app.url}/sitemap.xml`)).text();
    expect(paths.filter((path) => sitemap.includes(path))).toEqual(["/veterans"]);
    const form = await internshipForm("late@example.com");
    expect((await new Visitor(app.url).send("POST", "internship-applications", form)).status).toBe(409);
    await admin.ok("PUT", "site/hidden-pages", {});
    expect(await statusOf("/careers")).toBe(200);
  });

  await test.step("a page of the school's own, first as a draft, and then in the menu", async () => {
    await press(page, "Add page");
    await fill(page, { Title: "Donate", Address: "donate" });
    await press(page, "Add and edit");
    for (const [kind, title] of [
      ["Call to action", "Give <today>"],
      ["Text with picture", "Why give"],
    ]) {
      await fill(page, { "Choose a section": kind });
      await press(page, "Choose a section: add it");
      await field(page, "Title").last().fill(title);
    }
    await press(page, "Move 3. Text with picture up");
    await press(page, "Save and preview");
    const headings = ["Why give", "Give <today>"];
    await expect(page.frameLocator("iframe").getByRole("main").getByRole("heading", { level: 2 })).toHaveText(headings);
    await expectAccessible(page);
    expect((await fetch(`${app.url}/donate`)).status).toBe(404);
    await press(page, "Publish");
    await expect(page.getByText("Published", { exact: true })).toBeVisible();

    await open(page, `${app.url}/admin/site/menu`);
    await press(page, "Add a menu link");
    await fill(page, { "Words of menu link 6": "Donate", "Address of menu link 6": "/donate" });
    await page.getByRole("button", { name: /^Save/ }).click();
    await expect(page.getByText("Saved.")).toBeVisible();
    await open(visitor, app.url);
    await follow(visitor, "Donate");
    await expect(visitor.getByRole("main").getByRole("heading", { level: 2 })).toHaveText(headings);
  });

  await test.step("a testimonial and an employer's logo", async () => {
    await follow(page, "Endorsements");
    await press(page, "Add a testimonial");
    await fill(page, { "What they said": "I <3 this school", Name: "Noor" });
    await press(page, "Save");
    await expect(page.getByRole("dialog")).toBeHidden();
    await press(page, "Add a logo");
    await fill(page, { Employer: "Marsh & Co" });
    await addImage("Logo");
    await press(page, "Save");
    await expect(page.getByRole("img", { name: "Marsh & Co" })).toBeVisible();
  });

  await test.step("the terms", async () => {
    await follow(page, "Terms");
    await page.getByRole("textbox", { name: "Text" }).fill("Be kind.");
    await press(page, "Publish");
    await expect(page.getByText("This is a template")).toBeHidden();
    await expect(page.getByRole("main").getByText("Saved.")).toBeVisible();
  });

  await test.step("an article with formatting and pictures, first as a draft", async () => {
    await follow(page, "Articles");
    await follow(page, "New article");
    await fill(page, { Title: "Our first <cohort>", "Tags (optional)": "News, C++," });
    await page.getByRole("textbox", { name: "Text" }).click();
    await page.keyboard.type("It was **great** <script>.\n## Next steps\n- Apply at example.com \n\n");
    await press(page, "Image");
    await addImage("Image");
    await fill(page, { "What it shows": "The class" });
    await press(page, "Insert");
    await expect(page.getByRole("dialog")).toBeHidden();
    await page.keyboard.type("The end.");
    await addImage("Cover (optional)");
    await follow(page, "Articles");
    await press(page, "Keep editing");
    await press(page, "Save draft");
    await expect(page.getByText("Saved.")).toBeVisible();
    expect((await new Visitor(app.url).ok("GET", "articles")).total).toBe(0);
    await press(page, "Publish");
    await expect(page.getByRole("link", { name: "View on the site" })).toBeVisible();
    await page.reload();
    await expect(field(page, "Tags (optional)")).toHaveValue("News, C++");
  });

  await test.step("a visitor sees it all, readable in that colour", async () => {
    await open(visitor, app.url);
    await expect(visitor).toHaveTitle(/· Peak & <Co>$/);
    await expect(visitor.getByRole("banner").locator("img")).toHaveJSProperty("naturalWidth", 300);
    await expect(visitor.getByText("I <3 this school")).toBeVisible();
    await expect(visitor.getByRole("link", { name: "on Instagram" })).toHaveAttribute(
      "href",
      "https://example.com/peak",
    );
    await expect(visitor.getByRole("button", { name: "Apply Now" })).toHaveCSS("background-color", /, 0\)$/);
    for (const colorScheme of ["dark", "light"] as const) {
      await visitor.emulateMedia({ colorScheme });
      await expect(visitor.locator("html")).toHaveCSS("color-scheme", colorScheme);
      await expectAccessible(visitor);
    }
    await follow(visitor, "Our first <cohort>");
    const article = visitor.getByRole("article");
    await expect(article.getByRole("heading", { level: 2 })).toHaveText("Next steps");
    await expect(article.locator("strong")).toHaveText("great");
    await expect(article).toContainText("<script>");
    await expect(article.getByRole("link", { name: "example.com" })).toHaveAttribute("href", "https://example.com");
    await article.getByRole("img", { name: "The class" }).scrollIntoViewIfNeeded();
    await expect(article.getByRole("img", { name: "The class" })).toHaveJSProperty("naturalWidth", 300);
    await follow(visitor, "Terms and Conditions");
    await expect(visitor.getByRole("main")).toContainText(/Last updated.*Be kind\./);
  });
});
