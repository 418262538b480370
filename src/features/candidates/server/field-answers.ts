import { and, eq, sql } from "drizzle-orm";
import type { FieldAudience, FieldQuestion } from "~/features/school/field-kinds";
import type { OwnField, ShownAnswers } from "~/features/school/field-schemas";
import { readFields } from "~/features/school/server/fields";
import { labelIn } from "~/platform/choices";
import { candidateIdsOf } from "~/platform/grouping";
import { LIMITS, tooLargeMessage } from "~/platform/limits";
import { msg } from "~/platform/macros";
import type { AccountKind } from "~/platform/roles";
import type { TransactionScope } from "~/platform/server/context";
import { insertRows, isAnyOf, recordsOf } from "~/platform/server/database/bulk";
import type { Database } from "~/platform/server/database/connection";
import { invalid } from "~/platform/server/errors";
import { ask } from "~/platform/server/events";
import { deleteFiles } from "~/platform/server/files/stored-files";
import type { CheckedUpload } from "~/platform/server/files/uploads";
import { checkDocument, checkImage, isPicture } from "~/platform/server/files/uploads";
import { isUnderHold } from "~/platform/server/holds";
import { files } from "~/platform/server/tables";
import { written } from "~/platform/words";
import { holdPeople } from "./locks";
import { fieldAnswers } from "./tables";
/** By the fields' keys. */
export type Answers = Record<string, string[]>;

const REACH: Partial<Record<AccountKind, FieldAudience[]>> = {
  staff: ["staff", "person", "profile"],
  student: ["person", "profile"],
  employer: ["profile"],
};

/** The one rule for who sees a field. A sensitive one takes the grant, and so is never among these. */
export async function fieldsSeenBy(db: Database, role: AccountKind): Promise<OwnField[]> {
  return (await readFields(db)).filter(
    ({ sensitive, visibility, retired }) =>
      !sensitive && REACH[role]?.includes(visibility) && (role === "staff" || !retired),
  );
}

/** Each person's answers to just these fields. */
export async function readAnswers(db: Database, asked: OwnField[], ids: string[]): Promise<(id: string) => Answers> {
  const keys = new Map(asked.map(({ id, key }) => [id, key]));
  const theirs = and(isAnyOf(fieldAnswers.candidateId, ids), isAnyOf(fieldAnswers.fieldId, [...keys.keys()]));
  const rows = keys.size > 0 ? await db.select().from(fieldAnswers).where(theirs).orderBy(fieldAnswers.position) : [];
  const people = new Map<string, Answers>();
  for (const { candidateId, fieldId, value } of rows) {
    const [answers, key = ""] = [people.get(candidateId) ?? {}, keys.get(fieldId)];
    answers[key] = [...(answers[key] ?? []), value];
    people.set(candidateId, answers);
  }
  return (id) => people.get(id) ?? {};
}

/** The ids of the files among these answers. */
export function filesAmong(asked: FieldQuestion[], answers: Answers): string[] {
  return asked.flatMap(({ key, type }) => (type === "file" ? (answers[key] ?? []) : []));
}

export function shownAnswer(field: FieldQuestion, values: string[]): ShownAnswers[string] {
  const [first] = values;
  if (first === undefined) return null;
  if (field.type === "number") return Number(first);
  if (field.type === "yesNo") return first === "yes";
  const labels = values.map((value) => written(labelIn(field, value)));
  return field.type === "choices" ? labels : (labels[0] ?? null);
}

/** As the API gives them, for each of these people. */
export async function showAnswers(
  db: Database,
  asked: OwnField[],
  ids: string[],
): Promise<(id: string) => ShownAnswers> {
  const answersOf = await readAnswers(db, asked, ids);
  const fileIds = ids.flatMap((id) => filesAmong(asked, answersOf(id)));
  const stored = fileIds.length > 0 ? await db.select().from(files).where(isAnyOf(files.id, fileIds)) : [];
  return (id) =>
    Object.fromEntries(
      asked.map((field) => {
        const values = answersOf(id)[field.key] ?? [];
        if (field.type !== "file") return [field.key, shownAnswer(field, values)];
        const file = stored.find((row) => row.id === values[0]);
        return [
          field.key,
          file ? { name: file.name, url: `/api/v1/candidates/${id}/fields/${field.key}/file?v=${file.id}` } : null,
        ];
      }),
    );
}

export interface AnswerChange {
  candidateId: string;
  field: Pick<OwnField, "id" | "type">;
  /** None clears the answer. */
  values: string[];
}

/** The people are locked. A file that gives way goes, unless something else needs it. */
export async function saveAnswers(scope: TransactionScope, changes: AnswerChange[]): Promise<void> {
  const { db } = scope;
  if (changes.length === 0) return;
  await holdPeople(scope, candidateIdsOf(changes));
  const cells = changes.map(({ candidateId, field }) => ({ candidateId, fieldId: field.id }));
  const named = sql`(candidate_id, field_id) in (select candidate_id, field_id from ${recordsOf(fieldAnswers, cells, ["candidateId", "fieldId"])} given)`;
  const replaced = await db
    .delete(fieldAnswers)
    .where(and(isAnyOf(fieldAnswers.candidateId, candidateIdsOf(changes)), named))
    .returning();
  await insertRows(
    db,
    fieldAnswers,
    changes.flatMap(({ candidateId, field, values }) =>
      values.map((value, position) => ({ candidateId, fieldId: field.id, position, value })),
    ),
  );
  for (const { candidateId, field, values } of changes.filter((change) => change.field.type === "file")) {
    const former = replaced.find((row) => row.candidateId === candidateId && row.fieldId === field.id)?.value;
    if (!former || values.includes(former) || (await isUnderHold(scope, { candidateId }))) continue;
    if (!(await ask(scope, "filesInUse", { candidateId })).flat().includes(former))
      await deleteFiles(scope, eq(files.id, former));
  }
}

const BAD_FILE = msg`Please upload a PDF, DOC or DOCX file, or a picture.`;

export async function checkAnswerFile(file: File, name: string): Promise<CheckedUpload> {
  if (file.size > LIMITS.documentBytes) throw invalid(name, tooLargeMessage(LIMITS.documentBytes));
  return (await isPicture(file)) ? checkImage(file, name, "scan") : checkDocument(file, name, BAD_FILE);
}
