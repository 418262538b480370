import { getTableName } from "drizzle-orm";
import { expect, test } from "vitest";
import { scopeOf } from "~/platform/server/context";
import { personalTables } from "~/platform/server/feature";
import { addRecord, editRecord } from "~tests/support/records";
import { attemptRequest, cohortRequest, contactRequest, PASSWORD } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { acceptInvitation, answerChoices, apply, confirm, inquire, makeAvailable, sitExam } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, employer, rival] = [await school.as("admin"), await school.as("employer"), await school.as("rival")];
const tables = (await school.sql("select tablename from pg_tables where schemaname = 'public'")).map(
  (row) => row.tablename,
);

const preview = (id: string, otherId: string) => admin.ok("GET", `candidates/${id}/merges/${otherId}`);
const send = (id: string, otherId: string, version: string) =>
  admin.send("POST", `candidates/${id}/merges/${otherId}`, { version });
const newCohort = async (name: string) => (await admin.ok("POST", "cohorts", cohortRequest(name))).id;
const seat = (id: string, cohortId: string) => admin.ok("POST", `candidates/${id}/enrolments`, { cohortId });

async function merge(id: string, otherId: string) {
  const seen = await preview(id, otherId);
  expect((await send(id, otherId, seen.version)).body).toEqual({ id });
  return seen;
}

async function tablesHolding(text: string) {
  const holding = [];
  for (const table of tables)
    if ((await school.sql(`select from ${table} as found where found::text ~ $1`, text)).length > 0)
      holding.push(table);
  return holding.sort();
}

test("every table that names a candidate has a merge rule", async () => {
  const naming = await school.sql(`
    select conrelid::regclass::text as name from pg_constraint where confrelid = 'candidates'::regclass
    union select table_name::text from information_schema.columns
    where table_schema = 'public' and column_name ~ '(candidate|person|student)_id$'`);
  // Moodle's own rows move with the account that stays in use.
  const ruled = personalTables(scopeOf(school.services))
    .filter(({ merge }) => merge)
    .map(({ table }) => getTableName(table))
    .concat("moodle_grades", "moodle_additions");
  expect(naming.length).toBeGreaterThan(20);
  expect(naming.map(({ name }) => name).filter((name) => !ruled.includes(name))).toEqual([]);
});

test("two records that both went the whole way become one, and nothing is lost", async () => {
  const cohortId = await newCohort("Shared");
  const people = [];
  for (const [index, email] of ["kept@merge.example", "gone@merge.example"].entries()) {
    const id = await makeAvailable(school, admin, email, { "experience[0][company]": `Firm ${index}` });
    await sitExam(school.visitor(), email, 24);
    const student = await acceptInvitation(school, email);
    await seat(id, cohortId);
    await editRecord(
      admin,
      id,
      [
        { skills: "Java", location: "Austin" },
        { skills: "java, Go", location: "Denver", phone: "202 555 0100" },
      ][index],
    );
    await admin.ok("PUT", `candidates/${id}/grades`, {
      skills: [
        [60, 70, null, null, null],
        [80, null, 90, null, null],
      ][index],
    });
    await admin.ok("PUT", `candidates/${id}/extra-time`, { minutes: 10 + index });
    await school.sql("insert into saved_candidates select id, $1 from users where email = 'employer@example.com'", id);
    await school.sql(
      "with m as (insert into mentors (name, title) values ($2, 'x') returning id) insert into mentorships select $1, id, 'Splendid' from m",
      id,
      `Mentor ${index}`,
    );
    await school.sql(
      "insert into orders (payment_reference, candidate_id, enrolment_id, amount_cents, currency) select id, candidate_id, id, 1, 'usd' from enrolments where candidate_id = $1",
      id,
    );
    const { path, slots } = await inquire(school, employer, email);
    await student.ok("POST", path, { start: slots[index * 4] });
    await student.ok("POST", "messages", contactRequest(email));
    await student.ok("POST", "waitlist", { first: "Sam", last: "Okoro", email, course: "Cyber" });
    await school.sql(
      "update candidates set headline = $2, projects = $3 where id = $1",
      id,
      `Headline ${index}`,
      JSON.stringify([{ name: "Shared" }, { name: `Own ${index}` }]),
    );
    people.push({ id, student, path });
  }
  const [kept, gone] = people;
  const LASTING = [
    "applications",
    "attempts",
    "answers",
    "grades",
    "enrolments",
    "orders",
    "interviews",
    "attendances",
    "files",
    "stage_events",
    "experience",
    "messages",
  ];
  const counts = () =>
    Promise.all(LASTING.map(async (table) => `${table} ${(await school.sql(`select from ${table}`)).length}`));
  const before = { counts: await counts(), holding: await tablesHolding(gone.id) };

  await preview(kept.id, gone.id);
  expect({ counts: await counts(), holding: await tablesHolding(gone.id) }).toEqual(before);
  const { notes, moves } = await merge(kept.id, gone.id);

  expect(await counts()).toEqual(before.counts);
  expect(await tablesHolding(gone.id)).toEqual(["audit_log"]);
  expect(moves).toContainEqual({ label: "Interviews", count: 1 });
  expect(notes).toContain("React: the later grade, 80, stands. 60 stays in the history.");
  expect(await admin.ok("GET", `candidates/${kept.id}`)).toMatchObject({
    ...{ location: "Austin", phone: "202 555 0100", skills: ["Java", "Go"], grades: [80, 80, 70, 90, null, null] },
    ...{ education: [{}], experience: [{}, {}], stage: "available" },
  });
  expect(await school.recordOf("kept@merge.example")).toMatchObject({
    overall_grade: 80,
    headline: "Headline 0",
    projects: [{ name: "Shared" }, { name: "Own 0" }, { name: "Own 1" }],
  });
  expect((await admin.ok("GET", "cohorts?q=shared")).items[0].seatsTaken).toBe(1);
  expect(
    await school.sql(
      "select status from orders join enrolments e on e.id = enrolment_id where e.candidate_id = $1",
      kept.id,
    ),
  ).toEqual([{ status: "enrolled" }, { status: "enrolled" }]);
  expect(await admin.ok("GET", `candidates/${kept.id}/extra-time`)).toEqual({ minutes: 11 });
  expect(
    (await admin.ok("GET", `candidates/${kept.id}/history`)).items
      .find(({ title }) => title.startsWith("Merged"))
      .details.join(),
  ).toMatch(/gone@merge.*Denver.*Headline 1.*Mentor 1.*Splendid/);
  const { otherFiles } = await admin.ok("GET", `candidates/${kept.id}/record`);
  expect((await admin.send("GET", otherFiles.find(({ name }) => name === "resume.pdf").url)).text).toMatch(/^%PDF/);

  expect((await kept.student.ok("GET", "interviews")).total).toBe(2);
  expect((await gone.student.send("GET", "interviews")).status).toBe(401);
  expect([(await rival.send("GET", gone.path)).status, (await rival.send("GET", kept.path)).status]).toEqual([
    410, 200,
  ]);

  await admin.ok("DELETE", `candidates/${kept.id}`);
  expect(await tablesHolding("@merge.example")).toEqual([]);
});

