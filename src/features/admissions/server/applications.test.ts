import { randomUUID } from "node:crypto";
import { zipSync } from "fflate";
import sharp from "sharp";
import { expect, test } from "vitest";
import { LIMITS } from "~/platform/limits";
import { applicationForm, cohortRequest, samplePdf } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { apply, confirm } from "~tests/support/steps";

const school = await openSchool("demo");
const admin = await school.as("admin");

const submit = async (email: string, changes = {}) =>
  school.visitor().send("POST", "applications", await applicationForm(email, changes));
const profile = (id: string) => admin.ok("GET", `candidates/${id}`);

test("an application makes the record, with demographics kept apart", async () => {
  const { id } = await apply(school, "new@example.com");
  expect(await profile(id)).toMatchObject({
    stage: "applied",
    examFlag: "pending",
    grades: [null, null, null, null, null, null],
    education: [{ institution: "Lakeside College", start: "2019-09-01", end: null }],
  });
  expect(await school.recordOf("new@example.com")).toMatchObject({
    source: "Other",
    shared_with_employers: true,
    shared_with_university: false,
  });
  expect(await school.sql("select ethnicity from demographics where candidate_id = $1", id)).toEqual([
    { ethnicity: "TwoOrMore" },
  ]);
  expect(JSON.stringify(await school.sql("select * from applications where candidate_id = $1", id))).not.toContain(
    "TwoOrMore",
  );
});

test("the same submission three times at once is one application and one mail", async () => {
  const submissionKey = randomUUID();
  const form = await applicationForm("Thrice@Example.com ", { submissionKey });
  const replies = await Promise.all([1, 2, 3].map(() => school.visitor().send("POST", "applications", form)));
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200]);
  const { id } = await school.recordOf("thrice@example.com");
  expect(await school.sql("select from applications where candidate_id = $1", id)).toHaveLength(1);
  expect(await school.mailTo("thrice@example.com")).toHaveLength(1);
});

test("a second application changes the record only from the first browser while unconfirmed, or once confirmed", async () => {
  const email = "owner@example.com";
  const { id, visitor } = await apply(school, email);
  const resend = async (last: string) => visitor.ok("POST", "applications", await applicationForm(email, { last }));

  await resend("Corrected");
  await confirm(school, email);
  await resend("Afterwards");
  await submit(email, { last: "Stranger", course: "Cyber", showToEmployers: "false" });
  expect(await profile(id)).toMatchObject({ last: "Corrected", course: "FullStack" });
  expect((await school.recordOf(email)).shared_with_employers).toBe(true);

  await confirm(school, email);
  expect(await profile(id)).toMatchObject({ last: "Stranger", course: "Cyber", stage: "applied" });
  expect((await school.recordOf(email)).shared_with_employers).toBe(false);
});

test("another browser cannot change an unconfirmed record either", async () => {
  const { id } = await apply(school, "unconfirmed@example.com");
  await submit("unconfirmed@example.com", { last: "Stranger" });
  expect((await profile(id)).last).toBe("Okoro");
});

test("a signed-in student's application counts at once, but leaves their current programme", async () => {
  const student = await school.as("student");
  await student.ok(
    "POST",
    "applications",
    await applicationForm("student@example.com", { last: "Married", course: "Cyber" }),
  );
  expect(await profile((await school.recordOf("student@example.com")).id)).toMatchObject({
    last: "Married",
    course: "FullStack",
    stage: "available",
  });
});

test("namesakes keep their own resumes, under the names that they gave them", async () => {
  for (const email of ["sam1@example.com", "sam2@example.com"]) {
    const bytes = await samplePdf(email);
    const { id } = await apply(school, email, { resume: new File([bytes], "Résumé – 李 #2.PDF") });
    const download = await admin.send("GET", `candidates/${id}/resume`);
    expect(download.bytes).toEqual(bytes);
    expect(download.headers.get("content-disposition")).toMatch(
      /^attachment;.*filename\*=UTF-8''R%C3%A9sum%C3%A9%20%E2%80%93%20%E6%9D%8E%20%232.PDF$/,
    );
  }
});

test("a photo is turned upright and loses its metadata", async () => {
  const { id } = await apply(school, "portrait@example.com");
  const { width, height, exif } = await sharp((await admin.send("GET", `candidates/${id}/photo`)).bytes).metadata();
  expect({ width, height, exif }).toEqual({ width: 300, height: 400, exif: undefined });
});

