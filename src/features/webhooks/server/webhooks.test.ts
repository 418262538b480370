import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { afterAll, afterEach, expect, test } from "vitest";
import { WEBHOOK_EVENTS } from "~/features/webhooks/labels";
import { DAY_MS, HOUR_MS } from "~/platform/durations";
import { openCohort } from "~tests/support/classroom";
import { inDays } from "~tests/support/hiring";
import { later, openSchool } from "~tests/support/school";
import { hire, idOf } from "~tests/support/staff";

let received = [];
let reply = { status: 200, headers: {} };

const receiver = createServer(async (request, response) => {
  received.push({ path: request.url, headers: request.headers, body: await text(request) });
  response.writeHead(reply.status, reply.headers).end();
});
await once(receiver.listen(0, "127.0.0.1"), "listening");
afterAll(() => void receiver.close());

const host = `127.0.0.1:${(receiver.address() as AddressInfo).port}`;
const school = await openSchool("demo", { RATE_LIMITS: "off", WEBHOOK_PRIVATE_HOSTS: host });
const admin = await school.as("admin");
const cohort = await openCohort(school, admin, "Hooked", 10, { capacity: 50 });

const listen = (events: string[], by = admin) =>
  by.ok("POST", "webhook-endpoints", { url: `http://${host}/hook`, events });
const logOf = async (id: string) => (await admin.ok("GET", `webhook-deliveries?endpointId=${id}`)).items;
const runAfter = (ms: number) => later(ms, () => school.runJobs());

afterEach(async () => {
  await school.sql("delete from webhook_endpoints");
  [received, reply] = [[], { status: 200, headers: {} }];
});

test("every kind of event arrives signed, with ids and nothing personal", async () => {
  const { secret } = await listen(Object.keys(WEBHOOK_EVENTS));
  const { candidateId, enrolmentId } = await cohort.enrol("hooked@example.com");
  const [{ id: sessionId }] = await school.sql(
    `insert into cohort_events (cohort_id, kind, title, start, "end") values ($1, 'lecture', 'Class', now() - interval '1 minute', now() + interval '1 hour') returning id`,
    cohort.id,
  );
  await admin.ok("PUT", `cohort-events/${sessionId}/attendance`, { marks: [{ candidateId, status: "present" }] });
  const order = await admin.ok("POST", "orders", {
    email: "hooked@example.com",
    course: "FullStack",
    amountCents: 77_777,
    method: "transfer",
  });
  await admin.ok("DELETE", `orders/${order.id}`);
  await admin.ok("POST", "enrolment-endings", { enrolmentIds: [enrolmentId], status: "withdrawn", reason: "Illness" });
  const terms = {
    employerName: "Acme",
    role: "Clerk",
    employmentType: "part_time",
    inField: "no",
    startsOn: inDays(-1),
    yearlyPay: 44_444,
  };
  const { id } = await admin.ok("POST", `candidates/${candidateId}/placements`, terms);
  await admin.ok("PUT", `placements/${id}`, { ...terms, role: "Lead" });
  await admin.ok("DELETE", `placements/${id}`);
  await school.runJobs();

  const events = received.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
  expect(new Set(events.map(({ type }) => type))).toEqual(new Set(Object.keys(WEBHOOK_EVENTS)));
  expect(new Set(events.map(({ data }) => data.candidateId))).toEqual(new Set([candidateId]));
  const stages = events.filter(({ type }) => type === "candidate.stage_changed").map(({ data }) => data.stage);
  expect([stages[0], ...stages.slice(-2)]).toEqual(["applied", "enrolled", "withdrew"]);
  expect(JSON.stringify(events)).not.toMatch(/@|77777|44444|Illness|Acme/);
});

test("a refused write sends nothing, and an erasure takes its person's messages along", async () => {
  const { candidateId } = await cohort.enrol("gone@example.com");
  const { id } = await listen(["enrollment.created", "placement.created"]);
  expect((await admin.send("POST", `candidates/${candidateId}/placements`, {})).status).toBe(400);
  const other = await cohort.enrol("other@example.com");
  expect(await logOf(id)).toMatchObject([{ state: "waiting" }]);
  await admin.ok("DELETE", `candidates/${other.candidateId}`);
  await school.runJobs();
  expect([received, await logOf(id)]).toEqual([[], []]);
});

