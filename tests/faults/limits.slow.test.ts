import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { Readable } from "node:stream";
import { json, text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import sharp from "sharp";
import { afterAll, afterEach, expect, test } from "vitest";
import { LIMITS, MEGABYTE } from "~/platform/limits";
import { createDatabase, TEST_SECRET } from "~tests/support/databases";
import { startApp } from "~tests/support/running-app";
import { applicationForm, attemptRequest, formOf, sampleVideo } from "~tests/support/samples";
import { scratchFolder } from "~tests/support/scratch";
import { Visitor } from "~tests/support/visitor";
import { paddedWordFile, workbook } from "./archives";

const folder = scratchFolder();
const DATABASE_URL = await createDatabase("demo");
const app = await startApp(folder.path, [], { DATABASE_URL, SECRET: TEST_SECRET }, []);
afterAll(() => app.stop().finally(folder.remove));
const [admin, student] = await Promise.all(
  ["admin", "student"].map((who) => new Visitor(app.url).signIn(`${who}@example.com`)),
);

// The most that the process has ever held, which only Linux tells.
afterEach(() => {
  if (process.platform !== "linux") return;
  const [, kilobytes] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${app.child.pid}/status`, "utf8"));
  expect(kilobytes / 1024).toBeLessThan(600);
});

function* zeros(megabytes: number, head = Buffer.alloc(0)) {
  yield head;
  const chunk = Buffer.alloc(MEGABYTE);
  for (let sent = 0; sent < megabytes; sent++) yield chunk;
}

/** Sends the chunks and never ends the body, so a reply shows that the server did not wait for the rest. */
async function sendUnfinished(route: string, headers: object, chunks: Iterable<Buffer>, { cookies } = student) {
  const [method, path] = route.split(" ");
  const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
  const sending = request(`${app.url}/api/v1/${path}`, { method, headers: { cookie, ...headers } });
  sending.flushHeaders();
  Readable.from(chunks).pipe(sending, { end: false });
  const [reply] = await once(sending, "response");
  const { message } = await json(reply);
  sending.destroy();
  return `${reply.statusCode} ${message}`;
}

const MULTIPART = "multipart/form-data; boundary=x";

test.each([
  ["POST attempts", "application/json", 2, "1 MB"],
  ["POST webhooks/stripe", "application/json", 2, "1 MB"],
  ["POST applications", MULTIPART, 27, "10 MB for a document, 15 MB for a photo"],
  ["POST candidates/import", MULTIPART, 27, "20 MB for a spreadsheet"],
  ["PUT me/video", "video/webm", 501, "500 MB"],
])(
  "%s is refused before an oversized body has arrived, with or without its length",
  async (route, type, megabytes, limit) => {
    const refusal = new RegExp(`^413 .*The limit is.* ${limit}`);
    const declared = { "content-type": type, "content-length": 50_000 * MEGABYTE };
    expect(await sendUnfinished(route, declared, [])).toMatch(refusal);
    expect(await sendUnfinished(route, { "content-type": type }, zeros(megabytes, await sampleVideo()))).toMatch(
      refusal,
    );
  },
);

test("a browser without scripts, which reads nothing until it has sent 100 MB, gets a page that names the limit", async () => {
  const { port, host } = new URL(app.url);
  const socket = connect(Number(port), "127.0.0.1");
  const head = `POST /bc-referral-program HTTP/1.1\r\nhost: ${host}\r\naccept: text/html\r\ncontent-type: ${MULTIPART}\r\ncontent-length: ${100 * MEGABYTE}\r\n\r\n`;
  await pipeline(zeros(100, Buffer.from(head)), socket, { end: false });
  expect(await text(socket)).toMatch(/^HTTP\/1.1 413 .*<h1>That was not sent.*The limit is 10 MB for a document/s);
});

const justOver = (limit: number, name: string) => new File([Buffer.alloc(limit + 1)], name);
const importing = (file: File) => admin.send("POST", "candidates/import", formOf({ file, dryRun: "true" }));
const applying = async (files: object) =>
  new Visitor(app.url).send("POST", "applications", await applicationForm("sam@example.com", files));
const cell = (place: string, value: string) => `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
const row = (number: number, ...values: string[]) =>
  `<row r="${number}">${values.map((value, index) => cell("ABCD"[index] + number, value)).join("")}</row>`;
const PEOPLE = row(1, "first", "last", "email", "course") + row(2, "A", "B", "ab@example.com", "Cyber");

async function widePhoto() {
  const picture = sharp({ create: { width: 8000, height: 7501, channels: 3, background: "white" } });
  return new File([await picture.png({ compressionLevel: 1 }).toBuffer()], "me.png");
}

async function savingCode(code: string) {
  const visitor = new Visitor(app.url);
  const { id, questions } = await visitor.ok("POST", "attempts", attemptRequest("c@example.com", { course: "Cyber" }));
  const task = questions.find(({ kind }) => kind === "code");
  return visitor.send("PUT", `attempts/${id}/answers/${task.id}`, { language: "python", code });
}

const csv = (content: string) => new File([`first,last,email\n${content}`], "people.csv");

test.each([
  ["a resume", "10 MB", () => applying({ resume: justOver(LIMITS.documentBytes, "resume.pdf") })],
  ["a photo", "15 MB", () => applying({ photo: justOver(LIMITS.photoBytes, "me.jpg") })],
  ["a picture", "60 megapixels", async () => applying({ photo: await widePhoto() })],
  ["a code answer", "64 KB", () => savingCode("é".repeat(LIMITS.codeBytes / 2 + 1))],
  ["a spreadsheet", "20 MB", () => importing(justOver(LIMITS.sheetBytes, "people.csv"))],
  ["a sheet with one row too many", "100,000 rows", () => importing(csv("A,B,a@b.co\n".repeat(100_001)))],
  ["a sheet of line breaks", "100,000 rows", () => importing(csv("\n".repeat(19 * MEGABYTE)))],
  ["a row with one column too many", "16,384 columns", () => importing(csv(",".repeat(16_384)))],
  ["a sheet of commas", "1 MB a row", () => importing(csv(",".repeat(19 * MEGABYTE)))],
  [
    "a workbook with a very long value",
    "1 MB",
    () => importing(workbook(`${PEOPLE}<row r="3">${cell("A3", "x".repeat(MEGABYTE + 1))}</row>`)),
  ],
  ["a workbook that unpacks to 3 GB", "200 MB", () => importing(workbook(PEOPLE, { megabytes: 3000 }))],
  [
    "a workbook with a value in its very last cell",
    "20,000,000 cells",
    () => importing(workbook(`${PEOPLE}<row r="1048576">${cell("XFD1048576", "x")}</row>`)),
  ],
])("%s is refused, naming the limit: %s", async (_, limit, send) => {
  const { status, body } = await send();
  expect([status, body.message]).toEqual([400, expect.stringContaining(limit)]);
});

test("a workbook that hides its 3 GB is refused, and an honest one of the same make is read", async () => {
  const { status, body } = await importing(workbook(PEOPLE, { megabytes: 3000, declaredBytes: 2000 }));
  expect([status, body.message]).toEqual([400, expect.stringContaining("cannot be read")]);
  expect((await importing(workbook(PEOPLE))).body).toMatchObject({ created: 1 });
});

test("a workbook that is one long run of spaces is read, and one with an endless comment is refused", async () => {
  expect((await importing(workbook(PEOPLE, { megabytes: 30 }))).body).toMatchObject({ blocked: false });
  const { status, body } = await importing(workbook(`${PEOPLE}<!--${"<a/>".repeat(MEGABYTE)}`));
  expect([status, body.message]).toEqual([400, expect.stringContaining("cannot be read")]);
});

test("a DOCX that unpacks to 3 GB is refused, and one that hides this is never unpacked", async () => {
  const upload = (file: File) => student.send("PUT", "me/files/resume", formOf({ file }));
  const honest = await upload(paddedWordFile("word/document.xml", { megabytes: 3000 }));
  expect([honest.status, honest.body.message]).toEqual([400, expect.stringContaining("The limit is 200 MB")]);

  const hidden = { megabytes: 3000, declaredBytes: 2000 };
  expect((await upload(paddedWordFile("[Content_Types].xml", hidden))).status).toBe(400);
  expect((await upload(paddedWordFile("word/document.xml", hidden))).status).toBe(200);
  const { user } = await student.ok("GET", "/api/auth/session");
  expect((await admin.send("GET", `candidates/${user.candidateId}/resume/pages`)).status).toBe(422);
});
