import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { LIMITS, MEGABYTE } from "~/platform/limits";
import { BAD_VIDEO } from "~/platform/video";
import { applicationForm, formOf, samplePdf, sampleVideo, sidewaysPhoto } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { acceptInvitation, inquire, makeAvailable, sitExam } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, employer] = [await school.as("admin"), await school.as("employer")];
const video = await sampleVideo();
let students = 0;

async function newStudent() {
  const email = `sam${++students}@profile.example.com`;
  const id = await makeAvailable(school, admin, email);
  await sitExam(school.visitor(), email, 24);
  const student = await acceptInvitation(school, email);
  const upload = (kind: string, name: string, bytes) =>
    student.send("PUT", `me/files/${kind}`, formOf({ file: new File([bytes], name) }));
  const fileNames = async () =>
    (await school.sql("select name from files where candidate_id = $1 order by name", id)).map(({ name }) => name);
  return {
    id,
    email,
    student,
    upload,
    fileNames,
    profile: async () => (await student.ok("GET", "me/profile")).profile,
  };
}

/** After the jobs that are due. */
async function bytesOnDisk() {
  await school.runJobs();
  const root = join(school.services.config.dataDir, "files");
  const names = readdirSync(root, { recursive: true }).filter((name) => name.length > 2);
  return names.reduce((sum, name) => sum + (statSync(join(root, name), { throwIfNoEntry: false })?.size ?? 0), 0);
}

function startUpload(student, headers = {}) {
  const cookie = [...student.cookies].map((pair) => pair.join("=")).join("; ");
  const sending = request(`${student.baseUrl}/api/v1/me/video`, { method: "PUT", headers: { cookie, ...headers } });
  // The server, or the test, hangs up in the middle.
  sending.on("error", () => {});
  sending.write(video);
  return sending;
}

test("each section saves without touching another, and the student reads just what an employer does", async () => {
  const { id, student, profile } = await newStudent();
  const [mentor] = await school.sql("insert into mentors (name, title) values ('Ida Ek', 'Engineer') returning id");
  await school.sql("insert into mentorships values ($1, $2, 'Asks good questions')", id, mentor.id);
  await school.sql("update candidates set phone = '+12125550100' where id = $1", id);
  await student.ok("PUT", "me/profile/about", {
    headline: " <b>Builder</b> ",
    location: "Dayton, OH",
    available: false,
  });
  await student.ok("PUT", "me/profile/skills", { skills: ["C++", "SQL", "sql"] });
  await student.ok("PUT", "me/profile/projects", { projects: [{ name: "Ledger", url: "http://example.com/a b" }] });
  await student.ok("PUT", "me/profile/education", { education: [] });
  const { saved: _, ...seen } = await employer.ok("GET", `candidates/${id}`);
  expect(seen).toMatchObject({
    ...{ headline: "<b>Builder</b>", desiredRole: null, location: "Dayton, OH", skills: ["C++", "SQL"] },
    ...{ projects: [{ url: "http://example.com/a%20b" }], education: [], experience: [{ title: "Barista" }] },
    mentor: { name: "Ida Ek", title: "Engineer", photoUrl: null, recommendation: "Asks good questions" },
  });
  expect(await profile()).toEqual({ ...seen, fields: { ...seen.fields, laptop: null } });
  expect(JSON.stringify(seen)).not.toMatch(/@profile|5550100/);
});

test("bad input is refused by field and changes nothing", async () => {
  const { student, upload, profile } = await newStudent();
  const before = await profile();
  const refused = async (section: string, entries: unknown[]) =>
    Object.keys((await student.send("PUT", `me/profile/${section}`, { [section]: entries })).body.fields);
  for (const url of ["javascript:alert(1)", "ftp://example.com", "example.com", "https://github.com@example.com"]) {
    expect(await refused("projects", [{ name: "A", url }])).toEqual(["projects[0].url"]);
  }
  const job = { title: "Cook", company: "Diner", start: "2020-01-01" };
  expect(await refused("experience", [job, job, job, job])).toEqual(["experience"]);
  expect(await refused("experience", [{ ...job, end: "2019-01-01" }])).toEqual(["experience[0].end"]);
  expect(await refused("projects", Array(6).fill({ name: "A" }))).toEqual(["projects"]);
  expect(await refused("skills", ["x".repeat(41)])).toEqual(["skills"]);
  for (const kind of ["resume", "presentation"]) {
    expect((await upload(kind, "fake.pdf", "<html>")).body.fields.file).toContain("PDF");
  }
  for (const bytes of ["", await samplePdf("No video"), "\0\0\0\x18ftypheic\0\0\0\0mif1heic"]) {
    const reply = await student.send("PUT", "me/video", new Blob([bytes], { type: "video/mp4" }));
    expect([reply.status, reply.body.message]).toEqual([400, BAD_VIDEO.message]);
  }
  expect(await profile()).toEqual(before);
});

