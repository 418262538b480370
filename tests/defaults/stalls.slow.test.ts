import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { afterAll, expect, test } from "vitest";
import { scopeOf } from "~/platform/server/context";
import { enqueue } from "~/platform/server/jobs/job";
import { startWorker } from "~/platform/server/jobs/worker";
import { queueMail } from "~/platform/server/mail/outbox";
import { attemptRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { answerChoices } from "~tests/support/steps";

const callers = [];
const hanging = createServer((socket) => callers.push(socket.on("error", () => {})) && socket.write("220 Hello\r\n"));
await once(hanging.listen(0, "127.0.0.1"), "listening");
afterAll(() => void hanging.close());
const school = await openSchool("demo", {
  RATE_LIMITS: "off",
  SMTP_URL: `smtp://127.0.0.1:${hanging.address().port}`,
  MAIL_FROM: "office@example.com",
});
const admin = await school.as("admin");

async function begin(email: string) {
  const visitor = school.visitor();
  return { visitor, attempt: await visitor.ok("POST", "attempts", attemptRequest(email)) };
}

test("while an import holds people, they hand in, others save, and pages answer", async () => {
  const named = [];
  for (let n = 0; n < 12; n++) named.push(await begin(`named${n}@example.com`));
  await answerChoices(named[0].visitor, named[0].attempt, 24);
  const stranger = await begin("stranger@example.com");
  const importer = new pg.Client(school.databaseUrl);
  await importer.connect();
  await importer.query("begin");
  const { rows } = await importer.query("select id from candidates where email like 'named%' for no key update");
  const edits = rows.map(({ id }) => admin.send("PUT", `candidates/${id}/grades`, { skills: [1, 2, 3, 4, 5] }));

  // Each of these would wait for the commit below, if it had to wait at all.
  await Promise.all(named.map(({ visitor, attempt }) => visitor.ok("POST", `attempts/${attempt.id}/submit`)));
  await answerChoices(stranger.visitor, stranger.attempt, 24);
  expect((await admin.send("GET", "/readyz")).status).toBe(200);
  await admin.ok("GET", "candidates");

  await importer.query("commit");
  await importer.end();
  expect((await Promise.all(edits)).map(({ status }) => status)).toEqual(rows.map(() => 200));
  await school.sql("delete from graphile_worker._private_jobs where payload->>'id' in (select id::text from mail)");
  await school.sql("update mail set status = 'sent'");
  const marking = school.services.features.flatMap(({ jobs = [] }) => jobs).find(({ name }) => /handed/.test(name));
  for (const { attempt } of named) await marking.run(scopeOf(school.services), attempt.id);
  expect(await admin.ok("GET", `attempt-reviews/${named[0].attempt.id}`)).toMatchObject({ state: "passed", score: 24 });
});

test("every connection has statement, lock and idle limits", async () => {
  for (const pool of Object.values(school.services.pools)) {
    const { rows } = await pool.query(
      "select name from pg_settings where name in ('statement_timeout', 'lock_timeout', 'idle_in_transaction_session_timeout') and setting <> '0'",
    );
    expect(rows).toHaveLength(3);
  }
});

test("a mail server that greets and then hangs holds up no other job", async () => {
  await school.sql("delete from graphile_worker._private_jobs");
  // A demo never sends mail.
  const services = { ...school.services, demo: false };
  const scope = scopeOf(services);
  for (let n = 0; n < 20; n++)
    await queueMail(scope, { to: `stuck${n}@example.com` }, () => ({ subject: "Hello", blocks: [] }));
  const done = [];
  const other = { name: "other", run: async () => void done.push("other") };
  const features = [...school.services.features, { procedures: {}, jobs: [other] }];
  const worker = await startWorker({ ...services, features }, school.databaseUrl);
  await expect.poll(() => callers.length).toBeGreaterThan(0);
  await sleep(500);
  await enqueue(scope, other, "");
  await expect.poll(() => done).toEqual(["other"]);
  expect(await school.sql("select from graphile_worker.jobs where last_error is not null")).toEqual([]);
  hanging.close();
  for (const socket of callers) socket.destroy();
  await worker.stop();
});

test.each(["mail", "candidates", "orders", "messages", "team"])(
  "a search of %s for 61 words is refused",
  async (list) => {
    const q = Array.from({ length: 61 }, (_, n) => n.toString(36)).join("+");
    expect((await admin.send("GET", `${list}?q=${q}`)).body.fields.q).toContain("at most 20 words");
  },
);
