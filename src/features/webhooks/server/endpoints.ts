import { randomBytes } from "node:crypto";
import { lookup } from "node:dns/promises";
import { and, desc, eq } from "drizzle-orm";
import { mayConnect } from "~/features/calendars/server/addresses";
import { WEBHOOK_EVENTS } from "~/features/webhooks/labels";
import {
  delivery,
  deliveryQuery,
  endpoint,
  endpointEdit,
  endpointInput,
  endpointSwitch,
  newEndpoint,
} from "~/features/webhooks/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import type { ActorScope, Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { insertReturning, updateRow } from "~/platform/server/database/rows";
import { lockForEdit } from "~/platform/server/edits";
import { conflict, found, invalid } from "~/platform/server/errors";
import { enqueue } from "~/platform/server/jobs/job";
import { demand, procedure } from "~/platform/server/procedure";
import { seal } from "~/platform/server/sealing";
import { attemptDelivery, deliverWebhooksJob, SECRET_PREFIX, stopEndpoints } from "./delivering";
import { webhookDeliveries as deliveries, webhookEndpoints as endpoints } from "./tables";

/** Fewer than the workers of their lanes, so that silent receivers cannot take them all. */
const MOST_ENDPOINTS = 10;

function demandEvents(scope: ActorScope, events: string[]): void {
  for (const [name, [, needs]] of Object.entries(WEBHOOK_EVENTS))
    if (events.includes(name)) demand(scope, needs, `Your account may not see what ${name} tells.`, "events");
}

/** For a quick answer. Every delivery checks again, since a name can change its address. */
async function checkAddress({ services: { config } }: Scope, url: URL): Promise<void> {
  if (url.username || url.password)
    throw invalid("url", "Please leave the name and password out. The signature proves the sender.");
  const addresses = await lookup(url.hostname.replace(/^\[|\]$/g, ""), { all: true }).catch(() => []);
  const isAllowed = (address: string): boolean => mayConnect(url, address, config.webhookPrivateHosts);
  if ((url.protocol === "http:" && !isAllowed("")) || !addresses.every(({ address }) => isAllowed(address)))
    throw invalid(
      "url",
      "Please give a public https address. For any other, the operator lists its host in WEBHOOK_PRIVATE_HOSTS.",
    );
}

const findEndpoint = async ({ db }: Scope, id: string): Promise<typeof endpoints.$inferSelect> =>
  found(await db.select().from(endpoints).where(eq(endpoints.id, id)));

export const listEndpoints = procedure({
  access: ["keys.manage"],
  route: "GET /webhook-endpoints",
  summary: "List the addresses that are sent webhooks",
})
  .output(listOf(endpoint))
  .handler(async ({ context }) => {
    const items = await context.db.select().from(endpoints).orderBy(endpoints.createdAt);
    return { items, total: items.length };
  });

export const addEndpoint = procedure({
  access: ["keys.manage"],
  route: "POST /webhook-endpoints",
  summary: "Have events sent to an address, signed as Standard Webhooks",
  audit: "webhook.added",
})
  .input(endpointInput)
  .output(newEndpoint)
  .handler(async ({ input, context }) => {
    const { db, actor, services, now } = context;
    const [url, events] = [new URL(input.url), [...new Set(input.events)]];
    demandEvents(context, events);
    await checkAddress(context, url);
    await lockForEdit(context, "webhooks");
    if ((await db.$count(endpoints)) >= MOST_ENDPOINTS)
      throw conflict(`There can be at most ${MOST_ENDPOINTS}. Delete one first.`);
    const secret = `${SECRET_PREFIX}${randomBytes(32).toString("base64")}`;
    const row = {
      url: url.href,
      events,
      sealedSecret: seal(services.secret, secret),
      ownerId: actor.id,
      createdAt: now,
    };
    const { id } = onlyRow(await insertReturning(db, endpoints, row));
    context.about({ targetId: id });
    return { id, secret };
  });

