import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import getPort from "get-port";
import { SMTPServer } from "smtp-server";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { readConfig } from "~/platform/server/config";
import { openStorage } from "~/platform/server/files/open-storage";
import { startWorker } from "~/platform/server/jobs/worker";
import { createSandbox } from "~/platform/server/sandbox/sandbox";
import { hasS3, openBucket } from "~tests/support/bucket";
import { localServer } from "~tests/support/calendars/local-server";
import { startNylas } from "~tests/support/calendars/nylas";
import { APP_PASSWORD, startRadicale } from "~tests/support/calendars/radicale";
import { installCoturn, startCoturn } from "~tests/support/coturn";
import { createDatabase, query, setClusterSettings, TEST_SECRET } from "~tests/support/databases";
import { startMoodle } from "~tests/support/moodle/server";
import { runFoothold } from "~tests/support/running-app";
import { openSchool } from "~tests/support/school";
import { scratchFolder } from "~tests/support/scratch";
import { startStripe } from "~tests/support/stripe";
import { examine } from "./examination";

await installCoturn();
const [stripe, moodle, nylas, coturn, radicale] = await Promise.all([
  ...[startStripe(), startMoodle(), startNylas(), startCoturn(), startRadicale(["ada"])],
]);
const twilio = await localServer(({ headers }, response) => {
  const known = headers.authorization === `Basic ${btoa("AC1:twilio-token")}`;
  const body = known ? { ice_servers: [{ urls: "turn:127.0.0.1:443" }] } : { code: 20003, message: "Authenticate" };
  response.writeHead(known ? 201 : 401, { "content-type": "application/json" }).end(JSON.stringify(body));
});
const smtp = new SMTPServer({
  ...{ disabledCommands: ["STARTTLS"], allowInsecureAuth: true, disableReverseLookup: true, closeTimeout: 100 },
  onAuth: ({ password }, _session, done) =>
    password === "mail-password" ? done(null, { user: "school" }) : done(new Error(`${password} is not it`)),
});
await once(smtp.listen(0, "127.0.0.1"), "listening");
const folder = scratchFolder();
afterAll(async () => {
  await Promise.all([stripe, moodle, nylas, coturn, radicale, twilio].map((server) => server.stop()));
  smtp.close();
  folder.remove();
});

const { TURN_URLS } = coturn.settings;
const smtpUrl = (password: string) => `smtp://school:${password}@127.0.0.1:${smtp.server.address().port}`;
const SETTINGS = {
  ...{ ...stripe.settings, ...moodle.settings, ...nylas.settings, ...coturn.settings },
  TURN_URLS: [TURN_URLS, TURN_URLS.replace("udp", "tcp"), TURN_URLS.replace(/turn(.*)\?.*/, "stun$1")].join(),
  ...{ TWILIO_ACCOUNT_SID: "AC1", TWILIO_AUTH_TOKEN: "twilio-token", TWILIO_API_URL: twilio.url },
  ...{ SMTP_URL: smtpUrl("mail-password"), MAIL_FROM: "school@example.com", CALDAV_PRIVATE_HOSTS: radicale.host },
};
// The tests' cluster is set for speed, which the doctor would warn about.
await setClusterSettings({ fsync: "on" });
afterAll(() => setClusterSettings({ fsync: "off" }));
const school = await openSchool("demo", SETTINGS);
const CLOSED = `127.0.0.1:${await getPort({ host: "127.0.0.1" })}`;

/** Each finding as one line, by name. Only what `settings` names is set up. */
async function findings(settings = {}, changes = {}, timeoutMs?: number) {
  const { dataDir, port } = school.services.config;
  const config = readConfig({ DATA_DIR: dataDir, PORT: String(port), ...settings });
  const scope = { ...school.services, config, storage: await openStorage(config), demo: false, now: new Date() };
  const found = await examine({ ...scope, database: { db: scope.db }, ...changes }, timeoutMs);
  return Object.fromEntries(
    found.map(({ name, status, detail, remedy = "" }) => [name, `${status}: ${detail} ${remedy}`]),
  );
}

