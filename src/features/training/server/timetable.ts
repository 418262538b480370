import { randomUUID } from "node:crypto";
import { and, eq, isNull, ne } from "drizzle-orm";
import { Temporal } from "temporal-polyfill";
import { z } from "zod";
import { findUser } from "~/features/accounts/server/users";
import { zoneOfCohort } from "~/features/school/server/campuses";
import { lockCohort } from "~/features/school/server/cohorts";
import { timetableCopy } from "~/features/training/attendance/schemas";
import type { EventDetails } from "~/features/training/event-schemas";
import { eventParts } from "~/features/training/event-schemas";
import { pickParts } from "~/platform/edits";
import { idsOf } from "~/platform/grouping";
import type { ActorTransaction, Scope, TransactionScope } from "~/platform/server/context";
import { insertRows, isAnyOf } from "~/platform/server/database/bulk";
import { updateRow } from "~/platform/server/database/rows";
import { lockForEdit } from "~/platform/server/edits";
import { invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { addDays, dateIn } from "~/platform/time";
import { instantAt } from "~/platform/zoned-time";
import { findCohort } from "./access";
import { notCanceled } from "./attendance/hours";
import { isToCome } from "./attendance/marking";
import { holidaysOf } from "./holidays";
import type { EventRow } from "./tables";
import { attendanceMarks, cohortEvents } from "./tables";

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
  .output(
    z.object({ added: z.int(), leftOut: z.int().describe("They would fall on a holiday, or outside its dates.") }),
  )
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
    const originals = await context.db
      .select()
      .from(cohortEvents)
      .where(and(eq(cohortEvents.cohortId, source.id), notCanceled));
    const held = new Set(originals.map(({ seriesId, start }) => `${seriesId} ${dateIn(start, itsZone)}`));
    let leftOut = 0;
    for (const event of originals) {
      const details = eventParts(event, itsZone);
      seriesIds.set(event.seriesId, seriesIds.get(event.seriesId) ?? randomUUID());
      // Weeks that its own holidays took out come back, where the series went on after them.
      const isHeldOn = (day: string): boolean => held.has(`${event.seriesId} ${day}`);
      const skipped: string[] = [];
      let next = addDays(details.date, 7);
      for (; event.seriesId && wasOff(next) && !isHeldOn(next); next = addDays(next, 7)) skipped.push(next);
      for (const day of [details.date, ...(isHeldOn(next) ? skipped : [])].map((one) => addDays(one, shift))) {
        if (day < cohort.startsOn || day > cohort.endsOn || isOff(day)) leftOut++;
        else
          wanted.set(`${day} ${details.startTime} ${event.title}`, {
            ...occurrence(details, day, timeZone),
            ...{ seriesId: event.seriesId && seriesIds.get(event.seriesId), takesRegister: event.takesRegister },
          });
      }
    }
    if (wanted.size === 0)
      throw invalid("fromCohortId", "It has no events that would fall within this cohort's dates.");
    return { added: await addEvents(context, id, [...wanted.values()]), leftOut };
  });

type Timed = Pick<EventRow, "start" | "end">;

export const isRetimed = (before: Timed, after: Timed): boolean =>
  +before.start !== +after.start || +before.end !== +after.end;

/** Those whose register has been taken. Somebody who is excused ahead of time does not make it so. */
export async function markedEvents({ db }: Scope, events: EventRow[]): Promise<Set<string>> {
  const { eventId, replacedAt, status } = attendanceMarks;
  const rows = await db
    .selectDistinct({ eventId })
    .from(attendanceMarks)
    .where(and(isAnyOf(eventId, idsOf(events)), isNull(replacedAt), ne(status, "excused")));
  return new Set(rows.map((row) => row.eventId));
}

/** A marked session's times are its students' hours, so the earlier ones are kept. */
export async function changeEvent(
  scope: ActorTransaction,
  before: EventRow,
  changed: ReturnType<typeof occurrence>,
  isMarked: boolean,
  timeZone: string,
): Promise<EventRow> {
  const after = { ...before, ...changed, sequence: before.sequence + 1 };
  if (isMarked && isToCome(scope, after, timeZone))
    throw invalid(
      "date",
      "Its register has been taken, so it cannot move to a day that is still to come. Cancel it, and add another.",
    );
  if (isMarked && isRetimed(before, after)) {
    const times = { start: before.start.toISOString(), end: before.end.toISOString(), until: scope.now.toISOString() };
    after.earlierTimes = [...before.earlierTimes, { ...times, by: (await findUser(scope, scope.actor.id)).name }];
  }
  if (after.end > scope.now) after.remindedAt = null;
  await updateRow(
    scope.db,
    cohortEvents,
    before.id,
    pickParts(after, "kind", "title", "place", "start", "end", "sequence", "earlierTimes", "remindedAt"),
  );
  return after;
}
