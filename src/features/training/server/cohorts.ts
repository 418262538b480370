import { and, asc, desc, eq, ne, notInArray, type SQL, sql } from "drizzle-orm";
import { type Cohort, cohort, cohortInput } from "~/features/training/schemas";
import { byId } from "~/platform/fields";
import { listOf, listQuery } from "~/platform/lists";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { conflict } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { findProgramme } from "./programmes";
import { cohorts, enrolments, programmes } from "./tables";

/** Deferring or withdrawing frees the seat. */
export const takesSeat: SQL = notInArray(enrolments.status, ["deferred", "withdrawn", "released"]);

export const notReleased: SQL = ne(enrolments.status, "released");

export const createCohort = procedure({
  access: ["admin"],
  route: "POST /cohorts",
  summary: "Add a cohort",
  audit: "cohort.created",
})
  .input(cohortInput)
  .output(byId)
  .handler(async ({ input: { course, lastRefundOn, ...details }, context }) => {
    const programme = await findProgramme(context, course);
    const [created] = await context.db
      .insert(cohorts)
      .values({ ...details, programmeId: programme.id, lastRefundOn: lastRefundOn ?? details.startsOn })
      .onConflictDoNothing()
      .returning({ id: cohorts.id });
    if (!created) throw conflict("This program already has a cohort of that name.", "name");
    context.about({ targetId: created.id });
    return created;
  });

export const listCohorts = procedure({
  access: ["admin"],
  route: "GET /cohorts",
  summary: "List cohorts, latest first",
})
  .input(listQuery)
  .output(listOf(cohort))
  .handler(async ({ input, context }) => {
    const { db } = context;
    const today = await schoolToday(context);
    const { id, name, startsOn, endsOn, capacity } = cohorts;
    const select = () =>
      db
        .select({
          ...{ id, name, startsOn, endsOn, capacity },
          course: programmes.code,
          courseName: programmes.name,
          seatsTaken: db.$count(enrolments, and(eq(enrolments.cohortId, id), takesSeat)),
          phase: sql<Cohort["phase"]>`case when ${startsOn} > ${today} then 'upcoming'
            when ${endsOn} < ${today} then 'finished' else 'running' end`,
        })
        .from(cohorts)
        .innerJoin(programmes, eq(programmes.id, cohorts.programmeId))
        .where(matchesWords([name, programmes.name], input.q))
        .$dynamic();
    return fetchPage(db, select, [desc(startsOn), asc(name), asc(id)], input);
  });
