import { randomUUID } from "node:crypto";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { addRecord } from "~tests/support/records";
import { openSchool } from "~tests/support/school";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, coach, finance] = [await school.as("admin"), await school.as("coach"), await school.as("finance")];
const someone = () => addRecord(admin, `${randomUUID()}@example.com`);
const write = (who, id: string, text: string, visibility = "staff") =>
  who.ok("POST", `candidates/${id}/notes`, { text, visibility });
const textsFor = async (who, id: string) =>
  (await who.ok("GET", `candidates/${id}/notes`)).items.map(({ text }) => text);

function attach(who, id: string, visibility: string) {
  const form = new FormData();
  form.set("file", new File(["%PDF-1.4\n"], "doctor.pdf"));
  form.set("visibility", visibility);
  return who.send("POST", `candidates/${id}/notes`, form);
}

async function archive(who, path: string) {
  const entries = Object.entries(unzipSync((await who.send("GET", path)).bytes));
  return entries.map(([name, bytes]) => `${name}\n${Buffer.from(bytes)}`).join("\n");
}

test("each audience reads its own, in the list, the timeline, the people list and the file", async () => {
  const id = await someone();
  for (const visibility of ["me", "coaches", "staff"]) await write(coach, id, `for ${visibility}`, visibility);
  expect(await textsFor(coach, id)).toEqual(["for staff", "for coaches", "for me"]);
  expect(await textsFor(admin, id)).toEqual(["for staff", "for coaches"]);
  expect(await textsFor(finance, id)).toEqual(["for staff"]);
  expect((await finance.send("GET", `candidates/${id}/timeline`)).text).not.toMatch(/for (me|coaches)/);
  expect((await finance.send("POST", `candidates/${id}/notes`, { text: "x", visibility: "coaches" })).status).toBe(403);

  const other = await someone();
  const { file } = (await attach(coach, other, "coaches")).body;
  const [{ file_id: fileId }] = await school.sql("select file_id from notes where candidate_id = $1", other);
  expect((await coach.send("GET", file.url)).status).toBe(200);
  for (const path of [file.url, `candidates/${other}/files/${fileId}`])
    expect((await finance.send("GET", path)).status).toBe(404);
  expect((await finance.ok("GET", `people?ids=${other}&columns=note`)).items[0].cells).toEqual([null]);
  expect((await attach(coach, other, "me")).status).toBe(400);
});

test("a note sent three times at once is one note, with one mail to whom it mentions", async () => {
  const id = await someone();
  const request = { requestId: randomUUID(), text: "@Petra Lindqvist they lost their job" };
  await Promise.all([1, 2, 3].map(() => coach.ok("POST", `candidates/${id}/notes`, request)));
  expect(await textsFor(coach, id)).toHaveLength(1);
  expect((await coach.send("POST", `candidates/${id}/notes`, { ...request, text: "Other" })).status).toBe(409);
  await coach.ok("PUT", `notes/${request.requestId}`, { text: `${request.text}, sadly`, visibility: "staff" });
  const mails = await school.sql("select recipient, text from mail where candidate_id = $1", id);
  expect(mails).toEqual([{ recipient: "finance@example.com", text: expect.not.stringContaining("lost their job") }]);
  expect((await finance.ok("GET", "mentions")).items[0]).toMatchObject({
    id: request.requestId,
    about: { path: `/admin/candidates/${id}` },
  });
});

test("a mention of somebody who could not read it is refused, and nothing is saved", async () => {
  const id = await someone();
  for (const note of [{ text: "@Petra see this", visibility: "coaches" }, { text: "@Ines Valderrama see this" }])
    expect((await coach.send("POST", `candidates/${id}/notes`, note)).body.message).toContain(
      "could not read this note",
    );
  expect(await textsFor(coach, id)).toEqual([]);
});

