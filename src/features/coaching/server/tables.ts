import { date, index, integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { Barrier, HELP_KINDS } from "~/features/coaching/labels";
import { tasks } from "~/features/desk/server/tables";
import { programmes } from "~/features/school/server/tables";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";

const journey = () => ({
  id: primaryId(),
  candidateId: uuid()
    .notNull()
    .references(() => candidates.id),
  programmeId: uuid()
    .notNull()
    .references(() => programmes.id),
});

/** What a student was asked about a day that they missed, and their answer. */
export const absenceQuestions = pgTable(
  "absence_questions",
  {
    ...journey(),
    day: date().notNull(),
    askedAt: createdAt(),
    answeredAt: instant(),
    barrier: text().$type<Barrier>(),
    words: text(),
    /** When a coach was given a task, for its answer or for silence. */
    raisedAt: instant(),
    taskId: uuid().references(() => tasks.id, { onDelete: "set null" }),
  },
  (table) => [index().on(table.candidateId), index().on(table.askedAt), index().on(table.taskId)],
);

export const helpGiven = pgTable(
  "help_given",
  {
    ...journey(),
    kind: text().$type<keyof typeof HELP_KINDS>().notNull(),
    barrier: text().$type<Barrier>(),
    costCents: integer().notNull(),
    givenOn: date().notNull(),
    note: text(),
    givenById: uuid().references(() => users.id, { onDelete: "set null" }),
  },
  (table) => [index().on(table.candidateId)],
);
