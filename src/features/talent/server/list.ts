import {
  and,
  asc,
  desc,
  eq,
  exists,
  gt,
  gte,
  inArray,
  isNotNull,
  isNull,
  ne,
  notExists,
  notInArray,
  type SQL,
  sql,
} from "drizzle-orm";
import { type AnyPgColumn, alias } from "drizzle-orm/pg-core";
import type * as z from "zod";
import { attempts } from "~/features/assessments/server/tables";
import { BY_WILLINGNESS } from "~/features/candidates/labels";
import { visibleCandidates } from "~/features/candidates/server/access";
import { fieldsSeenBy, showAnswers } from "~/features/candidates/server/field-answers";
import { fieldFilters } from "~/features/candidates/server/field-filters";
import { candidates } from "~/features/candidates/server/tables";
import { splitSkills } from "~/features/candidates/skills";
import { candidateQuery, candidateSummary } from "~/features/candidates/views";
import { atCampus } from "~/features/school/server/campuses";
import type { SkillBook } from "~/features/school/server/skill-book";
import { readSkillBook } from "~/features/school/server/skill-book";
import { programmes } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";
import { idsOf } from "~/platform/grouping";
import { listOf } from "~/platform/lists";
import { auditSightings } from "~/platform/server/audit";
import type { Actor } from "~/platform/server/context";
import type { Database } from "~/platform/server/database/connection";
import { updatedFilter } from "~/platform/server/database/row-changes";
import { demand, procedure } from "~/platform/server/procedure";
import { nameIsShown } from "./hidden-names";
import { pageOfCandidates } from "./paging";
import { matchesSearch } from "./search";
import { hasEvidenceOf } from "./skill-evidence";
import { summarize } from "./summaries";
import { savedCandidates } from "./tables";

export const CANDIDATE_ORDERS = {
  name: [asc(candidates.sortName), asc(candidates.id)],
  grade: [sql`${candidates.overallGrade} desc nulls last`, asc(candidates.id)],
  newest: [desc(candidates.createdAt), desc(candidates.id)],
};

type Filters = Partial<z.output<typeof candidateQuery>>;

/** By the result that `examResults` shows: the latest in the current programme. */
function hasExamFlag(db: Database, flag: NonNullable<Filters["examFlag"]>): SQL {
  const marked = (
    attempt: Record<"candidateId" | "programmeId" | "passed" | "submittedAt" | "setAsideAt", AnyPgColumn>,
    of: { id: AnyPgColumn; programmeId: AnyPgColumn },
  ) =>
    and(
      eq(attempt.candidateId, of.id),
      eq(attempt.programmeId, of.programmeId),
      isNotNull(attempt.passed),
      isNotNull(attempt.submittedAt),
      isNull(attempt.setAsideAt),
    );
  const results = (also?: SQL) =>
    db
      .select({ id: attempts.id })
      .from(attempts)
      .where(and(marked(attempts, candidates), also));
  if (flag === "pending") return notExists(results());
  const later = alias(attempts, "later");
  const overtaken = db
    .select({ id: later.id })
    .from(later)
    .where(
      and(
        marked(later, { id: attempts.candidateId, programmeId: attempts.programmeId }),
        gt(later.submittedAt, attempts.submittedAt),
      ),
    );
  return exists(results(and(eq(attempts.passed, flag === "pass"), notExists(overtaken))));
}

/** Others could learn from these what they may not read. */
function staffFilters(db: Database, actor: Actor, filters: Filters): SQL | undefined {
  const { stage, role, available, examFlag, universityId, ownerId, language } = filters;
  return and(
    language ? eq(sql`coalesce(${candidates.language}, 'none')`, language) : undefined,
    ownerId === "none" ? isNull(candidates.ownerId) : undefined,
    ownerId && ownerId !== "none" ? eq(candidates.ownerId, ownerId === "me" ? actor.id : ownerId) : undefined,
    stage && eq(candidates.stage, stage),
    filters.externalId === undefined ? undefined : eq(candidates.externalId, filters.externalId),
    role && eq(candidates.available, role === "CAS"),
    available === undefined ? undefined : eq(candidates.available, available),
    examFlag && hasExamFlag(db, examFlag),
    updatedFilter(candidates.id, filters),
    universityId === "none" ? isNull(candidates.universityId) : undefined,
    universityId && universityId !== "none" ? eq(candidates.universityId, universityId) : undefined,
  );
}

