import type { SQL } from "drizzle-orm";
import { ne, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { Expiry, TableRule } from "~/platform/server/table-rules";
import { ABOUT_THE_SCHOOL, NO_TRACE, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import * as tables from "./tables";

const { announcements, announcementCopies, unsubscribes, textConsents, textMessages } = tables;

const asMail = (table: PgTable & Record<"id" | "createdAt" | "candidateId", PgColumn>, only: SQL): Expiry => ({
  ...{ period: "mail", id: table.id, since: table.createdAt, only },
  about: [[table.candidateId, "candidateId"]],
});

export const MESSAGE_RULES: TableRule[] = rulesFor(tables, {
  announcementCopies: {
    erase: "delete",
    download: {
      file: "announcements",
      columns: {
        ...shown("state", "subject", "text", "createdAt"),
        ...withheld("id", "announcementId", "candidateId"),
      },
    },
    merge: { by: announcementCopies.candidateId, label: "Messages from staff" },
    ...NO_TRACE,
    expiry: asMail(announcementCopies, ne(announcementCopies.state, "waiting")),
  },
  announcements: {
    erase: "delete",
    download: { leftOutBecause: "repeats their copies" },
    merge: { by: announcements.candidateId },
    ...NO_TRACE,
    expiry: asMail(
      announcements,
      sql`(${announcements.state} in ('sent', 'canceled') and not exists (select from ${announcementCopies} copy where copy.announcement_id = ${announcements}.id))`,
    ),
  },
  unsubscribes: {
    erase: "delete",
    download: { file: "unsubscribes", columns: { ...shown("own", "at"), ...withheld("id", "candidateId") } },
    merge: { by: unsubscribes.candidateId },
    ...NO_TRACE,
  },
  textConsents: {
    erase: "delete",
    download: {
      file: "text-consents",
      columns: { ...shown("number", "granted", "via", "note", "at"), ...withheld("id", "candidateId") },
    },
    merge: { by: textConsents.candidateId },
    ...NO_TRACE,
  },
  textMessages: {
    erase: "delete",
    download: {
      file: "texts",
      columns: { ...shown("number", "body", "fate", "createdAt"), ...withheld("id", "candidateId", "sid") },
    },
    merge: { by: textMessages.candidateId, label: "Texts" },
    ...NO_TRACE,
    expiry: asMail(textMessages, ne(textMessages.fate, "queued")),
  },
  messageTemplates: ABOUT_THE_SCHOOL,
});
