import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { addRecord } from "~tests/support/records";
import { cohortRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { acceptInvitation, invitePartner } from "~tests/support/steps";

const school = await openSchool("demo");
const admin = await school.as("admin");
const add = (name: string, details = {}) => addRecord(admin, `${name}@bulk.example`, details);
const act = async (action: string, ids: string[], target = {}) =>
  (await admin.ok("POST", "candidate-actions", { action, ids, ...target })).results.map(({ done, note }) =>
    [done ? "done" : "skipped", note].join(" ").trim(),
  );

test("each action says who was skipped and why, and goes on with the rest", async () => {
  const [a, b, c] = [
    await add("a", { showToEmployers: true }),
    await add("b"),
    await add("c", { course: "Cyber", role: "CAS" }),
  ];
  expect(await act("available", [a, b, c, a, randomUUID()])).toEqual([
    "done",
    "done Employers see them only once they consent.",
    "skipped Already available.",
    "skipped It no longer exists.",
  ]);
  expect((await (await school.as("employer")).send("GET", `candidates/${a}`)).status).toBe(200);
  expect(await act("unavailable", [a])).toEqual(["done"]);
  expect(await act("unavailable", [a, b])).toEqual(["skipped They were not on the list.", "done"]);

  const { id: cohortId } = await admin.ok("POST", "cohorts", cohortRequest("Tiny", { capacity: 1 }));
  expect(await act("seat", [c, b, a], { cohortId })).toEqual([
    "skipped Tiny belongs to another program.",
    "done",
    "skipped Tiny is full.",
  ]);
  expect(await act("seat", [b], { cohortId })).toEqual(["skipped Already in Tiny."]);
  expect(await school.mailTo("a@bulk.example")).toEqual([]);
  expect((await admin.send("POST", "candidate-actions", { action: "seat", ids: [a] })).body.fields).toEqual({
    cohortId: "Please choose a cohort.",
  });

  await acceptInvitation(school, "b@bulk.example");
  expect(await act("invite", [b, a])).toEqual(["skipped They already have a password.", "done"]);
  await acceptInvitation(school, "a@bulk.example");

  expect(await act("erase", [a, b])).toEqual(["done", "done"]);
  expect((await admin.ok("GET", "candidates?q=bulk.example")).items.map(({ id }) => id)).toEqual([c]);
  expect((await admin.ok("GET", `audit-log?candidateId=${a}`)).items[0].action).toBe("candidate.erased");
});

test("universities are suggested by likeness of name, and see whoever is linked and has consented", async () => {
  const dean = await invitePartner(school, admin, "dean@ohio.example", {
    role: "university",
    organizationName: "The Ohio State University",
  });
  const written = [
    "the ohio state university",
    "Ohio State Univ.",
    "OSU",
    "Harbour State",
    "Utah State University",
    "University",
  ];
  const ids = [];
  for (const [index, institution] of written.entries())
    ids.push(
      await add(`u${index}`, { last: `Linked${index}`, showToUniversity: index === 0, education: [{ institution }] }),
    );
  const suggested = async () => (await admin.ok("GET", "university-suggestions?q=linked")).items;
  const suggestions = await suggested();
  expect(suggestions.map(({ institution, university, exact }) => [institution, university, exact])).toEqual([
    [written[0], "The Ohio State University", true],
    [written[1], "The Ohio State University", false],
    [written[2], "The Ohio State University", false],
    [written[3], "Harbor State University", false],
  ]);

  const waits = "done The university sees them only once they consent.";
  expect(await act("university", [ids[0], ids[3], ids[4]], { universityId: "suggested" })).toEqual([
    "done",
    waits,
    "skipped Their education names no partner university.",
  ]);
  expect(await act("university", [ids[0], ids[1], ids[3]], { universityId: suggestions[0].universityId })).toEqual([
    "skipped Already linked.",
    waits,
    expect.stringContaining("skipped Linked to another"),
  ]);
  expect((await suggested()).map(({ id }) => id)).toEqual([ids[2]]);
  expect((await dean.ok("GET", "candidates")).items.map(({ id }) => id)).toEqual([ids[0]]);
  const [company] = await school.sql("select id from organizations where kind = 'company'");
  expect(
    (await admin.send("POST", "candidate-actions", { action: "university", ids, universityId: company.id })).status,
  ).toBe(400);
});

test("duplicates are suggested by name or phone until an admin tells them apart", async () => {
  const a = await add("d1", { first: "Zoë", last: "O'Twin", phone: "+1 202 555 0143" });
  const b = await add("d2", { first: "otwin", last: "ZOE" });
  const c = await add("d3", { first: "Z", last: "Married", phone: "(202) 555-0143" });
  const pairs = async () =>
    (await admin.ok("GET", `likely-duplicates?candidateId=${a}`)).items.map(({ newer, sameName, samePhone }) => [
      newer.id,
      sameName,
      samePhone,
    ]);
  expect(await pairs()).toEqual([
    [c, false, true],
    [b, true, false],
  ]);
  await admin.ok("PUT", `candidates/${b}/namesakes/${a}`);
  expect(await pairs()).toEqual([[c, false, true]]);
});

test.each([
  ["likely-duplicates", "likely_duplicates.exported"],
  ["university-suggestions", "university_suggestions.exported"],
])("the export of %s is in the audit log", async (path, action) => {
  const email = `${path}@bulk.example`;
  await add(path, { education: [{ institution: "Harbour State" }], phone: "202 555 0166" });
  await add(`${path}-twin`, { phone: "202 555 0166" });
  expect((await admin.send("GET", `${path}/export`)).text).toContain(email);
  expect(await school.sql("select from audit_log where action = $1", action)).toHaveLength(1);
});
