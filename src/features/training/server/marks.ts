import type { SQL, SQLWrapper } from "drizzle-orm";
import { and, eq, gt, isNull, lte, or, sql } from "drizzle-orm";
import { overallGrade } from "~/features/candidates/grade-sheet";
import { candidates } from "~/features/candidates/server/tables";
import type { Measure } from "~/features/school/schemas";
import type { CohortRow } from "~/features/school/server/cohorts";
import { measures } from "~/features/school/server/tables";
import { attendanceConcerns } from "~/features/training/attendance/rules";
import { BEHIND, concernsOf } from "~/features/training/falling-behind";
import { DAY_MS } from "~/platform/durations";
import { idsOf } from "~/platform/grouping";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { schoolToday } from "~/platform/server/settings";
import { readAttendance, readStandards } from "./attendance/hours";
import { enrolments, grades } from "./tables";

type GradeLookup = (candidateId: string, measureId: string) => number | null;

/** These people's grades as they are, or as they were at some time. */
export async function readGrades({ db }: Scope, candidateIds: string[], at?: Date): Promise<GradeLookup> {
  const { candidateId, measureId, value, recordedAt, replacedAt } = grades;
  const standing = at ? and(lte(recordedAt, at), or(isNull(replacedAt), gt(replacedAt, at))) : isNull(replacedAt);
  const rows = await db
    .select({ candidateId, measureId, value })
    .from(grades)
    .where(and(isAnyOf(candidateId, candidateIds), standing));
  return lookupOf(rows);
}

/** As each enrolment's cohort sees them. */
export async function readSeatGrades({ db }: Scope, enrolmentIds: string[]): Promise<GradeLookup> {
  const { candidateId, measureId, value } = grades;
  return lookupOf(
    await db
      .select({ candidateId, measureId, value })
      .from(enrolments)
      .innerJoin(grades, and(eq(candidateId, enrolments.candidateId), standingAt(enrolments.gradesClosedAt)))
      .where(isAnyOf(enrolments.id, enrolmentIds)),
  );
}

function lookupOf(rows: { candidateId: string; measureId: string; value: number | null }[]): GradeLookup {
  const byCell = new Map(rows.map((row) => [row.candidateId + row.measureId, row.value]));
  return (person, measure) => byCell.get(person + measure) ?? null;
}

export function overallOf(sheet: Measure[], gradeOf: GradeLookup, candidateId: string): number | null {
  const [override, ...skills] = sheet
    .filter(({ kind }) => kind !== "extra")
    .map(({ id, weight }) => ({ value: gradeOf(candidateId, id), weight }));
  return overallGrade(override?.value ?? null, skills);
}

/** Why they are falling behind, by candidate. */
type Concerns = Map<string, string[]>;

/** By cohort. Only the enrolled of a cohort that has begun can be behind. */
export async function findConcernsIn(scope: Scope, cohorts: CohortRow[]): Promise<Map<string, Concerns>> {
  const today = await schoolToday(scope);
  const begun = cohorts.filter(({ startsOn }) => startsOn <= today);
  const enrolled = await scope.db
    .select({ id: candidates.id, seatId: enrolments.id, cohortId: enrolments.cohortId })
    .from(enrolments)
    .innerJoin(candidates, eq(candidates.id, enrolments.candidateId))
    .where(
      and(
        isAnyOf(
          enrolments.cohortId,
          begun.map(({ id }) => id),
        ),
        eq(enrolments.status, "enrolled"),
        isNull(candidates.erasedAt),
      ),
    );
  const everybody = enrolled.map(({ id }) => id);
  const sheets = await scope.db.select().from(measures).orderBy(measures.position);
  const current = await readGrades(scope, everybody);
  const earlier = await readGrades(scope, everybody, new Date(scope.now.getTime() - BEHIND.dropWithinDays * DAY_MS));
  const attendance = await readAttendance(
    scope,
    enrolled.map(({ id, seatId }) => ({ id: seatId, candidateId: id })),
  );
  const standardsOf = await readStandards(scope);
  function concernsIn(cohort: CohortRow): Concerns {
    const [seats, standards] = [
      enrolled.filter(({ cohortId }) => cohortId === cohort.id),
      standardsOf(cohort.programmeId),
    ];
    const ids = idsOf(seats);
    const sheet = sheets.filter(({ programmeId }) => programmeId === cohort.programmeId);
    const skills = sheet.filter(({ kind }) => kind === "skill");
    const concerns = concernsOf(
      skills.map(({ label }) => label),
      ids.map((id) => ({
        overall: overallOf(sheet, current, id),
        skills: skills.map((skill) => current(id, skill.id)),
        earlierSkills: skills.map((skill) => earlier(id, skill.id)),
      })),
      standards.behindGrade,
    );
    return new Map(
      seats.flatMap(({ id, seatId }, index) => {
        const all = [...attendanceConcerns(attendance.get(seatId), standards), ...(concerns[index] ?? [])];
        return all.length > 0 ? [[id, all]] : [];
      }),
    );
  }
  return new Map(begun.map((cohort) => [cohort.id, concernsIn(cohort)]));
}

export async function findConcerns(scope: Scope, cohort: CohortRow): Promise<Concerns> {
  return (await findConcernsIn(scope, [cohort])).get(cohort.id) ?? new Map();
}

/** The grades that stood just before an instant. Null means now. */
export function standingAt(instant: SQLWrapper): SQL {
  const cutoff = sql`coalesce(${instant}, 'infinity')`;
  return sql`(${grades.recordedAt} < ${cutoff} and coalesce(${grades.replacedAt}, 'infinity') >= ${cutoff})`;
}
