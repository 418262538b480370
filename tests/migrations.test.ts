import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { generateDrizzleJson, generateMigration } from "drizzle-kit/api";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "~/platform/server/package-root";

test("the migrations match the table definitions", async () => {
  const tables = Object.assign({}, ...Object.values(import.meta.glob("/src/**/server/tables.ts", { eager: true })));
  const folder = join(PACKAGE_ROOT, "migrations/meta");
  const latest = readdirSync(folder)
    .filter((name) => name.endsWith("_snapshot.json"))
    .sort()
    .at(-1);
  const migrated = JSON.parse(readFileSync(join(folder, latest), "utf8"));
  expect(await generateMigration(migrated, generateDrizzleJson(tables, migrated.id, undefined, "snake_case"))).toEqual(
    [],
  );
});