/** Universities are shown neither skills nor relocation. */
function profileFilters({ skills = "", relocate }: Filters, book: SkillBook | undefined): SQL | undefined {
  return and(
    ...(book?.distinct(splitSkills(skills)) ?? []).map(hasEvidenceOf),
    relocate && inArray(candidates.relocate, BY_WILLINGNESS.slice(BY_WILLINGNESS.indexOf(relocate))),
  );
}

/** A place in the alphabet would give a hidden name away, so those come last, by their stand-in. */
function orderFor(actor: Actor, sort: keyof typeof CANDIDATE_ORDERS): SQL[] {
  if (sort !== "name" || !actor.hidesNames) return CANDIDATE_ORDERS[sort];
  return [sql`case when ${nameIsShown(actor)} then ${candidates.sortName} end`, asc(candidates.id)];
}

/** Filtering or sorting by something would tell it. */
function checkReadable(actor: Actor, { examFlag, minGrade, sort }: Filters): void {
  if (examFlag) demand({ actor }, "admissions.read", "Your account may not see assessment results.", "examFlag");
  if (minGrade || sort === "grade") demand({ actor }, "cohorts.read", "Your account may not see grades.");
}

export async function candidateFilters(db: Database, actor: Actor, filters: Filters): Promise<SQL | undefined> {
  const { q, course, cohortId, minGrade, saved, ids } = filters;
  if (actor.role === "staff") checkReadable(actor, filters);
  const book = q || filters.skills ? await readSkillBook(db) : undefined;
  const programme = (code: string) =>
    db.select({ id: programmes.id }).from(programmes).where(eq(programmes.code, code));
  const members = (ofCohorts: SQL) =>
    db
      .select({ id: enrolments.candidateId })
      .from(enrolments)
      .where(and(ofCohorts, ne(enrolments.status, "released")));
  const favourites = () =>
    db.select({ id: savedCandidates.candidateId }).from(savedCandidates).where(eq(savedCandidates.userId, actor.id));
  return and(
    visibleCandidates(actor),
    q && book ? matchesSearch(actor, q, book) : undefined,
    actor.role === "staff" ? staffFilters(db, actor, filters) : undefined,
    actor.role === "university" ? undefined : profileFilters(filters, book),
    await fieldFilters(db, actor, filters.field),
    course ? eq(candidates.programmeId, programme(course)) : undefined,
    cohortId ? inArray(candidates.id, members(eq(enrolments.cohortId, cohortId))) : undefined,
    filters.campusId ? inArray(candidates.id, members(atCampus(enrolments.cohortId, filters.campusId))) : undefined,
    minGrade ? gte(candidates.overallGrade, minGrade) : undefined,
    saved === undefined ? undefined : (saved ? inArray : notInArray)(candidates.id, favourites()),
    ids ? inArray(candidates.id, ids.split(",")) : undefined,
  );
}

export const listCandidates = procedure({
  access: ["people.read", "employer", "university"],
  route: "GET /candidates",
  summary: "List the candidates in the caller's scope",
})
  .input(candidateQuery)
  .output(listOf(candidateSummary))
  .handler(async ({ input, context }) => {
    const { db, actor } = context;
    const matching = await candidateFilters(db, actor, input);
    const page = await pageOfCandidates(context, matching, orderFor(actor, input.sort), input);
    if (actor.role === "university")
      await auditSightings(
        context,
        "progress.viewed",
        page.items.map(({ id }) => id),
      );
    const items = await summarize(db, actor, page.items);
    if (!input.withFields || actor.role !== "staff") return { ...page, items };
    const columns = (await fieldsSeenBy(db, actor.role)).filter(({ column, retired }) => column && !retired);
    const answersOf = await showAnswers(db, columns, idsOf(items));
    return { ...page, items: items.map((item) => ({ ...item, fields: answersOf(item.id) })) };
  });
