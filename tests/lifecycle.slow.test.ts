import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isRoot } from "~/platform/server/system-packages";
import { createDatabase, query, TEST_SECRET } from "./support/databases";
import { runFoothold, startApp } from "./support/running-app";
import { attemptRequest, PASSWORD } from "./support/samples";
import { scratchFolder } from "./support/scratch";
import { Visitor } from "./support/visitor";

/** A working folder whose apps are stopped when the test ends. */
function workplace() {
  const { path, remove } = scratchFolder();
  const apps = [];
  onTestFinished(async () => {
    for (const app of apps) await app.stop();
    remove();
  });
  const cluster = () =>
    resolve(path, "data", JSON.parse(readFileSync(join(path, "data/postgres.json"), "utf8")).folder, "cluster");
  const pidFile = () => join(cluster(), "postmaster.pid");
  return {
    path,
    cluster,
    postgresPid: () => (existsSync(pidFile()) ? Number.parseInt(readFileSync(pidFile(), "utf8"), 10) : undefined),
    async start(settings = {}) {
      apps.push(await startApp(path, [], settings));
      return apps.at(-1);
    },
    async run(args: string[], settings = {}) {
      const run = runFoothold(path, args, settings);
      return { code: await run.exited, output: run.output, errors: run.errors };
    },
  };
}

test("data survives Ctrl-C, kill -9 of the app and kill -9 of PostgreSQL", async () => {
  const place = workplace();
  let app = await place.start();
  const owner = new Visitor(app.url);
  const port = { PORT: new URL(app.url).port };
  const { id } = await owner.ok("POST", "attempts", attemptRequest("sam@example.com"));
  const expectIntact = async () => expect((await owner.ok("GET", `attempts/${id}`)).id).toBe(id);

  expect(await app.stop("SIGINT")).toBe(0);
  expect(place.postgresPid()).toBeUndefined();
  app = await place.start(port);
  await expectIntact();

  const survivor = place.postgresPid();
  await app.stop("SIGKILL");
  app = await place.start(port);
  expect(place.postgresPid()).toBe(survivor);
  await expectIntact();

  await app.stop("SIGKILL");
  process.kill(survivor, "SIGKILL");
  app = await place.start(port);
  expect(place.postgresPid()).not.toBe(survivor);
  await expectIntact();

  expect(await app.stop("SIGTERM")).toBe(0);
  expect(place.postgresPid()).toBeUndefined();
});

test("a command or a failed start beside the server leaves it running, and the demo refuses its data", async () => {
  const place = workplace();
  const app = await place.start();
  const { output } = await place.run(["admin", "Dana@example.com"]);
  const token = /\/invitation\/(\S+)/.exec(output)[1];
  const { user } = await new Visitor(app.url).ok("POST", `invitations/${token}`, {
    password: PASSWORD,
    confirmPassword: PASSWORD,
  });
  expect(user).toMatchObject({ email: "dana@example.com", role: "admin" });

  expect(await place.run(["serve"], { PORT: new URL(app.url).port })).toMatchObject({
    code: 1,
    errors: expect.stringContaining("PORT"),
  });
  expect(await place.run(["serve", "--demo"], { DATA_DIR: "data" })).toMatchObject({
    code: 1,
    errors: expect.stringContaining("only into an empty database"),
  });
  expect((await new Visitor(app.url).ok("GET", "school")).demo).toBe(false);
  await app.stop();

  writeFileSync(join(place.cluster(), "PG_VERSION"), "99\n");
  expect(await place.run(["serve"])).toMatchObject({
    code: 1,
    errors: expect.stringContaining("made by PostgreSQL 99"),
  });
  rmSync(place.cluster(), { recursive: true });
  expect(await place.run(["serve"])).toMatchObject({ code: 1, errors: expect.stringContaining("but is gone") });
});

test.runIf(isRoot)("as root in a closed folder, the cluster goes to the system's folder and says so", async () => {
  const place = workplace();
  chmodSync(place.path, 0o700);
  const app = await place.start();
  const home = resolve(place.cluster(), "..");
  await app.stop();
  expect(home).toMatch(/^\/var\/lib\/foothold\/[\w-]+$/);
  rmSync(home, { recursive: true });
  expect(app.output).toContain(home);
});

test("two processes migrate one DATABASE_URL at once, and one with another SECRET is refused", async () => {
  const place = workplace();
  const DATABASE_URL = await createDatabase();
  const apps = await Promise.all([1, 2].map(() => place.start({ DATABASE_URL, SECRET: TEST_SECRET })));
  expect(apps.map((app) => app.setupLink)).toEqual([expect.any(String), expect.any(String)]);
  expect(await query(DATABASE_URL, "select code from programmes order by position")).toEqual([
    { code: "FullStack" },
    { code: "Cyber" },
  ]);
  expect(existsSync(join(place.path, "data/postgres"))).toBe(false);
  expect(await place.run(["serve"], { DATABASE_URL })).toMatchObject({
    code: 1,
    errors: expect.stringContaining("SECRET is not the one"),
  });
});

test("another program's database is left alone", async () => {
  const DATABASE_URL = await createDatabase();
  await query(DATABASE_URL, "create table invoices (id int)");
  expect(await workplace().run(["serve"], { DATABASE_URL })).toMatchObject({
    code: 1,
    errors: expect.stringContaining("neither empty nor Foothold's"),
  });
  expect(await query(DATABASE_URL, "select tablename from pg_tables where schemaname !~ 'pg_|information'")).toEqual([
    { tablename: "invoices" },
  ]);
});

test("a wrong value in .env stops the start and is named", async () => {
  const place = workplace();
  writeFileSync(join(place.path, ".env"), "SMTP_URL=mail.example.com\n");
  expect(await place.run(["serve"])).toMatchObject({
    code: 1,
    errors: expect.stringMatching(/^SMTP_URL must look like/),
  });
});
