import { expect, test } from "vitest";
import { openSchool } from "~tests/support/school";
import { acceptInvitation, apply, confirm, makeAvailable, sitExam } from "~tests/support/steps";

const school = await openSchool("demo");
const admin = await school.as("admin");
const employer = await school.as("employer");

const search = async (who, q: string) =>
  (await who.ok("GET", `candidates?${new URLSearchParams({ q })}`)).items.map(({ id }) => id);

test("employers see a person only with availability, consent and a confirmed address", async () => {
  const email = "gate@example.com";
  const { id, visitor } = await apply(school, email, { last: "Gatekept" });
  const seen = async () => [
    (await search(employer, "gatekept")).length,
    (await employer.send("GET", `candidates/${id}/resume`)).status,
  ];
  const setAvailable = (available: boolean) => admin.ok("PUT", `candidates/${id}/availability`, { available });

  await setAvailable(true);
  expect(await seen()).toEqual([0, 404]);
  await sitExam(visitor, email, 24);
  await acceptInvitation(school, email, visitor);
  expect(await seen()).toEqual([1, 200]);
  await visitor.ok("PUT", "me/consents/employers", { granted: false });
  expect(await seen()).toEqual([0, 404]);
  await visitor.ok("PUT", "me/consents/employers", { granted: true });
  await setAvailable(false);
  expect(await seen()).toEqual([0, 404]);
});

test("an employer is told nothing private, cannot search by address, and is audited", async () => {
  const id = await makeAvailable(school, admin, "hushed@example.com");
  const replies = JSON.stringify([
    await employer.ok("GET", `candidates/${id}`),
    await employer.ok("GET", "candidates?pageSize=100"),
  ]);
  expect(replies).not.toMatch(/@example|exam[FS]|ethnicity|TwoOrMore|gender|veteran|disabilit|"stage"|browser/);
  expect(await search(employer, "hushed")).toEqual([]);
  expect(await search(admin, "hushed")).toEqual([id]);
  const { user } = await employer.ok("GET", "/api/auth/session");
  expect((await admin.ok("GET", `audit-log?candidateId=${id}`)).items[0]).toMatchObject({
    action: "candidate.viewed",
    actorId: user.id,
  });
});

test("search ignores accents, case, punctuation and order, and wildcards are plain text", async () => {
  const { id } = await apply(school, "jorg@example.com", { first: "Jörg Дмитрий", last: "O'Brien-Łęk" });
  await confirm(school, "jorg@example.com");
  for (const q of ["obrien JORG", "o’brien-lek", "дмитрий", "jorg@example.com"])
    expect(await search(admin, q), q).toEqual([id]);
  for (const q of ["%", "j_rg", "'; select 1 --"]) expect(await search(admin, q), q).toEqual([]);
});

test.each(["name", "grade", "newest"])("paging by %s shows everyone once", async (sort) => {
  const pages = await Promise.all(
    [1, 2, 3, 4, 5, 6].map((page) => admin.ok("GET", `candidates?sort=${sort}&pageSize=50&page=${page}`)),
  );
  const [{ count }] = await school.sql("select count(*)::int from candidates");
  expect(pages.map(({ total }) => total)).toEqual(Array(6).fill(count));
  expect(new Set(pages.flatMap(({ items }) => items.map(({ id }) => id))).size).toBe(count);
});

test("the overall grade is the mean of what is graded unless overridden, and changes keep their history", async () => {
  const { id } = await apply(school, "graded@example.com");
  const save = async (body: object) => {
    await admin.ok("PUT", `candidates/${id}/grades`, body);
    return (await admin.ok("GET", `candidates/${id}`)).grades;
  };
  expect(await save({ skills: [90, 0, null, null, 80] })).toEqual([56.67, 90, 0, null, null, 80]);
  expect(await save({ skills: [95, 0, null, null, null], overall: 100 })).toEqual([100, 95, 0, null, null, null]);
  expect((await admin.ok("GET", "candidates?sort=grade&course=FullStack")).items[0].id).toBe(id);
  await save({ skills: [95, 0, null, null, null], overall: 100 });
  expect(
    (await admin.ok("GET", `candidates/${id}/history`)).items
      .filter(({ kind }) => kind === "training")
      .map(({ details }) => details),
  ).toEqual([["React 90 · Java 0 · Cloud Services 80"], ["Overall 100 · React 95 · Cloud Services cleared"]]);
  await save({ skills: [95, 0, 70, null, null], overall: 100 });
  const { items } = await admin.ok("GET", `candidates/${id}/history`);
  expect(items.findLast(({ kind }) => kind === "training").details[0]).toMatch(/cleared · Data Analytics 70$/);
});

test("counting stops past 10,000, and a page is at most 100", async () => {
  await school.sql(`insert into candidates (email, first, last, programme_id)
    select n || '@bulk.example.com', 'Bulk', n, (select id from programmes limit 1) from generate_series(1, 10001) n`);
  expect(await admin.ok("GET", "candidates")).toMatchObject({ total: 10_000, more: true });
  expect((await admin.send("GET", "candidates?pageSize=101")).body.message).toContain("at most 100");
});
