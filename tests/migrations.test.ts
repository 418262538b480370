import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { generateDrizzleJson, generateMigration } from "drizzle-kit/api";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "~/platform/server/package-root";

const folder = join(PACKAGE_ROOT, "migrations/meta");
const snapshots = readdirSync(folder)
  .filter((name) => name.endsWith("_snapshot.json"))
  .sort();

test("only the newest migration has a snapshot", () => {
  const { entries } = JSON.parse(readFileSync(join(folder, "_journal.json"), "utf8"));
  expect(snapshots).toEqual([`${entries.at(-1).tag.slice(0, 4)}_snapshot.json`]);
});

test("the migrations match the table definitions", async () => {
  const tables = Object.assign({}, ...Object.values(import.meta.glob("/src/**/server/tables.ts", { eager: true })));
  const migrated = JSON.parse(readFileSync(join(folder, snapshots.at(-1)), "utf8"));
  expect(await generateMigration(migrated, generateDrizzleJson(tables, migrated.id, undefined, "snake_case"))).toEqual(
    [],
  );
});