test("a replaced or removed file is deleted, unless an application names it", async () => {
  const { email, student, upload, fileNames, profile } = await newStudent();
  const before = await bytesOnDisk();
  for (const name of ["second", "third"]) {
    await upload("resume", `${name}.pdf`, await samplePdf(name));
    await upload("photo", `${name}.jpg`, await sidewaysPhoto());
    await student.ok("PUT", "me/video", new Blob([video]));
  }
  expect(await fileNames()).toEqual(["me.jpg", "resume.pdf", "third.jpg", "third.pdf", "video.webm"]);
  expect((await profile()).resume.name).toBe("third.pdf");
  await student.ok("PUT", "account", { first: "Sam", last: "Okoro", email, removePhoto: true });
  for (const kind of ["resume", "video", "video"]) await student.ok("DELETE", `me/files/${kind}`);
  expect(await profile()).toMatchObject({ resume: null, photoUrl: null, video: null });
  expect([await fileNames(), await bytesOnDisk()]).toEqual([["me.jpg", "resume.pdf"], before]);

  await upload("resume", "fourth.pdf", await samplePdf("fourth"));
  await student.ok("POST", "applications", await applicationForm(email, { course: "Cyber" }));
  expect(await fileNames()).toEqual(["me.jpg", "me.jpg", "resume.pdf", "resume.pdf"]);
});

test("a video larger than any other upload is served in ranges, for as long as consent lasts", async () => {
  const { id, student } = await newStudent();
  const bytes = Buffer.concat([
    Buffer.from("\0\0\0\x18ftypisom\0\0\0\0isommp42"),
    Buffer.alloc(30 * MEGABYTE, "seven.."),
  ]);
  const size = bytes.length;
  await student.ok("PUT", "me/video", new Blob([bytes], { type: "text/html" }));
  const get = (range: string) => employer.send("GET", `candidates/${id}/video`, undefined, { range });
  const ranges = { "0-0": [0, 0], "1000-300000": [1000, 300_000], "-9": [size - 9, size - 1] };
  for (const [asked, [start, end]] of Object.entries({
    ...ranges,
    [`${size - 5}-${size * 2}`]: [size - 5, size - 1],
  })) {
    const { status, headers, bytes: part } = await get(`bytes=${asked}`);
    expect([status, headers.get("content-range")]).toEqual([206, `bytes ${start}-${end}/${size}`]);
    expect(part.equals(bytes.subarray(start, end + 1))).toBe(true);
  }
  const whole = await get("bytes=9-1");
  expect([whole.status, whole.headers.get("content-type"), whole.bytes.equals(bytes)]).toEqual([
    200,
    "video/mp4",
    true,
  ]);
  const past = await get(`bytes=${size}-`);
  expect([past.status, past.headers.get("content-range")]).toEqual([416, `bytes */${size}`]);
  await student.ok("PUT", "me/consents/employers", { granted: false });
  expect((await get("bytes=0-0")).status).toBe(404);
});

test("a video that says it is too large is refused before it is sent", async () => {
  const sending = startUpload((await newStudent()).student, { "content-length": LIMITS.videoBytes + 1 });
  const [reply] = await once(sending, "response");
  expect([reply.statusCode, (await json(reply)).message]).toEqual([
    413,
    "This file is too large. The limit is 500 MB.",
  ]);
  sending.destroy();
});

test("a video that outgrows the limit or breaks off leaves nothing, and the old one stays", async () => {
  const { student, profile } = await newStudent();
  await student.ok("PUT", "me/video", new Blob([video]));
  const before = { profile: await profile(), bytes: await bytesOnDisk() };

  const { videoBytes } = LIMITS;
  LIMITS.videoBytes = MEGABYTE;
  const endless = startUpload(student);
  endless.write(Buffer.alloc(MEGABYTE));
  const [reply] = await once(endless, "response").finally(() => Object.assign(LIMITS, { videoBytes }));
  expect(reply.statusCode).toBe(413);
  endless.destroy();
  expect(await bytesOnDisk()).toBe(before.bytes);

  const broken = startUpload(student, { "content-length": MEGABYTE });
  await vi.waitFor(async () => expect(await bytesOnDisk()).toBe(before.bytes + video.length), 20_000);
  broken.destroy();
  await vi.waitFor(async () => expect(await bytesOnDisk()).toBe(before.bytes), 20_000);
  expect(await profile()).toEqual(before.profile);
  expect(school.logLines.join()).not.toContain("failed");
});

test("erasure clears the profile and its files", async () => {
  const before = await bytesOnDisk();
  const { id, student, upload } = await newStudent();
  await student.ok("POST", "me/welcome");
  await student.ok("PUT", "me/profile/about", { headline: "Builder", desiredRole: "Tester" });
  await student.ok("PUT", "me/profile/projects", { projects: [{ name: "Ledger" }] });
  await student.ok("PUT", "me/video", new Blob([video]));
  expect((await upload("presentation", "slides.pdf", await samplePdf("Slides"))).status).toBe(200);
  await admin.ok("DELETE", `candidates/${id}`);
  expect((await school.sql("select * from candidates where id = $1", id))[0]).toMatchObject({
    ...{ headline: null, desired_role: null, projects: [], welcomed_at: null },
    ...{ video_file_id: null, presentation_file_id: null },
  });
  expect(await bytesOnDisk()).toBe(before);
});

test("a calendar can ask for just the interviews of its days", async () => {
  const { email, student } = await newStudent();
  const { path, slots } = await inquire(school, employer, email);
  await student.ok("POST", path, { start: slots[1] });
  const count = async (from: string, to: string) => (await student.ok("GET", `interviews?from=${from}&to=${to}`)).total;
  expect([await count(slots[0], slots[1]), await count(slots[1], slots[2]), await count(slots[2], slots[3])]).toEqual([
    0, 1, 0,
  ]);
});
