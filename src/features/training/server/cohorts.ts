import type { SQL } from "drizzle-orm";
import { and, asc, desc, eq, getTableColumns, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import * as z from "zod";
import { COHORT_PHASES } from "~/features/school/labels";
import type { Cohort } from "~/features/school/schemas";
import { cohort } from "~/features/school/schemas";
import type { CohortRow } from "~/features/school/server/cohorts";
import { campuses, cohorts, programmes } from "~/features/school/server/tables";
import { cohortChoice, cohortQuery } from "~/features/training/schemas";
import { byId } from "~/platform/fields";
import { type List, listOf, withoutPaging } from "~/platform/lists";
import type { ActorScope, Scope } from "~/platform/server/context";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { updatedFilter } from "~/platform/server/database/row-changes";
import { conflict, found } from "~/platform/server/errors";
import type { Events } from "~/platform/server/events";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import { visibleCohorts } from "./access";
import { freeSeats, takesSeat } from "./enrolments";
import { cohortEvents, cohortInstructors, enrolments } from "./tables";

const phaseOn = (today: string): SQL<Cohort["phase"]> => sql`case when ${cohorts.startsOn} > ${today} then 'upcoming'
  when ${cohorts.endsOn} < ${today} then 'finished' else 'running' end`;

async function pageOfCohorts(
  scope: ActorScope,
  query: z.output<typeof cohortQuery> & { id?: string },
): Promise<List<Cohort>> {
  const { db, actor } = scope;
  const { timeZone } = await readSettings(db);
  const { id, name, startsOn } = cohorts;
  const phase = phaseOn(dateIn(scope.now, timeZone));
  const matching = and(
    visibleCohorts(actor, "people.read"),
    matchesWords([name, programmes.name], query.q),
    query.id ? eq(id, query.id) : undefined,
    query.course ? eq(programmes.code, query.course) : undefined,
    query.campusId ? eq(cohorts.campusId, query.campusId) : undefined,
    query.phase && eq(phase, query.phase),
    updatedFilter(id, query),
  );
  const select = () =>
    db
      .select({
        ...getTableColumns(cohorts),
        phase,
        course: programmes.code,
        courseName: programmes.name,
        isFree: sql<boolean>`${programmes.priceCents} = 0`.as("is_free"),
        campus: sql<string | null>`${campuses.name}`.as("campus"),
        timeZone: sql<string>`coalesce(${campuses.timeZone}, ${timeZone})`.as("time_zone"),
        mayGrade: sql<boolean>`${visibleCohorts(actor, "cohorts.grade")}`.as("may_grade"),
        seatsTaken: db.$count(enrolments, and(eq(enrolments.cohortId, id), takesSeat)),
        stillEnrolled: db.$count(enrolments, and(eq(enrolments.cohortId, id), eq(enrolments.status, "enrolled"))),
      })
      .from(cohorts)
      .innerJoin(programmes, eq(programmes.id, cohorts.programmeId))
      .leftJoin(campuses, eq(campuses.id, cohorts.campusId))
      .where(matching)
      .$dynamic();
  return fetchPage(db, select, [desc(startsOn), asc(name), asc(id)], query);
}

export const listCohorts = procedure({
  access: ["people.read", "cohorts.teach"],
  route: "GET /cohorts",
  summary: "List cohorts, latest first; an instructor gets their own",
})
  .input(cohortQuery)
  .output(listOf(cohort))
  .handler(({ input, context }) => pageOfCohorts(context, input));

export const listCohortChoices = procedure({
  access: ["people.read", "cohorts.teach"],
  route: "GET /cohort-choices",
  summary: "Name every cohort, latest first, with the seats taken in those that are not over",
})
  .output(z.object({ items: z.array(cohortChoice) }))
  .handler(async ({ context }) => {
    const { db, actor } = context;
    const { id, name, capacity, startsOn } = cohorts;
    const phase = phaseOn(await schoolToday(context));
    const taken = db.$count(enrolments, and(eq(enrolments.cohortId, id), takesSeat));
    const seatsTaken = sql<number | null>`case when ${phase} <> 'finished' then ${taken}::int end`;
    return {
      items: await db
        .select({
          id,
          name,
          capacity,
          startsOn,
          phase,
          seatsTaken,
          course: programmes.code,
          courseName: programmes.name,
          campusId: cohorts.campusId,
          campus: campuses.name,
        })
        .from(cohorts)
        .innerJoin(programmes, eq(programmes.id, cohorts.programmeId))
        .leftJoin(campuses, eq(campuses.id, cohorts.campusId))
        .where(visibleCohorts(actor, "people.read"))
        .orderBy(desc(startsOn), asc(name), asc(id)),
    };
  });

export const getCohort = procedure({
  access: ["people.read", "cohorts.teach"],
  route: "GET /cohorts/{id}",
  summary: "Read a cohort",
})
  .input(byId)
  .output(cohort)
  .handler(async ({ input, context }) =>
    found((await pageOfCohorts(context, { ...input, page: 1, pageSize: 2 })).items),
  );

export const exportCohorts = procedure({
  access: ["people.read", "cohorts.teach"],
  route: "GET /cohorts/export",
  summary: "Export the cohorts that the filters match",
  ...CSV_ROUTE,
})
  .input(cohortQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context }) =>
    csvExport<Cohort>(
      "cohorts",
      {
        Name: (row) => row.name,
        Program: (row) => row.courseName,
        "First day": (row) => row.startsOn,
        "Last day": (row) => row.endsOn,
        "Last refund date": (row) => row.lastRefundOn,
        Seats: (row) => row.capacity,
        "Seats taken": (row) => row.seatsTaken,
        Status: (row) => COHORT_PHASES[row.phase],
        Campus: (row) => row.campus,
      },
      (paging) => pageOfCohorts(context, { ...input, ...paging }),
    ),
  );

export async function checkCapacity(scope: Scope, cohort: CohortRow): Promise<void> {
  const free = await freeSeats(scope, cohort);
  if (free < 0) throw conflict(`${cohort.capacity - free} seats are taken, so there cannot be fewer.`, "capacity");
}

/** For a table that names the cohort. */
export async function checkUnused(
  { db }: Scope,
  table: PgTable & { cohortId: PgColumn },
  cohortId: string,
): Promise<void> {
  if (await db.$count(table, eq(table.cohortId, cohortId))) {
    throw conflict("People have been given seats in this cohort, and it is part of their history.");
  }
}

export async function clearCohort(scope: Scope, { cohortId }: Events["cohortDeleting"]): Promise<void> {
  await checkUnused(scope, enrolments, cohortId);
  await scope.db.delete(cohortEvents).where(eq(cohortEvents.cohortId, cohortId));
  await scope.db.delete(cohortInstructors).where(eq(cohortInstructors.cohortId, cohortId));
}
