import { expect, type Page } from "@playwright/test";
import ICAL from "ical.js";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { rightAnswers } from "~tests/support/answer-key";
import { expectAccessible, field, fill, follow, logIn, open, press, test, upload } from "~tests/support/browser";
import { cutOffTexts, spanish as es, textsOn } from "~tests/support/pseudo-language";
import { type RunningSchool, startSchool } from "~tests/support/running-app";
import { inquiryRequest, PASSWORD, passwordPair, samplePdf, sidewaysPhoto } from "~tests/support/samples";
import { startSmtp } from "~tests/support/smtp";
import { Visitor } from "~tests/support/visitor";

const [DANA, LUZ, MANAGER] = ["dana@example.com", "luz@example.com", "renata@birch.example.com"];

const ENGLISH = /\b(the|your?|and|with|please|this|from|Monday|Tuesday|Wednesday|Thursday|Friday)\b/i;

let smtp: Awaited<ReturnType<typeof startSmtp>>;
let app: RunningSchool;

test.beforeAll(async () => {
  smtp = await startSmtp();
  app = await startSchool("empty", { SMTP_URL: smtp.url });
});

test.afterAll(async () => {
  await app.close();
  await smtp.stop();
});

async function mailWith(address: string, words: string) {
  const find = () => smtp.to(address).find(({ subject, text }) => `${subject} ${text}`.includes(words));
  await expect.poll(find, `a mail to ${address} with "${words}"`).toBeDefined();
  return find();
}

async function mailedLink(address: string, kind: string) {
  return new RegExp(`http:\\S+/${kind}/[\\w-]+`).exec((await mailWith(address, `/${kind}/`)).text)[0];
}

async function expectSpanish(page: Page) {
  await expect(page.locator("html")).toHaveAttribute("lang", "es");
  expect((await textsOn(page)).filter((text) => ENGLISH.test(text))).toEqual([]);
  expect(await cutOffTexts(page)).toEqual([]);
}

/** Each step is read before it is left. */
async function send(page: Page, values: Record<string, string>, button: string) {
  await fill(page, Object.fromEntries(Object.entries(values).map(([label, value]) => [es(label), value])));
  await expectSpanish(page);
  await press(page, es(button));
}

