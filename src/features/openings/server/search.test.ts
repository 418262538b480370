import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { graduatingClass } from "~tests/support/graduates";
import { inDays } from "~tests/support/hiring";
import { claimRequest } from "~tests/support/openings";
import { formOf } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const { graduate } = await graduatingClass(school, admin, "Search");
const jobsOf = async ({ id }) => (await admin.ok("GET", `candidates/${id}/employment`)).jobs;

test("a graduate who logs nothing for two weeks has gone quiet, until they do", async () => {
  const ada = await graduate("ada@search.example");
  const reasonsIn = (days: number) =>
    later(
      days * DAY_MS,
      async () => (await (await school.as("coach")).ok("GET", `caseload?whose=all&q=${ada.email}`)).items[0]?.reasons,
    );
  expect([await reasonsIn(13), await reasonsIn(15), await reasonsIn(181)]).toEqual([
    [],
    ["Nothing in their job search for 15 days"],
    undefined,
  ]);
  const { id } = await ada.self.ok("POST", "me/leads", { company: "Orchard" });
  for (const _ of [1, 2]) await ada.self.ok("PUT", `me/leads/${id}/step`, { step: "interview", on: inDays(10) });
  expect((await ada.self.ok("GET", `candidates/${ada.id}/job-search`)).leads).toMatchObject([
    { appliedOn: inDays(0), interviewsOn: [inDays(10)] },
  ]);
  expect(await reasonsIn(15)).toEqual([]);
});

describe("I got the job", () => {
  test("counts only once staff confirm it, and then once", async () => {
    const bo = await graduate("bo@search.example");
    const claimed = claimRequest({ hourlyPay: "21,50", weeklyHours: "40" });
    const { id } = await bo.self.ok("POST", "me/job-claims", claimRequest());
    expect(await bo.self.ok("POST", "me/job-claims", claimed)).toEqual({ id });
    expect([await jobsOf(bo), (await school.recordOf(bo.email)).stage]).toEqual([[], "graduated"]);
    expect((await admin.send("POST", `job-claims/${id}/confirmation`, claimRequest({ revision: 0 }))).status).toBe(409);
    await Promise.all(
      [1, 2].map(() => admin.ok("POST", `job-claims/${id}/confirmation`, { ...claimed, evidence: "Letter" })),
    );
    expect(await jobsOf(bo)).toMatchObject([
      { source: "graduate", hourlyPayCents: 2150, yearlyPayCents: 4_472_000, evidence: "Letter" },
    ]);
    expect((await school.recordOf(bo.email)).stage).toBe("hired");
    expect((await bo.self.send("DELETE", `job-claims/${id}`)).status).toBe(409);
    await admin.ok("DELETE", `placements/${(await jobsOf(bo))[0].id}`);
    expect((await bo.self.ok("GET", `candidates/${bo.id}/job-search`)).claims).toEqual([]);
  });

  test("completes a job that was recorded meanwhile, and a dismissal says why", async () => {
    const cy = await graduate("cy@search.example");
    const [first, second] = [
      await cy.self.ok("POST", "me/job-claims", claimRequest()),
      await cy.self.ok("POST", "me/job-claims", claimRequest({ employerName: "Other" })),
    ];
    await admin.ok("POST", `candidates/${cy.id}/placements`, claimRequest({ employerName: "LANTERN" }));
    await admin.ok(
      "POST",
      `job-claims/${first.id}/confirmation`,
      claimRequest({ yearlyPay: 50_000, evidence: "Letter" }),
    );
    expect(await jobsOf(cy)).toMatchObject([{ source: "admin", yearlyPayCents: 5_000_000, evidence: "Letter" }]);
    await admin.ok("POST", `job-claims/${second.id}/dismissal`, { reason: "Only an interview" });
    expect([
      (await jobsOf(cy)).length,
      (await admin.send("POST", `job-claims/${second.id}/confirmation`, claimRequest())).status,
    ]).toEqual([1, 409]);
    expect((await school.mailTo(cy.email))[0].text).toContain("Only an interview");
  });
});

