import { afterAll, expect, test } from "vitest";
import { noteChange } from "~/features/candidates/server/life/changes";
import { inTransaction, scopeOf } from "~/platform/server/context";
import { TEST_SECRET } from "~tests/support/databases";
import { runFoothold } from "~tests/support/running-app";
import { openSchool } from "~tests/support/school";
import { scratchFolder } from "~tests/support/scratch";
import { seedCandidates } from "./seed";

const [demo, real] = [await openSchool("demo"), await openSchool("empty")];
const folder = scratchFolder();
afterAll(folder.remove);

async function seed({ databaseUrl }, count: string) {
  const settings = { DATABASE_URL: databaseUrl, SECRET: TEST_SECRET };
  const command = runFoothold(folder.path, ["seed", "--candidates", count], settings);
  return { code: await command.exited, said: command.output + command.errors };
}

test("every seeded person is new to employers, graded and in the reports", async () => {
  const [employer, admin] = [await demo.as("employer"), await demo.as("admin")];
  const shown = async () => (await employer.ok("GET", "candidates")).total;
  const graduated = async () =>
    (await admin.ok("GET", "reports/funnel")).stages.find(({ stage }) => stage === "graduated").reached.numerator;
  const before = [await shown(), await graduated()];
  expect(await seed(demo, "510")).toEqual({ code: 0, said: "Added 510 fictitious candidates.\n" });
  await seedCandidates(scopeOf(demo.services), 7, () => {});
  expect([await shown(), await graduated()]).toEqual(before.map((count) => count + 517));
  const { items } = await admin.ok("GET", "candidates?sort=grade&q=quist.");
  expect(items[0].grades.map((grade) => typeof grade)).toEqual(Array(6).fill("number"));
  const [{ marks, messages }] = await demo.sql(
    "select (select count(*)::int from attendance_marks where candidate_id = $1) as marks, (select count(*)::int from announcement_copies where candidate_id = $1) as messages",
    items[0].id,
  );
  expect([marks, messages]).toEqual([4, 1]);
});

test("a seeded person's place in the queue is what their history gives", async () => {
  const cases = () => demo.sql("select * from admission_cases order by since, id limit 20");
  const seeded = await cases();
  await inTransaction(scopeOf(demo.services), (scope) =>
    noteChange(
      scope,
      "admission",
      seeded.map((row) => row.candidate_id),
    ),
  );
  expect(await cases()).toEqual(seeded);
});

test("a real school and a senseless number are refused", async () => {
  expect(await seed(real, "5")).toEqual({ code: 1, said: expect.stringContaining("only into a demo database") });
  expect(await real.sql("select from candidates")).toEqual([]);
  expect(await seed(demo, "1e3")).toEqual({ code: 1, said: expect.stringContaining("from 1 to 1000000") });
});
