import { bigint, boolean, date, index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { organizations } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { requirements } from "~/features/talent/server/tables";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";

const job = () => ({
  candidateId: uuid()
    .notNull()
    .references(() => candidates.id),
  role: text().notNull(),
  employmentType: text().$type<"full_time" | "part_time" | "contract" | "apprenticeship">().notNull(),
  yearlyPayCents: bigint({ mode: "number" }),
  startsOn: date().notNull(),
});

export const offers = pgTable(
  "offers",
  {
    id: primaryId(),
    ...job(),
    organizationId: uuid()
      .notNull()
      .references(() => organizations.id),
    requirementId: uuid().references(() => requirements.id, { onDelete: "set null" }),
    madeAt: createdAt(),
    expiresOn: date(),
    acceptedAt: instant(),
    /** An offer can end after it was accepted, too. */
    ending: text().$type<"declined" | "withdrawn">(),
    endedAt: instant(),
    endReason: text(),
  },
  (table) => [index().on(table.candidateId)],
);

/** A job, whether it came from an offer made here or was reported later. */
export const placements = pgTable(
  "placements",
  {
    id: primaryId(),
    ...job(),
    offerId: uuid()
      .unique()
      .references(() => offers.id),
    employerName: text(),
    inField: boolean().notNull(),
    recordedAt: createdAt(),
    ending: text().$type<"ended" | "never_started">(),
    endedOn: date(),
    endReason: text(),
  },
  (table) => [index().on(table.candidateId)],
);
