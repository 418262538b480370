import { expect, test } from "vitest";
import { issueSetupLink } from "~/features/accounts/server/setup";
import { MAILS_OF } from "~/features/messages/labels";
import { isHidden } from "~/platform/navigation";
import { PARTS } from "~/platform/parts";
import { scopeOf } from "~/platform/server/context";
import { saveSettings } from "~/platform/server/settings";
import { jobTerms } from "~tests/support/openings";
import { addRecord } from "~tests/support/records";
import { cohortRequest, passwordPair, programmeRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { apply, invitePartner } from "~tests/support/steps";
import { showPartsWithRecords } from "./parts";

const school = await openSchool("empty");
const example = await openSchool("empty");
const admin = school.visitor();
await admin.ok("POST", new URL(await issueSetupLink(scopeOf(school.services))).pathname.slice(1), {
  ...{ schoolName: "Bridge Works", timeZone: "UTC", start: "blank" },
  ...{ first: "Dana", last: "W", email: "dana@example.com", ...passwordPair() },
});

const unused = async () => (await school.visitor().ok("GET", "school")).unusedParts;
const set = (part: string, used: boolean) => admin.send("PUT", `settings/parts/${part}`, { used });

test("a blank school uses no part, and two switches at once both hold", async () => {
  expect(await unused()).toEqual(PARTS);
  await Promise.all([set("coaching", true), set("mentors", true)]);
  expect(await unused()).toEqual(PARTS.filter((part) => part !== "coaching" && part !== "mentors"));
  await Promise.all([set("coaching", false), set("mentors", false)]);
  expect(await unused()).toEqual(PARTS);
});

test("a price switches payments on, and keeps them on", async () => {
  await admin.ok("POST", "programmes", programmeRequest({ code: "Free", name: "Free", priceCents: 0 }));
  expect(await unused()).toContain("payments");
  await admin.ok("POST", "programmes", programmeRequest({ code: "Paid", name: "Paid", priceCents: 50_000 }));
  expect(await unused()).not.toContain("payments");
  expect((await set("payments", false)).status).toBe(409);
});

test("records that arrive by the API bring their part into sight", async () => {
  await admin.ok("POST", "funders", { name: "County board" });
  await showPartsWithRecords(scopeOf(school.services));
  expect(await unused()).not.toContain("funders");
  expect(await unused()).toContain("jobs");
});

test("graduating issues a certificate only where the school uses them", async () => {
  const dates = { course: "Free", startsOn: "2020-01-06", endsOn: "2020-03-06" };
  const { id: cohortId } = await admin.ok("POST", "cohorts", cohortRequest("Spring", dates));
  const issued = [];
  for (const used of [false, true]) {
    await set("certificates", used);
    const id = await addRecord(admin, `${used}@example.com`, { course: "Free" });
    await admin.ok("POST", `candidates/${id}/enrolments`, { cohortId });
    const enrolmentIds = (await admin.ok("GET", `candidates/${id}/enrolments`)).items.map((seat) => seat.id);
    await admin.ok("POST", "enrolment-endings", { enrolmentIds, status: "graduated" });
    issued.push((await school.sql("select from certificates")).length);
  }
  expect(issued).toEqual([0, 1]);
});

test("the menu leaves out an archived program until it is back", async () => {
  const menu = [
    { label: "Free", to: "/programs/Free" },
    { label: "Paid", to: "/programs/Paid" },
  ];
  await admin.ok("PUT", "site/navigation", { navigation: { menu, footer: [] } });
  async function shown() {
    const site = await school.visitor().ok("GET", "school");
    // The editor reads the same, and must get it whole.
    expect(site.navigation.menu).toEqual(menu);
    return menu.filter(({ to }) => !isHidden(site, to));
  }
  await admin.ok("PUT", "programmes/Paid/archived", { archived: true });
  expect(await shown()).toEqual([menu[0]]);
  await admin.ok("PUT", "programmes/Paid/archived", { archived: false });
  expect(await shown()).toEqual(menu);
});

test("a part that is off takes no university's registration, and leaves its stage out of the funnel", async () => {
  const dean = { first: "Lee", last: "Marsh", email: "lee@marsh.example", organizationName: "Marsh", title: "Dean" };
  const register = () =>
    school
      .visitor()
      .send("POST", "registrations", { ...dean, role: "university", linkedin: "linkedin.com/in/lee-marsh" });
  expect((await register()).body.fields).toHaveProperty("role");
  await set("universities", true);
  expect((await register()).status).toBe(200);

  const stages = async () => (await admin.ok("GET", "reports/funnel")).stages.slice(0, 2).map(({ stage }) => stage);
  expect(await stages()).toEqual(["applied", "admitted"]);
  await set("assessments", true);
  expect(await stages()).toEqual(["applied", "assessed"]);
});

test("an employer cannot start a job board that the school does without", async () => {
  const employer = await invitePartner(school, admin, "boss@firm.example", {
    role: "employer",
    organizationName: "Firm",
  });
  const wanted = { position: "Free", location: "Ohio", timeline: "4 Weeks", openings: 1 };
  const { id } = await employer.ok("POST", "requirements", wanted);
  const publish = async () => (await employer.send("POST", `requirements/${id}/job`, jobTerms())).status;
  expect(await publish()).toBe(409);
  await set("jobs", true);
  expect(await publish()).toBe(200);
});

test("a consent that the form leaves out is not recorded as the applicant's no", async () => {
  const said = [];
  for (const unusedParts of [[], ["universities"]]) {
    await saveSettings(example.services.db, { unusedParts });
    const { id } = await apply(example, `asked${unusedParts.length}@example.com`, { showToUniversity: undefined });
    said.push(
      await example.sql("select granted from consents where audience = 'university' and candidate_id = $1", id),
    );
  }
  expect(said).toEqual([[{ granted: false }], []]);
});

test("each mail that is hidden with a part exists under that key", async () => {
  const { items } = await admin.ok("GET", "automatic-mails/en");
  expect(
    Object.values(MAILS_OF)
      .flat()
      .filter((start) => !items.some(({ key }) => key.startsWith(start))),
  ).toEqual([]);
});

test("universities are in the export and the legal texts only while they are used", async () => {
  const named = [];
  for (const used of [false, true]) {
    await set("universities", used);
    for (const path of ["candidates/export", "site/legal/privacy"])
      named.push(/universit/i.test((await admin.send("GET", path)).text));
  }
  expect(named).toEqual([false, false, true, true]);
});
