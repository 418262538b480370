import { afterAll, expect, test } from "vitest";
import { mailCheck } from "~/features/doctor/server/mail";
import { inTransaction, scopeOf } from "~/platform/server/context";
import { releaseSilentWorkers, startWorker } from "~/platform/server/jobs/worker";
import { openSchool } from "~tests/support/school";
import { startSmtp } from "~tests/support/smtp";
import { queueMail } from "./outbox";

const refusals = { "unknown@example.com": 550, "busy@example.com": 451 };
const smtp = await startSmtp((address) => refusals[address]);
const school = await openSchool("empty", { SMTP_URL: smtp.url, MAIL_FROM: "Admissions <office@example.com>" });
const worker = await startWorker(school.services, school.databaseUrl);
afterAll(() => worker.stop().then(smtp.stop));

const letter = () => ({
  subject: "Birch & Vale\r\nBcc: x@example.com",
  blocks: ["Hello <b>Zoë</b>", { label: "Open", url: "http://127.0.0.1/x?a=1&b=2" }],
});
const send = (to: string) => queueMail(scopeOf(school.services), { to }, letter);
const statusOf = async (to: string) => (await school.mailTo(to))[0].status;

test("mail goes out as text and HTML, users' text stays text, and no body is kept", async () => {
  await send("zoe@example.com");
  await expect.poll(() => statusOf("zoe@example.com")).toBe("sent");
  const [mail] = smtp.to("zoe@example.com");
  expect(mail.from.value).toEqual([{ name: "Admissions", address: "office@example.com" }]);
  expect(mail.subject).toBe("Birch & Vale Bcc: x@example.com");
  expect(mail.text).toContain("Hello <b>Zoë</b>\n\nOpen:\nhttp://127.0.0.1/x?a=1&b=2");
  expect(mail.html).toContain("Hello &lt;b&gt;Zoë&lt;/b&gt;");
  expect(await school.mailTo("zoe@example.com")).toMatchObject([{ text: "", html: "" }]);
});

test("a rolled-back write leaves neither mail nor job", async () => {
  const write = inTransaction(scopeOf(school.services), async (scope) => {
    await queueMail(scope, { to: "never@example.com" }, letter);
    throw new Error("later step failed");
  });
  await expect(write).rejects.toThrow("later step failed");
  expect(await school.mailTo("never@example.com")).toEqual([]);
  const orphans = "select from graphile_worker._private_jobs where payload->>'id' not in (select id::text from mail)";
  expect(await school.sql(orphans)).toEqual([]);
});

test("a passing refusal is retried and a lasting one is not, and neither puts the address in the log or the queue", async () => {
  await send("unknown@example.com");
  await send("busy@example.com");
  await expect.poll(() => statusOf("unknown@example.com")).toBe("refused");
  const failures = () => school.sql("select last_error from graphile_worker.jobs where last_error is not null");
  await expect.poll(failures).toEqual([{ last_error: "Error SMTP_OTHER_451" }]);
  delete refusals["busy@example.com"];
  await expect.poll(() => smtp.to("busy@example.com")).toHaveLength(1);
  expect(school.logLines.join("")).toContain("job failed");
  expect(school.logLines.join("")).not.toContain("@example.com");
});

test.each([
  ["relayed@example.com", "relayed@example.com", "554 5.7.1 Relay access denied", "relay access"],
  ["sent@example.com", "office@example.com", "550 5.7.1 Not allowed", "MAIL_FROM"],
])(
  "mail to %s is kept while the server turns down %s, and the doctor names the cause",
  async (to, refused, reply, cause) => {
    refusals[refused] = reply;
    await send(to);
    const examine = async () =>
      (await mailCheck.run({ config: school.services.config, database: { db: school.services.db } })).detail;
    await expect.poll(examine).toContain(cause);
    expect(await school.mailTo(to)).toMatchObject([{ status: "queued", text: expect.stringContaining("Hello") }]);
    delete refusals[refused];
    await school.sql("update graphile_worker._private_jobs set run_at = now()");
    await expect.poll(() => statusOf(to)).toBe("sent");
  },
);

test("a job held by a killed worker runs again, and one held by a live worker is left alone", async () => {
  for (const [holder, to] of [
    ["killed", "orphan@example.com"],
    ["alive", "slow@example.com"],
  ]) {
    await inTransaction(scopeOf(school.services), async (scope) => {
      await queueMail(scope, { to }, letter);
      await scope.db.execute(`
        update graphile_worker._private_jobs set locked_by = '${holder}', locked_at = now() - interval '61 seconds'
        where payload->>'id' = (select id::text from mail where recipient = '${to}');
        insert into job_workers values ('${holder}', now() - interval '${holder === "killed" ? 61 : 0} seconds')`);
    });
  }
  await releaseSilentWorkers(school.services.db);
  await expect.poll(() => smtp.to("orphan@example.com")).toHaveLength(1);
  expect(await statusOf("slow@example.com")).toBe("queued");
});
