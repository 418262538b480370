import { execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import pg from "pg";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { openServices } from "~/main/services";
import { MINUTE_MS } from "~/platform/durations";
import { MEGABYTE } from "~/platform/limits";
import { readConfig } from "~/platform/server/config";
import { createPool } from "~/platform/server/database/connection";
import { applyMigrations, migrateQueue, releasedMigrations } from "~/platform/server/database/migrate";
import { fingerprintOf } from "~/platform/server/installation";
import { hasS3, openBucket } from "~tests/support/bucket";
import { createDatabase, query, TEST_SECRET } from "~tests/support/databases";
import { runFoothold, startApp } from "~tests/support/running-app";
import { sampleVideo } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { scratchFolder } from "~tests/support/scratch";
import { Visitor } from "~tests/support/visitor";
import { backUp } from "./backup";
import { restore } from "./restore";

const folder = scratchFolder();
afterAll(folder.remove);
const pathOf = (name: string) => join(folder.path, name);
const hashOf = (bytes: Buffer | string) => createHash("sha256").update(bytes).digest("hex");

const school = await openSchool("demo");
const source = school.services.config;
const student = await school.as("student");
const video = Buffer.concat([await sampleVideo(), randomBytes(9 * MEGABYTE)]);
await student.ok("PUT", "me/video", new Blob([video]));
const { keys } = await student.ok("GET", "/.well-known/jwks.json");
await school.runJobs();
await school.sql("insert into settings values ('awkward', $1)", JSON.stringify("tab\t, line\n\\.\n, \\N and 🧗"));
await school.sql(`
  select graphile_worker.add_job('mark-code', '{"id": "x"}', 'slow', now() + interval '1 day', 7, priority => 10);
  update graphile_worker._private_jobs set attempts = 3, last_error = 'Error EIO' where max_attempts = 7`);

/** Every row of every table, and all that guards or numbers them. */
async function contentsOf(url: string) {
  const reads = {
    sequences: "select sequencename, last_value from pg_sequences where schemaname = 'public'",
    constraints: `select conname, convalidated, pg_get_constraintdef(oid) from pg_constraint
      where connamespace = 'public'::regnamespace`,
    indexes: "select indexdef from pg_indexes where schemaname = 'public'",
    triggers: "select tgname, tgenabled from pg_trigger where not tgisinternal",
    jobs: `select task_identifier, payload, queue_name, j.run_at, j.attempts, j.max_attempts, j.priority, j.last_error
      from graphile_worker.jobs j join graphile_worker._private_jobs using (id)`,
  };
  for (const { name } of await query(
    url,
    "select format('%I.%I', schemaname, tablename) as name from pg_tables where schemaname in ('public', 'drizzle')",
  )) {
    reads[name] = `select * from ${name}`;
  }
  const union = Object.entries(reads).map(
    ([name, read]) =>
      `select '${name}' as name, array(select to_jsonb(found)::text from (${read}) found order by 1) as rows`,
  );
  return Object.fromEntries((await query(url, union.join(" union all "))).map(({ name, rows }) => [name, rows]));
}

function filesIn(dataDir: string) {
  const root = join(dataDir, "files");
  const names = existsSync(root) ? readdirSync(root, { recursive: true }).filter((name) => name.length > 2) : [];
  return Object.fromEntries(names.map((name) => [basename(name), hashOf(readFileSync(join(root, name)))]));
}

async function emptyPlace(name: string, settings = {}) {
  return readConfig({ DATABASE_URL: await createDatabase(), DATA_DIR: pathOf(name), ...settings });
}

async function command(args: string[], settings = {}) {
  const run = runFoothold(folder.path, args, settings);
  return { code: await run.exited, output: run.output, errors: run.errors };
}

const ARCHIVE = pathOf("school.tar");
const original = { database: await contentsOf(school.databaseUrl), files: filesIn(source.dataDir) };
await backUp(source, ARCHIVE, false);

test("the archive is private, and plain tar can check it", () => {
  expect(statSync(ARCHIVE).mode & 0o777).toBe(0o600);
  expect(readdirSync(folder.path)).toEqual(["school.tar"]);
  mkdirSync(pathOf("unpacked"));
  execFileSync("tar", ["-xf", ARCHIVE], { cwd: pathOf("unpacked") });
  const lines = readFileSync(pathOf("unpacked/SHA256SUMS"), "utf8").trim().split("\n");
  expect(lines.length).toBeGreaterThan(Object.keys(original.files).length);
  for (const [hash, name] of lines.map((line) => line.split("  "))) {
    expect(hashOf(readFileSync(pathOf(`unpacked/${name}`))), name).toBe(hash);
  }
});

test.runIf(hasS3)("every table, job and file comes back, from disk to S3 and from there to disk", async () => {
  const bucket = await openBucket();
  const cloud = await emptyPlace("cloud", bucket.settings);
  await restore(cloud, ARCHIVE, false);
  expect(await contentsOf(cloud.databaseUrl)).toEqual(original.database);
  const inBucket = await Promise.all(
    (await bucket.keys()).map(async (key) => [key, hashOf(await bucket.bytesOf(key))]),
  );
  expect(Object.fromEntries(inBucket)).toEqual(original.files);
  expect(filesIn(cloud.dataDir)).toEqual({});

  await backUp(cloud, pathOf("cloud.tar"), false);
  const home = await emptyPlace("home");
  await restore(home, pathOf("cloud.tar"), false);
  expect({ database: await contentsOf(home.databaseUrl), files: filesIn(home.dataDir) }).toEqual(original);
});

test("the commands restore onto a private cluster, where sessions go on, and leave a running server alone", async () => {
  expect(await command(["backup", "none.tar"])).toMatchObject({
    code: 1,
    errors: expect.stringContaining("no school"),
  });
  expect(existsSync(pathOf("data"))).toBe(false);
  expect(await command(["restore", "school.tar"])).toMatchObject({ code: 0, errors: "" });
  const app = await startApp(folder.path);
  onTestFinished(() => app.stop());
  const returning = new Visitor(app.url);
  for (const cookie of student.cookies) returning.cookies.set(...cookie);
  const { id } = await school.recordOf("student@example.com");
  expect(hashOf((await returning.send("GET", `candidates/${id}/video`)).bytes)).toBe(hashOf(video));
  // The same key signs, so badges from before the backup still verify.
  expect((await returning.ok("GET", "/.well-known/jwks.json")).keys[0].n).toBe(keys[0].n);

  expect((await command(["restore", "school.tar", "--overwrite"])).errors).toContain("Foothold is using this database");
  expect(await command(["backup", "live.tar"])).toMatchObject({ code: 0, output: expect.stringContaining("Saved") });
  expect((await returning.send("GET", "/readyz")).status).toBe(200);
});

test("a backup into a folder that does not exist names that folder", async () => {
  const refusal = `There is no folder ${pathOf("absent")}.`;
  await expect(backUp(source, pathOf("absent/school.tar"), false)).rejects.toThrow(refusal);
});

test("nothing is overwritten unasked, a failure changes nothing, and the replaced school's files are swept", async () => {
  await expect(backUp(source, ARCHIVE, false)).rejects.toThrow("Add --overwrite");
  await expect(backUp({ ...source, secret: "x".repeat(32) }, pathOf("x.tar"), false)).rejects.toThrow("SECRET is not");
  const other = await emptyPlace("other");
  const { services, close } = await openServices(other);
  const oldFile = crypto.randomUUID();
  await services.storage.write(oldFile, Buffer.from("old")).finally(close);
  await query(other.databaseUrl, "insert into files values ($1, 'old.txt', 'text/plain', 3)", [oldFile]);
  const state = async () => [await contentsOf(other.databaseUrl), filesIn(other.dataDir), readdirSync(other.dataDir)];
  const before = await state();

  await expect(restore(other, ARCHIVE, false)).rejects.toThrow("another school's secret");
  await expect(restore({ ...other, secret: TEST_SECRET }, ARCHIVE, false)).rejects.toThrow("already holds a school");
  await expect(restore({ ...other, secret: services.secret }, ARCHIVE, true)).rejects.toThrow(
    "SECRET is not the backup's",
  );
  const lastFile = Object.keys(original.files).at(-1);
  const obstacle = join(other.dataDir, "files", lastFile.slice(0, 2), `${lastFile}.part`);
  mkdirSync(dirname(obstacle), { recursive: true });
  symlinkSync(pathOf("nowhere/at-all"), obstacle);
  await expect(restore(other, ARCHIVE, true)).rejects.toThrow("ENOENT");
  expect(await state()).toEqual(before);

  await restore(other, ARCHIVE, true);
  const { jobs, ...tables } = await contentsOf(other.databaseUrl);
  expect({ ...tables, jobs: jobs.filter((job) => !job.includes(oldFile)) }).toEqual(original.database);
  expect(jobs.filter((job) => job.includes(oldFile))).toEqual([expect.stringContaining("discard-orphan-file")]);
  expect(filesIn(other.dataDir)).toEqual({ ...original.files, [oldFile]: hashOf("old") });
  const secrets = readdirSync(other.dataDir).filter((name) => name.startsWith("secret"));
  expect(secrets.map((name) => readFileSync(join(other.dataDir, name), "utf8").trim())).toEqual([
    TEST_SECRET,
    services.secret,
  ]);
});

test("a cut, altered, foreign or newer archive is refused before anything is touched", async () => {
  const whole = readFileSync(ARCHIVE);
  const changed = (from: string | Buffer, to: string) => {
    const copy = Buffer.from(whole);
    copy.write(to, whole.indexOf(from));
    return copy;
  };
  const nowhere = readConfig({ DATA_DIR: pathOf("untouched") });
  for (const [bytes, message] of [
    [whole.subarray(0, whole.length / 2), "cut short or damaged"],
    [whole.subarray(0, whole.lastIndexOf("SHA256SUMS")), "cut short or damaged"],
    [changed(video.subarray(-64), "rot in a file"), "cut short or damaged"],
    [whole.subarray(0, 700), "not a Foothold backup"],
    [Buffer.alloc(0), "not a Foothold backup"],
    [randomBytes(5000), "not a Foothold backup"],
    [execFileSync("tar", ["-cf", "-", "package.json"]), "not a Foothold backup"],
    [changed('"format": 1', '"format": 2'), "newer Foothold"],
    [changed(String(releasedMigrations().at(-1).folderMillis), "9"), "newer Foothold"],
  ]) {
    writeFileSync(pathOf("bad.tar"), bytes);
    await expect(restore(nowhere, pathOf("bad.tar"), true)).rejects.toThrow(message);
  }
  expect(existsSync(nowhere.dataDir)).toBe(false);

  const theirs = await emptyPlace("theirs");
  await query(theirs.databaseUrl, "create table invoices (id int)");
  await expect(restore(theirs, ARCHIVE, true)).rejects.toThrow("neither empty nor Foothold's");
});

test("a backup with fewer migrations is brought up to this release", async () => {
  const old = await emptyPlace("old", { SECRET: TEST_SECRET });
  const pool = createPool(old.databaseUrl, school.services.log, { size: 1, statement: 60, lock: 60, idle: 60 });
  await applyMigrations(pool, releasedMigrations().slice(0, 3));
  await migrateQueue(pool);
  await pool.query("insert into installation (secret_fingerprint) values ($1)", [fingerprintOf(TEST_SECRET)]);
  await pool.query(`insert into candidates (first, last, email, programme_id)
    select 'Inès', 'Núñez', 'ines@example.com', id from programmes where code = 'Cyber'`);
  await pool.end();
  await backUp(old, pathOf("old.tar"), false);

  const upgraded = await emptyPlace("upgraded");
  await restore(upgraded, pathOf("old.tar"), false);
  const { constraints, indexes, ...rest } = await contentsOf(upgraded.databaseUrl);
  expect([constraints, indexes]).toEqual([original.database.constraints, original.database.indexes]);
  expect(rest["drizzle.__drizzle_migrations"]).toEqual(original.database["drizzle.__drizzle_migrations"]);
  expect(
    await query(
      upgraded.databaseUrl,
      "select sort_name, code from candidates join programmes on programmes.id = programme_id",
    ),
  ).toEqual([{ sort_name: "nunez ines", code: "Cyber" }]);
  await (await openServices(upgraded)).close();
});

test("a file that is deleted during a backup is in it, and goes afterwards", async () => {
  const { video_file_id: videoId } = await school.recordOf("student@example.com");
  // The backup reads this view after its snapshot and before the files.
  const blocker = new pg.Client(school.databaseUrl);
  await blocker.connect();
  await blocker.query("begin; alter view graphile_worker.jobs set (security_barrier = false)");
  const running = backUp(source, pathOf("busy.tar"), false);
  const blocked = "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
  await expect.poll(() => school.sql(blocked)).toHaveLength(1);
  await student.ok("DELETE", "me/files/video");
  await school.runJobs();
  await blocker.end();
  expect(await running).toMatchObject({ missingFiles: [] });
  const saved = execFileSync("tar", ["-xOf", pathOf("busy.tar"), `files/${videoId}`], { maxBuffer: 20 * MEGABYTE });
  expect(hashOf(saved)).toBe(hashOf(video));

  await later(2 * MINUTE_MS, school.runJobs);
  expect(filesIn(source.dataDir)).not.toHaveProperty(videoId);
});

test("a file that storage has lost fails the command, which still saves the rest", async () => {
  const [{ id }] = await school.sql("select id from files limit 1");
  rmSync(join(source.dataDir, "files", id.slice(0, 2), id));
  const settings = { DATABASE_URL: school.databaseUrl, SECRET: TEST_SECRET, DATA_DIR: source.dataDir };
  expect(await command(["backup", "holed.tar"], settings)).toMatchObject({
    code: 1,
    errors: expect.stringMatching(/incomplete.*lost 1 of the files/),
  });
  expect(await restore(await emptyPlace("holed"), pathOf("holed.tar"), false)).toMatchObject({
    missingFiles: `${id}\n`,
  });
});

test("a restored copy sends no webhook until it is turned on", async () => {
  await school.sql("update webhook_endpoints set stopped_because = null");
  await backUp(source, pathOf("hooked.tar"), false);
  const copy = await emptyPlace("rehearsal");
  await restore(copy, pathOf("hooked.tar"), false);
  expect(await query(copy.databaseUrl, "select stopped_because from webhook_endpoints")).toEqual([
    { stopped_because: "restored" },
  ]);
});
