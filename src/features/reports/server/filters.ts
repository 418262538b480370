import { and, desc, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { BACKWARD_PERIOD, filterChoices, type ReportFilters } from "~/features/reports/filters";
import { findProgramme } from "~/features/training/server/programmes";
import { cohorts, programmes } from "~/features/training/server/tables";
import type { Ratio } from "~/platform/ratio";
import type { Scope } from "~/platform/server/context";
import { invalid } from "~/platform/server/errors";
import type { Cell } from "~/platform/server/files/csv-export";
import { procedure } from "~/platform/server/procedure";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";

export interface Selection {
  /** The cohort's own, when only a cohort was chosen. */
  programmeId: string | undefined;
  cohortId: string | undefined;
  timeZone: string;
  today: string;
  /** Conditions for a `where`. Each is `true` when its filter is not set. */
  inProgramme(programmeId: SQLWrapper): SQL;
  dayInPeriod(date: SQLWrapper): SQL;
  instantInPeriod(instant: SQLWrapper): SQL;
}

/** Checks a report's filters, and turns them into SQL. */
export async function selectionOf(scope: Scope, { course, cohortId, from, to }: ReportFilters): Promise<Selection> {
  if (from && to && to < from) throw invalid("to", BACKWARD_PERIOD);
  const chosen = course ? (await findProgramme(scope, course)).id : undefined;
  const [cohort] = cohortId ? await scope.db.select().from(cohorts).where(eq(cohorts.id, cohortId)) : [];
  if (cohortId && !cohort) throw invalid("cohortId", "There is no such cohort.");
  if (cohort && chosen && cohort.programmeId !== chosen) throw invalid("cohortId", "This cohort is another program's.");
  const programmeId = chosen ?? cohort?.programmeId;
  const { timeZone } = await readSettings(scope.db);
  const within = (value: SQLWrapper, startOf: (day: SQL) => SQL): SQL =>
    and(
      from ? sql`${value} >= ${startOf(sql`${from}::date`)}` : undefined,
      to ? sql`${value} < ${startOf(sql`(${to}::date + 1)`)}` : undefined,
    ) ?? sql`true`;
  return {
    programmeId,
    cohortId,
    timeZone,
    today: dateIn(scope.now, timeZone),
    inProgramme: (column) => (programmeId ? sql`${column} = ${programmeId}` : sql`true`),
    dayInPeriod: (date) => within(date, (day) => day),
    instantInPeriod: (instant) => within(instant, (day) => sql`(${day}::timestamp at time zone ${timeZone})`),
  };
}

/** For a CSV file, to four decimal places. */
export function rounded(value: number | null | undefined): number | null {
  return typeof value === "number" ? Math.round(value * 10_000) / 10_000 : null;
}

/** A ratio's three columns in a CSV file. */
export function ratioColumns<Row>(name: string, of: (row: Row) => Ratio | null): Record<string, (row: Row) => Cell> {
  return {
    [`${name}: numerator`]: (row) => of(row)?.numerator ?? null,
    [`${name}: denominator`]: (row) => of(row)?.denominator ?? null,
    [`${name}: percent`]: (row) => {
      const rate = of(row)?.rate ?? null;
      return rate === null ? null : Math.round(rate * 10_000) / 100;
    },
  };
}

export const getFilterChoices = procedure({
  access: ["admin"],
  route: "GET /reports/filters",
  summary: "The programs and cohorts that a report can be narrowed to",
})
  .output(filterChoices)
  .handler(async ({ context }) => ({
    programmes: await context.db.select().from(programmes).orderBy(programmes.position),
    cohorts: await context.db
      .select({ id: cohorts.id, name: cohorts.name, course: programmes.code })
      .from(cohorts)
      .innerJoin(programmes, eq(programmes.id, cohorts.programmeId))
      .orderBy(desc(cohorts.startsOn), cohorts.name),
    today: await schoolToday(context),
  }));
