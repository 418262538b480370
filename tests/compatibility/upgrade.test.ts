import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { traverseContractProcedures } from "@orpc/server";
import pg from "pg";
import { expect, inject, test } from "vitest";
import { apiRouter } from "~/main/api-router";
import { applyMigrations, releasedMigrations } from "~/platform/server/database/migrate";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { createDatabase, query } from "~tests/support/databases";
import { openSchool } from "~tests/support/school";

const FIRST_RELEASE_MIGRATIONS = 3;

const read = (path: string) => readFileSync(join(PACKAGE_ROOT, path));

/** The dump is `pg_dump --data-only --column-inserts` of that release's own demo school, with one person of each kind. */
async function makeFirstRelease() {
  const url = await createDatabase(inject("clusterUrl"), "template0", "first_release");
  const client = new pg.Client(url);
  await client.connect();
  await applyMigrations(client, releasedMigrations().slice(0, FIRST_RELEASE_MIGRATIONS));
  await client.query("delete from measures; delete from programmes");
  await client.query(gunzipSync(read("tests/compatibility/first-release.sql.gz")).toString());
  await client.end();
  return url;
}

async function rowsByTable(url: string) {
  const tables = await query(url, "select tablename as name from pg_tables where schemaname = 'public'");
  const rows = {};
  for (const { name } of tables)
    rows[name] = (await query(url, `select to_jsonb(t) as row from ${name} t`)).map(({ row }) => row);
  return rows;
}

const before = await rowsByTable(await makeFirstRelease());
const atStage = (wanted: string) => before.candidates.find(({ stage }) => stage === wanted);
const school = await openSchool("first_release", { RATE_LIMITS: "off" });
// The dump names files, but does not hold them.
for (const { id, size } of before.files) await school.services.storage.write(id, Buffer.alloc(size));

test("released migrations are unchanged, and later ones come after them", () => {
  const released = JSON.parse(read("migrations/released.json").toString());
  const present = releasedMigrations().map(({ folderMillis, hash }) => ({ when: folderMillis, hash }));
  expect(released.length).toBeGreaterThan(FIRST_RELEASE_MIGRATIONS);
  for (const [index, { tag, ...recorded }] of released.entries()) expect(present[index], tag).toEqual(recorded);
  // The migrator would skip one that is dated before the last that a database has.
  const times = present.map(({ when }) => when);
  expect(times).toEqual([...new Set(times)].sort((a, b) => a - b));
});

test("the upgrade keeps every value of every row", async () => {
  expect(before.candidates).toHaveLength(17);
  for (const [table, rows] of Object.entries(before)) {
    const changed = await school.sql(
      `select old from jsonb_array_elements($1) old where not exists (select from ${table} t where to_jsonb(t) @> old)`,
      JSON.stringify(rows),
    );
    expect(changed, table).toEqual([]);
  }
});

test("old passwords sign in, and every role can read what it could", async () => {
  const paths: string[] = [];
  traverseContractProcedures({ router: apiRouter, path: [] }, ({ contract }) => {
    const { method, path } = contract["~orpc"].route;
    if (method === "GET") paths.push(path);
  });
  const failures = [];
  async function readAll(who: string, addresses: string[]) {
    const visitor = await school.as(who);
    for (const address of addresses) {
      if ((await visitor.send("GET", address)).status >= 500) failures.push(`${who} ${address}`);
    }
  }
  const about = (things: string, rows = before[things]) =>
    paths
      .filter((path) => new RegExp(`/${things}/\\{\\w+\\}[^{]*$`).test(path))
      .flatMap((path) => rows.map(({ id }) => path.replace(/\{\w+\}/, id)));
  const plain = paths.filter((path) => !path.includes("{"));
  await readAll("admin", [
    ...plain,
    ...about("candidates", [atStage("applied"), atStage("enrolled"), atStage("hired")]),
    ...about("cohorts", before.cohorts.slice(0, 2)),
    ...about("attempts", before.attempts.slice(0, 1)),
  ]);
  await readAll("employer", [...plain, ...about("interviews", before.interviews.slice(0, 2))]);
  for (const who of ["hr", "university", "student"]) await readAll(who, plain);
  expect(failures).toEqual([]);
  expect((await (await school.as("admin")).ok("GET", "candidates")).total).toBe(17);
});

test("the admissions queue, which came later, holds the old applicants and can decide on them", async () => {
  const admin = await school.as("admin");
  const waiting = atStage("applied");
  const { items } = await admin.ok("GET", `admission-cases?q=${waiting.email}`);
  expect(items).toHaveLength(1);
  await admin.ok("POST", "admission-decisions", { caseIds: [items[0].id], outcome: "admitted" });
  expect((await school.recordOf(waiting.email)).stage).toBe("admitted");
});
