// Sending, to the Standard Webhooks specification.
import { createHmac } from "node:crypto";
import { and, arrayContains, eq, inArray, isNull, lt, lte, or, type SQL, sql } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import { guardedFetch } from "~/features/calendars/server/guarded-fetch";
import { LOG_DAYS, STOPS, WEBHOOKS_PAGE } from "~/features/webhooks/labels";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "~/platform/durations";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { insertRows } from "~/platform/server/database/bulk";
import { updateRow } from "~/platform/server/database/rows";
import type { Events } from "~/platform/server/events";
import { enqueue, type Job } from "~/platform/server/jobs/job";
import { unseal } from "~/platform/server/sealing";
import { webhookDeliveries as deliveries, webhookEndpoints as endpoints } from "./tables";

type EndpointRow = typeof endpoints.$inferSelect;
type DeliveryRow = typeof deliveries.$inferSelect;

/** The specification's. After the last, a delivery has failed. */
const RETRY_GAPS = [5000, 5 * MINUTE_MS, 30 * MINUTE_MS, ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR_MS)];

const TIMEOUT_MS = 15_000;
const PER_RUN = 50;

/** So that a receiver that is down or busy is not sent its whole backlog. */
const REST_MS = 5000;

/** Nobody chose these, so its messages wait for it. */
const PAUSES = ["left", "restored"] as const;

export const SECRET_PREFIX = "whsec_";

/** The message and its log entry are written with the change itself. */
export async function queueNews(scope: TransactionScope, { type, items }: Events["news"]): Promise<void> {
  const { db, now } = scope;
  const listening = await db
    .select({ id: endpoints.id })
    .from(endpoints)
    .where(
      and(
        arrayContains(endpoints.events, [type]),
        or(isNull(endpoints.stoppedBecause), inArray(endpoints.stoppedBecause, PAUSES)),
      ),
    )
    .for("key share");
  for (const { id: endpointId } of listening) {
    await insertRows(
      db,
      deliveries,
      items.map(({ candidateId, ...data }) => ({ endpointId, type, candidateId, data, dueAt: now, createdAt: now })),
    );
    await enqueue(scope, deliverWebhooksJob, endpointId);
  }
}

interface Reply {
  /** Undefined where nothing answered. */
  status?: number;
  outcome: string;
  restMs: number;
}

function restAskedFor({ status, headers }: Response): number {
  const asked = headers.get("retry-after") ?? "";
  const ms = /^\d+$/.test(asked) ? 1000 * Number(asked) : Date.parse(asked) - Date.now();
  return Math.min(DAY_MS, Math.max(ms || 0, [429, 502, 503, 504].includes(status) ? REST_MS : 0));
}

