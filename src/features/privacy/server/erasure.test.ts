import { readdirSync } from "node:fs";
import { join } from "node:path";
import { getTableName } from "drizzle-orm";
import { expect, test } from "vitest";
import { cohortRequest, contactRequest, feedbackRequest, internshipForm } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { acceptInvitation, apply, enableTwoStep, inquire, sitExam } from "~tests/support/steps";
import { ERASURE_RULES } from "./erasure-rules";

const school = await openSchool("demo");
const tables = (await school.sql("select tablename from pg_tables where schemaname = 'public'")).map(
  (row) => row.tablename,
);

test("every table in the database has exactly one erasure rule", () => {
  expect(ERASURE_RULES.map(({ table }) => getTableName(table)).sort()).toEqual(tables.sort());
});

test("a table that is said to go with another has the foreign key that makes it so", async () => {
  const cascades = await school.sql(
    "select conrelid::regclass || ' ' || confrelid::regclass as pair from pg_constraint where confdeltype = 'c'",
  );
  const claimed = ERASURE_RULES.filter((rule) => rule.goesWith).map(
    ({ table, goesWith }) => `${getTableName(table)} ${getTableName(goesWith)}`,
  );
  expect(cascades.map(({ pair }) => pair)).toEqual(expect.arrayContaining(claimed));
});

async function tablesHolding(pattern: string) {
  const holding = [];
  for (const table of [...tables, "graphile_worker._private_jobs"]) {
    if ((await school.sql(`select from ${table} as found where found::text ~* $1`, pattern)).length > 0)
      holding.push(table);
  }
  return holding.sort();
}

test("erasing somebody who went the whole way leaves no trace of them, and keeps the counts", async () => {
  const [admin, employer] = [await school.as("admin"), await school.as("employer")];
  const email = "quenby@erased.example.com";
  const { id, visitor } = await apply(school, email, {
    first: "Quenby",
    last: "Xanthos",
    "experience[0][company]": "Xanthos Bakery",
  });
  await sitExam(visitor, email, 24);
  await acceptInvitation(school, email, visitor);
  await admin.ok("POST", `candidates/${id}/enrolments`, {
    cohortId: (await admin.ok("POST", "cohorts", cohortRequest("Spring"))).id,
  });
  await admin.ok("PUT", `candidates/${id}/grades`, { skills: [1, 2, 3, 4, 5] });
  await admin.ok("PUT", `candidates/${id}/availability`, { available: true });
  const { interviewId, path, slots } = await inquire(school, employer, email);
  await visitor.ok("POST", path, { start: slots[0] });
  await employer.ok(
    "POST",
    `interviews/${interviewId}/feedback`,
    feedbackRequest({ optionalComments: "Quenby did well" }),
  );

  await visitor.ok("POST", "waitlist", { first: "Quenby", last: "Xanthos", email, course: "Cyber" });
  await visitor.ok("POST", "messages", contactRequest(email, { firstName: "Quenby" }));
  await visitor.ok("POST", "help-messages", { message: "Xanthos needs help" });
  await visitor.ok("POST", "internship-applications", await internshipForm(email, { first: "Quenby" }));
  await admin.ok("PUT", `candidates/${id}/extra-time`, { minutes: 20 });
  await enableTwoStep(visitor);

  const storedFiles = () =>
    readdirSync(join(school.services.config.dataDir, "files"), { recursive: true }).filter((name) => name.length > 2);
  const counts = () => school.sql("select stage, count(*) from stage_events group by 1 order by 1");
  const before = { files: storedFiles().length, counts: await counts() };
  expect(await tablesHolding("quenby|xanthos")).toEqual([
    "applications",
    "candidates",
    "experience",
    "feedback",
    "internship_applications",
    "mail",
    "messages",
    "users",
    "waitlist",
  ]);

  await admin.ok("DELETE", `candidates/${id}`);
  // Also the sweeps that were queued with every upload, which must leave the others' files alone.
  await school.sql("update graphile_worker._private_jobs set run_at = now()");
  await school.runJobs();

  expect(await tablesHolding("quenby|xanthos")).toEqual([]);
  expect(await tablesHolding(id)).toEqual(["audit_log", "candidates", "enrolments", "stage_events"]);
  expect({ files: storedFiles().length, counts: await counts() }).toEqual({ ...before, files: before.files - 3 });
  expect((await visitor.send("GET", "interviews")).status).toBe(401);
  expect((await admin.send("GET", `candidates/${id}`)).status).toBe(404);
});
