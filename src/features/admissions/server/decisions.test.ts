import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { applicationForm, cohortRequest } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { apply, confirm, sitExam } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");

const caseOf = async (email: string) =>
  (await admin.ok("GET", `admission-cases?q=${email}`)).items.find((item) => item.email === email);
const stateOf = async (email: string) => (await caseOf(email)).state;
const stageOf = async (email: string) => (await school.recordOf(email)).stage;
const subjects = async (email: string) => (await school.mailTo(email)).map(({ subject }) => subject);
const newCohort = async (capacity: number, changes = {}) =>
  (await admin.ok("POST", "cohorts", cohortRequest(randomUUID(), { capacity, ...changes }))).id;
const decline = async (email: string) =>
  school.visitor().send("POST", `seat-offers/${await school.token(email, "seat")}/decline`);

async function ready(email: string, changes = {}) {
  const { visitor } = await apply(school, email, changes);
  await sitExam(visitor, email, 24);
  return email;
}

async function decide(emails: string[], outcome: string, more = {}) {
  const caseIds = await Promise.all(emails.map(async (email) => (await caseOf(email)).id));
  return admin.send("POST", "admission-decisions", { caseIds, outcome, ...more });
}

test("a case follows applying and being assessed in either order, and is flagged once it is overdue", async () => {
  const { visitor } = await apply(school, "first@example.com");
  expect(await stateOf("first@example.com")).toBe("unassessed");
  await sitExam(visitor, "first@example.com", 19);
  await sitExam(visitor, "second@example.com", 19);
  expect([await stateOf("first@example.com"), await stateOf("second@example.com")]).toEqual(["ready", "unapplied"]);
  expect((await school.mailTo("second@example.com"))[0].text).toContain("/bc-referral-program?course=FullStack");
  await visitor.ok("POST", "applications", await applicationForm("second@example.com"));
  expect(await caseOf("second@example.com")).toMatchObject({
    state: "ready",
    score: 19,
    outOf: 24,
    businessDaysWaiting: 0,
  });
  await later(14 * DAY_MS, async () => {
    await school.sql(
      "update sessions set last_active_at = $1, expires_at = $2",
      new Date(),
      new Date(Date.now() + DAY_MS),
    );
    const { states, overdue } = await admin.ok("GET", "admission-counts");
    expect([(await caseOf("second@example.com")).businessDaysWaiting, overdue]).toEqual([10, states.ready]);
  });
});

test("a decision mails the admin's own words, filled in, once; the note stays with the admins", async () => {
  const email = await ready("zoe@example.com", { first: "{school} <Zoë>" });
  const mail = { subject: "About {program}", message: "Dear {first},\r\n\r\nSoon." };
  expect(
    (await decide([email], "held", { mail: { ...mail, message: "{name}" } })).body.fields["mail.message"],
  ).toContain("{name} is not known");
  await Promise.all([1, 2, 3].map(() => decide([email], "held", { mail, note: "Ask about May", keepAsUsual: true })));
  const sent = (await school.mailTo(email)).filter(({ subject }) => subject === "About Full-Stack Development");
  expect(sent.map(({ text }) => text)).toEqual(["Dear {school} <Zoë>,\n\nSoon.\n\nFoothold\n"]);
  expect((await admin.ok("GET", `admission-cases/${(await caseOf(email)).id}`)).decisions).toMatchObject([
    { outcome: "held", note: "Ask about May", by: "Dana Whitcombe" },
  ]);
  expect((await admin.ok("GET", "settings/admissions")).mails.held).toEqual(mail);
  const before = await subjects(email);
  await decide([email], "rejected", { silent: true });
  expect([await subjects(email), await stageOf(email)]).toEqual([before, "rejected"]);
});

