import { and, asc, desc, eq, getTableColumns, ne, notInArray, type SQL, sql } from "drizzle-orm";
import type * as z from "zod";
import { COHORT_PHASES, SEATLESS_STATUSES } from "~/features/training/labels";
import { type Cohort, cohort, cohortQuery } from "~/features/training/schemas";
import { byId } from "~/platform/fields";
import { type List, listOf, withoutPaging } from "~/platform/lists";
import type { ActorScope } from "~/platform/server/context";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { found } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { COHORT_STAFF, visibleCohorts } from "./access";
import { cohorts, enrolments, programmes } from "./tables";

/** Deferring or withdrawing frees the seat. */
export const takesSeat: SQL = notInArray(enrolments.status, [...SEATLESS_STATUSES]);

export const notReleased: SQL = ne(enrolments.status, "released");

async function pageOfCohorts(
  scope: ActorScope,
  query: z.output<typeof cohortQuery> & { id?: string },
): Promise<List<Cohort>> {
  const { db, actor } = scope;
  const today = await schoolToday(scope);
  const { id, name, startsOn, endsOn } = cohorts;
  const phase = sql<Cohort["phase"]>`case when ${startsOn} > ${today} then 'upcoming'
    when ${endsOn} < ${today} then 'finished' else 'running' end`;
  const matching = and(
    visibleCohorts(actor),
    matchesWords([name, programmes.name], query.q),
    query.id ? eq(id, query.id) : undefined,
    query.course ? eq(programmes.code, query.course) : undefined,
    query.phase && eq(phase, query.phase),
  );
  const select = () =>
    db
      .select({
        ...getTableColumns(cohorts),
        phase,
        course: programmes.code,
        courseName: programmes.name,
        seatsTaken: db.$count(enrolments, and(eq(enrolments.cohortId, id), takesSeat)),
        stillEnrolled: db.$count(enrolments, and(eq(enrolments.cohortId, id), eq(enrolments.status, "enrolled"))),
      })
      .from(cohorts)
      .innerJoin(programmes, eq(programmes.id, cohorts.programmeId))
      .where(matching)
      .$dynamic();
  return fetchPage(db, select, [desc(startsOn), asc(name), asc(id)], query);
}

export const listCohorts = procedure({
  access: COHORT_STAFF,
  route: "GET /cohorts",
  summary: "List cohorts, latest first; an instructor gets their own",
})
  .input(cohortQuery)
  .output(listOf(cohort))
  .handler(({ input, context }) => pageOfCohorts(context, input));

export const getCohort = procedure({ access: COHORT_STAFF, route: "GET /cohorts/{id}", summary: "Read a cohort" })
  .input(byId)
  .output(cohort)
  .handler(async ({ input, context }) =>
    found((await pageOfCohorts(context, { ...input, page: 1, pageSize: 2 })).items),
  );

export const exportCohorts = procedure({
  access: COHORT_STAFF,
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
      },
      (paging) => pageOfCohorts(context, { ...input, ...paging }),
    ),
  );
