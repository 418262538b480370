import type { SQL } from "drizzle-orm";
import { eq, sql } from "drizzle-orm";
import { inWords } from "~/features/school/field-kinds";
import type { OwnField } from "~/features/school/field-schemas";
import { readFields } from "~/features/school/server/fields";
import { fields } from "~/features/school/server/tables";
import type { Scope } from "~/platform/server/context";
import type { Say } from "~/platform/server/merging";
import type { Person } from "~/platform/server/person-rows";
import type { Copy } from "~/platform/server/table-rules";
import { readAnswers, saveAnswers, showAnswers } from "./field-answers";
import { fieldAnswers, merges } from "./tables";

// What becomes of the answers to the school's own fields in a download and a merge.

const inCopy = ({ sensitive, visibility }: OwnField, copy: Copy): boolean =>
  sensitive ? copy === "own" : visibility !== "staff" || copy === "school";

export async function answersForDownload({ db }: Scope, { candidateId }: Person, copy: Copy): Promise<object[]> {
  const asked = (await readFields(db)).filter((field) => inCopy(field, copy));
  const answers = (await showAnswers(db, asked, [candidateId]))(candidateId);
  return asked.flatMap(({ key, label }) => (answers[key] === null ? [] : { field: label, answer: answers[key] }));
}

export function staffOnlyFiles({ candidateId }: Person): SQL {
  return sql`select a.value from ${fieldAnswers} a join ${fields} f on f.id = a.field_id
    where a.candidate_id = ${candidateId} and f.type = 'file' and f.visibility = 'staff'`;
}

const STAFF_ONLY = "Staff only. ";

/** What gave way in a merge, without the notes on fields that the person does not see. */
export async function mergesForDownload({ db }: Scope, { candidateId }: Person, copy: Copy): Promise<object[]> {
  const rows = await db.select().from(merges).where(eq(merges.candidateId, candidateId)).orderBy(merges.at);
  return rows.map(({ id, name, notes, at }) => ({
    id,
    name,
    notes: notes.filter((note) => copy === "school" || !note.startsWith(STAFF_ONLY)),
    at,
  }));
}

/** Where both records have an answer, the kept one's stands. */
export const settleAnswers: Say = async (scope, { kept, other }) => {
  const { db } = scope;
  const all = await readFields(db);
  const answersOf = await readAnswers(db, all, [kept.id, other.id]);
  const [own, theirs] = [answersOf(kept.id), answersOf(other.id)];
  const both = all.filter(({ key }) => own[key] && theirs[key]);
  await saveAnswers(
    scope,
    both.map((field) => ({ candidateId: other.id, field, values: [] })),
  );
  return both.flatMap((field) => {
    const [stands, yields] = [inWords(field, own[field.key] ?? []), inWords(field, theirs[field.key] ?? [])];
    const start = `${field.visibility === "staff" && !field.sensitive ? STAFF_ONLY : ""}${field.label}`;
    // The same words whether or not they differ, or a made-up twin could be used to guess them.
    if (field.sensitive || field.type === "file") return `${start}: both have an answer. The kept record's stands.`;
    return stands === yields ? [] : `${start}: “${stands}” stands, and “${yields}” gives way.`;
  });
};
