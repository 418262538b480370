import { and, desc, eq, inArray, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { cohortWithin, programmeWithin } from "~/features/accounts/server/reach";
import { BACKWARD_PERIOD, filterChoices, type ReportFilters } from "~/features/reports/filters";
import { atCampus } from "~/features/school/server/campuses";
import { findProgramme } from "~/features/school/server/programmes";
import { campuses, cohorts, programmes } from "~/features/school/server/tables";
import type { Rights } from "~/platform/permissions";
import type { Scope } from "~/platform/server/context";
import { invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";

export interface Selection {
  cohortId: string | undefined;
  /** Undefined when neither a cohort nor a campus is chosen. */
  inCohorts: ((cohortId: SQLWrapper) => SQL) | undefined;
  timeZone: string;
  today: string;
  /** Conditions for a `where`. Each is `true` when its filter is not set. */
  inProgramme(programmeId: SQLWrapper): SQL;
  dayInPeriod(date: SQLWrapper): SQL;
  instantInPeriod(instant: SQLWrapper): SQL;
}

/** Checks a report's filters, and turns them into SQL. A report that somebody with a limit may read passes their `rights`. */
export async function selectionOf(
  scope: Scope,
  { course, cohortId, campusId, from, to }: ReportFilters,
  rights: Rights = { permissions: [] },
): Promise<Selection> {
  if (from && to && to < from) throw invalid("to", BACKWARD_PERIOD);
  const chosen = course ? (await findProgramme(scope, course)).id : undefined;
  const [cohort] = cohortId ? await scope.db.select().from(cohorts).where(eq(cohorts.id, cohortId)) : [];
  if (cohortId && !cohort) throw invalid("cohortId", "There is no such cohort.");
  if (cohort && chosen && cohort.programmeId !== chosen) throw invalid("cohortId", "This cohort is another program's.");
  if (campusId && !(await scope.db.$count(campuses, eq(campuses.id, campusId))))
    throw invalid("campusId", "There is no such campus.");
  const inCohorts = (column: SQLWrapper): SQL =>
    sql`(${and(cohortId ? sql`${column} = ${cohortId}` : undefined, campusId ? atCampus(column, campusId) : undefined, cohortWithin(rights, column))})`;
  const programmeId = chosen ?? cohort?.programmeId;
  const { timeZone } = await readSettings(scope.db);
  const within = (value: SQLWrapper, startOf: (day: SQL) => SQL): SQL =>
    and(
      from ? sql`${value} >= ${startOf(sql`${from}::date`)}` : undefined,
      to ? sql`${value} < ${startOf(sql`(${to}::date + 1)`)}` : undefined,
    ) ?? sql`true`;
  return {
    cohortId,
    inCohorts: cohortId || campusId || rights.limits?.campusIds.length ? inCohorts : undefined,
    timeZone,
    today: dateIn(scope.now, timeZone),
    inProgramme: (column) =>
      sql`(${and(programmeId ? sql`${column} = ${programmeId}` : undefined, programmeWithin(rights, column))})`,
    dayInPeriod: (date) => within(date, (day) => day),
    instantInPeriod: (instant) => within(instant, (day) => sql`(${day}::timestamp at time zone ${timeZone})`),
  };
}

export const getFilterChoices = procedure({
  access: ["reports.read", "hiring.read"],
  route: "GET /reports/filters",
  summary: "The programs and cohorts that a report can be narrowed to",
})
  .output(filterChoices)
  .handler(async ({ context }) => ({
    programmes: await context.db
      .select()
      .from(programmes)
      .where(programmeWithin(context.actor, programmes.id))
      .orderBy(programmes.position),
    cohorts: await context.db
      .select({ id: cohorts.id, name: cohorts.name, course: programmes.code })
      .from(cohorts)
      .innerJoin(programmes, eq(programmes.id, cohorts.programmeId))
      .where(cohortWithin(context.actor, cohorts.id))
      .orderBy(desc(cohorts.startsOn), cohorts.name),
    campuses: await context.db
      .select()
      .from(campuses)
      .where(context.actor.limits?.campusIds.length ? inArray(campuses.id, context.actor.limits.campusIds) : undefined)
      .orderBy(campuses.name),
    today: await schoolToday(context),
  }));