export const setEndpointEvents = procedure({
  access: ["keys.manage"],
  route: "PUT /webhook-endpoints/{id}/events",
  summary: "Choose which events an address is sent",
  audit: "webhook.edited",
})
  .input(endpointEdit)
  .output(done)
  .handler(async ({ input: { id, events }, context }) => {
    context.about({ targetId: (await findEndpoint(context, id)).id });
    demandEvents(context, events);
    await updateRow(context.db, endpoints, id, { events: [...new Set(events)] });
    return DONE;
  });

export const switchEndpoint = procedure({
  access: ["keys.manage"],
  route: "PUT /webhook-endpoints/{id}/enabled",
  summary: "Turn an address on or off. What happens while it is off is never sent",
  audit: "webhook.switched",
})
  .input(endpointSwitch)
  .output(done)
  .handler(async ({ input: { id, enabled }, context }) => {
    const { events } = await findEndpoint(context, id);
    context.about({ targetId: id });
    if (!enabled) return stopEndpoints(context, eq(endpoints.id, id), "staff").then(() => DONE);
    demandEvents(context, events);
    await updateRow(context.db, endpoints, id, {
      stoppedBecause: null,
      pausedUntil: null,
      wakesAt: null,
      ownerId: context.actor.id,
    });
    await enqueue(context, deliverWebhooksJob, id);
    return DONE;
  });

export const deleteEndpoint = procedure({
  access: ["keys.manage"],
  route: "DELETE /webhook-endpoints/{id}",
  summary: "Delete an address with its log",
  audit: "webhook.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    found(await context.db.delete(endpoints).where(eq(endpoints.id, id)).returning());
    context.about({ targetId: id });
    return DONE;
  });

const findDelivery = async ({ db }: Scope, id: string): Promise<typeof deliveries.$inferSelect> =>
  found(await db.select().from(deliveries).where(eq(deliveries.id, id)));

export const testEndpoint = procedure({
  access: ["keys.manage"],
  route: "POST /webhook-endpoints/{id}/test",
  summary: "Send an event of the type `test` now, and say how it went",
  limit: { name: "webhook-tests", max: 60, minutes: 60 },
})
  .input(byId)
  .output(delivery)
  .handler(async ({ input: { id }, context }) => {
    const target = await findEndpoint(context, id);
    const blank = { endpointId: id, type: "test", data: {}, state: "failed", createdAt: context.now } as const;
    const row = onlyRow(await insertReturning(context.db, deliveries, blank));
    await attemptDelivery(context, target, row);
    await enqueue(context, deliverWebhooksJob, id);
    return findDelivery(context, row.id);
  });

export const listDeliveries = procedure({
  access: ["keys.manage"],
  route: "GET /webhook-deliveries",
  summary: "The log of webhooks, latest first",
})
  .input(deliveryQuery)
  .output(listOf(delivery))
  .handler(({ input, context: { db } }) => {
    const matching = and(
      input.endpointId ? eq(deliveries.endpointId, input.endpointId) : undefined,
      input.state && eq(deliveries.state, input.state),
      matchesWords([deliveries.type, deliveries.id], input.q),
    );
    return fetchPage(
      db,
      () => db.select().from(deliveries).where(matching).$dynamic(),
      [desc(deliveries.position)],
      input,
    );
  });

export const resendDelivery = procedure({
  access: ["keys.manage"],
  route: "POST /webhook-deliveries/{id}/resending",
  summary: "Send a webhook again, under the same id",
  audit: "webhook.resent",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { endpointId } = await findDelivery(context, id);
    context.about({ targetId: id });
    if ((await findEndpoint(context, endpointId)).stoppedBecause) throw conflict("Its address is turned off.");
    await updateRow(context.db, deliveries, id, { state: "waiting", dueAt: context.now });
    await enqueue(context, deliverWebhooksJob, endpointId);
    return DONE;
  });
