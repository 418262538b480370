import { eq, ne, type SQL, sql } from "drizzle-orm";
import { photoUrl } from "~/features/accounts/photo-url";
import { attempts } from "~/features/assessments/server/tables";
import { overallGrade } from "~/features/candidates/grade-sheet";
import { candidates } from "~/features/candidates/server/tables";
import { standIn } from "~/features/candidates/stand-in";
import type { CandidateSummary } from "~/features/candidates/views";
import { cohorts, measures, programmes } from "~/features/school/server/tables";
import { currentSeatId, enrolments, grades } from "~/features/training/server/tables";
import { may } from "~/platform/permissions";
import type { Actor } from "~/platform/server/context";
import { isKeptFrom } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Database } from "~/platform/server/database/connection";
import { prepared } from "~/platform/server/database/prepared";
import { nameIsShownTo } from "./hidden-names";
import { savedCandidates } from "./tables";

interface ExamResult {
  examFlag: "pending" | "pass" | "fail";
  examScore: number | null;
}

export const NO_RESULT: ExamResult = { examFlag: "pending", examScore: null };

/** The latest result in the candidate's current programme. */
export const examResult: SQL<ExamResult> = sql`coalesce((
  select json_build_object('examFlag', case when passed then 'pass' else 'fail' end, 'examScore', score)
  from ${attempts} t
  where t.candidate_id = ${candidates}.id and t.programme_id = ${candidates}.programme_id
    and passed is not null and set_aside_at is null
  order by submitted_at desc limit 1), '{"examFlag": "pending", "examScore": null}')`;

export async function examResults(db: Database, ids: string[]): Promise<(candidate: { id: string }) => ExamResult> {
  const rows = await db
    .select({ id: candidates.id, result: examResult })
    .from(candidates)
    .where(isAnyOf(candidates.id, ids));
  const results = new Map(rows.map(({ id, result }) => [id, result]));
  return ({ id }) => results.get(id) ?? NO_RESULT;
}

const viewer = { id: sql.placeholder("viewerId"), organizationId: sql.placeholder("organizationId") };

/** One statement per kind of reader: with a choice inside it, PostgreSQL would plan it afresh for every call. */
const factsFor = (reader: "staff" | "employer" | "other") =>
  prepared((db) => {
    const onlyFor = <Value>(role: typeof reader, value: SQL<Value>): SQL<Value | null> =>
      role === reader ? value : sql`null`;
    // The overall override, then the skills.
    const sheets = db.$with("sheets").as(
      db
        .select({
          programmeId: measures.programmeId,
          measureIds: sql`array_agg(${measures.id} order by ${measures.position})`.as("measure_ids"),
          labels: sql<string[]>`json_agg(${measures.label} order by ${measures.position})`.as("labels"),
          weights: sql<number[]>`json_agg(${measures.weight} order by ${measures.position})`.as("weights"),
        })
        .from(measures)
        .where(ne(measures.kind, "extra"))
        .groupBy(measures.programmeId),
    );
    const { id, first, last, email, externalId, stage, location, photoFileId } = candidates;
    return (
      db
        .with(sheets)
        .select({
          ...{ id, first, last, email, externalId, stage, location, photoFileId },
          course: programmes.code,
          courseName: programmes.name,
          title: programmes.graduateTitle,
          labels: sheets.labels,
          weights: sheets.weights,
          marks: sql<[position: number | null, value: number | null][] | null>`(
        select json_agg(json_build_array(array_position(measure_ids, measure_id) - 1, value))
        from ${grades} where candidate_id = ${id} and replaced_at is null)`,
          cohort: sql<string | null>`(
        select c.name from ${enrolments} e join ${cohorts} c on c.id = e.cohort_id
        where e.id = ${currentSeatId(id, candidates.programmeId)})`,
          exam: onlyFor("staff", examResult),
          saved: onlyFor(
            "employer",
            sql<boolean>`exists (select from ${savedCandidates} where user_id = ${viewer.id} and candidate_id = ${id})`,
          ),
          nameHidden: onlyFor("employer", sql<boolean>`not ${nameIsShownTo(viewer)}`),
        })
        .from(candidates)
        .innerJoin(programmes, eq(programmes.id, candidates.programmeId))
        .innerJoin(sheets, eq(sheets.programmeId, candidates.programmeId))
        // As a subquery its length is hidden from the planner, which then keeps one plan.
        .where(sql`${id} = any((select ${sql.placeholder("ids")}::uuid[])::uuid[])`)
    );
  });

const READ_FACTS = { staff: factsFor("staff"), employer: factsFor("employer"), other: factsFor("other") };

type Facts = Awaited<ReturnType<typeof READ_FACTS.other>>[number];

/** The API's `grades` has room for these. */
const FIRST_SKILLS = [0, 1, 2, 3, 4];

function summaryOf(facts: Facts, actor: Actor): CandidateSummary {
  const { role } = actor;
  const { id, first, last, course, courseName, title, labels, weights, cohort } = facts;
  const marks = new Map(isKeptFrom(actor, "cohorts.read") ? [] : facts.marks);
  const [override, ...skills] = labels.map((label, at) => ({
    label,
    value: marks.get(at) ?? null,
    weight: weights[at] ?? 1,
  }));
  const summary: CandidateSummary = {
    id,
    first,
    last,
    course,
    courseName,
    title,
    gradeLabels: labels.slice(0, 1 + FIRST_SKILLS.length),
    cohort,
    grades: [
      overallGrade(override?.value ?? null, skills),
      ...FIRST_SKILLS.map((place) => skills[place]?.value ?? null),
    ],
    skillGrades: skills,
    photoUrl: photoUrl(facts),
    location: role === "university" ? null : facts.location,
  };
  // Spreading would copy each summary, which showed in the list's profile.
  if (role === "staff")
    Object.assign(summary, { email: facts.email ?? undefined, stage: facts.stage, externalId: facts.externalId });
  if (may(actor, "admissions.read")) Object.assign(summary, facts.exam);
  if (role === "employer") summary.saved = facts.saved === true;
  return facts.nameHidden ? { ...summary, ...standIn(id), photoUrl: null, nameHidden: true } : summary;
}

/** What the actor's role may know of each candidate, in the order given, from one query. */
export async function summarize(db: Database, actor: Actor, rows: { id: string }[]): Promise<CandidateSummary[]> {
  const ids = rows.map(({ id }) => id);
  const { id: viewerId, organizationId, role } = actor;
  const readFacts = READ_FACTS[role === "staff" || role === "employer" ? role : "other"];
  const read = await readFacts(db, { ids, viewerId, organizationId });
  const summaries = new Map(read.map((facts) => [facts.id, summaryOf(facts, actor)]));
  return ids.flatMap((id) => summaries.get(id) ?? []);
}
