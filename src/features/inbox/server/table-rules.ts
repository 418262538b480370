import type { SQL } from "drizzle-orm";
import { sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { readdressing, rowsOf, through } from "~/platform/server/person-rows";
import type { Expiry, PersonalRule, TableRule } from "~/platform/server/table-rules";
import { partOf, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { deleteApplications } from "./internships";
import * as tables from "./tables";
import { inboxAnswers, internshipApplications, messages } from "./tables";

type Received = PgTable & Record<"id" | "email" | "createdAt", PgColumn>;

/** For a list that admins work through, whose rows name their sender by address and are `signed` with a name. */
export function receivedFrom(
  table: Received,
  signed: SQL,
): Pick<PersonalRule, "merge" | "followAddress" | "activity" | "history"> & { expiry: Expiry } {
  return {
    merge: null,
    followAddress: readdressing(table, signed),
    activity: { of: [table.email, "email"], times: [table.createdAt] },
    history: null,
    expiry: { period: "inbox", id: table.id, since: table.createdAt, about: [[table.email, "email"]] },
  };
}

const interns = receivedFrom(
  internshipApplications,
  sql`${internshipApplications.first} || ' ' || ${internshipApplications.last}`,
);

export const INBOX_RULES: TableRule[] = rulesFor(tables, {
  messages: {
    ...receivedFrom(messages, sql`${messages.firstName} || ' ' || ${messages.lastName}`),
    erase: "delete",
    download: {
      file: "messages",
      columns: {
        ...shown("id", "email", "kind", "firstName", "lastName", "whoAreYou", "message", "createdAt", "handledAt"),
        ...withheld("fingerprint", "userId", "language"),
      },
    },
  },
  inboxAnswers: {
    ...partOf(messages),
    rows: through(inboxAnswers.messageId, messages),
    download: {
      file: "message-answers",
      columns: { ...shown("messageId", "text", "createdAt"), ...withheld("id", "authorId") },
    },
  },
  internshipApplications: {
    ...interns,
    erase: { by: (scope, person) => deleteApplications(scope, rowsOf(internshipApplications, person)) },
    download: {
      file: "internship-applications",
      columns: {
        ...shown("id", "email", "first", "last", "position", "hearAbout", "resumeFileId", "createdAt", "handledAt"),
        fingerprint: "withheld",
      },
    },
    files: (person) =>
      sql`select resume_file_id from ${internshipApplications} where ${rowsOf(internshipApplications, person)}`,
    expiry: { ...interns.expiry, remove: deleteApplications },
  },
});
