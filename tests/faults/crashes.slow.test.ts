import { once } from "node:events";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { WebSocket } from "ws";
import { applicationForm, attemptRequest, formOf } from "~tests/support/samples";
import { startSmtp } from "~tests/support/smtp";
import { startLine } from "./line";
import { startLiveSchool } from "./live-school";
import { applicant, booker, sitter, startTraffic } from "./traffic";

const smtp = await startSmtp();
afterAll(() => smtp.stop());
const mail = await startLine(smtp.url);
const school = await startLiveSchool(mail.url);
const admin = await school.visitor().signIn("admin@example.com");
const employer = await school.visitor().signIn("employer@example.com");
const booking = await booker(school, employer, smtp.to);
const writers = [applicant(school, admin), booking, await sitter(school), await sitter(school)];

const apply = async (email: string) => school.visitor().send("POST", "applications", await applicationForm(email));

/** The application as the page's own form spells it. */
async function wizardForm(email: string) {
  const fields = await applicationForm(email, { bootCamp: "dojo", showToEmployers: "on", acceptTerms: "on" });
  return formOf(Object.fromEntries([...fields].map(([name, value]) => [name.replace(/\[([a-z]+)\]$/i, ".$1"), value])));
}

/** Leaves a job in the worker's hands, in the middle of sending this person's mail. */
async function holdMailTo(email: string) {
  mail.hold();
  expect((await apply(email)).status).toBe(200);
  const held = `select from graphile_worker._private_jobs, mail
    where payload->>'id' = mail.id::text and recipient = $1 and locked_at is not null`;
  await expect.poll(() => school.sql(held, email)).toHaveLength(1);
  await expect.poll(mail.waiting).toBeGreaterThan(0);
}

/** Stands in for the minute after which a worker that has fallen silent loses its jobs. */
async function ageTheSilent(since: Date) {
  await school.sql("update job_workers set seen_at = seen_at - interval '61 seconds' where seen_at < $1", since);
  await school.sql(
    "update graphile_worker._private_jobs set locked_at = locked_at - interval '61 seconds' where locked_at < $1",
    since,
  );
}

const everyMailLeaves = () =>
  expect.poll(() => school.sql("select subject from mail where status = 'queued'"), { timeout: 60_000 }).toEqual([]);

async function enterRoom() {
  const cookie = [...employer.cookies].map((pair) => pair.join("=")).join("; ");
  const address = `${school.app.url.replace("http", "ws")}/api/v1/interviews/${booking.interviewId}/room/socket`;
  const socket = new WebSocket(address, { headers: { cookie } });
  const heard: string[] = [];
  socket.on("message", (data) => heard.push(String(data)));
  await once(socket, "message");
  return { socket, heard };
}

test("kill -9 of the app loses nothing acknowledged, and the job that it held runs again", async () => {
  await holdMailTo("held.by.the.dead@example.com");
  const traffic = startTraffic(writers);
  await traffic.flowing();
  await school.app.stop("SIGKILL");
  expect(await traffic.stop()).toEqual([]);
  mail.release();
  await ageTheSilent(new Date());
  await school.startAgain();

  for (const writer of writers) await writer.check();
  await everyMailLeaves();
  expect(smtp.to("held.by.the.dead@example.com")).toHaveLength(1);
});

test.each([
  ["kill -9", "SIGKILL"],
  ["a shutdown", "SIGINT"],
])("after %s of PostgreSQL the app starts it again, and requests, jobs and rooms recover", async (_, signal) => {
  const email = `held.at.${signal.toLowerCase()}@example.com`;
  await holdMailTo(email);
  const traffic = startTraffic(writers);
  await traffic.flowing();
  const before = await enterRoom();
  const postmaster = school.postgresPid();
  const backends =
    signal === "SIGKILL" ? await school.sql("select pid from pg_stat_activity where pid <> pg_backend_pid()") : [];
  for (const pid of [postmaster, ...backends.map(({ pid }) => pid)]) {
    try {
      process.kill(pid, signal);
    } catch (error) {
      // It had seen its parent die, and left.
      expect(error.code).toBe("ESRCH");
    }
  }
  // The held jobs now end, with no database to record that in.
  mail.release();

  await expect.poll(() => before.socket.readyState).toBe(WebSocket.CLOSED);
  await traffic.flowing();
  const refusals = await traffic.stop();
  expect(school.postgresPid()).not.toBe(postmaster);
  expect(school.app.child.exitCode).toBeNull();
  expect(new Set(refusals.map(({ status, body }) => `${status} ${body.message}`))).toEqual(
    new Set(["503 The service is unavailable for a moment. Please try again shortly."]),
  );
  for (const writer of writers) await writer.check();

  const after = await enterRoom();
  await employer.ok("POST", `interviews/${booking.interviewId}/room/chat`, {
    lineId: crypto.randomUUID(),
    text: signal,
  });
  await expect.poll(() => after.heard.join()).toContain(signal);
  after.socket.close();

  await everyMailLeaves();
  expect(smtp.to(email)).toHaveLength(1);
  await expect.poll(school.metrics).toContain('foothold_pool_connections{state="busy"} 0\n');
});

test("with the mail server down an application goes ahead, and its mail leaves when the server is back", async () => {
  mail.cut();
  expect((await apply("patient@example.com")).status).toBe(200);
  await expect.poll(school.metrics).toMatch(/foothold_jobs\{kind="deliver-mail",state="retrying"\} [1-9]/);
  await mail.mend();
  await expect.poll(() => smtp.to("patient@example.com")).toHaveLength(1);
});

test("while storage is away uploads and downloads say so, nothing is half made, and both work on its return", async () => {
  const files = join(school.dataDir, "files");
  const [student] = await school.sql("select id from candidates where email = 'student@example.com'");
  const download = () => admin.send("GET", `candidates/${student.id}/resume`);
  renameSync(files, `${files}.away`);
  writeFileSync(files, "");
  const refusals = [await apply("unlucky@example.com"), await download()];
  const page = await school.visitor().send("POST", "/bc-referral-program", await wizardForm("unlucky@example.com"));
  rmSync(files);
  renameSync(`${files}.away`, files);

  for (const refusal of refusals) expect(refusal).toMatchObject({ status: 503, body: { code: "STORAGE_UNAVAILABLE" } });
  expect(page.status).toBe(503);
  for (const kept of ["Files cannot be stored at the moment", "Lakeside College"]) expect(page.text).toContain(kept);
  expect(await school.sql("select from candidates where email = 'unlucky@example.com'")).toEqual([]);
  expect([(await apply("unlucky@example.com")).status, (await download()).status]).toEqual([200, 200]);
});

test("SIGTERM takes no new connection, and finishes the request in flight", async () => {
  const headers = { "content-type": "application/json", expect: "100-continue" };
  const slow = request(`${school.app.url}/api/v1/attempts`, { method: "POST", headers });
  await once(slow, "continue");
  const exited = school.app.stop("SIGTERM");
  await expect.poll(() => fetch(`${school.app.url}/healthz`).catch(() => "refused")).toBe("refused");
  const [reply] = await once(slow.end(JSON.stringify(attemptRequest("last.in@example.com"))), "response");
  expect([reply.resume().statusCode, await exited]).toEqual([200, 0]);

  await school.startAgain();
  expect(await school.sql("select from candidates where email = 'last.in@example.com'")).toHaveLength(1);
});