const matching = (patterns: Record<string, RegExp>) =>
  Object.fromEntries(Object.entries(patterns).map(([name, pattern]) => [name, expect.stringMatching(pattern)]));

async function doctor(settings = {}) {
  const run = runFoothold(folder.path, ["doctor"], { PORT: CLOSED.split(":")[1], ...settings });
  return { code: await run.exited, said: run.output + run.errors };
}

test("what is not set up is not broken, and says how to set it up", async () => {
  expect(await findings()).toMatchObject(
    matching({
      ...{ mail: /^off.*SMTP_URL/, turn: /^off.*TURN_URLS/, twilio: /^off.*TWILIO/, stripe: /^off.*STRIPE/ },
      ...{ moodle: /^off.*MOODLE_URL/, nylas: /^off.*NYLAS/, calendars: /^off/, address: /^off.*PUBLIC_URL/ },
      worker: /^warning.*Start Foothold/,
    }),
  );
});

test("a database that does not flush its writes is warned about, until it does", async () => {
  const verdict = async () => (await findings()).database;
  await setClusterSettings({ fsync: "off" });
  await expect.poll(verdict).toMatch(/^warning: A crash could lose.*fsync/);
  await setClusterSettings({ fsync: "on" });
  await expect.poll(verdict).toMatch(/^working/);
});

test("an admin sees everything working, and the checks leave nothing behind", async () => {
  await radicale.addCalendar("ada", "Work");
  const login = { url: radicale.url, username: "ada", password: APP_PASSWORD, timeZone: "UTC" };
  await (await school.as("employer")).ok("POST", "me/calendar/caldav", login);
  await school.sql("delete from graphile_worker._private_jobs");
  await (await startWorker(school.services, school.databaseUrl)).stop();
  const stored = () =>
    readdirSync(join(school.services.config.dataDir, "files"), { recursive: true }).filter((name) => name.length > 2);
  const before = stored();
  const report = await (await school.as("admin")).ok("GET", "health");
  const others = report.findings.filter(({ status, name }) => status !== "working" && name !== "sandbox");
  expect(others.map(({ name, status }) => `${name} ${status}`)).toEqual(["mail off", "address off", "sign-in off"]);
  expect(stored()).toEqual(before);
  expect((await findings(SETTINGS)).mail).toMatch(/^working/);
});

test("each wrong credential is named, and none is repeated", async () => {
  const found = await findings({
    ...SETTINGS,
    ...{ SMTP_URL: smtpUrl("hush"), TURN_SECRET: "hush", TWILIO_AUTH_TOKEN: "hush", MOODLE_TOKEN: "hush" },
    ...{ STRIPE_SECRET_KEY: "sk_test_hush", NYLAS_API_KEY: "hush", CALDAV_PRIVATE_HOSTS: "" },
  });
  expect(found).toMatchObject(
    matching({
      ...{ mail: /^broken.*password in SMTP_URL/, turn: /^broken.*TURN_SECRET/, twilio: /^broken.*TWILIO_AUTH_TOKEN/ },
      ...{ moodle: /^broken.*token/i, stripe: /^broken.*STRIPE_SECRET_KEY/, nylas: /^broken.*NYLAS_API_KEY/ },
      calendars: /^broken.*CALDAV_PRIVATE_HOSTS/,
    }),
  );
  expect(JSON.stringify(found)).not.toContain("hush");
  moodle.missing.add("core_user_delete_users");
  expect(await findings({ ...SETTINGS, STRIPE_PUBLISHABLE_KEY: "pk_live_1" })).toMatchObject(
    matching({ moodle: /^broken.*core_user_delete_users/, stripe: /^broken.*same mode/ }),
  );
});