test("consent is never widened, whichever record is kept", async () => {
  const both = { role: "CAS", showToEmployers: true, showToUniversity: true };
  const [yes, no] = [
    await addRecord(admin, "yes@consent.example", both),
    await addRecord(admin, "no@consent.example", { showToEmployers: true, showToUniversity: true }),
  ];
  await editRecord(admin, no, { showToEmployers: false });
  const expected = { "Consent for employers": "Not given", "Consent for the university": "Given" };
  expect((await preview(no, yes)).result.facts).toMatchObject(expected);
  expect((await merge(yes, no)).result.facts).toMatchObject(expected);
  expect((await employer.send("GET", `candidates/${yes}`)).status).toBe(404);
});

test("the account in use survives under the kept address, but never under an unconfirmed one", async () => {
  const used = await addRecord(admin, "used@account.example", { invite: true });
  await acceptInvitation(school, "used@account.example");
  const { id: unconfirmed } = await apply(school, "anybody@account.example");
  expect((await preview(unconfirmed, used)).obstacles).toEqual([expect.stringContaining("Nobody has confirmed")]);

  const invited = await addRecord(admin, "invited@account.example", { invite: true });
  await merge(invited, used);
  const student = await school.visitor().signIn("invited@account.example", PASSWORD);
  expect((await student.ok("GET", "/api/auth/session")).user.candidateId).toBe(invited);
  expect(await school.sql("select email from users where email like '%@account.example'")).toHaveLength(1);
});

test("of two unfinished attempts the one last worked on goes on, and its link follows", async () => {
  const [idle, busy] = [school.visitor(), school.visitor()];
  const first = await busy.ok("POST", "attempts", attemptRequest("busy@attempt.example"));
  const second = await idle.ok("POST", "attempts", attemptRequest("idle@attempt.example"));
  await answerChoices(busy, first, 24);
  await merge((await school.recordOf("idle@attempt.example")).id, (await school.recordOf("busy@attempt.example")).id);
  expect((await idle.send("GET", `attempts/${second.id}`)).status).toBe(404);
  expect(
    await idle.ok("POST", `attempt-links/${await school.token("idle@attempt.example", "assessment")}/resume`),
  ).toMatchObject({ state: "open" });
  await busy.ok("POST", `attempts/${first.id}/submit`);
  expect((await admin.ok("GET", "candidates?q=attempt.example")).items).toMatchObject([{ examFlag: "pass" }]);
});

test("an application on one record and a pass on the other make a case that is ready", async () => {
  const { id } = await apply(school, "applied@case.example");
  await sitExam(school.visitor(), "passed@case.example", 24);
  await merge(id, (await school.recordOf("passed@case.example")).id);
  expect(await school.sql("select state from admission_cases where candidate_id = $1", id)).toEqual([
    { state: "ready" },
  ]);
  expect((await school.recordOf("applied@case.example")).stage).toBe("assessed");
});

