import { expect, test } from "vitest";
import { addRecord, editRecord, openEdit } from "~tests/support/records";
import {
  attemptRequest,
  cohortRequest,
  formOf,
  PASSWORD,
  passwordPair,
  samplePdf,
  sidewaysPhoto,
} from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { acceptInvitation, apply, inquire } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, employer] = [await school.as("admin"), await school.as("employer")];
const signIn = async (email: string) =>
  (await school.visitor().send("POST", "/api/auth/sign-in/email", { email, password: PASSWORD })).status;

test("an added candidate is confirmed, shown only with consent, and mailed only if asked", async () => {
  const form = formOf({
    ...{
      first: "Ada",
      last: "Quill",
      email: " Ada@Added.example ",
      course: "Cyber",
      role: "CAS",
      skills: "C, c, C++,",
      gender: "female",
    },
    ...{ showToEmployers: "true", "education[0][institution]": "Lakeside College" },
    resume: new File([await samplePdf("Ada")], "ada.pdf"),
    photo: new File([await sidewaysPhoto()], "ada.jpg"),
  });
  const { id } = await admin.ok("POST", "candidates", form);
  expect(await employer.ok("GET", `candidates/${id}`)).toMatchObject({
    ...{ course: "Cyber", skills: ["C", "C++"], resume: { name: "ada.pdf" }, photoUrl: expect.any(String) },
    education: [{ institution: "Lakeside College" }],
  });
  expect(await school.sql("select audience, via from consents where candidate_id = $1", id)).toEqual([
    { audience: "employers", via: "admin" },
  ]);
  expect(await school.sql("select gender, veteran from demographics where candidate_id = $1", id)).toEqual([
    { gender: "female", veteran: "preferNot" },
  ]);
  expect(await school.mailTo("ada@added.example")).toEqual([]);

  const quiet = await addRecord(admin, "quiet@added.example", { role: "CAS", invite: true });
  expect((await employer.send("GET", `candidates/${quiet}`)).status).toBe(404);
  await acceptInvitation(school, "quiet@added.example");
});

test("a taken address is refused with the record that has it, also when sent twice at once", async () => {
  const add = (email: string) => admin.send("POST", "candidates", { first: "A", last: "B", email, course: "Cyber" });
  const [made, refused] = (await Promise.all([add("twice@added.example"), add("TWICE@added.example")])).sort(
    (a, b) => a.status - b.status,
  );
  expect(refused.body).toMatchObject({ fields: { email: "Email was taken" }, existingId: made.body.id });
  expect((await add("employer@example.com")).body.message).toContain("Email was taken by the account");
  const id = await addRecord(admin, "other@added.example");
  expect((await editRecord(admin, id, { email: "twice@added.example", first: "Changed" })).body.existingId).toBe(
    made.body.id,
  );
  expect((await school.recordOf("other@added.example")).first).toBe("Sam");
});

test("an edit saves only what was changed, and refuses to overwrite somebody else's change unasked", async () => {
  const { id } = await apply(school, "edited@example.com");
  const stale = await openEdit(admin, id);
  const save = (changes: object) => admin.send("PUT", `candidates/${id}/record`, { ...stale, ...changes });
  const rows = () =>
    Promise.all(
      ["education", "experience", "demographics", "consents", "files"].map((table) =>
        school.sql(`select xmin::text, * from ${table} where candidate_id = $1`, id),
      ),
    );
  const before = await rows();
  await editRecord(admin, id, { location: "Austin" });

  expect((await save({ phone: "+1 202 555 0143" })).status).toBe(200);
  expect(await school.recordOf("edited@example.com")).toMatchObject({
    location: "Austin",
    phone: "+1 202 555 0143",
    source: "Other",
    email_confirmed_at: null,
  });
  expect(await rows()).toEqual(before);

  expect((await save({ location: "Denver", last: "Late" })).body).toMatchObject({
    code: "CHANGED_MEANWHILE",
    message: expect.stringContaining("location (now “Austin”)"),
  });
  expect((await school.recordOf("edited@example.com")).last).toBe("Okoro");
  await save({ location: "Denver", overwrite: true });
  expect(await school.recordOf("edited@example.com")).toMatchObject({ location: "Denver", phone: "+1 202 555 0143" });

  await editRecord(admin, id, { removeResume: true, education: [] });
  expect(await admin.ok("GET", `candidates/${id}/record`)).toMatchObject({
    resume: null,
    otherFiles: [{ name: "resume.pdf" }],
    details: { education: [] },
  });
  const four = ["A", "B", "C", "D"].map((institution) => ({ institution }));
  expect((await editRecord(admin, id, { education: four })).body.message).toBe("Add at most 3 entries.");
});

