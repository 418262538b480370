import { and, desc, eq, inArray, isNotNull, isNull, ne } from "drizzle-orm";
import { photoUrl } from "~/features/accounts/photo-url";
import { attempts } from "~/features/assessments/server/tables";
import { overallGrade } from "~/features/candidates/grade-sheet";
import { standIn } from "~/features/candidates/stand-in";
import type { CandidateSummary } from "~/features/candidates/views";
import { savedCandidates } from "~/features/talent/server/tables";
import { cohorts, enrolments, grades, measures, programmes } from "~/features/training/server/tables";
import type { Actor } from "~/platform/server/context";
import { type Database, onlyRow } from "~/platform/server/database/connection";
import type { Candidate } from "./access";
import { hiddenAmong } from "./hidden-names";

type Extras = (candidate: Candidate) => Partial<CandidateSummary>;

function inCurrentProgramme(candidate: Candidate): (row: { candidateId: string; programmeId: string }) => boolean {
  return (row) => row.candidateId === candidate.id && row.programmeId === candidate.programmeId;
}

interface ExamResult {
  examFlag: "pending" | "pass" | "fail";
  examScore: number | null;
}

/** Looks up each candidate's latest result in their current programme. */
export async function examResults(db: Database, ids: string[]): Promise<(candidate: Candidate) => ExamResult> {
  const { candidateId, programmeId, score, passed } = attempts;
  const results = await db
    .select({ candidateId, programmeId, score, passed })
    .from(attempts)
    .where(and(inArray(candidateId, ids), isNotNull(passed), isNull(attempts.setAsideAt)))
    .orderBy(desc(attempts.submittedAt));
  return (candidate) => {
    const result = results.find(inCurrentProgramme(candidate));
    if (!result) return { examFlag: "pending", examScore: null };
    return { examFlag: result.passed ? "pass" : "fail", examScore: result.score };
  };
}

async function adminExtras(db: Database, ids: string[]): Promise<Extras> {
  const resultOf = await examResults(db, ids);
  return (candidate) => ({ email: candidate.email ?? undefined, stage: candidate.stage, ...resultOf(candidate) });
}

async function employerExtras(db: Database, ids: string[], actor: Actor): Promise<Extras> {
  const saved = await db
    .select()
    .from(savedCandidates)
    .where(and(eq(savedCandidates.userId, actor.id), inArray(savedCandidates.candidateId, ids)));
  const hidden = await hiddenAmong(db, actor, ids);
  return ({ id }) => ({
    saved: saved.some((row) => row.candidateId === id),
    ...(hidden.has(id) && { ...standIn(id), photoUrl: null, nameHidden: true }),
  });
}

function extrasFor(db: Database, ids: string[], actor: Actor): Promise<Extras> | Extras {
  if (actor.role === "admin") return adminExtras(db, ids);
  if (actor.role === "employer") return employerExtras(db, ids, actor);
  return () => ({});
}

/** What the actor's role may know of each candidate, in the same few queries however many there are. */
export async function summarize(db: Database, actor: Actor, rows: Candidate[]): Promise<CandidateSummary[]> {
  const ids = rows.map((row) => row.id);
  const sheetColumns = await db
    .select({ id: measures.id, label: measures.label, programme: programmes })
    .from(measures)
    .innerJoin(programmes, eq(programmes.id, measures.programmeId))
    .where(ne(measures.kind, "extra"))
    .orderBy(measures.position);
  const marks = await db
    .select({ candidateId: grades.candidateId, measureId: grades.measureId, value: grades.value })
    .from(grades)
    .where(and(inArray(grades.candidateId, ids), isNull(grades.replacedAt)));
  const seats = await db
    .select({ candidateId: enrolments.candidateId, programmeId: enrolments.programmeId, cohort: cohorts.name })
    .from(enrolments)
    .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
    .where(and(inArray(enrolments.candidateId, ids), ne(enrolments.status, "released")))
    .orderBy(desc(enrolments.enrolledAt));
  const extras = await extrasFor(db, ids, actor);

  return rows.map((candidate) => {
    const sheet = sheetColumns.filter(({ programme }) => programme.id === candidate.programmeId);
    const own = marks.filter((mark) => mark.candidateId === candidate.id);
    const [override = null, ...skills] = sheet.map(
      ({ id }) => own.find((mark) => mark.measureId === id)?.value ?? null,
    );
    const { programme } = onlyRow(sheet);
    return {
      id: candidate.id,
      first: candidate.first,
      last: candidate.last,
      course: programme.code,
      courseName: programme.name,
      title: programme.graduateTitle,
      grades: [overallGrade(override, skills), ...skills],
      gradeLabels: sheet.map(({ label }) => label),
      photoUrl: photoUrl(candidate),
      location: actor.role === "university" ? null : candidate.location,
      cohort: seats.find(inCurrentProgramme(candidate))?.cohort ?? null,
      ...extras(candidate),
    };
  });
}