test("one person goes from the home page to a booked interview in Spanish, on a phone", async ({ newPage }) => {
  const staff = await newPage({ locale: "es-MX" });
  const luz = await newPage({ locale: "es-MX", timezoneId: "America/Chicago", viewport: { width: 360, height: 740 } });
  const admin = new Visitor(app.url);
  const name = { "First name": "Luz", "Last name": "Peña", Email: LUZ, Program: es("Full-Stack Development") };

  await test.step("the school turns Spanish on, and its staff go on reading English", async () => {
    await open(staff, app.setupLink);
    await fill(staff, { "School name": "Cumbre", "First name": "Dana", "Last name": "Whitcombe", Email: DANA });
    await staff.getByLabel("Keep the example").check();
    await fill(staff, { "New password": PASSWORD, "Re-enter password": PASSWORD });
    await press(staff, "Create the school");
    await expect(staff).toHaveTitle("Dashboard · Cumbre");
    await open(staff, `${app.url}/admin/site/languages`);
    await staff.getByRole("checkbox", { name: "Spanish" }).check();
    await press(staff, "Save");
    await expect(staff.getByText("All translated")).toBeVisible();
    await admin.signIn(DANA, PASSWORD);
  });

  await test.step("her phone's language decides, and she applies", async () => {
    await open(luz, app.url);
    await expect(luz).toHaveURL(`${app.url}/es`);
    await expectAccessible(luz);
    await send(luz, name, "Apply Now");
    await expect(luz).toHaveURL(`${app.url}/es/future-cohorts`);
    await send(luz, { "Would you relocate?": es("Willing to relocate within my region") }, "Continue");
    const silence = es("I prefer not to answer");
    await send(
      luz,
      { Ethnicity: es("Two or more"), Gender: es("Female"), "Veteran status": silence, "Disability status": silence },
      "Continue",
    );
    await send(luz, { Institution: "Instituto Lago" }, "Continue");
    await expect(field(luz, es("Degree level"))).toHaveAccessibleDescription(/^Elige/);
    await send(
      luz,
      { "Degree level": es("Bachelor's"), "Field of study": "Historia", "Start date": "2019-09-01" },
      "Continue",
    );
    await send(luz, { "Job title": "Panadera", Company: "Miga", "Start date": "2023-06-01" }, "Continue");
    await upload(luz, es("Resume"), "Currículum.pdf", await samplePdf("Panadera"));
    await upload(luz, es("Profile Picture"), "yo.jpg", await sidewaysPhoto());
    for (const box of await luz.getByRole("checkbox").all()) await box.check();
    await send(
      luz,
      {
        "Where did you hear about us?": es("Referral"),
        "Will you look for a job in this field afterwards?": es("Yes"),
      },
      "Submit",
    );
    await expect(luz.getByRole("heading", { name: es("Application Submitted") })).toBeVisible();
  });

  await test.step("she passes the assessment and gets her account", async () => {
    await open(luz, `${app.url}/bc-exam-start`);
    await luz.getByRole("checkbox").check();
    await send(luz, name, "Begin Assessment");
    await expect(luz).toHaveURL(`${app.url}/es/bc-exam`);
    const { items } = await admin.ok("GET", "texts/es?place=Assessment");
    for (const [index, answer] of rightAnswers().entries()) {
      const option = items.find(({ source }) => source === answer)?.shipped ?? answer;
      await luz
        .getByRole("group", { name: `Pregunta ${index + 1} ` })
        .getByRole("radio", { name: option, exact: true })
        .check();
      if (index % 6 === 5) await send(luz, {}, index < 23 ? "Next Page" : "Submit");
    }
    await expect(luz).toHaveURL(`${app.url}/es/exam-complete`);
    await open(luz, await mailedLink(LUZ, "invitation"));
    await send(luz, { "New password": PASSWORD, "Re-enter password": PASSWORD }, "Set password and sign in");
    await press(luz, es("Continue"));
    await expect(luz.getByRole("heading", { name: es("Student Dashboard") })).toBeVisible();
    await expectSpanish(luz);
  });

  await test.step("an employer who reads English asks for her, and she books", async () => {
    const [{ id }] = (await admin.ok("GET", "candidates?language=es")).items;
    await admin.ok("PUT", `candidates/${id}/availability`, { available: true });
    const partner = { first: "Renata", last: "Holloway", email: MANAGER, role: "employer", organizationName: "Birch" };
    const { url } = await admin.ok("POST", "partners", partner);
    const employer = new Visitor(app.url);
    await employer.ok("POST", `invitations/${url.split("/").at(-1)}`, passwordPair());
    await employer.ok("POST", "inquiries", inquiryRequest(id));

    await open(luz, await mailedLink(LUZ, "book"));
    await luz.getByRole("radio").last().check();
    await send(luz, {}, "Confirm this time");
    await follow(luz, es("See my interviews"));
    await expect(luz.getByRole("row", { name: "Birch" })).toContainText(/10:00 a\.m\./);
    await expectSpanish(luz);
  });

  await test.step("every mail to her is in Spanish, and none to the others", async () => {
    const { attachments } = await mailWith(LUZ, es("Interview booked"));
    const calendar = attachments.find(({ contentType }) => contentType === "text/calendar").content.toString();
    const event = new ICAL.Event(new ICAL.Component(ICAL.parse(calendar)).getFirstSubcomponent("vevent"));
    expect(event.summary).toMatch(/^Entrevista/);
    expect(event.description).not.toMatch(ENGLISH);
    expect(smtp.to(LUZ).length).toBeGreaterThanOrEqual(5);
    for (const { subject, text, html } of smtp.to(LUZ)) {
      expect(`${subject} ${text.replace(/http\S+/g, "")}`).not.toMatch(ENGLISH);
      expect(html).toContain('lang="es"');
    }
    await mailWith(MANAGER, "Interview booked");
    for (const { text } of [...smtp.to(MANAGER), ...smtp.to(DANA)]) expect(text).not.toMatch(/\b(tu|de|la)\b|\/es\//);
  });

  await test.step("the switch changes her record, so that it holds on another device", async () => {
    await open(luz, `${app.url}/es/resources`);
    await press(luz, "English");
    await expect(luz).toHaveURL(`${app.url}/resources`);
    const laptop = await newPage({ locale: "en-US" });
    await logIn(laptop, app.url, LUZ, PASSWORD);
    await expect(laptop.getByRole("heading", { name: "Student Dashboard" })).toBeVisible();
    await press(laptop, "Español");
    await expect(laptop.getByRole("heading", { name: es("Student Dashboard") })).toBeVisible();
    expect((await admin.ok("GET", "candidates?language=es")).total).toBe(1);
  });
});

test("staff translate what the school has written, and visitors read it at once", async ({ newPage, demoUrl }) => {
  const page = await newPage();
  await logIn(page, demoUrl, "admin@example.com", DEMO_PASSWORD);
  await page.waitForURL((url) => url.pathname !== "/login");
  await open(page, `${demoUrl}/admin/site/languages`);
  await follow(page, "Translate what is left");
  const title = "What a security analyst does before lunch";
  const visitor = new Visitor(demoUrl);
  expect((await visitor.send("GET", "/es/resources")).text).toContain(title);
  await fill(page, { "Search in both languages": "before lunch" });
  await expect(page.getByRole("main").locator("textarea")).toHaveCount(1);
  await page.getByRole("textbox", { name: title }).fill("La mañana de una <analista>");
  await page.keyboard.press("Tab");
  await expect
    .poll(async () => (await visitor.send("GET", "/es/resources")).text)
    .toContain("La mañana de una &lt;analista&gt;");
  expect((await visitor.send("GET", "/resources")).text).toContain(title);
});
