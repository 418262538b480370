import { expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { ALL_WEEK, documentForm, openProgram, STEPS, scoresOf } from "~tests/support/admission-steps";
import { later, openSchool } from "~tests/support/school";
import { acceptInvitation, assessmentAt, sitExam } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const lead = await school.as("admissions");

const subjects = async ({ email }) => (await school.mailTo(email)).map(({ subject }) => subject);

const idOf = async (visitor) => (await visitor.ok("GET", "/api/auth/session")).user.id;

const check = (id: string, state: string, reason?: string) =>
  admin.send("PUT", `admission-documents/${id}`, { state, reason });

test("a document goes back and forth, and the queue says who is waiting on whom", async () => {
  const { apply, course } = await openProgram(admin, "Papers", { steps: [STEPS.papers] });
  const sam = await apply();
  const sent = async () => (await sam.progress()).steps[1].documents[0].id;
  const waits = async () => (await sam.standing()).step.waitingOn;
  expect([sam.reply.next, await waits()]).toEqual(["steps", "applicant"]);

  await sam.visitor.ok("POST", `${sam.page}/documents`, await documentForm());
  const first = await sent();
  expect(await waits()).toBe("school");
  expect((await admin.ok("GET", "admission-counts")).steps).toContainEqual(
    expect.objectContaining({ course, total: 1, onSchool: 1 }),
  );
  expect((await check(first, "returned")).status).toBe(400);
  await check(first, "returned", "It is <b>blurred</b>.");
  await school.runJobs();
  expect((await school.mailTo(sam.email))[0].text).toContain("It is <b>blurred</b>.");

  await sam.visitor.ok("POST", `${sam.page}/documents`, await documentForm());
  expect((await check(first, "accepted")).status).toBe(409);
  expect(await school.sql("select from files where candidate_id = $1", sam.candidateId)).toHaveLength(1);
  await check(await sent(), "accepted");
  expect((await sam.standing()).state).toBe("ready");
  expect((await sam.visitor.send("POST", `${sam.page}/documents`, await documentForm())).status).toBe(409);

  await check(await sent(), "returned", "It has expired.");
  expect([(await sam.standing()).state, await waits()]).toEqual(["in_step", "applicant"]);
});

test("somebody who stalls is reminded after three days and seven, and no more", async () => {
  const sam = await (await openProgram(admin, "Stall", { steps: [STEPS.papers] })).apply();
  const counts = [];
  for (const days of [0, 2, 3.1, 3.2, 7.1, 20]) {
    await later(days * DAY_MS, () => school.runChores());
    counts.push((await subjects(sam)).filter((subject) => subject.includes("waiting for you")).length);
  }
  expect(counts).toEqual([0, 0, 1, 1, 2, 2]);
  expect(await subjects(sam)).toHaveLength(3);
});

test("changing the steps strands nobody, and sends nobody back unless that is asked for", async () => {
  const { apply, setPlan } = await openProgram(admin, "Change", { steps: [STEPS.papers, STEPS.talk] });
  await admin.ok("PUT", "me/hours", ALL_WEEK);
  const [early, booked, through] = [await apply(), await apply(), await apply()];
  const skip = ({ id }, stepId: string) =>
    admin.ok("PUT", `admission-cases/${id}/steps/${stepId}/skip`, { reason: "Known to us" });
  for (const [one, stepId] of [
    [booked, "papers"],
    [through, "papers"],
    [through, "talk"],
  ] as const)
    await skip(one, stepId);
  await booked.visitor.ok("PUT", `${booked.page}/interview`, { start: (await booked.choices()).slots[0] });
  const where = () =>
    Promise.all([early, booked, through].map(async (one) => (await one.standing()).step?.id ?? "ready"));

  await setPlan({ steps: [STEPS.papers, STEPS.evening, STEPS.talk] });
  expect(await where()).toEqual(["papers", "talk", "ready"]);
  await setPlan({ steps: [STEPS.evening] });
  expect(await where()).toEqual(["evening", "ready", "ready"]);
  expect([await booked.booking(), (await subjects(booked))[0]]).toEqual([undefined, "Interview canceled"]);
  await setPlan({ steps: [STEPS.evening, STEPS.panel], askEverybody: true });
  expect(await where()).toEqual(["evening", "panel", "panel"]);
  await setPlan({ steps: [] });
  expect(await where()).toEqual(["ready", "ready", "ready"]);
});

test("an assessment can come later, and a second try after a rejection starts afresh", async () => {
  const { apply, setPlan } = await openProgram(admin, "Late", {});
  await admin.ok("PUT", "programmes/Late/assessments", { standard: (await assessmentAt(admin, "/bc-exam")).id });
  await setPlan({ steps: [STEPS.papers, { id: "assessment", kind: "assessment" }] });
  const sam = await apply();
  expect((await school.mailTo(sam.email))[0].text).not.toContain("assessment");
  await admin.ok("PUT", `admission-cases/${sam.id}/steps/papers/skip`, { reason: "Seen in person" });
  await school.runJobs();
  expect((await sam.status()).current).toMatchObject({
    kind: "assessment",
    theirTurn: true,
    path: "/exam-start?course=Late",
  });
  expect((await subjects(sam))[0]).toContain("Your next step");
  await sitExam(sam.visitor, sam.email, 24, "Late");
  expect((await sam.standing()).state).toBe("ready");

  await sam.decide("rejected");
  await admin.ok("PUT", "settings/admissions", { retryWaitDays: 0 });
  await apply({}, sam.email);
  expect((await sam.standing()).step.id).toBe("papers");
});

test("reviewers take turns, and see others' scores only after giving their own", async () => {
  const staffIds = [await idOf(admin), await idOf(lead)];
  const { apply, setPlan } = await openProgram(admin, "Panel", { steps: [{ ...STEPS.panel, inTurn: true, staffIds }] });
  const reviewers = [];
  for (let count = 0; count < 4; count++) reviewers.push(...(await (await apply()).standing()).step.reviewers);
  expect(reviewers.slice(0, 2)).toEqual(reviewers.slice(2));
  expect(new Set(reviewers).size).toBe(2);

  await setPlan({ steps: [{ ...STEPS.panel, reviewers: 2, inTurn: true, staffIds }] });
  const sam = await apply();
  const viewer = await school.as("viewer");
  const seenBy = async (reader) => (await sam.progress(reader)).steps[1].reviews;
  const ownOf = async (reader) => `me/reviews/${(await seenBy(reader)).find(({ own }) => own).id}`;
  const scoresFor = async (reader) => (await seenBy(reader)).flatMap(({ scores }) => scores?.[0].score ?? []).sort();
  await admin.ok("PUT", await ownOf(admin), scoresOf(2));
  expect([await scoresFor(admin), await scoresFor(lead), await scoresFor(viewer)]).toEqual([[2], [], []]);
  expect(JSON.stringify(await lead.ok("GET", await ownOf(lead)))).not.toContain('"score":2');
  expect((await lead.send("PUT", await ownOf(admin), scoresOf(5))).status).toBe(404);
  expect((await lead.send("PUT", await ownOf(lead), { scores: [] })).status).toBe(409);

  await lead.ok("PUT", await ownOf(lead), scoresOf(5));
  await lead.ok("PUT", await ownOf(lead), scoresOf(5));
  expect((await lead.send("PUT", await ownOf(lead), scoresOf(2))).status).toBe(409);
  expect([await scoresFor(lead), await scoresFor(viewer), (await sam.standing()).state]).toEqual([
    [2, 5],
    [2, 5],
    "ready",
  ]);
});

test("a reviewer with no other permission reads only what is theirs, and a leaver's review goes on", async () => {
  const role = await admin.ok("POST", "roles", { name: "Reader", permissions: ["admissions.review"] });
  await admin.ok("POST", "team", { first: "Rae", last: "Reader", email: "rae@example.com", roles: [role.id] });
  const rae = await acceptInvitation(school, "rae@example.com");
  const staffIds = [await idOf(rae), await idOf(lead)];
  const sam = await (await openProgram(admin, "Leaver", { steps: [{ ...STEPS.panel, inTurn: true, staffIds }] })).apply(
    { location: "Dayton, Ohio" },
  );
  const [{ id }] = (await rae.ok("GET", "me/reviews")).items;
  expect((await rae.ok("GET", `me/reviews/${id}`)).application.location).toBe("Dayton, Ohio");
  expect((await rae.send("GET", `admission-cases/${sam.id}`)).status).toBe(403);
  await admin.ok("PUT", `users/${staffIds[0]}/active`, { active: false });
  await school.runJobs();
  expect((await sam.standing()).step.reviewers).toEqual(["Noor Halvorsen"]);
});

test("photos are hidden until there is a decision, and names can be", async () => {
  const waiting = async () => (await admin.ok("GET", "admission-cases?state=ready&pageSize=100")).items;
  expect((await waiting()).filter(({ photoUrl }) => photoUrl)).toEqual([]);
  await admin.ok("PUT", "settings/admissions", { retryWaitDays: 90, showPhotos: true });
  const { id, candidateId, last } = (await waiting()).find(({ photoUrl }) => photoUrl);

  await admin.ok("PUT", "settings/admissions", { retryWaitDays: 90, hideNames: true });
  for (const path of [
    `admission-cases/${id}`,
    "admission-cases/export?state=ready",
    `admission-cases?state=ready&q=${last}`,
  ])
    expect((await admin.send("GET", path)).text).not.toMatch(new RegExp(`${last}|/photo|/resume`, "i"));
  expect((await admin.ok("GET", `admission-cases?state=ready&q=${last}`)).total).toBe(0);
  expect((await admin.ok("GET", `candidates/${candidateId}/summary`)).photoUrl).toBeNull();
  await admin.ok("POST", "admission-decisions", { caseIds: [id], outcome: "admitted" });
  expect(await admin.ok("GET", `admission-cases/${id}`)).toMatchObject({ last, photoUrl: expect.any(String) });
  await admin.ok("PUT", "settings/admissions", { retryWaitDays: 90, hideNames: false, showPhotos: false });
});

test("the funnel and the fairness report count each step", async () => {
  const { apply } = await openProgram(admin, "Counted", { steps: [STEPS.papers] });
  const people = [];
  for (let count = 0; count < 7; count++) people.push(await apply());
  for (const one of people.slice(0, 5)) {
    await one.visitor.ok("POST", `${one.page}/documents`, await documentForm());
    await check((await one.progress()).steps[1].documents[0].id, "accepted");
  }
  for (const one of people.slice(0, 4)) await one.decide("admitted");
  await people[5].decide("rejected");
  const { admissionSteps } = await admin.ok("GET", "reports/funnel?course=Counted");
  expect(admissionSteps).toMatchObject([{ title: "Documents", done: { numerator: 5, denominator: 7 } }]);
  expect((await admin.send("GET", "reports/funnel/export?course=Counted")).text).toContain(
    "Counted course, step: Documents",
  );
  const { steps } = await admin.ok("GET", "reports/fairness?course=Counted");
  expect(steps.slice(5)).toMatchObject([{ step: "documents", selected: { numerator: 4, denominator: 5 } }]);

  await apply({}, people[5].email);
  await admin.ok("DELETE", `candidates/${people[5].candidateId}`);
  expect((await admin.ok("GET", "reports/fairness?course=Counted")).steps[5].selected).toEqual(steps[5].selected);
});

test("a form's pages count who got there", async () => {
  const { id } = (await admin.ok("GET", "application-forms?track=standard")).items.find(
    ({ course }) => course === "Cyber",
  );
  const reach = (from: number, to: number) =>
    school.visitor().send("POST", `application-forms/${id}/pages`, { from, to });
  for (const to of [0, 1, 1, 5]) await reach(0, to);
  expect((await reach(0, 9)).status).toBe(404);
  const [{ pages, sent }] = (await admin.ok("GET", "programmes/Cyber/forms/standard/drop-off")).items;
  expect([pages.map(({ gaveUp }) => gaveUp), sent]).toEqual([[1, 2, 0, 0, 0], 1]);
});

test("a hold does not excuse anybody from new steps, and going back a step keeps a reviewer", async () => {
  const { apply, setPlan } = await openProgram(admin, "Held", {});
  await admin.ok("PUT", "programmes/Held/assessments", { standard: (await assessmentAt(admin, "/bc-exam")).id });
  const sam = await apply();
  await sam.decide("held");
  await setPlan({ steps: [STEPS.papers, STEPS.panel] });
  expect((await sam.progress()).steps.map(({ progress }) => progress)).toEqual(["done", "current", "ahead", "ahead"]);

  await sitExam(sam.visitor, sam.email, 24, "Held");
  const skip = `admission-cases/${sam.id}/steps/papers/skip`;
  await admin.ok("PUT", skip, { reason: "Seen" });
  await admin.ok("POST", `admission-cases/${sam.id}/steps/panel/reviewers`, { reviewerId: await idOf(lead) });
  await admin.ok("DELETE", skip);
  await admin.ok("PUT", skip, { reason: "Seen" });
  expect((await sam.standing()).step.reviewers).toEqual(["Noor Halvorsen"]);
});
