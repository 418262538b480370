import { and, isNull, type SQL } from "drizzle-orm";
import type { Candidate } from "~/features/candidates/server/access";
import { candidates, consents, education, stageEvents, standingEvents } from "~/features/candidates/server/tables";
import { notReleased } from "~/features/training/server/cohorts";
import { cohorts, enrolments, grades, measures, programmes } from "~/features/training/server/tables";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Database } from "~/platform/server/database/connection";
import { fold } from "~/platform/sheet-values";

/** The school's programmes, measures and cohorts, which are few. */
export interface Catalogue {
  programmes: (typeof programmes.$inferSelect)[];
  measures: (typeof measures.$inferSelect)[];
  cohorts: (typeof cohorts.$inferSelect)[];
  /** Every measure's label but the overall grade's, once. */
  skills: string[];
}

export async function readCatalogue(db: Database): Promise<Catalogue> {
  const offered = await db.select().from(programmes).orderBy(programmes.position);
  const graded = await db.select().from(measures).orderBy(measures.position);
  const skills = offered.flatMap(({ id }) =>
    graded.filter(({ programmeId, kind }) => programmeId === id && kind !== "overall").map(({ label }) => label),
  );
  return {
    programmes: offered,
    measures: graded,
    cohorts: await db.select().from(cohorts),
    skills: [...new Set(skills)],
  };
}

/** One person with the rows that a sheet can speak of, each list oldest first. */
export interface StoredRecord {
  candidate: Candidate;
  education: (typeof education.$inferSelect)[];
  grades: (typeof grades.$inferSelect)[];
  enrolments: (typeof enrolments.$inferSelect)[];
  consents: (typeof consents.$inferSelect)[];
  events: (typeof stageEvents.$inferSelect)[];
}

function byCandidate<Row extends { candidateId: string }>(rows: Row[]): (id: string) => Row[] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) groups.set(row.candidateId, [...(groups.get(row.candidateId) ?? []), row]);
  return (id) => groups.get(id) ?? [];
}

/** In the same few queries for any number of people. */
export async function readRecords(db: Database, which: SQL, lock = false): Promise<StoredRecord[]> {
  const select = db
    .select()
    .from(candidates)
    .where(and(which, isNull(candidates.erasedAt)))
    .orderBy(candidates.id);
  const people = await (lock ? select.for("no key update") : select);
  const ids = people.map(({ id }) => id);
  if (ids.length === 0) return [];
  const studies = byCandidate(
    await db.select().from(education).where(isAnyOf(education.candidateId, ids)).orderBy(education.position),
  );
  const marks = byCandidate(
    await db
      .select()
      .from(grades)
      .where(and(isAnyOf(grades.candidateId, ids), isNull(grades.replacedAt))),
  );
  const seats = byCandidate(
    await db
      .select()
      .from(enrolments)
      .where(and(isAnyOf(enrolments.candidateId, ids), notReleased))
      .orderBy(enrolments.enrolledAt),
  );
  const given = byCandidate(
    await db.select().from(consents).where(isAnyOf(consents.candidateId, ids)).orderBy(consents.id),
  );
  const events = byCandidate(
    await db
      .select()
      .from(stageEvents)
      .where(and(isAnyOf(stageEvents.candidateId, ids), standingEvents))
      .orderBy(stageEvents.id),
  );
  return people.map((candidate) => {
    const { id } = candidate;
    return {
      candidate,
      education: studies(id),
      grades: marks(id),
      enrolments: seats(id),
      consents: given(id),
      events: events(id),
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
