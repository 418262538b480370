import { expect, test } from "vitest";
import { addRecord } from "~tests/support/records";
import { openSchool } from "~tests/support/school";
import { idOf } from "~tests/support/staff";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, coach, finance] = [await school.as("admin"), await school.as("coach"), await school.as("finance")];
await admin.ok("POST", "fields", { key: "age", label: "Age", type: "number" });
const { offered, total } = await admin.ok("GET", "people");

async function everybody(query: string) {
  const pages = await Promise.all(
    [1, 2, 3].map((page) => admin.ok("GET", `people?${query}&pageSize=100&page=${page}`)),
  );
  return pages.flatMap(({ items }) => items);
}

test.each(offered.map(({ key }) => key))(
  "sorted by %s, everybody comes once and the unknown come last, either way",
  async (key) => {
    for (const descending of [false, true]) {
      const rows = await everybody(`columns=${key}&by=${key}&descending=${descending}`);
      expect(new Set(rows.map(({ id }) => id)).size).toBe(total);
      const known = rows.map(({ cells }) => cells[0] !== null);
      expect(known).toEqual(known.toSorted((a, b) => b - a));
    }
    expect((await admin.ok("GET", `people?q=okafor&by=${key}`)).items.length).toBeGreaterThan(0);
  },
);

test("a number field sorts as numbers, and a sensitive one is no column", async () => {
  for (const age of ["100", "9", "25"])
    await admin.ok("PUT", `candidates/${await addRecord(admin, `age${age}@example.com`)}/fields`, { fields: { age } });
  const { items } = await admin.ok("GET", "people?columns=field.age&by=field.age&pageSize=4");
  expect(items.map(({ cells }) => cells[0])).toEqual([9, 25, 100, null]);
  expect((await admin.send("GET", "people?by=field.household_income")).status).toBe(400);
});

test("the ids for a bulk action are those of the list, and of its export", async () => {
  const filters = "stage=enrolled&course=Cyber&ownerId=me";
  const [{ ids }, list] = [
    await coach.ok("GET", `people/ids?${filters}&by=name`),
    await coach.ok("GET", `people?${filters}&by=name&pageSize=100`),
  ];
  expect(ids).toEqual(list.items.map(({ id }) => id));
  const { results } = await admin.ok("POST", "candidate-actions", { action: "owner", ids, ownerId: await idOf(admin) });
  expect([results.length > 0, results.every(({ done }) => done)]).toEqual([true, true]);
  expect((await admin.send("GET", `candidates/export?${filters}`)).text.trim().split("\r\n")).toHaveLength(
    ids.length + 1,
  );
});

test("a view keeps no search, replaces its namesake, and is shared with those who may use its filters", async () => {
  const names = async (who) => (await who.ok("GET", "people-views")).items.map(({ name }) => name);
  await coach.ok("POST", "people-views", { name: "Strong", query: "stage=hired" });
  const { id } = await coach.ok("POST", "people-views", {
    name: "Strong",
    query: "q=okafor&minGrade=85&page=3",
    shared: true,
  });
  expect((await admin.ok("GET", "people-views")).items).toContainEqual(
    expect.objectContaining({ id, query: "minGrade=85" }),
  );
  expect(await names(finance)).toEqual(["Looking for work"]);
  expect((await finance.send("DELETE", `people-views/${id}`)).status).toBe(404);
});

test("an edit in place changes its own part, empties on null, and refuses a stale form", async () => {
  const id = await addRecord(admin, "inplace@example.com", { phone: "+1 202 555 0143", location: "Denver" });
  const edit = (changes) => admin.send("PATCH", `candidates/${id}`, changes);
  await edit({ location: "Boise" });
  expect((await edit({ location: "Reno", was: { location: "Denver" } })).body.code).toBe("CHANGED_MEANWHILE");
  expect((await edit({ was: { first: (await school.recordOf("inplace@example.com")).first } })).status).toBe(400);
  expect(await school.recordOf("inplace@example.com")).toMatchObject({ phone: "+1 202 555 0143", location: "Boise" });
  await edit({ phone: null, email: "Moved@example.com" });
  await edit({ was: { location: "Boise" } });
  expect(await school.recordOf("moved@example.com")).toMatchObject({ phone: null, location: null });
  expect((await edit({ email: "student@example.com" })).status).toBe(409);
});

test("the next step and the flags are those that the reader can act on", async () => {
  const [waiting] = (await admin.ok("GET", "admission-cases?state=ready")).items;
  const stepFor = async (who) => (await who.ok("GET", `candidates/${waiting.candidateId}/summary`)).nextStep;
  expect((await stepFor(admin)).action.to).toContain(waiting.id);
  expect(await stepFor(finance)).toEqual({ text: "They are with admissions." });
  const [overdue] = (await finance.ok("GET", "overdue-payments")).items;
  const flagsFor = async (who) =>
    (await who.ok("GET", `candidates/${overdue.candidateId}/summary`)).flags.map(({ label }) => label);
  expect(await flagsFor(finance)).toEqual(["Payment overdue"]);
  expect(await flagsFor(coach)).not.toContain("Payment overdue");
});
