import { and, asc, desc, eq, getTableColumns, isNull, type SQL, sql } from "drizzle-orm";
import * as z from "zod";
import { findCandidate } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import type { Measure } from "~/features/school/schemas";
import type { CohortRow } from "~/features/school/server/cohorts";
import { measuresOf, programmeById } from "~/features/school/server/programmes";
import { cohorts, measures, programmes } from "~/features/school/server/tables";
import { hoursOf, shortfallsOf } from "~/features/training/attendance/rules";
import { ENROLMENT_STATUSES, REFUND_DECISIONS } from "~/features/training/labels";
import { type RosterEntry, type RosterQuery, roster, rosterQuery, seat } from "~/features/training/roster-schemas";
import { byId } from "~/platform/fields";
import { type List, withoutPaging } from "~/platform/lists";
import { inUnits } from "~/platform/money";
import { uses } from "~/platform/parts";
import { may } from "~/platform/permissions";
import { writeAudit } from "~/platform/server/audit";
import type { ActorScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { fetchPage, matchesFolded } from "~/platform/server/database/listing";
import { ask } from "~/platform/server/events";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { COHORT_STAFF, findCohort } from "./access";
import { readAttendance, readStandards } from "./attendance/hours";
import { movedFrom, notReleased } from "./enrolments";
import { findConcerns, overallOf, readSeatGrades, standingAt } from "./marks";
import { currentSeatId, enrolments, grades, isCurrentSeat, mentors, mentorships } from "./tables";

const status = sql<RosterEntry["status"]>`${enrolments.status}`;

interface Tuition {
  paidCents: number | null;
  balanceCents: number | null;
}

declare module "~/platform/server/events" {
  interface Questions {
    /** By candidate, for those who have an account. */
    tuition(of: { programmeId: string; people: { id: string; email: string | null }[] }): Map<string | null, Tuition>;
    /** The ids of the measures whose grades another system writes. */
    fedMeasures(of: { programmeId: string }): string[];
  }
}

/** For a query that joins enrolments and candidates. Somebody who left and came back is on the roster once. */
export function onRoster(cohortId: string): SQL | undefined {
  const current = currentSeatId(enrolments.candidateId, enrolments.programmeId, cohortId);
  return and(eq(enrolments.cohortId, cohortId), isNull(candidates.erasedAt), eq(enrolments.id, current));
}

/** The record's own copy is of the person's current programme, which this cohort's need not be. */
const overallInCohort = sql`(
  select coalesce(max(${grades.value}) filter (where m.kind = 'overall'), 
    sum(${grades.value} * m.weight) filter (where m.kind = 'skill') / sum(m.weight) filter (where m.kind = 'skill' and ${grades.value} is not null))
  from ${grades} join ${measures} m on m.id = ${grades.measureId}
  where ${grades.candidateId} = ${enrolments.candidateId} and m.programme_id = ${enrolments.programmeId} and ${standingAt(enrolments.gradesClosedAt)})`;

const BY_NAME = [asc(candidates.sortName), asc(enrolments.id)];

const ORDERS = { name: BY_NAME, grade: [sql`${overallInCohort} desc nulls last`, ...BY_NAME] };

interface Classroom {
  cohort: CohortRow;
  sheet: Measure[];
  concerns: Map<string, string[]>;
}

async function openClassroom(scope: ActorScope, id: string): Promise<Classroom> {
  const cohort = await findCohort(scope, id);
  return { cohort, sheet: await measuresOf(scope, cohort.programmeId), concerns: await findConcerns(scope, cohort) };
}

async function pageOfRoster(
  scope: ActorScope,
  { cohort, sheet, concerns }: Classroom,
  query: RosterQuery,
): Promise<List<RosterEntry>> {
  const { db, actor } = scope;
  const { id, candidateId, endedAt, endReason, refund, gradesClosedAt } = enrolments;
  const { first, last, email } = candidates;
  const matching = and(
    onRoster(cohort.id),
    matchesFolded(candidates.searchText, query.q),
    query.status && eq(enrolments.status, query.status),
    query.behind ? isAnyOf(candidateId, [...concerns.keys()]) : undefined,
  );
  const select = () =>
    db
      .select({
        id,
        candidateId,
        first,
        last,
        email,
        status,
        endedAt,
        endReason,
        refund,
        gradesClosedAt,
        movedFrom,
        mentor: mentors.name,
      })
      .from(enrolments)
      .innerJoin(candidates, eq(candidates.id, candidateId))
      .leftJoin(mentorships, eq(mentorships.candidateId, candidateId))
      .leftJoin(mentors, eq(mentors.id, mentorships.mentorId))
      .where(matching)
      .$dynamic();
  const page = await fetchPage(db, select, ORDERS[query.sort], query);
  const gradeOf = await readSeatGrades(
    scope,
    page.items.map((row) => row.id),
  );
  const [attendance, standards] = [
    await readAttendance(scope, page.items),
    (await readStandards(scope))(cohort.programmeId),
  ];
  const people = page.items.map((row) => ({ id: row.candidateId, email: row.email }));
  const [tuition] = may(actor, "payments.read")
    ? await ask(scope, "tuition", { programmeId: cohort.programmeId, people })
    : [];
  const items = page.items.map((row) => ({
    ...row,
    ...(!may(actor, "people.read") && { endReason: undefined, movedFrom: undefined }),
    ...(!may(actor, "payments.read") && { refund: undefined }),
    ...(tuition && {
      paidCents: tuition.get(row.candidateId)?.paidCents ?? null,
      balanceCents: row.status === "withdrawn" ? null : (tuition.get(row.candidateId)?.balanceCents ?? null),
    }),
    values: sheet.map((measure) => gradeOf(row.candidateId, measure.id)),
    overall: overallOf(sheet, gradeOf, row.candidateId),
    attendancePercent: attendance.get(row.id)?.percent ?? null,
    hoursAttended: hoursOf(attendance.get(row.id)?.minutesAttended ?? 0),
    shortfalls: shortfallsOf(attendance.get(row.id), overallOf(sheet, gradeOf, row.candidateId), standards),
    closed: row.gradesClosedAt !== null,
    concerns: concerns.get(row.candidateId) ?? [],
  }));
  return { ...page, items };
}

export const getRoster = procedure({
  access: COHORT_STAFF,
  route: "GET /cohorts/{id}/roster",
  summary: "List a cohort's students with their grades",
})
  .input(rosterQuery)
  .output(roster)
  .handler(async ({ input, context }) => {
    const classroom = await openClassroom(context, input.id);
    const fed = (await ask(context, "fedMeasures", classroom.cohort)).flat();
    const columns = classroom.sheet.map((measure) => ({ ...measure, fromMoodle: fed.includes(measure.id) }));
    return { ...(await pageOfRoster(context, classroom, input)), measures: columns };
  });

export const exportRoster = procedure({
  access: COHORT_STAFF,
  route: "GET /cohorts/{id}/roster/export",
  summary: "Export the students that the filters match, with their grades",
  ...CSV_ROUTE,
})
  .input(rosterQuery.omit(withoutPaging))
  .output(download)
  .handler(async ({ input, context }) => {
    const classroom = await openClassroom(context, input.id);
    const { currency } = await readSettings(context.db);
    const { code, priceCents } = await programmeById(context, classroom.cohort.programmeId);
    await writeAudit(context, "roster.exported", { targetId: input.id });
    const gradeColumns = classroom.sheet.flatMap(({ label, kind }, index) =>
      kind === "overall" ? [] : [[`${label} grade`, (row: RosterEntry) => row.values[index] ?? null]],
    );
    return csvExport<RosterEntry>(
      "roster",
      {
        "First name": (row) => row.first,
        "Last name": (row) => row.last,
        Email: (row) => row.email,
        Program: () => code,
        Enrollment: (row) => ENROLMENT_STATUSES[row.status],
        ...Object.fromEntries(gradeColumns),
        "Resulting grade": (row) => row.overall,
        ...(uses(await readSettings(context.db), "mentors") && { Mentor: (row) => row.mentor }),
        "Falling behind": (row) => row.concerns.join("; "),
        "Attendance in percent": (row) => row.attendancePercent,
        "Hours attended": (row) => row.hoursAttended,
        ...(may(context.actor, "payments.read") &&
          priceCents > 0 && {
            Paid: (row) => (row.paidCents == null ? null : inUnits(row.paidCents, currency)),
            Refund: (row) => (row.refund ? REFUND_DECISIONS[row.refund] : null),
          }),
      },
      (paging) => pageOfRoster(context, classroom, { ...input, ...paging }),
    );
  });

export const listSeats = procedure({
  access: ["people.read"],
  route: "GET /candidates/{id}/enrolments",
  summary: "List a candidate's enrollments, the current ones first",
})
  .input(byId)
  .output(z.object({ items: z.array(seat) }))
  .handler(async ({ input, context }) => {
    const candidate = await findCandidate(context, input.id);
    const { id, endedAt, endReason, refund } = enrolments;
    const items = await context.db
      .select({
        id,
        status,
        endedAt,
        endReason,
        refund,
        movedFrom,
        cohort: { ...getTableColumns(cohorts), isFree: sql<boolean>`${programmes.priceCents} = 0` },
        course: programmes.code,
      })
      .from(enrolments)
      .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
      .innerJoin(programmes, eq(programmes.id, enrolments.programmeId))
      .where(and(eq(enrolments.candidateId, candidate.id), notReleased))
      .orderBy(desc(isCurrentSeat), desc(enrolments.enrolledAt));
    return { items: may(context.actor, "payments.read") ? items : items.map((one) => ({ ...one, refund: null })) };
  });