describe("pay by the hour", () => {
  const importing = (text: string) =>
    admin.ok("POST", "placements/import", formOf({ file: new File([text], "jobs.csv") }));

  test("needs its hours, excludes another yearly amount, and outlasts a script that knows only the year", async () => {
    const di = await graduate("di@search.example");
    const add = (pay) => admin.send("POST", `candidates/${di.id}/placements`, claimRequest(pay));
    for (const wrong of [
      { hourlyPay: 20 },
      { weeklyHours: 40 },
      { hourlyPay: 20, weeklyHours: 40, yearlyPay: 50_000 },
      { hourlyPay: 41_600, weeklyHours: 40 },
    ])
      expect((await add(wrong)).status, JSON.stringify(wrong)).toBe(400);
    const { id } = (await add({ hourlyPay: 20, weeklyHours: 40 })).body;
    await admin.ok("PUT", `placements/${id}`, claimRequest({ role: "Lead", yearlyPay: 41_600 }));
    expect(await jobsOf(di)).toMatchObject([{ role: "Lead", hourlyPayCents: 2000 }]);
    await admin.ok("PUT", `placements/${id}`, claimRequest({ yearlyPay: 50_000 }));
    expect(await jobsOf(di)).toMatchObject([{ yearlyPayCents: 5_000_000, hourlyPayCents: null, weeklyHours: null }]);
  });

  test("is imported as people write it, and a raise keeps the hours", async () => {
    const ed = await graduate("ed@search.example");
    const row = `${ed.email},Acme,${inDays(-1)}`;
    const sheet = `Email,Employer,Start date,Job type,In field,Hourly wage,Hours per week\n${row},PT,yes,$19.25/hr,20 hrs`;
    expect([(await importing(sheet)).created, (await importing(sheet)).unchanged]).toEqual([1, 1]);
    await importing(`Email,Employer,Start date,Hourly rate\n${row},21`);
    expect(await jobsOf(ed)).toMatchObject([{ hourlyPayCents: 2100, weeklyHours: 20, yearlyPayCents: 2_184_000 }]);
  });
});

describe("a shortlist", async () => {
  const { id: organizationId } = await admin.ok("POST", "organizations", { kind: "company", name: "Harbor Works" });
  const send = (people, changes = {}) =>
    admin.send("POST", "shortlists", { organizationId, candidateIds: people.map(({ id }) => id), ...changes });
  const pageOf = ({ url }) => `shortlist-pages/${url.split("/").at(-1)}`;
  async function listed(email: string) {
    const person = await graduate(email);
    await admin.ok("PUT", `candidates/${person.id}/availability`, { available: true });
    return person;
  }

  test("shows the consenting without an account, tells them who looked, and drops whoever says no", async () => {
    const [flo, gus] = [await listed("flo@search.example"), await listed("gus@search.example")];
    const given = { id: randomUUID(), email: "boss@harbor.example", message: "Gus is great" };
    const [{ body: sent }] = [await send([flo, gus], given), await send([flo, gus], given)];
    expect(await school.mailTo(given.email)).toHaveLength(1);
    const looks = async () =>
      (await flo.self.ok("GET", "me/privacy")).openings
        .map(({ organization, action }) => `${organization} ${action}`)
        .sort();
    await admin.ok("GET", pageOf(sent));
    expect(await looks()).toEqual([]);

    const stranger = school.visitor();
    const { body: page, text } = await stranger.send("GET", pageOf(sent));
    expect([page.message, page.people.length]).toEqual([given.message, 2]);
    expect(text).not.toContain("search.example");
    expect((await stranger.send("GET", page.people[0].resumeUrl)).headers.get("content-type")).toBe("application/pdf");
    expect(await looks()).toEqual(["Harbor Works resume.read", "Harbor Works shortlist.opened"]);

    await gus.self.ok("PUT", "me/consents/employers", { granted: false });
    expect(await stranger.ok("GET", pageOf(sent))).toMatchObject({ message: null, people: [{ id: flo.id }] });
    expect((await stranger.send("GET", page.people[1].resumeUrl)).status).toBe(404);
    expect((await send([gus])).status).toBe(409);
  });

  test("ends on its day, or when staff end it", async () => {
    const { body: sent } = await send([await listed("hal@search.example")], { days: 2 });
    const status = async () => (await school.visitor().send("GET", pageOf(sent))).status;
    expect([await later(DAY_MS, status), await later(2 * DAY_MS + 1000, status)]).toEqual([200, 410]);
    await admin.ok("POST", `shortlists/${sent.id}/ending`);
    expect(await status()).toBe(410);
  });
});
