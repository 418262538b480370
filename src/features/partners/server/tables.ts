import { index, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { organizations } from "~/features/accounts/server/tables";
import { createdAt, primaryId } from "~/platform/server/database/columns";

/** Somebody at a partner who has no login, and whom the product never mails. */
export const contacts = pgTable(
  "contacts",
  {
    id: primaryId(),
    organizationId: uuid()
      .notNull()
      .references(() => organizations.id),
    first: text().notNull(),
    last: text().notNull(),
    email: text(),
    title: text(),
    phone: text(),
    createdAt: createdAt(),
  },
  (table) => [unique("one_contact_per_address").on(table.organizationId, table.email), index().on(table.email)],
);
