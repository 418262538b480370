import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { TEST_SECRET } from "~tests/support/databases";
import { runFoothold } from "~tests/support/running-app";
import { openSchool } from "~tests/support/school";
import { scratchFolder } from "~tests/support/scratch";

const school = await openSchool("empty");
const folder = scratchFolder();
afterAll(folder.remove);

async function run(content: string, ...args: string[]) {
  writeFileSync(join(folder.path, "people.csv"), content);
  const command = runFoothold(folder.path, ["import", ...args], {
    DATABASE_URL: school.databaseUrl,
    SECRET: TEST_SECRET,
  });
  return { code: await command.exited, output: command.output, errors: command.errors };
}

const SHEET = "email,first,last,institution,graduated\nana@example.com,Ana,Ruel,Harbor,05/06/2026";

test("the command names each bad row, tries a file without saving it, then imports it", async () => {
  expect(await run(SHEET, "people.csv")).toMatchObject({
    code: 1,
    errors: expect.stringMatching(/Row 2: .*order of dates.*\n.*Nothing was imported/),
  });
  const args = ["people.csv", "--date-order", "dayFirst", "--course", "Cyber"];
  expect((await run(SHEET, ...args, "--dry-run")).output).toContain("nothing was changed: 1 created");
  expect(await school.recordOf("ana@example.com")).toBeUndefined();
  expect(await run(SHEET, ...args)).toMatchObject({ code: 0, output: expect.stringContaining("Imported: 1 created") });
  expect(
    await school.sql(
      'select code, "end"::text from candidates join education on candidate_id = candidates.id join programmes on programmes.id = programme_id',
    ),
  ).toEqual([{ code: "Cyber", end: "2026-06-05" }]);
});

test("a missing file and a wrong option are explained", async () => {
  expect(await run(SHEET, "other.csv")).toMatchObject({
    code: 1,
    errors: expect.stringContaining("no file other.csv"),
  });
  expect((await run(SHEET, "people.csv", "--date-order", "any")).errors).toContain("dayFirst or monthFirst");
});
