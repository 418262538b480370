import { once } from "node:events";
import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { recordPath } from "~/features/candidates/paths";
import { PAGES } from "~/pages/route-table";
import {
  expectAccessible,
  expectFieldError,
  field,
  fill,
  follow,
  open,
  press,
  test,
  upload,
} from "~tests/support/browser";
import { startApp } from "~tests/support/running-app";
import { inquiryRequest, PASSWORD, passwordPair, samplePdf } from "~tests/support/samples";
import { scratchFolder } from "~tests/support/scratch";
import { Visitor } from "~tests/support/visitor";

const ROSA = "rosa@example.com";
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const EXAMPLE =
  /full.?stack|cyber|angular|react\.js|\bjava\b|mongodb|front-end|penetration|remote-friendly|bootcamp|internship|veterans|recitation|assessment|\$25|3,997|six weeks/gi;

let app: Awaited<ReturnType<typeof startApp>>;
let folder: ReturnType<typeof scratchFolder>;

test.beforeAll(async () => {
  folder = scratchFolder();
  app = await startApp(folder.path);
});

test.afterAll(() => app.stop().finally(folder.remove));

test("a blank school takes one person from a phone to the roster, and shows no word of the example", async ({
  newPage,
}) => {
  test.setTimeout(180_000);
  const [admin, phone, laptop] = [await newPage(), await newPage(PHONE), await newPage()];
  const api = new Visitor(app.url);

  await test.step("set-up, with a free program, a campus and a cohort", async () => {
    await open(admin, app.setupLink);
    await fill(admin, {
      "School name": "Bridge Works",
      "First name": "Dana",
      "Last name": "Whitcombe",
      Email: "dana@example.com",
    });
    await admin.getByLabel("Start blank").check();
    await fill(admin, { "New password": PASSWORD, "Re-enter password": PASSWORD });
    await press(admin, "Create the school");
    await expect(admin).toHaveTitle("Dashboard · Bridge Works");
    await api.signIn("dana@example.com", PASSWORD);

    const menu = admin.getByRole("navigation").first();
    await expect(menu).toContainText("Admissions");
    await expect(menu).not.toContainText("Payments");
    await expect(admin.getByRole("link", { name: "Caseload" })).toHaveCount(0);
    await follow(admin, "Choose the parts that you use");
    await admin.getByRole("switch", { name: "Coaching" }).check();
    await expect(admin.getByText("Saved")).toBeVisible();
    await follow(admin, "Dashboard");
    await expect(admin.getByRole("link", { name: "Caseload" })).toBeVisible();

    await follow(admin, "Set up your programs");
    await press(admin, "Add program");
    await field(admin, "Name").fill("Diseño web (evenings)");
    await expect(field(admin, "Code")).toHaveValue("DisenoWebEvenings");
    await fill(admin, {
      ...{
        Name: "Help Desk",
        Code: "Desk",
        "A graduate is called": "Support Technician",
        Format: "In person",
        Weeks: "10",
      },
      "Summary for the website": "Mend computers and help the people who use them.",
      ...{ "Skill 1": "Hardware", "Skill 2": "Networks", "Skill 3": "Customer care", "Weight 3": "2" },
    });
    await admin.getByRole("dialog").getByRole("button", { name: "Add program" }).click();
    await expect(admin.getByText("Customer care 50%")).toBeVisible();

    await open(admin, `${app.url}/admin/school/campuses`);
    await press(admin, "Add campus");
    await fill(admin, { Name: "Eastside", "Address (optional)": "4 Sample Avenue" });
    await field(admin, "Name").press("Enter");
    await expect(admin.getByRole("cell", { name: "4 Sample Avenue" })).toBeVisible();
    await follow(admin, "Cohorts");
    await press(admin, "Add cohort");
    await fill(admin, { Name: "Spring", Program: "Help Desk", Campus: "Eastside", "First day": "2031-03-03" });
    await expect(field(admin, "Last day")).toHaveValue("2031-05-11");
    await fill(admin, { "Last day": "2031-05-09" });
    await press(admin, "Create cohort");
    await expect(admin.getByRole("dialog")).toBeHidden();
    const { id: campusId } = await api.ok("POST", "campuses", { name: "Westside", timeZone: "America/Denver" });
    await api.ok("POST", "cohorts", {
      name: "Winter",
      course: "Desk",
      campusId,
      startsOn: "2031-01-06",
      endsOn: "2031-03-14",
      capacity: 9,
    });
  });

  await test.step("a question of the school's own is asked on a condition", async () => {
    await open(admin, `${app.url}/admin/school/fields`);
    for (const [Label, Type] of [
      ["Do you care for a child?", "Yes or no"],
      ["Hours of care needed", "Number"],
    ]) {
      await press(admin, "Add field");
      await fill(admin, { Label, Type });
      await admin.getByRole("dialog").getByRole("button", { name: "Add field" }).click();
      await expect(admin.getByRole("dialog")).toBeHidden();
    }
    await open(admin, `${app.url}/admin/admissions/forms/Desk/standard`);
    await admin.getByText("Page 4").click();
    for (const question of ["Do you care for a child?", "Hours of care needed"]) {
      await fill(admin, { "Choose a question": question });
      await admin.getByRole("button", { name: "Choose a question: add it" }).filter({ visible: true }).click();
      await field(admin, "Required").last().check();
    }
    await field(admin, "Ask it").last().selectOption({ label: "Depending on “Do you care for a child?”" });
    await field(admin, "Yes").check();
    await expectAccessible(admin);
    await press(admin, "Save and preview");
    await expect(admin.frameLocator("iframe").getByRole("heading", { name: "Let's start with you" })).toBeVisible();
    await press(admin, "Publish");
    await expect(admin.getByText("Published", { exact: true })).toBeVisible();
  });

  await test.step("a closed program says so first", async () => {
    await open(phone, `${app.url}/apply/Desk`);
    await expect(phone.getByText("Applications are closed for now")).toBeVisible();
    await follow(admin, "Dashboard");
    await follow(admin, "Open applications");
    await admin.getByRole("switch", { name: "Help Desk takes applications" }).check();
    await expect(admin.getByText("Saved")).toBeVisible();
  });

  await test.step("an application begins on a laptop, with a resume, and ends on a phone", async () => {
    await open(laptop, `${app.url}/programs/Desk`);
    await expect(laptop.getByRole("main")).toContainText(/in person · Free.*Spring.*Eastside/is);
    await laptop.getByRole("main").getByRole("link", { name: "Apply Now" }).first().click();
    await fill(laptop, { "First name": "Rosa", "Last name": "Núñez", Email: ROSA });
    await fill(laptop, { "Which campus would you attend?": "Eastside" });
    const resume = await samplePdf(
      "Rosa Nunez\n(202) 555-0143\nExperience\nCashier, Juniper Street Market, Jun 2023 - Present",
    );
    await upload(laptop, "Resume (optional)", "rosa.pdf", resume);
    await expect(laptop.getByLabel(/^Phone/)).toHaveValue("(202) 555-0143");
    await press(laptop, "Save and finish later");
    await expect(laptop.getByText("We have mailed")).toBeVisible();

    await open(phone, app.url + (await api.mailedPath(ROSA, "apply-later")));
    await press(phone, "Carry on");
    await expect(field(phone, "Last name")).toHaveValue("Núñez");
    await expect(phone.getByText("rosa.pdf")).toBeVisible();
    await press(phone, "Continue");
    await expect(field(phone, "Company")).toHaveValue("Juniper Street Market");
    await press(phone, "Continue");
    await expect(phone.getByLabel("Middle Eastern or North African")).toBeVisible();
    await press(phone, "Continue");
    await expect(field(phone, "Do you care for a child?")).toBeVisible();
    await expect(field(phone, "Hours of care needed")).toBeHidden();
    await fill(phone, { "Do you care for a child?": "Yes" });
    await phone.getByLabel("Show my profile to employers").check();
    await phone.getByLabel("I accept the Terms").check();
    await press(phone, "Submit");
    await expectFieldError(phone, "Hours of care needed", /Please/);
    await expectAccessible(phone);
    await fill(phone, { "Hours of care needed": "12" });
    await press(phone, "Submit");
    await expect(phone.getByRole("heading", { name: "Application Submitted" })).toBeVisible();
    expect((await phone.locator("body").innerText()).match(EXAMPLE)).toBeNull();
    await api.ok("POST", (await api.mailedPath(ROSA, "confirm")).replace("/confirm", "application-confirmations"));
  });

  await test.step("the admin reads the answers and gives a seat", async () => {
    const [{ id: rosa }] = (await api.ok("GET", "candidates")).items;
    await open(admin, app.url + recordPath(rosa, "training"));
    await fill(admin, { "Give a seat in": "Winter, Westside (9 free)" });
    await expect(admin.getByText("They asked for Eastside.")).toBeVisible();

    await open(admin, `${app.url}/admin/admissions`);
    await expect(admin.getByRole("main")).toContainText(/Hours of care needed\s*12/);
    await expect(admin.getByRole("main")).toContainText(/Campus wanted\s*Eastside/);
    const queued = [];
    for (const { id } of (await api.ok("GET", "campuses")).items)
      queued.push((await api.ok("GET", `admission-cases?campusId=${id}`)).total);
    expect(queued).toEqual([1, 0]);
    await press(admin, "Admit");
    await expect(field(admin, "Cohort").locator(":checked")).toHaveText("Spring, Eastside (24 free)");
    await fill(admin, { Cohort: "Winter, Westside (9 free)" });
    await expect(admin.getByText("Rosa Núñez asked for another campus.")).toBeVisible();
    await fill(admin, { Cohort: "Spring, Eastside (24 free)" });
    await press(admin, "Admit Rosa Núñez");
    await expect(admin.getByText("Admitted: Rosa Núñez")).toBeVisible();
    expect((await api.ok("GET", `mail?to=${ROSA}`)).items[0].text).toContain(
      "Its campus is Eastside, 4 Sample Avenue.",
    );
    await follow(admin, "Cohorts");
    await follow(admin, "Spring");
    await expect(admin.getByRole("link", { name: "Rosa Núñez" })).toBeVisible();
  });

  await test.step("no page or mail has a word of the example", async () => {
    const join = async (email: string) => {
      const visitor = new Visitor(app.url);
      await visitor.ok(
        "POST",
        (await api.mailedPath(email, "invitation")).replace("/invitation", "invitations"),
        passwordPair(),
      );
      return visitor;
    };
    const [{ id }] = (await api.ok("GET", "candidates")).items;
    await api.ok("PUT", `candidates/${id}/grades`, { skills: [80, 70, 90] });
    await api.ok("PUT", `candidates/${id}/availability`, { available: true });
    await api.ok("POST", "partners", {
      first: "Lee",
      last: "Marsh",
      email: "lee@example.com",
      role: "employer",
      organizationName: "Marsh & Co",
    });
    const readers = {
      visitor: new Visitor(app.url),
      employer: await join("lee@example.com"),
      student: await join(ROSA),
    };

    const said: Record<string, string> = {};
    const plain = PAGES.filter(({ path }) => !/[:*]|logout/.test(path));
    const sitemap = (await api.send("GET", "/sitemap.xml")).text;
    const more = {
      visitor: [...sitemap.matchAll(/<loc>http:\/\/[^/<]+(.*?)</g)].map(([, path]) => path || "/"),
      employer: [`/candidate_profile?id=${id}`, `/Hire_Candidates_Now?id=${id}`],
      student: [],
    };
    for (const [role, reader] of Object.entries(readers)) {
      const own = plain.filter(({ roles }) => (roles ? roles.includes(role) : role === "visitor"));
      for (const path of [...own.map((page) => page.path), ...more[role]]) {
        const { text } = await reader.send("GET", path);
        said[`${role} ${path}`] = text.replace(/<(script|style)\b.*?<\/\1>|<link\b[^>]*>/gs, "");
      }
    }
    await readers.employer.ok("POST", "inquiries", inquiryRequest(id, { role: "Help Desk" }));
    for (const { subject, text } of (await api.ok("GET", "mail?pageSize=100")).items) said[subject] = subject + text;

    expect(said[`employer /candidate_profile?id=${id}`]).toContain("Customer care");
    expect(said["visitor /"]).toContain("Help Desk");
    expect(Object.keys(said).length).toBeGreaterThan(50);
    const traces = Object.entries({ ...said, sitemap }).flatMap(([where, text]) =>
      [...text.matchAll(EXAMPLE)].map(({ index }) => `${where}: ${text.slice(Math.max(0, index - 40), index + 40)}`),
    );
    expect(traces).toEqual([]);
  });

  await test.step("the form can be embedded on a listed site, and on no other", async () => {
    const site = createServer((_, reply) =>
      reply
        .setHeader("content-type", "text/html")
        .end(`<iframe src="${app.url}/embed/Desk" width="600" height="900"></iframe>`),
    );
    await once(site.listen(0, "127.0.0.1"), "listening");
    const origin = `http://localhost:${site.address().port}`;
    const framing = async (path: string) =>
      /frame-ancestors[^;]*/.exec((await api.send("GET", path)).headers.get("content-security-policy"))[0];
    try {
      expect(await framing("/embed/Desk")).not.toContain(origin);
      await api.ok("PUT", "settings/embedding", { embedOrigins: [origin] });
      expect(await framing("/admin/programs")).not.toContain(origin);
      await laptop.goto(origin);
      const form = laptop.frameLocator("iframe");
      await form.locator("body[data-hydrated]").waitFor();
      for (const [label, value] of Object.entries({
        "First name": "Ed",
        "Last name": "Frame",
        Email: "ed@example.com",
      }))
        await form.getByLabel(label, { exact: true }).fill(value);
      for (const next of ["Your background", "Voluntary self-identification", "Your plans"]) {
        await form.getByRole("button", { name: "Continue" }).click();
        await expect(form.getByRole("heading", { name: next })).toBeVisible();
      }
      await form.getByLabel("Do you care for a child?").selectOption({ label: "No" });
      await form.getByLabel("I accept the Terms").check();
      await form.getByRole("button", { name: "Submit" }).click();
      await expect(form.getByRole("heading", { name: "Application Submitted" })).toBeVisible();
    } finally {
      site.close().closeAllConnections();
    }
  });
});