test("only its author changes a note, and not over a later change", async () => {
  const { id } = await write(coach, await someone(), "First");
  const edit = { text: "Second", visibility: "staff", was: { text: "First", visibility: "staff" } };
  expect((await admin.send("PUT", `notes/${id}`, edit)).status).toBe(403);
  expect((await finance.send("DELETE", `notes/${id}`)).status).toBe(403);
  await coach.ok("PUT", `notes/${id}`, edit);
  expect((await coach.send("PUT", `notes/${id}`, { ...edit, text: "Third" })).body.code).toBe("CHANGED_MEANWHILE");
  await admin.ok("DELETE", `notes/${id}`);
});

test("the school's copy of a download has notes, files and tasks, but no colleague's private words; their own has none", async () => {
  const { id } = await school.recordOf("student@example.com");
  await write(coach, id, "Needs a ramp", "coaches");
  await write(coach, id, "My own hunch", "me");
  await attach(coach, id, "staff");
  await coach.ok("POST", "tasks", { title: "Order the ramp", dueOn: "2030-01-01", candidateId: id });
  const schools = await archive(admin, `candidates/${id}/archive`);
  for (const part of ["Needs a ramp", "doctor.pdf\n%PDF", "Order the ramp", "Private to its author"])
    expect(schools).toContain(part);
  expect(schools).not.toContain("My own hunch");
  expect(await archive(await school.as("student"), "me/privacy/archive")).not.toMatch(/ramp|hunch|doctor\.pdf/);
});

test("notes, files, tasks and the owner follow a merge, stay under a hold, and go with an erasure", async () => {
  const [id, otherId] = [await someone(), await someone()];
  const note = await write(coach, otherId, "Zebra crossing");
  const { file } = (await attach(coach, otherId, "staff")).body;
  const task = await coach.ok("POST", "tasks", { title: "Zebra task", dueOn: "2030-01-01", candidateId: otherId });
  const ownerId = (await coach.ok("GET", "account")).id;
  await admin.ok("PUT", `candidates/${otherId}/owner`, { ownerId });
  const merge = `candidates/${id}/merges/${otherId}`;
  await admin.ok("POST", merge, { version: (await admin.ok("GET", merge)).version });
  expect(await textsFor(coach, id)).toEqual(["", "Zebra crossing"]);
  expect((await coach.ok("GET", `candidates/${id}/summary`)).owner.id).toBe(ownerId);
  expect((await coach.send("GET", file.url)).status).toBe(200);

  await admin.ok("POST", `candidates/${id}/legal-hold`, { reason: "A dispute" });
  const refused = [
    await coach.send("DELETE", `notes/${note.id}`),
    await coach.send("PUT", `notes/${note.id}`, { text: "Nothing", visibility: "staff" }),
    await coach.send("DELETE", `tasks/${task.id}`),
  ];
  expect(refused.map(({ body }) => body.code)).toEqual(Array(3).fill("LEGAL_HOLD"));
  await write(coach, id, "Adding is still allowed");

  await admin.ok("POST", `candidates/${id}/legal-hold/lifting`, { reason: "Settled" });
  await admin.ok("DELETE", `candidates/${id}`);
  for (const table of ["notes", "tasks", "files"])
    expect(await school.sql(`select from ${table} where candidate_id = $1`, id)).toEqual([]);
  expect((await coach.send("POST", `candidates/${id}/notes`, { text: "From a stale tab" })).status).toBe(404);
});

test("the timeline shows each reader the mail of their own business", async () => {
  const id = await addRecord(admin, "payer@example.com");
  await admin.ok("POST", "orders", {
    email: "payer@example.com",
    course: "FullStack",
    amountCents: 5000,
    method: "transfer",
  });
  const mails = async (who) =>
    (await who.ok("GET", `candidates/${id}/timeline`)).items.filter(({ kind }) => kind === "mail");
  expect([(await mails(finance)).length, (await mails(coach)).length]).toEqual([1, 0]);
});