test("a Word file is accepted whatever type the browser declares", async () => {
  const types =
    '<Types><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>';
  const docx = zipSync({
    "[Content_Types].xml": Buffer.from(types),
    "word/document.xml": Buffer.from("<w:document/>"),
  });
  for (const type of ["application/octet-stream", "application/zip", ""]) {
    expect((await submit("word@example.com", { resume: new File([docx], "cv.docx", { type }) })).status).toBe(200);
  }
});

test("a resume of exactly the limit passes, and one byte more does not", async () => {
  const sized = async (size: number) => ({ resume: new File([Buffer.concat([await samplePdf("x")], size)], "cv.pdf") });
  expect((await submit("large@example.com", await sized(LIMITS.documentBytes))).status).toBe(200);
  expect((await submit("large@example.com", await sized(LIMITS.documentBytes + 1))).body.fields.resume).toContain(
    "10 MB",
  );
});

const cutOffHeic = Buffer.from("000000186674797068656963000000006d69663168656963", "hex");
const huge = await sharp({ create: { width: 8000, height: 7501, channels: 3, background: "white" } })
  .png()
  .toBuffer();

test.each([
  ["resume", new File(["<script>"], "cv.pdf"), "Please upload a resume in a valid format."],
  ["resume", new File([], "cv.pdf"), "Please upload a resume in a valid format."],
  ["resume", new File([zipSync({ a: Buffer.from("a") })], "cv.docx"), "Please upload a resume in a valid format."],
  [
    "photo",
    new File([cutOffHeic], "IMG_0412.HEIC"),
    "Please upload a Profile Picture in a valid format. Use JPEG, PNG, HEIC or WebP.",
  ],
  [
    "photo",
    new File([cutOffHeic], "me.jpg"),
    "Please upload a Profile Picture in a valid format. Use JPEG, PNG, HEIC or WebP.",
  ],
  ["photo", new File([huge.subarray(0, 30)], "me.png"), "Please upload a Profile Picture in a valid format."],
  ["photo", new File([huge], "me.png"), "60 megapixels"],
  ["acceptTerms", undefined, "You must accept the Terms of Agreement"],
  ["course", "Pottery", "programs on offer"],
])("a bad %s is named and stores nothing (%#)", async (name, value, message) => {
  const reply = await submit("bad@example.com", { [name]: value });
  expect([reply.status, reply.body.fields[name]]).toEqual([400, expect.stringContaining(message)]);
  expect(await school.recordOf("bad@example.com")).toBeUndefined();
});

test("a start date with a mistyped year is refused", async () => {
  const reply = await submit("bad@example.com", { "experience[0][start]": "2099-01-01" });
  expect([reply.status, Object.values(reply.body.fields)]).toEqual([400, [expect.stringContaining("a year away")]]);
});

test("the last seat is given once, and admitting twice is one enrolment", async () => {
  const { id: cohortId } = await admin.ok("POST", "cohorts", cohortRequest("Tiny", { capacity: 1 }));
  const people = await Promise.all([1, 2, 3].map((n) => apply(school, `seat${n}@example.com`)));
  const admit = ({ id }) => admin.send("POST", `candidates/${id}/enrolments`, { cohortId });
  const replies = await Promise.all(people.map(admit));
  expect(replies.map(({ body }) => body.message).sort()).toEqual(["Tiny is full.", "Tiny is full.", undefined]);

  const winner = people[replies.findIndex(({ status }) => status === 200)];
  expect((await admit(winner)).status).toBe(200);
  expect(
    await school.sql("select stage, cohort_id from stage_events where candidate_id = $1 order by id", winner.id),
  ).toEqual([
    { stage: "applied", cohort_id: null },
    { stage: "admitted", cohort_id: cohortId },
    { stage: "enrolled", cohort_id: cohortId },
  ]);
});

test("a bootcamp application names its bootcamp, needs no photo and leaves an earlier one", async () => {
  const email = "camper@example.com";
  const { id, visitor } = await apply(school, email);
  const send = async (changes: object) =>
    visitor.send("POST", "bootcamp-applications", await applicationForm(email, { photo: undefined, ...changes }));
  expect((await send({})).body.fields).toEqual({ bootCamp: "Please choose your bootcamp." });
  expect((await send({ bootCamp: "rithm", last: "Camper" })).status).toBe(200);
  expect(await profile(id)).toMatchObject({ last: "Camper", photoUrl: expect.any(String) });
  expect(JSON.stringify(await admin.ok("GET", `candidates/${id}/history`))).toContain("Finished Rithm School");
});
