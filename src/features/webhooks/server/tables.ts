import { sql } from "drizzle-orm";
import { bigint, index, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { DELIVERY_STATES, STOPS } from "~/features/webhooks/labels";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";

export const webhookEndpoints = pgTable("webhook_endpoints", {
  id: primaryId(),
  url: text().notNull(),
  events: text().array().notNull(),
  sealedSecret: text().notNull(),
  /** Who added it or last turned it on. */
  ownerId: uuid().references(() => users.id, { onDelete: "set null" }),
  stoppedBecause: text().$type<keyof typeof STOPS>(),
  /** It has asked for a rest, or does not answer. */
  pausedUntil: instant(),
  /** The time for which a job was last booked. */
  wakesAt: instant(),
  createdAt: createdAt(),
});

export const webhookDeliveries = pgTable(
  "webhook_deliveries",
  {
    id: primaryId(),
    position: bigint({ mode: "number" }).notNull().generatedAlwaysAsIdentity(),
    endpointId: uuid()
      .notNull()
      .references(() => webhookEndpoints.id, { onDelete: "cascade" }),
    type: text().notNull(),
    candidateId: uuid().references(() => candidates.id),
    /** The rest of the payload's data. */
    data: jsonb().$type<object>().notNull(),
    state: text().$type<keyof typeof DELIVERY_STATES>().notNull().default("waiting"),
    attempts: integer().notNull().default(0),
    outcome: text(),
    dueAt: instant(),
    createdAt: createdAt(),
  },
  (table) => [
    index().on(table.position),
    index().on(table.candidateId),
    index("deliveries_waiting")
      .on(table.endpointId, table.dueAt, table.position)
      .where(sql`${table.state} = 'waiting'`),
  ],
);