test("a failure is tried ten times under one id, and can then be sent again", async () => {
  const { id } = await listen(["enrollment.created"]);
  reply = { status: 302, headers: { location: "/elsewhere" } };
  await cohort.enrol("retried@example.com");
  await school.runJobs();
  await runAfter(1000);
  expect(received).toHaveLength(1);
  for (let turn = 1; turn <= 11; turn++) await runAfter(turn * 1.2 * DAY_MS);
  const [row] = await logOf(id);
  expect(row).toMatchObject({ state: "failed", attempts: 10, outcome: "HTTP 302" });
  expect(new Set(received.map(({ path, headers }) => `${path} ${headers["webhook-id"]}`))).toEqual(
    new Set([`/hook ${row.id}`]),
  );
  reply = { status: 204, headers: {} };
  await admin.ok("POST", `webhook-deliveries/${row.id}/resending`);
  await school.runJobs();
  expect(await logOf(id)).toMatchObject([{ state: "delivered", attempts: 11 }]);
});

test("Retry-After rests the whole address, and 410 turns it off", async () => {
  const { id } = await listen(["enrollment.created"]);
  reply = { status: 429, headers: { "retry-after": "3600" } };
  for (const name of ["one", "two"]) await cohort.enrol(`${name}@example.com`);
  await school.runJobs();
  await runAfter(HOUR_MS / 2);
  expect(received).toHaveLength(1);
  reply = { status: 410, headers: {} };
  await runAfter(2 * HOUR_MS);
  await cohort.enrol("three@example.com");
  expect([received.length, (await logOf(id)).length]).toEqual([2, 2]);
  expect((await admin.ok("GET", "webhook-endpoints")).items.at(-1)).toMatchObject({ stoppedBecause: "gone" });
  reply = { status: 200, headers: {} };
  await admin.ok("PUT", `webhook-endpoints/${id}/enabled`, { enabled: true });
  await runAfter(3 * HOUR_MS);
  expect((await logOf(id)).map(({ state }) => state).sort()).toEqual(["delivered", "failed"]);
});

test("a private address is refused, when it is added and when it is sent to", async () => {
  for (const url of [
    `http://localhost:${host.split(":")[1]}/`,
    `https://localhost:${host.split(":")[1]}/`,
    `ftp://${host}/`,
    `http://name:word@${host}/`,
    "nonsense",
  ])
    expect((await admin.send("POST", "webhook-endpoints", { url, events: ["placement.created"] })).status).toBe(400);
  const { id } = await listen(["placement.created"]);
  const tryIt = () => admin.ok("POST", `webhook-endpoints/${id}/test`);
  expect(await tryIt()).toMatchObject({ state: "delivered" });
  await school.sql("update webhook_endpoints set url = replace(url, '127.0.0.1', 'localhost')");
  expect([await tryIt(), received.length]).toMatchObject([
    { state: "failed", outcome: "Not sent: a private address" },
    1,
  ]);
});

test("nobody has sent what they may not see, and an address stops when its owner leaves", async () => {
  const role = await admin.ok("POST", "roles", { name: "Integrator", permissions: ["keys.manage", "people.read"] });
  const visitor = await hire(school, admin, { roles: [role.id] });
  expect(
    (await visitor.send("POST", "webhook-endpoints", { url: `http://${host}/`, events: ["payment.received"] })).status,
  ).toBe(403);
  const { id } = await listen(["candidate.stage_changed"], visitor);
  await admin.ok("PUT", `users/${await idOf(visitor)}/active`, { active: false });
  expect((await admin.ok("GET", "webhook-endpoints")).items).toMatchObject([{ stoppedBecause: "left" }]);
  expect((await school.mailTo("admin@example.com"))[0].subject).toBe(`Webhooks to ${host} have stopped`);
  await cohort.enrol("meanwhile@example.com");
  await school.runJobs();
  expect(received).toEqual([]);
  await admin.ok("PUT", `webhook-endpoints/${id}/enabled`, { enabled: true });
  await school.runJobs();
  expect(received.at(-1).body).toContain('"stage":"enrolled"');
});