test("a duplicate that was turned down does not end the real admission", async () => {
  const [real, cohortId] = [await addRecord(admin, "real@queue.example"), await newCohort("Real")];
  await seat(real, cohortId);
  const { id } = await apply(school, "again@queue.example");
  await confirm(school, "again@queue.example");
  const [queued] = await school.sql("select id from admission_cases where candidate_id = $1", id);
  await admin.ok("POST", "admission-decisions", { caseIds: [queued.id], outcome: "rejected" });
  await merge(id, real);
  expect((await school.recordOf("again@queue.example")).stage).toBe("enrolled");
  expect(await school.sql("select state, cohort_id from admission_cases where candidate_id = $1", id)).toEqual([
    { state: "admitted", cohort_id: cohortId },
  ]);
  expect(await rival.ok("GET", `seat-offers/${await school.token("again@queue.example", "seat")}`)).toMatchObject({
    state: "open",
    cohort: "Real",
  });
});

test("two cohorts at once and two interviews at once are refused, with the reason", async () => {
  const ids = [];
  for (const [name, company] of Object.entries({ early: employer, late: rival })) {
    const id = await addRecord(admin, `${name}@clash.example`, { role: "CAS", showToEmployers: true });
    await seat(id, await newCohort(name));
    const { path, slots } = await inquire(school, company, `${name}@clash.example`);
    await company.ok("POST", path, { start: slots.at(-1) });
    ids.push(id);
  }
  const { obstacles, result, version } = await preview(ids[0], ids[1]);
  expect(obstacles).toEqual([
    expect.stringContaining("enrolled in early and the other in late"),
    expect.stringContaining("Both have an interview on"),
  ]);
  expect([result, (await send(ids[0], ids[1], version)).status]).toEqual([null, 409]);
});

test("a merge is refused once its preview is out of date, and only one of two opposite merges happens", async () => {
  const entries = (from: string) => ({ education: [1, 2].map((n) => ({ institution: `${from} ${n}` })) });
  const [a, b] = [
    await addRecord(admin, "a@stale.example", entries("A")),
    await addRecord(admin, "b@stale.example", entries("B")),
  ];
  const { version } = await preview(a, b);
  await editRecord(admin, b, { location: "Moved" });
  expect((await send(a, b, version)).body.message).toContain("has changed since");
  expect((await admin.send("GET", `candidates/${a}/merges/${a}`)).status).toBe(400);

  const [there, back] = [await preview(a, b), await preview(b, a)];
  const replies = await Promise.all([send(a, b, there.version), send(b, a, back.version)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 404]);
  const { id } = replies.find(({ status }) => status === 200).body;
  expect((await editRecord(admin, id, { location: "Saved" })).status).toBe(200);
  expect((await admin.ok("GET", `candidates/${id}`)).education).toHaveLength(4);
});

test("the account takes the merged record's phone, and a skill with a comma stays whole", async () => {
  const email = "unphoned@merge.example";
  const kept = await addRecord(admin, email, { invite: true });
  const student = await acceptInvitation(school, email);
  await student.ok("PUT", "me/profile/skills", { skills: ["Health, safety"] });
  await merge(kept, await addRecord(admin, "phoned@merge.example", { phone: "202 555 0177", skills: "Go" }));
  expect.soft((await student.ok("GET", "account")).phone).toBe("202 555 0177");
  expect((await school.recordOf(email)).skills).toEqual(["Health, safety", "Go"]);
});

test.each([
  ["education", 3, (name) => ({ institution: name, degreeLevel: "Masters", degree: "Art", start: "2020-01-01" })],
  ["experience", 3, (name) => ({ title: "Cook", company: name, start: "2020-01-01" })],
  ["projects", 5, (name) => ({ name })],
])("a student can save the %s of both records, but not add to it", async (list, most, entry) => {
  const entries = (count: number, from = 0) => Array.from({ length: count }, (_, at) => entry(`No. ${from + at}`));
  const people = [];
  for (const from of [0, most]) {
    const email = `${list}${from}@merge.example`;
    const id = await addRecord(admin, email, { invite: true });
    const student = await acceptInvitation(school, email);
    await student.ok("PUT", `me/profile/${list}`, { [list]: entries(most, from) });
    people.push({ id, student });
  }
  const [{ id, student }, other] = people;
  await merge(id, other.id);
  const save = async (count: number) =>
    (await student.send("PUT", `me/profile/${list}`, { [list]: entries(count) })).body.fields;
  const refused = { [list]: `Add at most ${most} entries.` };
  expect(await save(2 * most)).toBeUndefined();
  expect([await save(2 * most + 1), await save(most + 1), await save(most + 2)]).toEqual([refused, undefined, refused]);
  expect((await student.ok("GET", "me/profile")).profile[list]).toHaveLength(most + 1);
});
