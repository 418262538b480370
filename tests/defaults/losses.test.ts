import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { outline } from "~/platform/rich-text";
import { openDoors } from "~tests/lives/doors";
import { openCohort } from "~tests/support/classroom";
import { acceptCandidate, documentForm, offerRequest } from "~tests/support/hiring";
import { editRecord, openEdit } from "~tests/support/records";
import { applicationForm, passwordPair, samplePdf } from "~tests/support/samples";
import { apply, confirm, makeAvailable } from "~tests/support/steps";

const { school, admin, caseOf, newCohort } = await openDoors();
const employer = await school.as("employer");

test("an admin's save of one grade keeps those entered meanwhile, and shows a conflict over the same one", async () => {
  const cohort = await openCohort(school, admin, "Graded twice");
  const { candidateId } = await cohort.enrol("graded@example.com");
  const was = { overall: null, ...Object.fromEntries([0, 1, 2, 3, 4].map((place) => [`skills[${place}]`, null])) };
  const save = (skills, more = {}) => admin.send("PUT", `candidates/${candidateId}/grades`, { was, skills, ...more });
  const stored = async () =>
    (
      await school.sql(
        "select value::int from (select distinct on (measure_id) value from grades where candidate_id = $1 order by measure_id, recorded_at desc) latest order by 1",
        candidateId,
      )
    ).map(({ value }) => value);
  await cohort.grade(candidateId, { [cohort.measures.find(({ kind }) => kind === "skill").label]: 91 });

  expect((await save([null, 72, null, null, null])).status).toBe(200);
  expect(await stored()).toEqual([72, 91]);
  expect((await save([50, null, null, null, null])).body).toMatchObject({
    code: "CHANGED_MEANWHILE",
    message: expect.stringContaining("now “91”"),
  });
  await save([50, null, null, null, null], { overwrite: true });
  expect(await stored()).toEqual([50, 72]);
});

test("of two tabs that publish the Terms at once, one is told of the other", async () => {
  const { body } = await admin.ok("GET", "site/legal/terms");
  const publish = (text: string) => admin.send("PUT", "site/legal/terms", { was: { body }, body: outline(text) });
  const replies = await Promise.all(["First tab", "Second tab"].map(publish));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect((await admin.send("GET", "site/legal/terms")).text).toContain(
    replies[0].status === 200 ? "First tab" : "Second tab",
  );
});

test("in a gradebook, only the row of a student who has moved fails", async () => {
  const cohort = await openCohort(school, admin, "Left open");
  const [stays, moves] = [await cohort.enrol("stays@example.com"), await cohort.enrol("moves@example.com")];
  await admin.ok("POST", `enrolments/${moves.enrolmentId}/move`, { cohortId: (await newCohort(5)).id });
  const changes = [moves, stays].map(({ candidateId }) => ({
    candidateId,
    measureId: cohort.measures[0].id,
    value: 80,
  }));
  expect(await admin.ok("PATCH", `${cohort.path}/grades`, { changes })).toMatchObject({
    changed: 1,
    refused: [{ candidateId: moves.candidateId }],
  });
});

test("an application that is changed and sent again after a lost reply keeps the new content", async () => {
  const [email, submissionKey] = ["again@example.com", randomUUID()];
  const resume = new File([await samplePdf("The better resume")], "better.pdf");
  const second = await applicationForm(email, { submissionKey, resume, relocate: "notWilling", course: "Cyber" });
  await apply(school, email, { submissionKey });
  for (const _ of ["changed", "repeated"]) await school.visitor().ok("POST", "applications", second);
  await confirm(school, email);

  const { id, relocate } = await school.recordOf(email);
  expect(relocate).toBe("notWilling");
  expect((await admin.send("GET", `candidates/${id}/resume`)).bytes).toEqual(Buffer.from(await resume.arrayBuffer()));
  expect(await school.sql("select from applications where candidate_id = $1", id)).toHaveLength(1);
  expect((await admin.ok("GET", `admission-cases?q=${email}`)).items).toMatchObject([{ course: "Cyber" }]);
});