async function post(
  { services }: Scope,
  { url, sealedSecret }: EndpointRow,
  { id, type, candidateId, data, createdAt }: DeliveryRow,
): Promise<Reply> {
  const body = JSON.stringify({ type, timestamp: createdAt, data: { candidateId, ...data } });
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(unseal(services.secret, sealedSecret).slice(SECRET_PREFIX.length), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${signature}`,
  };
  const send = guardedFetch(url, { privateHosts: services.config.webhookPrivateHosts, timeoutMs: TIMEOUT_MS });
  return send(url, { method: "POST", headers, body, redirect: "manual" }).then(
    (response) => ({
      status: response.status,
      outcome: `HTTP ${response.status}`,
      restMs: response.ok ? 0 : restAskedFor(response),
    }),
    (error: Error) => ({
      outcome: error.message === "private" ? "Not sent: a private address" : "No answer",
      restMs: REST_MS,
    }),
  );
}

export async function stopEndpoints(scope: Scope, which: SQL, stoppedBecause: keyof typeof STOPS): Promise<void> {
  const stopped = await scope.db
    .update(endpoints)
    .set({ stoppedBecause })
    .where(and(which, isNull(endpoints.stoppedBecause)))
    .returning();
  for (const { url } of stoppedBecause === "staff" ? [] : stopped)
    await mailStaff(scope, "keys.manage", {}, () => ({
      subject: `Webhooks to ${new URL(url).host} have stopped`,
      blocks: [
        `${STOPS[stoppedBecause]}.`,
        { label: "Open the webhooks", url: signInLink(scope.services.config.publicUrl, WEBHOOKS_PAGE) },
      ],
    }));
}

/** Makes one attempt, and writes down how it went. A test is not tried again. */
export async function attemptDelivery(scope: Scope, endpoint: EndpointRow, row: DeliveryRow): Promise<Reply> {
  const reply = await post(scope, endpoint, row);
  const { status = 0, outcome, restMs } = reply;
  const arrived = status >= 200 && status < 300;
  const gap = arrived || status === 410 || row.type === "test" ? undefined : RETRY_GAPS[row.attempts];
  await updateRow(scope.db, deliveries, row.id, {
    ...{ outcome, attempts: row.attempts + 1, state: arrived ? "delivered" : gap ? "waiting" : "failed" },
    dueAt: gap ? new Date(Date.now() + Math.max(restMs, gap * (1 + Math.random() / 10))) : null,
  });
  if (status === 410) await stopEndpoints(scope, eq(endpoints.id, endpoint.id), "gone");
  if (restMs || (arrived && endpoint.pausedUntil))
    await updateRow(scope.db, endpoints, endpoint.id, { pausedUntil: restMs ? new Date(Date.now() + restMs) : null });
  return reply;
}

/** One attempt, if any is due. Returns when to look again: undefined for at once, and null for never. */
async function deliverNext(scope: Scope, endpointId: string): Promise<Date | null | undefined> {
  const { db } = scope;
  const [endpoint] = await db
    .select()
    .from(endpoints)
    .where(and(eq(endpoints.id, endpointId), isNull(endpoints.stoppedBecause)));
  const [row] = await db
    .select()
    .from(deliveries)
    .where(and(eq(deliveries.endpointId, endpointId), eq(deliveries.state, "waiting")))
    .orderBy(deliveries.dueAt, deliveries.position)
    .limit(1);
  if (!endpoint || !row?.dueAt) return null;
  const next = Math.max(+row.dueAt, +(endpoint.pausedUntil ?? 0));
  if (next > Date.now()) return new Date(next);
  await attemptDelivery(scope, endpoint, row);
  return undefined;
}

async function deliver(scope: Scope, endpointId: string): Promise<void> {
  let next: Date | null | undefined;
  for (let turn = 0; turn < PER_RUN && next === undefined; turn++) next = await deliverNext(scope, endpointId);
  if (next === null) return;
  // Every write adds a job, and of those that find nothing due only one needs to come back.
  const wakesAt = next ?? new Date();
  const booked = await scope.db
    .update(endpoints)
    .set({ wakesAt })
    .where(and(eq(endpoints.id, endpointId), sql`${endpoints.wakesAt} is distinct from ${wakesAt}`));
  if (booked.rowCount) await enqueue(scope, deliverWebhooksJob, endpointId, next);
}

export const deliverWebhooksJob: Job = {
  name: "deliver-webhooks",
  label: "Sending webhooks",
  lane: "webhook",
  lanePerId: true,
  run: deliver,
};

/** It also wakes each endpoint, in case a run was cut short. */
export async function tendDeliveries(scope: Scope): Promise<void> {
  await scope.db.delete(deliveries).where(lt(deliveries.createdAt, new Date(+scope.now - LOG_DAYS * DAY_MS)));
  const due = and(eq(deliveries.state, "waiting"), lte(deliveries.dueAt, scope.now));
  for (const { id } of await scope.db.selectDistinct({ id: deliveries.endpointId }).from(deliveries).where(due))
    await enqueue(scope, deliverWebhooksJob, id);
}
