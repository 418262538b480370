import { expect, test } from "vitest";
import { openSchool } from "~tests/support/school";

const school = await openSchool("demo");
await school.sql(`insert into candidates
  (email, first, last, programme_id, available, shared_with_employers, email_confirmed_at)
  select n || '@example.com', 'Many', 'Zz' || (99999 - n), (select id from programmes limit 1), true, true, now()
  from generate_series(1, 11500) n`);
await school.sql("analyze candidates");
const [admin, employer] = [await school.as("admin"), await school.as("employer")];

test("a search that matches more than are counted still starts with the first name of all", async () => {
  for (const _ of ["counted", "remembered"]) {
    const { items, ...size } = await admin.ok("GET", "candidates?q=many&pageSize=2&page=2");
    expect(items.map(({ last }) => last)).toEqual(["Zz88501", "Zz88502"]);
    expect(size).toEqual({ total: 10_000, more: true });
  }
  expect(await admin.ok("GET", "candidates?q=zz9999&page=3")).toEqual({ items: [], total: 9 });
});

test("what is remembered of a long list does not outlast the right to see it", async () => {
  expect(await employer.ok("GET", "candidates")).toMatchObject({ more: true });
  await school.sql("update organizations set approved_at = null");
  expect(await employer.ok("GET", "candidates")).toEqual({ items: [], total: 0 });
});