test("an accommodation that a second application asks for is on the case", async () => {
  const email = "second@example.com";
  await apply(school, email);
  await apply(school, email, { needsAccommodation: "true", accommodation: "A screen reader" });
  const { id, needsAccommodation } = await caseOf(email);
  expect(needsAccommodation).toBe(true);
  expect((await admin.send("GET", `admission-cases/${id}`)).text).toContain("A screen reader");
});

async function hire(email: string) {
  const id = await makeAvailable(school, admin, email);
  await acceptCandidate(school, employer, email);
  const offer = await employer.ok("POST", "offers", offerRequest(id, { role: "Quince Wrangler", yearlyPay: 71_234 }));
  await admin.ok("POST", `offers/${offer.id}/acceptance`);
  return id;
}

test("a legal hold keeps a contract, and the employer is not told of the hold", async () => {
  const candidateId = await hire("held@example.com");
  const { id } = await employer.ok("POST", "documents", await documentForm({ candidateId }));
  await admin.ok("POST", `candidates/${candidateId}/legal-hold`, { reason: "A dispute" });
  const { status, text } = await employer.send("DELETE", `documents/${id}`);
  expect([status, /hold/i.test(text)]).toEqual([409, false]);
  await admin.ok("POST", `candidates/${candidateId}/legal-hold/lifting`, { reason: "Settled" });
  await employer.ok("DELETE", `documents/${id}`);
});

test("a legal hold keeps entries of the record, whoever edits it, and a mentor's words", async () => {
  const student = await school.as("student");
  const { id } = await school.recordOf("student@example.com");
  const [{ mentor_id: mentorId }] = await school.sql("select mentor_id from mentorships where candidate_id = $1", id);
  await admin.ok("POST", `candidates/${id}/legal-hold`, { reason: "A dispute" });
  const { education } = await openEdit(admin, id);
  const replies = [
    await editRecord(admin, id, { education: education.map((entry) => ({ ...entry, institution: "x" })) }),
    await editRecord(admin, id, { experience: [] }),
    await student.send("PUT", "me/profile/experience", { experience: [] }),
    await student.send("PUT", "me/profile/skills", { skills: [] }),
    await admin.send("DELETE", `mentors/${mentorId}`),
    await editRecord(admin, id, { education: [...education, { ...education[0], institution: "Added" }] }),
  ];
  expect(replies.map(({ status }) => status)).toEqual([409, 409, 409, 409, 409, 200]);
});

test("no employer, title or pay stays tied to a hired graduate who is erased", async () => {
  const id = await hire("erased@example.com");
  const [{ organization_id: company }] = await school.sql(
    "select organization_id from offers where candidate_id = $1",
    id,
  );
  await admin.ok("DELETE", `candidates/${id}`);
  const tables = await school.sql(
    "select table_name from information_schema.columns where table_schema = 'public' and column_name = 'candidate_id'",
  );
  const left = [];
  for (const { table_name } of tables)
    left.push(await school.sql(`select * from ${table_name} where candidate_id = $1`, id));
  expect(JSON.stringify(left)).not.toMatch(new RegExp(`Quince|7123400|${company}`));
  expect(await school.sql("select from placements where candidate_id = $1", id)).toHaveLength(1);
});

test("a company's pipeline has all of its requirements", async () => {
  const { total } = await employer.ok("GET", "requirements");
  const [{ position, timeline }] = (await employer.ok("GET", "requirements")).items;
  for (let n = 0; n < 101; n++)
    await employer.ok("POST", "requirements", { position, timeline, location: `Town ${n}`, openings: 1 });
  expect((await employer.ok("GET", "pipelines")).items.filter(({ requirement }) => requirement)).toHaveLength(
    total + 101,
  );
});

test("a change of address that a new password canceled says so at its link", async () => {
  const hr = await school.as("hr");
  const email = "moved@firm.example";
  await hr.ok("PUT", "account", { first: "Colm", last: "Ferreira", email, currentPassword: DEMO_PASSWORD });
  const token = await school.token(email, "confirm-email");
  await hr.ok("PUT", "account/password", { currentPassword: DEMO_PASSWORD, ...passwordPair() });
  const { status, body } = await school.visitor().send("GET", `address-changes/${token}`);
  expect([status, body.message]).toEqual([410, expect.stringMatching(/canceled when the account's password/)]);
});