test("past a cohort's capacity people go on its reserve list, and get a declined seat in order, ahead of newcomers", async () => {
  const [ana, ben, cy, dee] = [
    await ready("ana@example.com", { seeksWork: "no" }),
    await ready("ben@example.com"),
    await ready("cy@example.com"),
    await ready("dee@example.com"),
  ];
  const cohortId = await newCohort(1);
  const { body } = await decide([ana, cy, ben], "admitted", { cohortId });
  expect(body.results.map(({ state }) => state)).toEqual(["admitted", "reserved", "reserved"]);
  expect([(await subjects(cy))[0], await stageOf(ana), await stageOf(cy)]).toEqual([
    "You are on the reserve list at Foothold",
    "enrolled",
    "assessed",
  ]);
  expect(await school.sql("select seeks_work from enrolments where cohort_id = $1", cohortId)).toEqual([
    { seeks_work: false },
  ]);

  await school.visitor().ok("GET", `seat-offers/${await school.token(ana, "seat")}`);
  expect(await stateOf(ana)).toBe("admitted");
  expect((await Promise.all([decline(ana), decline(ana)])).map(({ status }) => status)).toEqual([200, 200]);
  await decide([dee], "admitted", { cohortId });
  await school.runJobs();
  expect(await Promise.all([ana, cy, ben, dee].map(stateOf))).toEqual(["declined", "admitted", "reserved", "reserved"]);
  expect([(await subjects(cy))[0], await stageOf(ana)]).toEqual(["You have a seat at Foothold", "withdrew"]);
  expect((await subjects("admin@example.com")).filter((subject) => subject.endsWith("has declined"))).toHaveLength(1);
});

test("two admins deciding on the same people at once give the last seat once", async () => {
  const emails = [await ready("eve@example.com"), await ready("fay@example.com")];
  const cohortId = await newCohort(1);
  const replies = await Promise.all(
    [emails, emails.toReversed()].map((order) => decide(order, "admitted", { cohortId })),
  );
  expect(replies.map(({ status }) => status)).toEqual([200, 200]);
  expect((await Promise.all(emails.map(stateOf))).sort()).toEqual(["admitted", "reserved"]);
});

test("a change of mind frees the seat and takes back the stages, until the cohort has begun", async () => {
  const email = await ready("gil@example.com");
  const seats = async () =>
    (
      await school.sql(
        "select status from enrolments where candidate_id = $1 order by enrolled_at",
        (
          await school.recordOf(email)
        ).id,
      )
    ).map(({ status }) => status);
  await decide([email], "admitted");
  expect([await stageOf(email), await seats()]).toEqual(["admitted", []]);
  await decide([email], "admitted", { cohortId: await newCohort(5) });
  await decide([email], "held");
  expect([await stageOf(email), await seats(), (await decline(email)).status]).toEqual(["assessed", ["released"], 409]);

  const skipped = async (outcome: string, more = {}) =>
    (await decide([email], outcome, more)).body.results[0].skippedBecause;
  expect(await skipped("admitted", { cohortId: await newCohort(5, { course: "Cyber" }) })).toContain("another program");
  await decide([email], "admitted", { cohortId: await newCohort(5, { startsOn: "2020-01-06" }) });
  expect([await skipped("rejected"), (await decline(email)).status, await stageOf(email)]).toEqual([
    "Their cohort has already begun.",
    409,
    "enrolled",
  ]);
});

test("somebody who was rejected is told by mail alone to wait, and is considered again after the wait", async () => {
  const email = await ready("hal@example.com");
  await decide([email], "rejected");
  await later(89 * DAY_MS, () => apply(school, email));
  expect([await stateOf(email), (await school.mailTo(email))[0].text]).toEqual([
    "rejected",
    expect.stringContaining("cannot consider a new one before"),
  ]);
  await later(91 * DAY_MS, () => apply(school, email).then(() => confirm(school, email)));
  expect([await stateOf(email), await stageOf(email)]).toEqual(["ready", "applied"]);
});

test("one reminder goes to whoever has not been assessed after three days, with their own start page", async () => {
  const { visitor } = await apply(school, "slow@example.com");
  await visitor.ok("POST", "bootcamp-applications", await applicationForm("slow@example.com", { bootCamp: "dojo" }));
  await ready("quick@example.com");
  const reminders = async (email: string) =>
    (await school.mailTo(email)).filter(({ subject }) => subject.startsWith("One step left"));
  await later(2 * DAY_MS, school.runJobs);
  expect(await reminders("slow@example.com")).toEqual([]);
  await later(4 * DAY_MS, school.runJobs);
  expect([await reminders("slow@example.com"), await reminders("quick@example.com")]).toMatchObject([
    [{ text: expect.stringContaining("/bc-exam-start?course=FullStack") }],
    [],
  ]);
});

