import { expect, test } from "vitest";
import { dayAt } from "~tests/support/classroom";
import { addRecord, editRecord, openEdit } from "~tests/support/records";
import { PASSWORD } from "~tests/support/samples";
import { acceptInvitation, apply, confirm, invitePartner, makeAvailable } from "~tests/support/steps";
import { openDoors } from "./doors";

const { school, admin, sheet, merge, newCohort, seat, withdraw, stageOf } = await openDoors();
const employer = await school.as("employer");

const isShown = async (id: string) => (await employer.send("GET", `candidates/${id}`)).status === 200;
const historyOf = async (id: string) => JSON.stringify(await admin.ok("GET", `candidates/${id}/history`));

async function listedStudent(email: string, answers = {}) {
  const id = await makeAvailable(school, admin, email, answers);
  await admin.ok("POST", "candidate-actions", { action: "invite", ids: [id] });
  await school.runJobs();
  return { id, student: await acceptInvitation(school, email) };
}

test.each(["kept", "merged in"])("a person's own no outlasts a consenting twin and a sheet, when %s", async (side) => {
  const [email, twinEmail] = ["no", "twin"].map((name) => `${name}.${side[0]}@example.com`);
  const { id, student } = await listedStudent(email);
  await student.ok("PUT", "me/consents/employers", { granted: false });
  const twinId = await makeAvailable(school, admin, twinEmail);
  const [keptId, otherId] = side === "kept" ? [id, twinId] : [twinId, id];
  await merge(keptId, otherId);
  const [{ email: kept }] = await school.sql("select email from candidates where id = $1", keptId);

  const { errors } = await sheet(["email,showToEmployers,available", `${kept},yes,yes`]);
  expect(errors).toMatchObject([{ row: 2, blocks: false, message: expect.stringContaining("themselves said no") }]);
  expect(await isShown(keptId)).toBe(false);

  await student.signIn(kept, PASSWORD);
  await student.ok("PUT", "me/consents/employers", { granted: true });
  expect(await isShown(keptId)).toBe(true);
});

test("an admin cannot tick the box again for somebody who said no by their link", async () => {
  const email = "link@example.com";
  const id = await makeAvailable(school, admin, email);
  await school.visitor().ok("POST", "privacy-links", { email });
  const token = await school.token(email, "your-data");
  await school.visitor().ok("PUT", `privacy-links/${token}/consents/employers`, { granted: false });

  const { body } = await editRecord(admin, id, { showToEmployers: true });
  expect(body.fields.showToEmployers).toContain("only they can change that");
  expect(await isShown(id)).toBe(false);
});

test("consent stands after a merge with a twin who was never asked", async () => {
  const id = await makeAvailable(school, admin, "asked@example.com");
  await merge(id, await addRecord(admin, "unasked@example.com"));
  expect(await isShown(id)).toBe(true);
  expect(await historyOf(id)).not.toMatch(/withdr[ae]w/i);
});

test("another university sees nothing until the student has agreed again", async () => {
  const invite = (name: string) =>
    invitePartner(school, admin, `dean@${name}.example`, { role: "university", organizationName: name });
  const [first, second] = [await invite("first"), await invite("second")];
  const idOf = async (name: string) => (await school.sql("select id from organizations where name = $1", name))[0].id;
  const studentsOf = async (dean) => (await dean.ok("GET", "university/students")).total;
  const email = "transfer@example.com";
  const { id, student } = await listedStudent(email, { showToUniversity: "true" });
  await seat(id, (await newCohort(5, -3)).id);
  await editRecord(admin, id, { universityId: await idOf("first") });
  expect(await studentsOf(first)).toBe(1);

  expect((await editRecord(admin, id, { universityId: await idOf("second") })).status).toBe(200);
  await sheet(["email,showToUniversity", `${email},yes`]);
  expect([await studentsOf(first), await studentsOf(second)]).toEqual([0, 0]);
  expect((await school.mailTo(email))[0].text).toContain("second");

  await student.ok("PUT", "me/consents/university", { granted: true });
  expect([await studentsOf(first), await studentsOf(second)]).toEqual([0, 1]);
});

test("a sheet that says Withdrawn takes somebody off the list", async () => {
  const seatCells = `${(await newCohort(5, -9)).name},Withdrawn,${dayAt(-2)}`;
  await sheet(["email,first,last,available,showToEmployers", "leaver@example.com,Sam,Okoro,yes,yes"]);
  expect(await isShown((await school.recordOf("leaver@example.com")).id)).toBe(true);
  await sheet([
    "email,first,last,cohort,status,leftOn,available,showToEmployers",
    `leaver@example.com,Sam,Okoro,${seatCells},,`,
    `newcomer@example.com,Sam,Okoro,${seatCells},yes,yes`,
  ]);
  for (const email of ["leaver@example.com", "newcomer@example.com"]) {
    expect([await stageOf(email), await isShown((await school.recordOf(email)).id)]).toEqual(["withdrew", false]);
  }
});

test("no door lists somebody who withdrew, and each gives the same reason", async () => {
  const email = "gone@example.com";
  const { id } = await apply(school, email);
  await confirm(school, email);
  await withdraw((await seat(id, (await newCohort(5, -3)).id)).id);

  const answers = {
    sheet: await sheet(["email,available", `${email},yes`]),
    form: (await editRecord(admin, id, { role: "CAS" })).body,
    single: (await admin.send("PUT", `candidates/${id}/availability`, { available: true })).body,
    bulk: await admin.ok("POST", "candidate-actions", { action: "available", ids: [id] }),
  };
  for (const [door, answer] of Object.entries(answers))
    expect(JSON.stringify(answer), door).toContain("They have withdrawn, so employers cannot be shown their profile.");
  expect([await stageOf(email), await isShown(id)]).toEqual(["withdrew", false]);
});

test("a student and an admin who save at once are both answered", async () => {
  const email = "both@example.com";
  const { id, student } = await listedStudent(email);
  for (let round = 0; round < 20; round++) {
    const form = await openEdit(admin, id);
    const [own, admins] = await Promise.all([
      student.send("PUT", "account", { first: `Sam${round}`, last: "Okoro", email }),
      admin.send("PUT", `candidates/${id}/record`, { ...form, last: `Okoro${round}` }),
    ]);
    expect(own.status).toBe(200);
    // Where the student was first, the admin's form is out of date, and says so.
    expect([200, 409]).toContain(admins.status);
  }
});

test("the question about a new university reaches a new address, and follows a merge too", async () => {
  const [u1, u2] = await school.sql(
    "insert into organizations (kind, name, approved_at) select 'university', unnest('{U1,U2}'::text[]), now() returning id",
  );
  const student = (email: string, { id }) => addRecord(admin, email, { universityId: id, showToUniversity: true });
  const asked = async (email: string) => (await school.mailTo(email)).map(({ subject }) => subject);
  await editRecord(admin, await student("before@example.com", u1), { email: "after@example.com", universityId: u2.id });
  await merge(await student("kept@example.com", u2), await student("gone.twin@example.com", u1));
  for (const email of ["after@example.com", "kept@example.com"])
    expect(await asked(email), email).toEqual(["May U2 follow your progress?"]);
});