test("the account follows an edit, a withdrawn consent stays withdrawn, and a seat pins the program", async () => {
  const id = await addRecord(admin, "kept@example.com", { invite: true, showToEmployers: true });
  const student = await acceptInvitation(school, "kept@example.com");
  const stale = await openEdit(admin, id);
  await student.ok("PUT", "me/consents/employers", { granted: false });
  await admin.ok("PUT", `candidates/${id}/record`, { ...stale, first: "Samira", course: "Cyber" });
  expect((await student.ok("GET", "account")).first).toBe("Samira");
  expect(await openEdit(admin, id)).toMatchObject({ showToEmployers: false, course: "Cyber" });
  expect((await editRecord(admin, id, { showToEmployers: true })).body.fields.showToEmployers).toContain("only they");

  const { id: cohortId } = await admin.ok("POST", "cohorts", cohortRequest("Pinned"));
  await admin.ok("POST", `candidates/${id}/enrolments`, { cohortId });
  expect((await editRecord(admin, id, { course: "Cyber" })).body.fields.course).toContain("Pinned");
});

test("correcting an address kills every old link, and sends again those that are still needed", async () => {
  const [typo, right] = ["sam@exmaple.example", "sam@right.example"];
  const id = await addRecord(admin, typo, { role: "CAS", showToEmployers: true });
  await admin.ok("POST", `candidates/${id}/enrolments`, {
    cohortId: (await admin.ok("POST", "cohorts", cohortRequest("Moved"))).id,
  });
  await school.visitor().ok("POST", "attempts", attemptRequest(typo));
  await inquire(school, employer, typo);
  await apply(school, typo);
  const ROUTES = {
    invitation: "invitations",
    seat: "seat-offers",
    assessment: "attempt-links",
    book: "bookings",
    confirm: "application-confirmations",
  };
  const statuses = (address: string) =>
    Promise.all(
      Object.entries(ROUTES).map(
        async ([kind, route]) =>
          (await school.visitor().send("GET", `${route}/${await school.token(address, kind)}`)).status,
      ),
    );
  expect(await statuses(typo)).toEqual([200, 200, 200, 200, 200]);

  expect((await editRecord(admin, id, { email: right })).status).toBe(200);
  expect(await statuses(typo)).toEqual([410, 410, 410, 410, 410]);
  expect(await statuses(right)).toEqual([200, 200, 200, 200, 200]);
  expect(await school.mailTo(right)).toHaveLength(1);
  const student = await acceptInvitation(school, right);

  await editRecord(admin, id, { email: "sam@third.example" });
  expect((await student.send("GET", "account")).status).toBe(401);
  expect([await signIn(right), await signIn("sam@third.example")]).toEqual([401, 200]);
  await editRecord(admin, id, { email: "sam@fourth.example", clearPassword: true });
  expect(await signIn("sam@fourth.example")).toBe(401);
  await school
    .visitor()
    .ok("POST", `invitations/${await school.token("sam@fourth.example", "invitation")}`, passwordPair());
});

test("a student's account starts with the record's phone, and only a change to it reaches the record", async () => {
  const email = "phoned@edit.example";
  const id = await addRecord(admin, email, { phone: "202 555 0100", invite: true });
  const student = await acceptInvitation(school, email);
  const save = async (phone?: string) => {
    await student.ok("PUT", "account", { first: "Sam", last: "Okoro", email, phone });
    return (await school.recordOf(email)).phone;
  };
  expect.soft((await student.ok("GET", "account")).phone).toBe("202 555 0100");
  await school.sql("update users set phone = null from candidates c where c.id = $1 and users.id = c.user_id", id);
  expect([await save(), await save("202 555 0199"), await save()]).toEqual(["202 555 0100", "202 555 0199", null]);
});

test("skills are split at commas, semicolons and line breaks", async () => {
  await addRecord(admin, "skilled@edit.example", { skills: "Java; Go, SQL\njava" });
  expect((await school.recordOf("skilled@edit.example")).skills).toEqual(["Java", "Go", "SQL"]);
});

test("a deactivated student is mailed no invitation", async () => {
  const email = "closed@edit.example";
  const id = await addRecord(admin, email, { invite: true });
  const [user] = await school.sql("select id from users where email = $1", email);
  await admin.ok("PUT", `users/${user.id}/active`, { active: false });
  expect((await editRecord(admin, id, { invite: true })).status).toBe(200);
  expect(await school.mailTo(email)).toHaveLength(1);
});
