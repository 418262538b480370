import { randomUUID } from "node:crypto";
import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import type * as z from "zod";
import { signInLink } from "~/features/accounts/paths";
import { readStaff } from "~/features/accounts/server/staff";
import { organizations, users } from "~/features/accounts/server/tables";
import { findUser } from "~/features/accounts/server/users";
import { findCandidate } from "~/features/candidates/server/access";
import { checkAnswerFile } from "~/features/candidates/server/field-answers";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { mentionedIn } from "~/features/desk/mentions";
import type { Note } from "~/features/desk/schemas";
import { byNote, mention, note, noteEdit, noteInput } from "~/features/desk/schemas";
import { DAY_MS } from "~/platform/durations";
import { byId, DONE, done } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import type { List, ListQuery } from "~/platform/lists";
import { listOf, listQuery } from "~/platform/lists";
import { may } from "~/platform/permissions";
import { writeAudit } from "~/platform/server/audit";
import type { Actor, ActorScope, RequestScope, RequestTransaction, Scope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { mergeEdit } from "~/platform/server/edits";
import { forbidden, found, invalid, sentWithOtherContent } from "~/platform/server/errors";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { deleteFiles, keepFile, stageFile } from "~/platform/server/files/stored-files";
import { refuseIfHeld } from "~/platform/server/holds";
import { queueEnglishMail } from "~/platform/server/mail/outbox";
import { demand, procedure } from "~/platform/server/procedure";
import { files } from "~/platform/server/tables";
import type { Topic } from "./access";
import { lockTopic, pathOfTopic, visibleNotes } from "./access";
import { notes } from "./tables";

type Row = typeof notes.$inferSelect;

type Writing = RequestTransaction & ActorScope;

const mayEdit = (actor: Actor, row: Row): boolean => row.authorId === actor.id && may(actor, "notes.write");

const mayDelete = (actor: Actor, row: Row): boolean => mayEdit(actor, row) || may(actor, "privacy.manage");

function selectNotes({ db, actor }: ActorScope, which: SQL | undefined) {
  return db
    .select({ row: notes, author: users.name, file: files })
    .from(notes)
    .innerJoin(users, eq(users.id, notes.authorId))
    .leftJoin(files, eq(files.id, notes.fileId))
    .where(and(which, visibleNotes(actor)))
    .$dynamic();
}

function present(actor: Actor, { row, author, file }: Awaited<ReturnType<typeof selectNotes>>[number]): Note & Topic {
  return {
    ...row,
    author,
    file: file && { name: file.name, size: file.size, url: `/api/v1/notes/${row.id}/file` },
    can: { edit: mayEdit(actor, row), delete: mayDelete(actor, row) },
  };
}

const LATEST_FIRST = [desc(notes.createdAt), desc(notes.id)];

/** All that the caller may read of them, latest first. */
export async function readNotes(scope: ActorScope, which: SQL | undefined): Promise<(Note & Topic)[]> {
  return (await selectNotes(scope, which).orderBy(...LATEST_FIRST)).map((row) => present(scope.actor, row));
}

async function pageOfNotes(scope: ActorScope, which: SQL, query: ListQuery): Promise<List<Note>> {
  const select = () => selectNotes(scope, and(which, matchesWords([notes.text], query.q)));
  const page = await fetchPage(scope.db, select, LATEST_FIRST, query);
  return { ...page, items: page.items.map((row) => present(scope.actor, row)) };
}

function checkContent(
  scope: ActorScope,
  { text, visibility }: Pick<Row, "text" | "visibility">,
  hasFile: boolean,
): void {
  if (!text && !hasFile) throw invalid("text", "Please write something, or choose a file.");
  if (visibility === "coaches")
    demand(scope, "notes.coaching", "Your account may not write notes for coaches.", "visibility");
  if (visibility === "me" && hasFile)
    throw invalid("visibility", "A file belongs to the school's record, so it is for coaches or for all staff.");
}

/** Tells those whom it names for the first time. The mail has none of its words, which stay behind the sign-in. @english */
async function tellMentioned(scope: Writing, row: Row, topicName: string): Promise<void> {
  const { db, actor } = scope;
  const named = mentionedIn(row.text, await readStaff(scope)).filter(({ id }) => id !== actor.id);
  const { name: author } = await findUser(scope, actor.id);
  const url = signInLink(scope.services.config.publicUrl, pathOfTopic(row));
  for (const colleague of named.filter(({ id }) => !row.mentionIds.includes(id))) {
    if (!(await db.$count(notes, and(eq(notes.id, row.id), visibleNotes(colleague)))))
      throw invalid("text", `${colleague.name} could not read this note. Change who reads it, or leave out the @.`);
    if (!colleague.hasJoined) continue;
    await queueEnglishMail(scope, { to: colleague.email, userId: colleague.id, candidateId: row.candidateId }, () => ({
      subject: `${author} mentioned you in a note on ${topicName}`,
      blocks: [`Hello ${colleague.first},`, { label: "Read the note", url }],
    }));
  }
  await db
    .update(notes)
    .set({ mentionIds: idsOf(named) })
    .where(eq(notes.id, row.id));
}

async function addTo(
  context: RequestScope & ActorScope,
  topic: Topic,
  { requestId: id = randomUUID(), text = "", visibility, file }: z.output<typeof noteInput>,
): Promise<Note> {
  checkContent(context, { text, visibility }, file !== undefined);
  const staged = file && (await stageFile(context, await checkAnswerFile(file, "file")));
  return inTransaction(context, async (scope) => {
    const { db, actor, now } = scope;
    const topicName = await lockTopic(scope, topic);
    const written = { id, ...topic, authorId: actor.id, text, visibility };
    const [row] = await db
      .insert(notes)
      .values({ ...written, createdAt: now })
      .onConflictDoNothing()
      .returning();
    if (row) {
      const fileId = staged && (await keepFile(scope, staged, { candidateId: topic.candidateId }));
      if (fileId) await db.update(notes).set({ fileId }).where(eq(notes.id, id));
      await tellMentioned(scope, row, topicName);
      await writeAudit(scope, "note.added", { candidateId: topic.candidateId, targetId: id });
    }
    const [stored] = await readNotes(scope, and(eq(notes.id, id), eq(notes.authorId, actor.id)));
    if (stored?.text !== text || stored.visibility !== visibility || pathOfTopic(stored) !== pathOfTopic(topic))
      throw sentWithOtherContent("another note");
    return stored;
  });
}

const WRITING_LIMIT = { name: "notes", max: 2000, minutes: 60 };

export const addNote = procedure({
  access: ["notes.write"],
  route: "POST /candidates/{id}/notes",
  summary: "Write a note on a person, or keep a file on their record (multipart)",
  limit: WRITING_LIMIT,
})
  .input(noteInput)
  .output(note)
  .handler(({ input, context }) => addTo(context, { candidateId: input.id }, input));

export const addOrganizationNote = procedure({
  access: ["notes.write"],
  route: "POST /organizations/{id}/notes",
  summary: "Write a note on a company or university, or keep a file there (multipart)",
  limit: WRITING_LIMIT,
})
  .input(noteInput)
  .output(note)
  .handler(({ input, context }) => addTo(context, { organizationId: input.id }, input));

export const listNotes = procedure({
  access: ["people.read"],
  route: "GET /candidates/{id}/notes",
  summary: "List the notes on a person that the caller may read, latest first",
})
  .input(listQuery.extend(byId.shape))
  .output(listOf(note))
  .handler(async ({ input, context }) =>
    pageOfNotes(context, eq(notes.candidateId, (await findCandidate(context, input.id)).id), input),
  );

export const listOrganizationNotes = procedure({
  access: ["hiring.read"],
  route: "GET /organizations/{id}/notes",
  summary: "List the notes on a company or university that the caller may read, latest first",
})
  .input(listQuery.extend(byId.shape))
  .output(listOf(note))
  .handler(({ input, context }) => pageOfNotes(context, eq(notes.organizationId, input.id), input));

const MENTION_DAYS = 7;

export const listMentions = procedure({
  access: ["people.read"],
  route: "GET /mentions",
  summary: `List the notes of the last ${MENTION_DAYS} days that mention the caller, latest first`,
})
  .output(listOf(mention))
  .handler(async ({ context }) => {
    const { db, actor, now } = context;
    const recent = sql`coalesce(${notes.editedAt}, ${notes.createdAt}) > ${new Date(+now - MENTION_DAYS * DAY_MS)}`;
    const naming = await readNotes(
      context,
      and(recent, sql`${notes.mentionIds} <> '{}' and ${actor.id} = any(${notes.mentionIds})`),
    );
    const names = await db
      .select({ id: notes.id, name: sql<string>`coalesce(${candidateName}, ${organizations.name})` })
      .from(notes)
      .leftJoin(candidates, eq(candidates.id, notes.candidateId))
      .leftJoin(organizations, eq(organizations.id, notes.organizationId))
      .where(isAnyOf(notes.id, idsOf(naming)));
    const nameOf = new Map(names.map(({ id, name }) => [id, name]));
    const items = naming.map((one) => ({ ...one, about: { name: nameOf.get(one.id) ?? "", path: pathOfTopic(one) } }));
    return { items, total: items.length };
  });

/** The note as it stands once its person is locked. */
async function lockNote(scope: Writing, id: string): Promise<{ row: Row; topicName: string }> {
  const select = () =>
    scope.db
      .select()
      .from(notes)
      .where(and(eq(notes.id, id), visibleNotes(scope.actor)));
  const topicName = await lockTopic(scope, found(await select()));
  return { row: found(await select().for("update")), topicName };
}

export const editNote = procedure({
  access: ["notes.write"],
  route: "PUT /notes/{noteId}",
  summary: "Change one's own note",
  audit: "note.edited",
})
  .input(noteEdit)
  .output(done)
  .handler(async ({ input, context }) => {
    const { row, topicName } = await lockNote(context, input.noteId);
    if (!mayEdit(context.actor, row)) throw forbidden("Only its author can change a note.");
    context.about({ candidateId: row.candidateId, targetId: row.id });
    const { text = "", visibility } = mergeEdit(input, row, { visibility: "audience" });
    if (text === row.text && visibility === row.visibility) return DONE;
    checkContent(context, { text, visibility }, row.fileId !== null);
    if (row.candidateId) await refuseIfHeld(context, { candidateId: row.candidateId });
    await context.db.update(notes).set({ text, visibility, editedAt: context.now }).where(eq(notes.id, row.id));
    await tellMentioned(context, { ...row, text, visibility }, topicName);
    return DONE;
  });

export const deleteNote = procedure({
  access: ["notes.write"],
  route: "DELETE /notes/{noteId}",
  summary: "Delete one's own note with its file, or with `privacy.manage` any that one may read",
  audit: "note.deleted",
})
  .input(byNote)
  .output(done)
  .handler(async ({ input, context }) => {
    const { row } = await lockNote(context, input.noteId);
    if (!mayDelete(context.actor, row)) throw forbidden("Only its author can delete a note.");
    context.about({ candidateId: row.candidateId, targetId: row.id });
    if (row.candidateId) await refuseIfHeld(context, { candidateId: row.candidateId });
    await removeNotes(context, eq(notes.id, row.id));
    return DONE;
  });

export async function removeNotes(scope: Scope, which: SQL): Promise<void> {
  const removed = await scope.db.delete(notes).where(which).returning();
  await deleteFiles(
    scope,
    isAnyOf(
      files.id,
      removed.flatMap(({ fileId }) => fileId ?? []),
    ),
  );
}

export const downloadNoteFile = procedure({
  access: ["people.read"],
  route: "GET /notes/{noteId}/file",
  summary: "Download the file of a note that the caller may read",
  audit: "note.file_read",
  ...DOWNLOAD_ROUTE,
})
  .input(byNote)
  .output(download)
  .handler(async ({ input, context }) => {
    const { row } = found(await selectNotes(context, eq(notes.id, input.noteId)));
    context.about({ candidateId: row.candidateId, targetId: row.id });
    return downloadFile(context, row.fileId);
  });
