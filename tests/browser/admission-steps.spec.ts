import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { inDays, openProgram } from "~tests/support/admission-steps";
import { rightAnswers } from "~tests/support/answer-key";
import { expectAccessible, field, fill, follow, open, press, signedInPage, test, upload } from "~tests/support/browser";
import { expectToSee, join } from "~tests/support/calls";
import { cutOffTexts } from "~tests/support/pseudo-language";
import { type RunningSchool, startSchool } from "~tests/support/running-app";
import { samplePdf } from "~tests/support/samples";
import { assessmentAt } from "~tests/support/steps";
import { Visitor } from "~tests/support/visitor";

const NIA = "nia@example.com";

let app: RunningSchool;

test.beforeAll(async () => {
  app = await startSchool("demo");
});

test.afterAll(() => app.close());

const heading = (page: Page, name: string) => expect(page.getByRole("heading", { name, exact: true })).toBeVisible();

async function addFrom(page: Page, list: string, option: string) {
  await fill(page, { [list]: option });
  await press(page, `${list}: add it`);
}

test("one person goes through all six kinds of step to a signed seat, which another has let lapse", async ({
  newPage,
}) => {
  test.slow();
  const { sql } = app;
  const admin = await new Visitor(app.url).signIn("admin@example.com");
  const program = await openProgram(admin, "Data", {}, { asks: ["fields.birth_date"], capacity: 1 });
  await admin.ok("PUT", "programmes/Data/assessments", { standard: (await assessmentAt(admin, "/bc-exam")).id });
  const staff = await signedInPage(newPage, `${app.url}/admin/admissions/steps/Data`, admin);
  const phone = await newPage({ viewport: { width: 360, height: 740 } });
  let ownPage: string;

  async function expectNext(title: string) {
    await open(phone, ownPage);
    await heading(phone, title);
    expect(await cutOffTexts(phone)).toEqual([]);
    await expectAccessible(phone);
  }
  const openList = async (step: string) => {
    await open(staff, `${app.url}/admin/admissions`);
    await staff.getByRole("navigation", { name: "Steps of Data course" }).getByRole("link", { name: step }).click();
    await expect(staff.getByRole("region", { name: "Steps" })).toBeVisible();
  };

  await test.step("the school sets the steps, a rule and the offer, and publishes its times", async () => {
    for (const kind of ["Documents", "Information session", "Interview", "Review"])
      await addFrom(staff, "Add a step", kind);
    await fill(staff, { "Document 1": "Photo ID", "Criterion 1": "Motivation" });
    await staff.getByLabel("Assign them in turn").check();
    for (const who of ["Who interviews", "Who reviews"])
      await staff.getByRole("group", { name: who }).getByLabel("Dana Whitcombe").check();
    await addFrom(staff, "Add a rule on", "Date of birth");
    await fill(staff, { "At least, years old": "18", "If an application does not meet it": "Stop the application" });
    await expect(staff.getByText("there is nothing to try it on")).toBeVisible();
    await fill(staff, {
      "What the applicant is told": "Come back at 18.",
      "Days to accept (optional)": "5",
      "Agreement to sign (optional)": "I, {first}, will come.",
    });
    await expectAccessible(staff);
    await press(staff, "Save");
    await expect(staff.getByRole("main").getByText("Saved.")).toBeVisible();

    await follow(staff, "Interviews");
    await press(staff, "Add hours");
    await press(staff, "Publish");
    await expect(staff.getByRole("main").getByText("Saved.")).toBeVisible();
    await press(staff, "Add a session");
    await fill(staff, { "For applicants to": "Data course", Date: inDays(1), "Address or link": "Main hall" });
    await press(staff, "Save");
    await expect(staff.getByText("Data course · Main hall")).toBeVisible();
  });

  await test.step("1 and 2: the form and the assessment", async () => {
    await open(phone, `${app.url}/apply/Data`);
    await fill(phone, {
      "First name": "Nia",
      "Last name": "Żurek",
      Email: NIA,
      "Date of birth (optional)": "1999-02-03",
    });
    await phone.getByLabel("I accept the Terms").check();
    await press(phone, "Submit");
    await follow(phone, "Take the assessment");
    await press(phone, "Begin Assessment");
    for (const [index, name] of rightAnswers().entries()) {
      await phone
        .getByRole("group", { name: `Question ${index + 1} ` })
        .getByRole("radio", { name, exact: true })
        .check();
      if (index % 6 === 5) await press(phone, index < 23 ? "Next Page" : "Submit");
    }
    await heading(phone, "Assessment Complete!");
    ownPage = app.url + (await admin.mailedPath(NIA, "my-application"));
    await expectNext("Is this your application?");
    await press(phone, "Yes, confirm my application");
  });

  await test.step("3: a document, which is checked", async () => {
    await heading(phone, "Upload your documents");
    await upload(phone, "Photo ID", "id.pdf", await samplePdf("Nia"));
    await expect(phone.getByText("We have it, and will check it.")).toBeVisible();
    await openList("Documents");
    await expect(staff.getByRole("list", { name: "Queue" })).toContainText("Waits on us: since today");
    await press(staff, "Accept");
    await expect(staff.getByText("Nobody here")).toBeVisible();
  });

  const letTimePass = () =>
    sql(
      `update appointments set starts_at = now() - interval '5 minutes' where status = 'booked' and candidate_id = (select id from candidates where email = '${NIA}')`,
    );

  await test.step("4: an information session", async () => {
    await expectNext("Take a place in a session");
    await phone.getByRole("radio", { name: "Main hall · 20 places left" }).check();
    await press(phone, "Take this place");
    await heading(phone, "Information session");
    await letTimePass();
    await openList("Information session");
    await press(staff, "Came");
    await expect(staff.getByText("Nobody here")).toBeVisible();
  });

  await test.step("5: an interview, moved once, in the room and without an account", async () => {
    await expectNext("Book your interview");
    await phone.getByRole("radio").first().check();
    await press(phone, "Confirm this time");
    await press(phone, "Change the time");
    await phone.getByRole("radio").last().check();
    await press(phone, "Confirm this time");
    await follow(phone, "Open the interview room");
    await letTimePass();
    await open(staff, `${app.url}/admin/admissions/interviews`);
    await follow(staff, "Nia Żurek");
    for (const page of [staff, phone]) await join(page);
    await expectToSee(staff, "Nia Żurek");
    await fill(phone, { Message: "Hello" });
    await press(phone, "Send");
    await expect(staff.getByRole("log")).toContainText("Nia ŻurekHello");
    for (const page of [phone, staff]) await press(page, "Leave");
    await press(staff, "Save");
    await expect(staff.getByRole("region", { name: "Details" }).getByText("Came").first()).toBeVisible();
    await expect(staff.getByText("Saved.")).toBeVisible();
  });

  await test.step("6: a review", async () => {
    await expectNext("Review");
    await open(staff, `${app.url}/admin/admissions/reviews`);
    await follow(staff, "Nia Żurek");
    await staff.getByRole("group", { name: "Motivation" }).getByLabel("4").check();
    await press(staff, "Give these scores");
    await expect(staff.getByText("Average: 4.0 of 5")).toBeVisible();
    await expectNext("We are deciding");
  });

  await test.step("another has the one seat, and lets it lapse", async () => {
    const other = await program.apply({ fields: { birth_date: "1990-01-01" } });
    await other.decide("admitted");
    await open(staff, `${app.url}/admin/admissions?course=Data`);
    await press(staff, "Admit");
    await expect(field(staff, "Last day to accept")).toHaveValue(inDays(5));
    await press(staff, "Admit Nia Żurek");
    await expect(staff.getByText("Reserve list: Nia Żurek")).toBeVisible();
    await expectNext("You are on the reserve list");

    await sql(
      `update seat_offers set last_day = '${inDays(-1)}', reminded_at = now() - interval '1 day' where candidate_id = '${other.candidateId}'`,
    );
    await sql(`select graphile_worker.add_job('tend-seat-offer', json_build_object('id', '${other.id}'))`);
    await expect.poll(async () => (await admin.ok("GET", `admission-cases?q=${NIA}`)).items[0].state).toBe("admitted");
    await open(phone, `${app.url}/my-application/${other.token}`);
    await heading(phone, "Your seat was not accepted in time");
  });

  await test.step("she signs, and both sides have the PDF", async () => {
    await expectNext("We have a seat for you");
    await expect(phone.getByRole("region", { name: "Agreement" })).toHaveText("I, Nia, will come.");
    await fill(phone, { "Your full name": "Nia Żurek" });
    await press(phone, "Sign and accept my seat");
    await heading(phone, "You are admitted");
    await open(staff, `${app.url}/admin/admissions?state=admitted&q=${NIA}`);
    const copies = [];
    for (const [page, name] of [
      [phone, "Download what you signed"],
      [staff, "Signed as Nia Żurek"],
    ] as const) {
      const [download] = await Promise.all([page.waitForEvent("download"), follow(page, name)]);
      copies.push(await readFile(await download.path()));
    }
    expect([copies[0].subarray(0, 5).toString(), copies[0].equals(copies[1])]).toEqual(["%PDF-", true]);
    const [{ pages, sent }] = (await admin.ok("GET", "programmes/Data/forms/standard/drop-off")).items;
    expect([pages[0].reached, sent]).toEqual([1, 1]);
  });
});

test("a pass mark shows what it would have done before it is saved", async ({ newPage }) => {
  const admin = await new Visitor(app.url).signIn("admin@example.com");
  const { id, passMark } = await assessmentAt(admin, "/exam-pt1");
  const page = await signedInPage(newPage, `${app.url}/admin/admissions/assessments/${id}`, admin);
  await fill(page, { "Pass mark": String(passMark + 2) });
  await expect(page.getByText(/[1-9]\d* to graduate and \d+ to be hired/)).toBeVisible();
});