test("a request for an accommodation reaches the admins, and neither it nor the job intention reaches an employer", async () => {
  const { id } = await apply(school, "needs@example.com", {
    needsAccommodation: "true",
    accommodation: "A screen reader",
  });
  await confirm(school, "needs@example.com");
  await admin.ok("PUT", `candidates/${id}/availability`, { available: true });
  expect((await subjects("admin@example.com"))[0]).toContain("accommodation");
  expect(
    (await admin.ok("GET", `admission-cases/${(await caseOf("needs@example.com")).id}`)).application.accommodation,
  ).toBe("A screen reader");
  expect(JSON.stringify(await (await school.as("employer")).ok("GET", `candidates/${id}`))).not.toMatch(
    /screen reader|accommodation|seeksWork/i,
  );
});

test("a closed program takes no application, and the other still does", async () => {
  await admin.ok("PUT", "programmes/Cyber/applications", { open: false });
  const send = async (course: string) =>
    (await school.visitor().send("POST", "applications", await applicationForm("late@example.com", { course }))).body;
  expect([(await send("Cyber")).code, await send("FullStack")]).toEqual([
    "APPLICATIONS_CLOSED",
    expect.objectContaining({ ok: true }),
  ]);
});

test("with automatic seats, applying and passing earns the earliest free seat, and the rest wait", async () => {
  await school.sql("update cohorts set starts_on = '2020-01-06'");
  const [late, early] = [await newCohort(1, { startsOn: "2031-03-10" }), await newCohort(1)];
  await admin.ok("PUT", "settings/admissions", { automaticSeats: true, retryWaitDays: 90 });
  await sitExam((await apply(school, "failed@example.com")).visitor, "failed@example.com", 18);
  const emails = [
    await ready("one@example.com"),
    await ready("two@example.com"),
    await ready("three@example.com"),
    "failed@example.com",
  ];
  expect(await Promise.all(emails.map(stateOf))).toEqual(["admitted", "admitted", "ready", "failed"]);
  const seated = await school.sql("select cohort_id from enrolments order by enrolled_at desc limit 2");
  expect(seated.map((row) => row.cohort_id)).toEqual([late, early]);
});

test("an automatic seat is at the campus that was chosen, until the program is no longer taught there", async () => {
  const campus = async (name: string) => (await admin.ok("POST", "campuses", { name, timeZone: "UTC" })).id;
  const [east, west] = [await campus("East"), await campus("West")];
  const [early, late] = [
    await newCohort(5, { campusId: east }),
    await newCohort(1, { campusId: west, startsOn: "2031-03-10" }),
  ];
  for (const email of ["west1@example.com", "west2@example.com"])
    await sitExam((await apply(school, email, { campusId: west })).visitor, email, 20);
  expect(await school.sql("select cohort_id from enrolments order by enrolled_at desc limit 1")).toEqual([
    { cohort_id: late },
  ]);
  const [{ text }] = (await admin.ok("GET", "mail?to=west1@example.com")).items.filter(({ text }) =>
    text.includes("Your cohort"),
  );
  expect(text).toMatch(/Its campus is West\.\s+The program costs \$3,997\.00/);
  const [{ id }] = await school.sql("select id from enrolments where cohort_id = $1", late);
  await admin.ok("POST", `enrolments/${id}/move`, { cohortId: early });
  const [moved] = (await admin.ok("GET", "mail?to=west1@example.com")).items;
  expect([moved.text.includes("Its campus is East."), moved.text.includes("costs")]).toEqual([true, false]);

  const waitingAtEast = async () =>
    (await admin.ok("GET", `admission-cases?q=west2&state=ready&campusId=${east}`)).total;
  expect([await stateOf("west2@example.com"), await waitingAtEast()]).toEqual(["ready", 0]);
  const seatInBulk = async (email = "west2@example.com", cohortId = early) => {
    const ids = [(await school.recordOf(email)).id];
    return (await admin.ok("POST", "candidate-actions", { action: "seat", ids, cohortId })).results[0];
  };
  expect(await seatInBulk()).toMatchObject({ done: false, note: expect.stringContaining("another campus") });
  expect(await seatInBulk("west1@example.com", await newCohort(5, { campusId: east }))).toMatchObject({
    done: false,
    note: expect.stringContaining("enrolled in another cohort"),
  });
  await school.sql("update cohorts set campus_id = null where id = $1", late);
  expect(await waitingAtEast()).toBe(1);
  expect(await seatInBulk()).toMatchObject({ done: true });
});
