import * as z from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { calendarDate, id, isStorable, oneOf, paragraphs, requiredText } from "~/platform/fields";
import { historyEntry } from "~/platform/history";
import { LIMITS } from "~/platform/limits";
import { listQuery } from "~/platform/lists";
import { upload } from "~/platform/upload-fields";
import { MAX_NOTE_LENGTH, NOTE_AUDIENCES, TASK_STATES } from "./labels";

const named = z.object({ id, name: z.string() });

export const noteInput = z.object({
  id,
  requestId: id.optional().describe("A repeat with the same one adds nothing."),
  text: paragraphs(MAX_NOTE_LENGTH).describe("`@` and a colleague's name tells them of it."),
  visibility: oneOf(NOTE_AUDIENCES, "Please say who may read it.").default("staff"),
  file: upload("Please choose a file.", LIMITS.documentBytes).optional(),
});

export const byNote = z.object({ noteId: id });

export const noteEdit = byNote.extend({
  ...EDIT_FIELDS,
  text: paragraphs(MAX_NOTE_LENGTH),
  visibility: oneOf(NOTE_AUDIENCES, "Please say who may read it."),
});

export const note = z.object({
  id,
  text: z.string(),
  visibility: oneOf(NOTE_AUDIENCES),
  author: z.string(),
  createdAt: z.date(),
  editedAt: z.date().nullable(),
  file: z.object({ name: z.string(), size: z.int(), url: z.string() }).nullable(),
  can: z.object({ edit: z.boolean(), delete: z.boolean() }),
});

export type Note = z.output<typeof note>;

export const mention = note.extend({ about: z.object({ name: z.string(), path: z.string() }) });

export type Mention = z.output<typeof mention>;

export const timelineEntry = historyEntry.extend({
  kind: z.enum([...historyEntry.shape.kind.options, "note", "mail", "message"]),
  note: note.optional(),
});

export type TimelineEntry = z.output<typeof timelineEntry>;

const taskParts = {
  title: requiredText("Please say what is to be done.", 200),
  dueOn: calendarDate("Please enter the day on which it is due."),
  assigneeId: id.optional().describe("Without it, the caller."),
};

export const taskInput = z.object({
  ...taskParts,
  requestId: noteInput.shape.requestId,
  candidateId: id.optional(),
  organizationId: id.optional(),
});

export const byTask = z.object({ taskId: id });

export const taskEdit = byTask.extend({ ...EDIT_FIELDS, ...taskParts });

export const taskDoneInput = byTask.extend({ done: z.boolean().default(false) });

export const taskQuery = listQuery.extend({
  state: oneOf(TASK_STATES).optional(),
  assigneeId: z.union([id, z.literal(["me", "anyone"])]).optional(),
  candidateId: id.optional(),
  organizationId: id.optional(),
  dueBy: calendarDate("Please enter a valid date.").optional(),
});

export const task = z.object({
  id,
  title: z.string(),
  dueOn: z.string(),
  doneAt: z.date().nullable(),
  assignee: named,
  candidate: named.nullable(),
  organization: named.nullable(),
});

export type Task = z.output<typeof task>;

export const ownerInput = z.object({ ...EDIT_FIELDS, id, ownerId: id.nullish().describe("Without it, nobody.") });

export const deskSettings = z.object({
  dailyMail: z.boolean().describe("One mail each morning on which tasks are due."),
  columns: z
    .string()
    .max(2000)
    .refine(isStorable)
    .nullable()
    .describe("Those of the people list, separated by commas."),
});

export const dailyMailInput = z.object({ dailyMail: z.boolean().default(false) });
