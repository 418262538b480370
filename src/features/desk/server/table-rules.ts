import { and, eq, isNotNull, sql } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { NOTE_AUDIENCES } from "~/features/desk/labels";
import type { Actor, Scope } from "~/platform/server/context";
import type { Person } from "~/platform/server/person-rows";
import type { Copy, TableRule } from "~/platform/server/table-rules";
import { NO_TRACE, partOf, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { files } from "~/platform/server/tables";
import { forgetDailyMails } from "./daily-mail";
import * as tables from "./tables";

const { notes, tasks } = tables;

const PRIVATE = "Private to its author, who can be asked for it.";

/** Like the notes beside a decision, they are in the school's copy only. */
async function notesForDownload(
  scope: Scope & { actor?: Actor | null },
  { candidateId }: Person,
  copy: Copy,
): Promise<object[]> {
  if (copy !== "school") return [];
  const rows = await scope.db
    .select({ row: notes, author: users.name, file: files.name })
    .from(notes)
    .innerJoin(users, eq(users.id, notes.authorId))
    .leftJoin(files, eq(files.id, notes.fileId))
    .where(eq(notes.candidateId, candidateId))
    .orderBy(notes.createdAt);
  return rows.map(({ row: { text, visibility, authorId, createdAt, editedAt }, author, file }) => ({
    ...{ createdAt, editedAt, author, file, audience: NOTE_AUDIENCES[visibility] },
    text: visibility === "me" && authorId !== scope.actor?.id ? PRIVATE : text,
  }));
}

export const DESK_RULES: TableRule[] = rulesFor(tables, {
  notes: {
    erase: "delete",
    download: { file: "staff-notes", read: notesForDownload },
    confidentialFiles: ({ candidateId }) =>
      sql`select file_id::text from ${notes} where ${and(eq(notes.candidateId, candidateId), isNotNull(notes.fileId))}`,
    merge: { by: notes.candidateId, label: "Notes" },
    ...NO_TRACE,
  },
  tasks: {
    beforeErasure: forgetDailyMails,
    erase: "delete",
    download: {
      file: "staff-tasks",
      rows: ({ candidateId }, _, copy) => (copy === "school" ? eq(tasks.candidateId, candidateId) : undefined),
      columns: {
        ...shown("title", "dueOn", "createdAt", "doneAt"),
        ...withheld("id", "candidateId", "organizationId", "createdById", "forCoaches"),
        assigneeId: { as: "assignee", name: users.name },
      },
    },
    merge: { by: tasks.candidateId, label: "Tasks" },
    ...NO_TRACE,
  },
  desks: { ...partOf(users), download: { leftOutBecause: "only staff have them" } },
});
