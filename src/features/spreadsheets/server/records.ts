import { and, isNull, not } from "drizzle-orm";
import type { Candidate } from "~/features/candidates/server/access";
import type { Answers } from "~/features/candidates/server/field-answers";
import { fieldsSeenBy, readAnswers } from "~/features/candidates/server/field-answers";
import { candidates, education } from "~/features/candidates/server/tables";
import type { OwnField } from "~/features/school/field-schemas";
import { readFields } from "~/features/school/server/fields";
import { campuses, cohorts, measures, programmes } from "~/features/school/server/tables";
import type { KeptSeat } from "~/features/training/server/enrolments";
import { enrolmentsOf, notReleased } from "~/features/training/server/enrolments";
import { enrolments, grades } from "~/features/training/server/tables";
import type { Lists } from "~/platform/choices";
import { perCandidate } from "~/platform/grouping";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Database } from "~/platform/server/database/connection";
import { readSettings } from "~/platform/server/settings";
import { fold } from "~/platform/sheet-values";

/** The school's programmes, measures and cohorts, which are few. */
export interface Catalogue {
  programmes: (typeof programmes.$inferSelect)[];
  measures: (typeof measures.$inferSelect)[];
  cohorts: (typeof cohorts.$inferSelect)[];
  campuses: (typeof campuses.$inferSelect)[];
  /** Every measure's label but the overall grade's, once. */
  skills: string[];
  /** The school's own that a sheet can hold. */
  fields: OwnField[];
  lists: Lists;
  languages: string[];
}

export async function readCatalogue(db: Database): Promise<Catalogue> {
  const offered = await db.select().from(programmes).orderBy(programmes.archived, programmes.position);
  const { lists, languages } = await readSettings(db);
  const graded = await db.select().from(measures).orderBy(measures.position);
  const skills = offered.flatMap(({ id }) =>
    graded.filter(({ programmeId, kind }) => programmeId === id && kind !== "overall").map(({ label }) => label),
  );
  return {
    programmes: offered,
    measures: graded,
    cohorts: await db.select().from(cohorts),
    campuses: await db.select().from(campuses),
    skills: [...new Set(skills)],
    fields: (await readFields(db)).filter(({ type }) => type !== "file"),
    lists,
    languages,
  };
}

/** One person with the rows that a sheet can speak of, each list oldest first. */
export interface StoredRecord {
  candidate: Candidate;
  education: (typeof education.$inferSelect)[];
  grades: (typeof grades.$inferSelect)[];
  enrolments: KeptSeat[];
  /** The cohorts in which they had a seat that was declined, taken back or swapped. */
  releasedFrom: string[];
  /** None to a sensitive field. */
  answers: Answers;
}

/** In the same few queries for any number of people. */
export async function readRecords(db: Database, ids: string[]): Promise<StoredRecord[]> {
  if (ids.length === 0) return [];
  const people = await db
    .select()
    .from(candidates)
    .where(and(isAnyOf(candidates.id, ids), isNull(candidates.erasedAt)));
  const studies = perCandidate(
    await db.select().from(education).where(isAnyOf(education.candidateId, ids)).orderBy(education.position),
  );
  const marks = perCandidate(
    await db
      .select()
      .from(grades)
      .where(and(isAnyOf(grades.candidateId, ids), isNull(grades.replacedAt))),
  );
  const seats = perCandidate(await enrolmentsOf({ db }, ids));
  const released = perCandidate(
    await db
      .select()
      .from(enrolments)
      .where(and(isAnyOf(enrolments.candidateId, ids), not(notReleased))),
  );
  const answersOf = await readAnswers(db, await fieldsSeenBy(db, "staff"), ids);
  return people.map((candidate) => {
    const { id } = candidate;
    return {
      candidate,
      answers: answersOf(id),
      education: studies(id),
      grades: marks(id),
      enrolments: seats(id),
      releasedFrom: released(id).map(({ cohortId }) => cohortId),
    };
  });
}

/** By its code or its name, or else by a likeness to those or its graduates' title that no other programme shares. */
export function programmeNamed({ programmes }: Catalogue, text: string): Catalogue["programmes"][number] | undefined {
  const lower = text.toLowerCase();
  const exact =
    programmes.find(({ code }) => code.toLowerCase() === lower) ??
    programmes.find(({ name }) => name.toLowerCase() === lower);
  if (exact) return exact;
  const folded = fold(text);
  const alike = programmes.filter(({ code, name, graduateTitle }) =>
    [code, name, graduateTitle].some((known) => fold(known) === folded),
  );
  return alike.length === 1 ? alike[0] : undefined;
}
