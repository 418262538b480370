import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { readSkillBook } from "~/features/school/server/skill-book";
import { openSchool } from "~tests/support/school";
import { matchesSearch } from "./search";

const school = await openSchool("empty");
await school.sql(`insert into candidates (email, first, last, skills, programme_id)
  select n || '@example.com', left(md5(n::text), 6), right(md5(n::text), 8), array['Tool' || n % 500], (select id from programmes limit 1)
  from generate_series(1, 10000) n`);
await school.sql("vacuum analyze candidates");

test.each([
  ["admin", "okafor"],
  ["admin", "o brien"],
  ["admin", "C++"],
  ["admin", ".NET"],
  ["employer", "okafor amara"],
  ["university", "okafor"],
])("a search by an %s for %s is answered from the indexes", async (role, q) => {
  const { rows } = await school.services.db.execute(
    sql`explain select from candidates where ${matchesSearch({ ...(role === "admin" ? { role: "staff", permissions: ["people.read"] } : { role, permissions: [] }), id: null, organizationId: null }, q, await readSkillBook(school.services.db))}`,
  );
  const plan = rows.map((row) => row["QUERY PLAN"]).join("\n");
  expect(plan).toMatch(/candidates_by_(text|skill)/);
  expect(plan).not.toContain("Seq Scan");
});
