import { z } from "zod";
import { byId, id, oneOf, requiredText } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { DELIVERY_STATES, STOPS, WEBHOOK_EVENTS, type WebhookEvent } from "./labels";

const SOME = "Please choose at least one event.";

const events = z
  .array(z.enum(Object.keys(WEBHOOK_EVENTS) as WebhookEvent[], "There is no such event."), SOME)
  .min(1, SOME)
  .max(100);

const ADDRESS = "Please enter a whole address, such as https://example.org/hooks.";

export const endpointInput = z.object({
  url: requiredText(ADDRESS, 2000).refine(
    (url) => URL.canParse(url) && /^https?:$/.test(new URL(url).protocol),
    ADDRESS,
  ),
  events,
});

export const endpointEdit = byId.extend({ events });

export const endpointSwitch = byId.extend({ enabled: z.boolean().default(false) });

export const newEndpoint = z.object({ id, secret: z.string().describe("Shown only now.") });

export type NewEndpoint = z.output<typeof newEndpoint>;

export const endpoint = z.object({
  id,
  url: z.string(),
  events: z.array(z.string()),
  stoppedBecause: oneOf(STOPS).nullable(),
});

export type Endpoint = z.output<typeof endpoint>;

export const deliveryQuery = listQuery.extend({ endpointId: id.optional(), state: oneOf(DELIVERY_STATES).optional() });

export const delivery = z.object({
  id: id.describe("Sent as `webhook-id`."),
  endpointId: id,
  type: z.string(),
  state: oneOf(DELIVERY_STATES),
  attempts: z.int(),
  outcome: z.string().nullable().describe("Of the last attempt."),
  createdAt: z.date(),
  dueAt: z.date().nullable(),
});

export type Delivery = z.output<typeof delivery>;
