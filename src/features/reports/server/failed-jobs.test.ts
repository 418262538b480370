import { afterAll, expect, test } from "vitest";
import { inTransaction, scopeOf } from "~/platform/server/context";
import { startWorker } from "~/platform/server/jobs/worker";
import { queueMail } from "~/platform/server/mail/outbox";
import { openSchool } from "~tests/support/school";
import { startSmtp } from "~tests/support/smtp";

let busy = true;
const smtp = await startSmtp((address) => (busy && /^(one|two)@/.test(address) ? 451 : undefined));
const school = await openSchool("demo", { SMTP_URL: smtp.url });
const admin = await school.as("admin");
await school.sql("delete from graphile_worker._private_jobs");
// A demo never sends mail.
const services = { ...school.services, demo: false };
const worker = await startWorker(services, school.databaseUrl);
afterAll(() => worker.stop().then(smtp.stop));

const failures = async () => (await admin.ok("GET", "failed-jobs")).items;

test("jobs that were given up are listed with their cause, and a retry finishes each once", async () => {
  const addresses = ["one@example.com", "two@example.com"];
  await inTransaction(scopeOf(services), async (scope) => {
    for (const to of addresses) await queueMail(scope, { to }, () => ({ subject: "Hello", blocks: ["Hello"] }));
    await scope.db.execute("update graphile_worker._private_jobs set max_attempts = 1");
  });
  await expect.poll(failures).toEqual([
    {
      kind: "deliver-mail",
      label: "Sending mail",
      cause: "Error SMTP_OTHER_451",
      explanation: expect.stringContaining("answers 451"),
      count: 2,
      givenUp: 2,
      nextTry: null,
    },
  ]);

  busy = false;
  expect(await admin.ok("POST", "failed-jobs/retry", { kind: "mark-code" })).toEqual({ retried: 0 });
  expect(await admin.ok("POST", "failed-jobs/retry", { kind: "deliver-mail" })).toEqual({ retried: 2 });
  expect(await failures()).toEqual([]);
  await expect.poll(() => addresses.map((to) => smtp.to(to).length)).toEqual([1, 1]);
});
