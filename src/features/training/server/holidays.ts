import { and, eq, getTableColumns, gt, gte, isNotNull, isNull, or, sql } from "drizzle-orm";
import { z } from "zod";
import type { CohortRow } from "~/features/school/server/cohorts";
import { campuses, cohorts } from "~/features/school/server/tables";
import { holiday, holidayInput } from "~/features/training/attendance/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import type { Scope } from "~/platform/server/context";
import { lockForEdit } from "~/platform/server/edits";
import { invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { addDays } from "~/platform/time";
import { COHORT_STAFF } from "./access";
import { notCanceled } from "./attendance/hours";
import { cancelEvents } from "./class-news";
import { cohortEvents, holidays } from "./tables";
/** Whether a cohort has that day off. */
export async function holidaysOf(
  { db }: Scope,
  { campusId }: Pick<CohortRow, "campusId">,
): Promise<(day: string) => boolean> {
  const all = await db
    .select()
    .from(holidays)
    .where(or(isNull(holidays.campusId), campusId ? eq(holidays.campusId, campusId) : undefined));
  return (day) => all.some(({ from, to }) => from <= day && day <= to);
}

export const listHolidays = procedure({
  access: COHORT_STAFF,
  route: "GET /holidays",
  summary: "List the school's holidays, from a year ago on",
})
  .output(listOf(holiday))
  .handler(async ({ context }) => {
    const items = await context.db
      .select({ ...getTableColumns(holidays), campus: campuses.name })
      .from(holidays)
      .leftJoin(campuses, eq(campuses.id, holidays.campusId))
      .where(gte(holidays.to, addDays(await schoolToday(context), -365)))
      .orderBy(holidays.from, holidays.id);
    return { items, total: items.length };
  });

export const addHoliday = procedure({
  access: ["school.manage"],
  route: "POST /holidays",
  summary: "Add a holiday. Repeating sessions that are still to come on it are canceled, and their classes told",
  audit: "holiday.added",
})
  .input(holidayInput)
  .output(z.object({ canceled: z.int() }))
  .handler(async ({ input: { name, from, to = from, campusId = null }, context }) => {
    const { db, now } = context;
    await lockForEdit(context, "events");
    if (campusId && !(await db.$count(campuses, eq(campuses.id, campusId))))
      throw invalid("campusId", "There is no such campus.");
    const same = and(
      eq(holidays.from, from),
      eq(holidays.to, to),
      sql`${holidays.campusId} is not distinct from ${campusId}::uuid`,
    );
    if (await db.$count(holidays, same)) await db.update(holidays).set({ name }).where(same);
    else await db.insert(holidays).values({ name, from, to, campusId });
    const zone = sql`coalesce(${campuses.timeZone}, ${(await readSettings(db)).timeZone})`;
    const falling = await db
      .select(getTableColumns(cohortEvents))
      .from(cohortEvents)
      .innerJoin(cohorts, eq(cohorts.id, cohortEvents.cohortId))
      .leftJoin(campuses, eq(campuses.id, cohorts.campusId))
      .where(
        and(
          notCanceled,
          isNotNull(cohortEvents.seriesId),
          gt(cohortEvents.start, now),
          campusId ? eq(cohorts.campusId, campusId) : undefined,
          sql`(${cohortEvents.start} at time zone ${zone})::date between ${from} and ${to}`,
        ),
      );
    await cancelEvents(context, falling, true);
    return { canceled: falling.length };
  });

export const deleteHoliday = procedure({
  access: ["school.manage"],
  route: "DELETE /holidays/{id}",
  summary: "Delete a holiday. Sessions that it has kept out do not come back",
  audit: "holiday.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    await context.db.delete(holidays).where(eq(holidays.id, input.id));
    return DONE;
  });