test("a server that is down or silent is broken, and costs the other checks nothing", async () => {
  const silent = await localServer(() => {});
  onTestFinished(silent.stop);
  const url = `http://${CLOSED}`;
  const down = await findings({
    ...{ ...SETTINGS, SMTP_URL: `smtp://${CLOSED}`, TURN_URLS: `turn:${CLOSED}?transport=tcp`, MOODLE_URL: url },
    ...{ STRIPE_API_URL: url, NYLAS_API_URL: url, TWILIO_API_URL: url },
  });
  for (const name of ["mail", "turn", "moodle", "stripe", "nylas", "twilio"]) expect(down[name]).toMatch(/^broken/);
  expect(down.database).toMatch(/^working/);
  expect(await findings({ ...moodle.settings, MOODLE_URL: silent.url }, {}, 500)).toMatchObject(
    matching({ moodle: /^broken: No answer came.*MOODLE_URL/, stripe: /^off/ }),
  );
});

test("storage that cannot be written, or that lacks the school's files, is broken", async () => {
  writeFileSync(join(folder.path, "plain"), "");
  expect((await findings({ DATA_DIR: join(folder.path, "plain") })).storage).toMatch(/^broken.*ENOTDIR.*DATA_DIR/);
  expect((await findings({ DATA_DIR: join(folder.path, "new") })).storage).toMatch(/^broken.*cannot be found/);
});

test.runIf(hasS3)("a bucket is tried for real", async () => {
  const { settings, keys } = await openBucket();
  const noDatabase = { database: { verdict: { status: "off", detail: "" } } };
  expect((await findings(settings, noDatabase)).storage).toMatch(/^working.*bucket/);
  expect(await keys()).toEqual([]);
  const { storage } = await findings({ ...settings, S3_SECRET_ACCESS_KEY: "hush" });
  expect([storage, storage.includes("hush")]).toEqual([expect.stringMatching(/^broken.*S3_SECRET_ACCESS_KEY/), false]);
});

test("the proxy settings, the queue and the sandbox are judged", async () => {
  const https = { PUBLIC_URL: `https://${CLOSED}` };
  const through = (proxies: string) => ({ requestHeaders: new Headers({ "x-forwarded-for": proxies }) });
  expect((await findings(https)).address).toMatch(/^broken.*Set TRUST_PROXY/);
  expect((await findings({}, through("192.0.2.1"))).address).toMatch(/^broken.*Set TRUST_PROXY/);
  expect((await findings({ ...https, TRUST_PROXY: "2" }, through("192.0.2.1"))).address).toMatch(/^broken.*counts 2/);
  expect((await findings({ ...https, TRUST_PROXY: "true" })).address).toMatch(/^warning.*ECONNREFUSED/);

  await school.sql(`update job_workers set seen_at = now(); select graphile_worker.add_job('late');
    update graphile_worker._private_jobs set run_at = now() - interval '1 hour', created_at = now() - interval '1 hour'`);
  const BWRAP = join(folder.path, "bwrap");
  expect(await findings({ BWRAP }, { sandbox: createSandbox(BWRAP) })).toMatchObject(
    matching({ worker: /^broken.*due for over 15 minutes/, sandbox: /^broken.*BWRAP/ }),
  );
});

test("the command works without a database, sets none up, and fails only for what is broken", async () => {
  const empty = await createDatabase();
  const [fresh, unused, down, locked] = await Promise.all([
    doctor(),
    doctor({ DATABASE_URL: empty }),
    doctor({ DATABASE_URL: `postgres://school:hush@${CLOSED}/school`, ...stripe.settings }),
    doctor({ DATABASE_URL: school.databaseUrl, SECRET: `not ${TEST_SECRET}` }),
  ]);
  expect(fresh).toMatchObject({ code: 0, said: expect.stringMatching(/Not set up +Database.*Nothing is broken/s) });
  expect(existsSync(join(folder.path, "data/postgres"))).toBe(false);
  expect(unused).toMatchObject({ code: 0, said: expect.stringContaining("is empty") });
  expect(await query(empty, "select from pg_tables where schemaname = 'public'")).toEqual([]);
  expect(down).toMatchObject({
    code: 1,
    said: expect.stringMatching(/Broken +Database.*ECONNREFUSED.*Not checked +Background.*Working +Stripe/s),
  });
  expect(down.said).not.toContain("hush");
  expect(locked).toMatchObject({ code: 1, said: expect.stringContaining("SECRET is not the one") });
});
