import { randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { Temporal } from "temporal-polyfill";
import { z } from "zod";
import { zoneOfCohort } from "~/features/school/server/campuses";
import { lockCohort } from "~/features/school/server/cohorts";
import { timetableCopy } from "~/features/training/attendance/schemas";
import type { EventDetails } from "~/features/training/event-schemas";
import { eventParts } from "~/features/training/event-schemas";
import type { TransactionScope } from "~/platform/server/context";
import { insertRows } from "~/platform/server/database/bulk";
import { lockForEdit } from "~/platform/server/edits";
import { invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { addDays } from "~/platform/time";
import { instantAt } from "~/platform/zoned-time";
import { findCohort } from "./access";
import { notCanceled } from "./attendance/hours";
import { holidaysOf } from "./holidays";
import type { EventRow } from "./tables";
import { cohortEvents } from "./tables";

export const daysBetween = (from: string, to: string): number => Temporal.PlainDate.from(from).until(to).days;

export const weekdayOf = (day: string): number => new Date(day).getUTCDay();

/** Each is placed by the clock of its own day, so a lecture at nine stays at nine when the clocks change. */
export function occurrence(
  details: EventDetails,
  day: string,
  timeZone: string,
): Pick<EventRow, "kind" | "title" | "place" | "start" | "end"> {
  const [start, end] = [instantAt(day, details.startTime, timeZone), instantAt(day, details.endTime, timeZone)];
  if (start >= end) throw invalid("startTime", `The clocks skip this time on ${day}. Please choose another.`);
  return { kind: details.kind, title: details.title, place: details.place || null, start, end };
}

/** Leaves out what the cohort has already, so that a repeat adds nothing. The cohort must be locked. */
export async function addEvents(
  { db }: TransactionScope,
  cohortId: string,
  wanted: Omit<typeof cohortEvents.$inferInsert, "cohortId">[],
): Promise<number> {
  const keyOf = ({ title, start }: { title: string; start: Date }): string => `${+start} ${title}`;
  const existing = new Set(
    (
      await db
        .select()
        .from(cohortEvents)
        .where(and(eq(cohortEvents.cohortId, cohortId), notCanceled))
    ).map(keyOf),
  );
  const rows = wanted.filter((row) => !existing.has(keyOf(row))).map((row) => ({ ...row, cohortId }));
  await insertRows(db, cohortEvents, rows);
  return rows.length;
}

export const copyTimetable = procedure({
  access: ["cohorts.teach"],
  route: "POST /cohorts/{id}/timetable",
  summary: "Copy another cohort's events, week for week and on the same weekdays, round this cohort's holidays",
  audit: "timetable.copied",
})
  .input(timetableCopy)
  .output(z.object({ added: z.int() }))
  .handler(async ({ input: { id, fromCohortId }, context }) => {
    await lockForEdit(context, "events");
    const [source, cohort] = [
      await findCohort(context, fromCohortId),
      await lockCohort(context, (await findCohort(context, id, "cohorts.grade")).id),
    ];
    context.about({ targetId: id });
    if (source.id === id) throw invalid("fromCohortId", "Please choose another cohort.");
    const [itsZone, timeZone] = [await zoneOfCohort(context, source.id), await zoneOfCohort(context, id)];
    const [wasOff, isOff] = [await holidaysOf(context, source), await holidaysOf(context, cohort)];
    const shift = 7 * Math.round(daysBetween(source.startsOn, cohort.startsOn) / 7);
    const seriesIds = new Map<string | null, string>();
    const wanted = new Map<string, Omit<typeof cohortEvents.$inferInsert, "cohortId">>();
    for (const event of await context.db
      .select()
      .from(cohortEvents)
      .where(and(eq(cohortEvents.cohortId, source.id), notCanceled))) {
      const details = eventParts(event, itsZone);
      seriesIds.set(event.seriesId, seriesIds.get(event.seriesId) ?? randomUUID());
      // The weeks that its own holidays took out come back.
      const days = [details.date];
      for (const step of event.seriesId ? [-7, 7] : [])
        for (
          let day = addDays(details.date, step);
          wasOff(day) && day >= source.startsOn && day <= source.endsOn;
          day = addDays(day, step)
        )
          days.push(day);
      for (const day of days
        .map((one) => addDays(one, shift))
        .filter((one) => one >= cohort.startsOn && one <= cohort.endsOn && !isOff(one)))
        wanted.set(`${day} ${details.startTime} ${event.title}`, {
          ...occurrence(details, day, timeZone),
          ...{ seriesId: event.seriesId && seriesIds.get(event.seriesId), takesRegister: event.takesRegister },
        });
    }
    if (wanted.size === 0)
      throw invalid("fromCohortId", "It has no events that would fall within this cohort's dates.");
    return { added: await addEvents(context, id, [...wanted.values()]) };
  });
