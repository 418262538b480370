import { describe, expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { scopeOf } from "~/platform/server/context";
import { graduatingClass } from "~tests/support/graduates";
import { acceptCandidate, inDays, offerRequest } from "~tests/support/hiring";
import { claimRequest, jobTerms, publishJob, schoolJob } from "~tests/support/openings";
import { inquiryRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { invitePartner } from "~tests/support/steps";
import { settlePostingJob, settlePostings } from "./closing";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, employer, rival] = [await school.as("admin"), await school.as("employer"), await school.as("rival")];
const { graduate, student } = await graduatingClass(school, admin, "Board");

const apply = (person, job, note?: string) => person.self.ok("PUT", `me/jobs/${job.id}/application`, { note });
const stateOf = async (person) =>
  (await person.self.ok("GET", `candidates/${person.id}/job-search`)).applications[0].state;
const answers = async (person) =>
  (await school.mailTo(person.email)).filter(({ subject }) => subject.startsWith("Your application to Birch"));
const sees = async (company, person) => (await company.send("GET", `candidates/${person.id}`)).status === 200;
const onBoard = async (person, job) =>
  (await person.self.ok("GET", "me/jobs?pageSize=100")).items.find(({ id }) => id === job.id);

test("a student gets the score and reasons that the company gets, best first", async () => {
  const ada = await graduate("ada@board.example");
  const near = await publishJob(employer, {}, { skills: ["Cobol"] });
  const far = await publishJob(employer, {}, { position: "Cybersecurity", skills: ["Cobol"] });
  await admin.ok("PUT", `candidates/${ada.id}/availability`, { available: true });
  const { items } = await ada.self.ok("GET", "me/jobs?q=cobol");
  expect(items.map(({ id }) => id)).toEqual([near.id, far.id]);
  const [theirs] = (await employer.ok("GET", `requirements/${near.requirementId}/matches?ids=${ada.id}`)).items;
  expect(items[0].match).toEqual(theirs.match);
  expect(items[0].match.reasons).toContainEqual({ kind: "gap", text: "No evidence of Cobol" });
});

test("applying shows somebody to that company alone, once, until they withdraw", async () => {
  const [bo, job] = [await graduate("bo@board.example"), await publishJob(employer, { title: "Alone" })];
  await bo.self.ok("PUT", "me/consents/employers", { granted: false });
  expect(await sees(employer, bo)).toBe(false);
  const [first, second] = await Promise.all([apply(bo, job, "Hello"), apply(bo, job, "Hello")]);
  expect(second).toEqual(first);
  expect((await school.mailTo("employer@example.com")).filter(({ subject }) => subject.endsWith("Alone"))).toHaveLength(
    1,
  );
  expect([await sees(employer, bo), await sees(rival, bo)]).toEqual([true, false]);
  expect((await employer.ok("GET", `candidates?ids=${bo.id}`)).total).toBe(0);
  const pipeline = (await employer.ok("GET", "pipelines")).items.find(
    ({ requirement }) => requirement?.id === job.requirementId,
  );
  expect(pipeline.steps.find(({ step }) => step === "applied").count).toBe(1);

  const { interviewId } = await employer.ok("POST", "inquiries", inquiryRequest(bo.id));
  await bo.self.ok("POST", `job-applications/${first.id}/withdrawal`);
  expect([await sees(employer, bo), (await employer.ok("GET", `interviews/${interviewId}`)).state]).toEqual([
    false,
    "declined",
  ]);
  expect((await employer.ok("GET", `jobs/${job.id}/applicants`)).items).toMatchObject([
    { state: "withdrawn", candidate: null, note: null, match: null },
  ]);
});

test("a manager who hides names gets none from an applicant's note", async () => {
  const [cy, job] = [await graduate("cy@board.example"), await publishJob(rival)];
  const { first, last } = await school.recordOf(cy.email);
  await apply(cy, job, `I am ${first} ${last}.`);
  await school.sql("insert into name_hiders select id from users where email = 'rival@example.com'");
  const { text } = await rival.send("GET", `jobs/${job.id}/applicants`);
  await school.sql("delete from name_hiders");
  expect(text).toContain("I am ");
  expect(text).not.toContain(last);
});

test("an application leads through the one process to a hire, which fills the job and answers the others", async () => {
  const [di, ed] = [await graduate("di@board.example"), await graduate("ed@board.example")];
  const [job, other] = [await publishJob(employer), await publishJob(rival)];
  const { id } = await apply(di, job);
  await Promise.all([apply(ed, job), apply(di, other)]);
  await acceptCandidate(school, employer, di.email, {}, { requirementId: job.requirementId });

  const terms = { yearlyPay: undefined, hourlyPay: 24.5, weeklyHours: 37.5, requirementId: job.requirementId };
  const offer = await employer.ok("POST", "offers", offerRequest(di.id, terms));
  expect((await employer.send("POST", `job-applications/${id}/refusal`, {})).status).toBe(409);
  await di.self.ok("POST", `offers/${offer.id}/acceptance`);
  await school.runJobs();
  const { applications } = await di.self.ok("GET", `candidates/${di.id}/job-search`);
  expect(applications.map(({ state }) => state).sort()).toEqual(["gone", "hired"]);
  expect((await admin.ok("GET", `candidates/${di.id}/employment`)).jobs).toMatchObject([
    { hourlyPayCents: 2450, weeklyHours: 37.5, yearlyPayCents: 4_777_500 },
  ]);
  expect([await stateOf(ed), (await answers(ed)).length, (await answers(di)).length, await sees(rival, di)]).toEqual([
    "closed",
    1,
    0,
    false,
  ]);
  expect((await di.self.send("PUT", `me/jobs/${other.id}/application`, {})).status).toBe(409);
});

test("a no is told once, from the list or after an interview, and stands for that job", async () => {
  const [flo, gus, job] = [
    await graduate("flo@board.example"),
    await graduate("gus@board.example"),
    await publishJob(employer),
  ];
  const { id } = await apply(flo, job);
  for (const _ of [1, 2]) await employer.ok("POST", `job-applications/${id}/refusal`, { note: "Learn <b>SQL</b>" });
  expect((await answers(flo)).map(({ text }) => text)).toEqual([expect.stringContaining("Learn <b>SQL</b>")]);
  expect((await flo.self.send("PUT", `me/jobs/${job.id}/application`, {})).status).toBe(409);
  await apply(gus, job);
  await acceptCandidate(school, employer, gus.email, { finalDecision: "Rejected" });
  expect([await stateOf(gus), await answers(gus), await sees(employer, gus)]).toEqual(["turned_down", [], false]);
  await apply(gus, await publishJob(employer));
  expect(await stateOf(gus)).toBe("waiting");
});

describe("everybody hears an answer", () => {
  test("after the last day, and those being interviewed once that comes to nothing", async () => {
    const [hal, ivy] = [await graduate("hal@board.example"), await graduate("ivy@board.example")];
    const job = await publishJob(employer, { closesOn: inDays(0) });
    await Promise.all([apply(hal, job), apply(ivy, job)]);
    const { interviewId } = await employer.ok("POST", "inquiries", inquiryRequest(ivy.id));
    const settle = (days: number) => settlePostings(scopeOf(school.services, new Date(Date.now() + days * DAY_MS)));
    await settle(0);
    expect(await stateOf(hal)).toBe("waiting");
    await Promise.all([settle(1), settle(1)]);
    expect([await stateOf(hal), (await answers(hal)).length, await stateOf(ivy)]).toEqual([
      "closed",
      1,
      "interviewing",
    ]);
    await employer.ok("POST", `interviews/${interviewId}/cancellation`, {});
    await settle(1);
    expect([await stateOf(ivy), (await answers(ivy)).length]).toEqual(["closed", 1]);
  });

  test("when the requirement is deleted", async () => {
    const [jo, job] = [await graduate("jo@board.example"), await publishJob(employer)];
    await apply(jo, job);
    await employer.ok("DELETE", `requirements/${job.requirementId}`);
    await school.runJobs();
    expect([await onBoard(jo, job), (await answers(jo)).length]).toEqual([undefined, 1]);
  });
});

test("a held job, and every change to it, waits for the school's yes to what it read", async () => {
  const kim = await student("kim@board.example");
  await admin.ok("PUT", "job-policy", { hold: true });
  const job = await publishJob(employer);
  expect([await onBoard(kim, job), (await kim.self.send("PUT", `me/jobs/${job.id}/application`, {})).status]).toEqual([
    undefined,
    409,
  ]);
  await employer.ok("PUT", `jobs/${job.id}`, jobTerms({ title: "Changed" }));
  expect((await admin.send("POST", `jobs/${job.id}/approval`, { revision: 0 })).status).toBe(409);
  await admin.ok("POST", `jobs/${job.id}/approval`, { revision: 1 });
  await employer.ok("PUT", `requirements/${job.requirementId}`, { ...job.wanted, openings: 2 });
  expect(await onBoard(kim, job)).toMatchObject({ title: "Changed", canApply: true });
  await employer.ok("PUT", `requirements/${job.requirementId}`, { ...job.wanted, location: "Austin, Texas" });
  expect(await onBoard(kim, job)).toBeUndefined();
  await admin.ok("PUT", "job-policy", { hold: false });
});

test("a form that is sent twice posts one job, and a requirement has one at a time", async () => {
  const { requirementId, id } = await publishJob(employer);
  const publish = (terms) => employer.send("POST", `requirements/${requirementId}/job`, jobTerms(terms));
  expect([
    (await publish({ id })).body,
    (await publish({})).status,
    (await publish({ id, title: "Other" })).status,
  ]).toEqual([{ id }, 409, 409]);
  for (const wrong of [
    { payPer: "hour" },
    { payFrom: 25 },
    { payFrom: undefined },
    { payTo: 50_000 },
    { closesOn: inDays(-1) },
  ])
    expect((await publish(wrong)).status, JSON.stringify(wrong)).toBe(400);
});

test("the school posts for a company without a login and answers for it, or links to a job elsewhere", async () => {
  const lu = await graduate("lu@board.example");
  const { id: organizationId } = await admin.ok("POST", "organizations", { kind: "company", name: "No Login" });
  const here = await admin.ok("POST", "jobs", schoolJob({ organizationId, url: undefined, title: "Passed on" }));
  await apply(lu, here);
  expect((await school.mailTo("partnerships@example.com"))[0].subject).toBe("A new applicant for Passed on");
  expect((await admin.send("DELETE", `organizations/${organizationId}`)).status).toBe(409);

  const there = await admin.ok("POST", "jobs", schoolJob());
  expect((await lu.self.send("PUT", `me/jobs/${there.id}/application`, {})).status).toBe(409);
  for (const _ of [1, 2]) await lu.self.ok("POST", "me/leads", { company: "Kestrel", jobId: there.id });
  expect((await lu.self.ok("GET", `candidates/${lu.id}/job-search`)).leads).toHaveLength(1);
  expect((await admin.send("POST", "jobs", schoolJob({ url: "javascript:alert(1)" }))).status).toBe(400);
});

test("leaving ends an application until it is undone, and a merge keeps the one that goes on", async () => {
  const [mo, twin, ned] = [
    await graduate("mo@board.example"),
    await graduate("mo2@board.example"),
    await student("ned@board.example"),
  ];
  const job = await publishJob(employer);
  await apply(ned, job);
  await ned.graduate({ status: "withdrawn" });
  expect([await sees(employer, ned), (await ned.self.ok("GET", "me/jobs")).total]).toEqual([false, 0]);
  await admin.ok("DELETE", `enrolments/${ned.enrolmentId}/ending`, {});
  expect([await sees(employer, ned), await stateOf(ned)]).toEqual([true, "waiting"]);

  await mo.self.ok("POST", `job-applications/${(await apply(mo, job)).id}/withdrawal`);
  await apply(twin, job);
  const { version } = await admin.ok("GET", `candidates/${mo.id}/merges/${twin.id}`);
  await admin.ok("POST", `candidates/${mo.id}/merges/${twin.id}`, { version });
  expect((await admin.ok("GET", `candidates/${mo.id}/job-search`)).applications).toMatchObject([
    { state: "waiting" },
    { state: "withdrawn" },
  ]);
});

const addJob = (person, changes) => admin.ok("POST", `candidates/${person.id}/placements`, claimRequest(changes));
const statesOf = async (person) =>
  (await admin.ok("GET", `candidates/${person.id}/job-search`)).applications
    .map(({ title, state }) => `${title} ${state}`)
    .sort();

test("a part-time job leaves an applicant free, and the offer takes over a job that was reported ahead of it", async () => {
  const oz = await graduate("oz@board.example");
  const [a, b] = [await publishJob(employer, { title: "A" }), await publishJob(employer, { title: "B" })];
  await apply(oz, a);
  await addJob(oz, { employmentType: "part_time" });
  await apply(oz, b);
  await acceptCandidate(school, employer, oz.email);
  const offer = await employer.ok("POST", "offers", offerRequest(oz.id, { requirementId: a.requirementId }));
  await addJob(oz, { employerName: "Birch & Vale", role: "A", startsOn: inDays(20), employmentType: "part_time" });
  await oz.self.ok("POST", `offers/${offer.id}/acceptance`);
  expect((await admin.ok("GET", `candidates/${oz.id}/employment`)).jobs.map(({ source }) => source)).toEqual([
    "offer",
    "admin",
  ]);
  expect(await statesOf(oz)).toEqual(["A hired", "B gone"]);
  expect((await employer.ok("GET", `jobs/${a.id}/applicants`)).items[0].name).toEqual(expect.any(String));
  await oz.self.ok("POST", `offers/${offer.id}/refusal`, {});
  expect(await statesOf(oz)).toEqual(["A over", "B over"]);
});

test("a yes that leads to no offer can be taken back, and runs out", async () => {
  const [pat, quin, job] = [
    await graduate("pat@board.example"),
    await graduate("quin@board.example"),
    await publishJob(employer),
  ];
  const { id } = await apply(pat, job);
  await apply(quin, job);
  for (const { email } of [pat, quin]) await acceptCandidate(school, employer, email);
  await employer.ok("POST", `job-applications/${id}/refusal`, {});
  await employer.ok("POST", `jobs/${job.id}/closing`, {});
  const settle = (days: number) =>
    settlePostingJob.run(scopeOf(school.services, new Date(Date.now() + days * DAY_MS)), job.id);
  await settle(59);
  expect([await stateOf(pat), await stateOf(quin)]).toEqual(["turned_down", "interviewing"]);
  await settle(61);
  expect([await stateOf(quin), (await answers(quin)).length, await sees(employer, quin)]).toEqual(["closed", 1, false]);
});

test("those whom a company without a login talks to or hires are mailed no refusal", async () => {
  const [rae, sid] = [await graduate("rae@board.example"), await graduate("sid@board.example")];
  const { id: organizationId } = await admin.ok("POST", "organizations", {
    kind: "company",
    name: "Birch Road Clinic",
  });
  const job = await admin.ok("POST", "jobs", schoolJob({ organizationId, url: undefined }));
  await admin.ok("POST", `job-applications/${(await apply(rae, job)).id}/invitation`);
  await apply(sid, job);
  await addJob(sid, { employerName: "birch road clinic", inField: "no" });
  await admin.ok("POST", `jobs/${job.id}/closing`, {});
  await school.runJobs();
  expect([await stateOf(rae), await stateOf(sid), await answers(sid)]).toEqual(["interviewing", "hired", []]);
  expect((await answers(rae)).map(({ text }) => text)).toEqual([expect.stringContaining("would like to talk")]);
});

test("withdrawing leaves an interview for another requirement, and applying again keeps the first on record", async () => {
  const [tam, job, other] = [
    await graduate("tam@board.example"),
    await publishJob(employer),
    await publishJob(employer),
  ];
  const { id } = await apply(tam, job, "First");
  const { interviewId } = await employer.ok(
    "POST",
    "inquiries",
    inquiryRequest(tam.id, { requirementId: other.requirementId }),
  );
  await tam.self.ok("POST", `job-applications/${id}/withdrawal`);
  await apply(tam, job, "Second");
  expect((await employer.ok("GET", `interviews/${interviewId}`)).state).toBe("invited");
  expect([await statesOf(tam), (await employer.ok("GET", `jobs/${job.id}/applicants`)).items]).toMatchObject([
    { length: 2 },
    [{ note: "Second" }],
  ]);
});

test("a company's jobs wait for the school once its last manager is deactivated", async () => {
  const manager = await invitePartner(school, admin, "only@shut.example", {
    role: "employer",
    organizationName: "Shut Out",
  });
  const job = await publishJob(manager);
  await admin.ok("PUT", `users/${(await manager.ok("GET", "/api/auth/session")).user.id}/active`, { active: false });
  expect((await admin.ok("GET", `jobs/${job.id}`)).state).toBe("held");
});
