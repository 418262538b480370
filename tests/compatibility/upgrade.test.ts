import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { traverseContractProcedures } from "@orpc/server";
import { expect, test } from "vitest";
import { apiRouter } from "~/main/api-router";
import { readArchive } from "~/main/backup/archive-reader";
import { ENTRIES } from "~/main/backup/manifest";
import { releasedMigrations } from "~/platform/server/database/migrate";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { FORMAT_1_MIGRATIONS, restoreFormat1 } from "~tests/support/format-1";
import { later, openSchool, type School } from "~tests/support/school";

const rowsOf = async ({ sql }: Pick<School, "sql">, table: string) =>
  (await sql(`select to_jsonb(t) as row from ${table} t`)).map(({ row }) => row);

const old = await restoreFormat1();
const oldLedger = await rowsOf(old, "drizzle.__drizzle_migrations");
const before = {};
for (const { name } of await old.sql("select tablename as name from pg_tables where schemaname = 'public'"))
  before[name] = await rowsOf(old, name);
const atStage = (wanted: string) => before.candidates.find(({ stage }) => stage === wanted);

const saved = new Map<string, Buffer>();
for await (const { name, bytes } of readArchive(old.archive)) saved.set(name, await buffer(bytes));

const school = await (await restoreFormat1({ upgrade: true })).open({ RATE_LIMITS: "off" });
const UPGRADED = { "a restore": school, "a start on the old database": await old.open() };

const example = await openSchool("empty");

test("released migrations are unchanged, and later ones come after them", () => {
  const released = JSON.parse(readFileSync(join(PACKAGE_ROOT, "migrations/released.json"), "utf8"));
  const present = releasedMigrations().map(({ folderMillis, hash }) => ({ when: folderMillis, hash }));
  expect(released.length).toBeGreaterThanOrEqual(FORMAT_1_MIGRATIONS);
  for (const [index, { tag, ...recorded }] of released.entries()) expect(present[index], tag).toEqual(recorded);
  // The migrator would skip one that is dated before the last that a database has.
  const times = present.map(({ when }) => when);
  expect(times).toEqual([...new Set(times)].sort((a, b) => a - b));
});

test("the old database stops at the first release, with as many rows in each table as the backup holds", () => {
  expect(oldLedger).toHaveLength(FORMAT_1_MIGRATIONS);
  expect(Object.keys(before)).toHaveLength(90);
  for (const [table, rows] of Object.entries(before)) {
    const lines = gunzipSync(saved.get(ENTRIES.table(table)))
      .toString()
      .split("\n");
    expect(rows.length, table).toBe(lines.length - 1);
  }
});

test.each(Object.entries(UPGRADED))("%s migrates, and keeps every value of every row", async (_way, upgraded) => {
  expect(await rowsOf(upgraded, "drizzle.__drizzle_migrations")).toHaveLength(releasedMigrations().length);
  // Further measures keep their order, after room for twenty skills.
  const { verifications, ...remaining } = before;
  expect(verifications).toEqual([]);
  const measures = before.measures.map((row) => (row.kind === "extra" ? { ...row, position: row.position + 15 } : row));
  for (const [table, rows] of Object.entries({ ...remaining, measures })) {
    const oldValues = (row: object) => JSON.stringify(Object.keys(rows[0] ?? {}).map((column) => row[column]));
    const kept = new Set((await rowsOf(upgraded, table)).map(oldValues));
    expect(
      rows.filter((row) => !kept.has(oldValues(row))),
      table,
    ).toEqual([]);
  }
});

test("every file is stored as it was saved, and a resume downloads", async () => {
  expect(before.files).toHaveLength(331);
  for (const { id, name } of before.files) {
    const stored = await buffer(await school.services.storage.read(id));
    expect(stored.equals(saved.get(ENTRIES.file(id))), name).toBe(true);
  }
  const person = before.candidates.find((row) => row.resume_file_id);
  const { bytes } = await (await school.as("admin")).send("GET", `candidates/${person.id}/resume`);
  expect(bytes).toEqual(saved.get(ENTRIES.file(person.resume_file_id)));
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
  for (const who of ["hr", "rival", "university", "instructor", "student"]) await readAll(who, plain);
  expect(failures).toEqual([]);
});

test("the lists, a person's history and the reports show the old school", async () => {
  const admin = await school.as("admin");
  expect((await admin.ok("GET", "candidates")).total).toBe(270);
  for (const list of ["cohorts", "interviews", "orders"]) {
    expect((await admin.ok("GET", list)).total, list).toBe(before[list].length);
  }
  const { items } = await admin.ok("GET", `candidates/${atStage("hired").id}/history`);
  expect(items.map(({ title }) => title)).toEqual(expect.arrayContaining(["Admitted", "Grades entered"]));
  const { stages } = await admin.ok("GET", "reports/overview");
  expect(stages).toContainEqual({ stage: "hired", count: 65 });
  const funnel = await admin.ok("GET", "reports/funnel");
  expect(funnel.stages[0]).toMatchObject({ stage: "applied", reached: { numerator: 268, denominator: 270 } });
  expect((await admin.ok("GET", "reports/fairness")).steps[0].selected).toMatchObject({
    numerator: 207,
    denominator: 262,
  });
  // Which cohorts count depends on the date, so this is read on the day of the backup.
  const outcomes = await later(+old.madeAt - Date.now(), async () =>
    (await school.as("admin")).ok("GET", "reports/outcomes"),
  );
  expect(outcomes.graduation).toMatchObject({ numerator: 142, denominator: 149 });
});

test("the admissions queue holds the old applicants and can decide on them", async () => {
  const admin = await school.as("admin");
  const waiting = atStage("applied");
  const { items } = await admin.ok("GET", `admission-cases?q=${waiting.email}`);
  expect(items).toHaveLength(1);
  await admin.ok("POST", "admission-decisions", { caseIds: [items[0].id], outcome: "admitted" });
  expect((await school.recordOf(waiting.email)).stage).toBe("admitted");
});

test("the site, lists and forms that were built in are there as data, once", async () => {
  const shown = async ({ visitor }: School, path: string) =>
    (await visitor().send("GET", path)).text.replace(/"(id|url)":"[^"]+"/g, "");
  for (const upgraded of Object.values(UPGRADED)) {
    const paths = (await upgraded.sql("select path from site_pages")).map(({ path }) => `site/page?path=${path}`);
    expect(paths).toHaveLength(8);
    for (const path of [...paths, "application-forms?track=standard", "application-forms?track=bootcamp"])
      expect(await shown(upgraded, path), path).toBe(await shown(example, path));
    expect(await upgraded.visitor().ok("GET", "fee")).toMatchObject({ amountCents: 2500 });
  }
});

test("every old order and refund is in the ledger on its own day, and nobody who had paid owes anything", async () => {
  const days = (rows: string) =>
    school.sql(
      `select day::text, sum(cents)::int from (${rows}) moves (day, cents) group by 1 having sum(cents) <> 0 order by 1`,
    );
  const old = await days(`select (paid_at at time zone 'America/New_York')::date, amount_cents from orders
    union all select (greatest(refunded_at, paid_at) at time zone 'America/New_York')::date, -r.amount_cents from refunds r join orders o on o.id = order_id`);
  expect([old.length > 0, await days("select booked_on, cash_cents from ledger_entries")]).toEqual([true, old]);
  expect(
    await school.sql(
      "select from ledger_entries group by candidate_id, programme_id having sum(owed_cents) <> 0 and sum(cash_cents) > 0",
    ),
  ).toEqual([]);
});
