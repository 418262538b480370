import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { and, asc, eq, getTableColumns, gt, gte, lt } from "drizzle-orm";
import type * as z from "zod";
import { zoneOfCohort } from "~/features/school/server/campuses";
import { chosenCohort, lockCohort } from "~/features/school/server/cohorts";
import { cohorts } from "~/features/school/server/tables";
import {
  type CohortEvent,
  cohortEvent,
  eventChoice,
  eventEdit,
  eventInput,
  eventParts,
  eventQuery,
} from "~/features/training/event-schemas";
import { EVENT_KINDS, MAX_COHORT_WEEKS } from "~/features/training/labels";
import { DONE, done } from "~/platform/fields";
import { type List, listOf, withoutPaging } from "~/platform/lists";
import type { ActorScope } from "~/platform/server/context";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { checked, lockForEdit, mergeEdit } from "~/platform/server/edits";
import { found, invalid } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { addDays } from "~/platform/time";
import { COHORT_STAFF, findCohort, visibleCohorts } from "./access";
import { notCanceled } from "./attendance/hours";
import { findEvent } from "./attendance/register";
import { cancelEvents, tellClass } from "./class-news";
import { holidaysOf } from "./holidays";
import type { EventRow } from "./tables";
import { cohortEvents } from "./tables";
import { addEvents, changeEvent, daysBetween, isRetimed, markedEvents, occurrence, weekdayOf } from "./timetable";

/** The chosen event first. */
async function chosenEvents(
  scope: ActorScope,
  { eventId, following }: z.output<typeof eventChoice>,
): Promise<EventRow[]> {
  const event = await findEvent(scope, eventId, "cohorts.grade");
  if (!following || !event.seriesId) return [event];
  return scope.db
    .select()
    .from(cohortEvents)
    .where(and(notCanceled, eq(cohortEvents.seriesId, event.seriesId), gte(cohortEvents.start, event.start)))
    .orderBy(cohortEvents.start);
}

export const createEvent = procedure({
  access: ["cohorts.teach"],
  route: "POST /cohorts/{id}/events",
  summary: "Add an event to a cohort, once or weekly; weekly ones skip holidays",
  audit: "cohort_event.created",
})
  .input(eventInput)
  .output(done)
  .handler(async ({ input, context }) => {
    await lockForEdit(context, "events");
    const cohort = await lockCohort(context, (await findCohort(context, input.id, "cohorts.grade")).id);
    const span = input.weekly ? daysBetween(input.date, input.until ?? cohort.endsOn) : 0;
    if (span < 0) throw invalid("until", "Please enter a day that is not before the first event.");
    if (span > MAX_COHORT_WEEKS * 7)
      throw invalid("until", `An event can repeat for at most ${MAX_COHORT_WEEKS} weeks.`);
    const timeZone = await zoneOfCohort(context, cohort.id);
    const shared = { seriesId: input.weekly ? randomUUID() : null, takesRegister: input.takesRegister };
    const [weekdays, isOff] = [
      input.weekdays.length > 0 ? input.weekdays : [weekdayOf(input.date)],
      await holidaysOf(context, cohort),
    ];
    const days = Array.from({ length: span + 1 }, (_, later) => addDays(input.date, later)).filter(
      (day) => !input.weekly || (weekdays.includes(weekdayOf(day)) && !isOff(day)),
    );
    if (days.length === 0) throw invalid("until", "None of those weekdays falls in that time, apart from holidays.");
    await addEvents(
      context,
      cohort.id,
      days.map((day) => ({ ...shared, ...occurrence(input, day, timeZone) })),
    );
    context.about({ targetId: cohort.id });
    return DONE;
  });

export const editEvent = procedure({
  access: ["cohorts.teach"],
  route: "PUT /cohort-events/{eventId}",
  summary: "Change an event, or it and its later weeks; the class is told of a new time or place",
  audit: "cohort_event.edited",
})
  .input(eventEdit)
  .output(done)
  .handler(async ({ input, context }) => {
    await lockForEdit(context, "events");
    const events = await chosenEvents(context, input);
    const timeZone = await zoneOfCohort(context, found(events).cohortId);
    const stored = eventParts(found(events), timeZone);
    const [firstDay, edit] = [stored.date, checked(eventEdit, mergeEdit(input, stored))];
    const cohort = await chosenCohort(context, found(events).cohortId);
    const [isOff, marked] = [await holidaysOf(context, cohort), await markedEvents(context, events)];
    // A later session takes only what was changed, so one that was moved by itself stays moved.
    const differences = Object.entries(stored).flatMap(([name, value]) => {
      const wanted = Reflect.get(edit, name);
      return name === "date" || wanted === value ? [] : [[name, wanted]];
    });
    const changes: { before: EventRow; after?: EventRow }[] = [];
    for (const [index, before] of events.entries()) {
      if (index > 0 && marked.has(before.id) && before.start < context.now) continue;
      const own = eventParts(before, timeZone);
      const day =
        weekdayOf(own.date) === weekdayOf(firstDay) ? addDays(own.date, daysBetween(firstDay, edit.date)) : own.date;
      const details = { ...own, ...Object.fromEntries(differences) };
      if (details.startTime >= details.endTime)
        throw invalid("endTime", `The session of ${own.date} would end before it starts. Change that one first.`);
      const changed = occurrence(details, day, timeZone);
      if (isDeepStrictEqual({ ...before, ...changed }, before)) continue;
      // A later week that this moves onto a holiday is off.
      if (index > 0 && day !== own.date && isOff(day) && before.start > context.now) {
        await cancelEvents(context, [before], false);
        changes.push({ before });
        continue;
      }
      const after = await changeEvent(context, before, changed, marked.has(before.id), timeZone);
      if (isRetimed(before, after) || before.place !== after.place) changes.push({ before, after });
    }
    if (!input.silent) await tellClass(context, found(events).cohortId, changes);
    context.about({ targetId: input.eventId });
    return DONE;
  });

export const deleteEvent = procedure({
  access: ["cohorts.teach"],
  route: "DELETE /cohort-events/{eventId}",
  summary: "Cancel an event, or it and its later weeks, and tell the class",
  audit: "cohort_event.deleted",
})
  .input(eventChoice)
  .output(done)
  .handler(async ({ input, context }) => {
    await lockForEdit(context, "events");
    await cancelEvents(context, await chosenEvents(context, input), !input.silent);
    context.about({ targetId: input.eventId });
    return DONE;
  });

function pageOfEvents({ db, actor, now }: ActorScope, query: z.output<typeof eventQuery>): Promise<List<CohortEvent>> {
  const { id, title, place, kind, start, end } = cohortEvents;
  const matching = and(
    visibleCohorts(actor),
    notCanceled,
    matchesWords([title, place], query.q),
    query.cohortId ? eq(cohorts.id, query.cohortId) : undefined,
    query.kind && eq(kind, query.kind),
    query.upcoming ? gt(end, now) : undefined,
    query.from ? gt(end, new Date(query.from)) : undefined,
    query.to ? lt(start, new Date(query.to)) : undefined,
  );
  const select = () =>
    db
      .select({ ...getTableColumns(cohortEvents), cohort: cohorts.name })
      .from(cohortEvents)
      .innerJoin(cohorts, eq(cohorts.id, cohortEvents.cohortId))
      .where(matching)
      .$dynamic();
  return fetchPage(db, select, [asc(start), asc(id)], query);
}

export const listEvents = procedure({
  access: [...COHORT_STAFF, "student"],
  route: "GET /cohort-events",
  summary: "List the events of the caller's cohorts, earliest first",
})
  .input(eventQuery)
  .output(listOf(cohortEvent))
  .handler(({ input, context }) => pageOfEvents(context, input));

export const exportEvents = procedure({
  access: COHORT_STAFF,
  route: "GET /cohorts/{cohortId}/events/export",
  summary: "Export a cohort's events that the filters match",
  ...CSV_ROUTE,
})
  .input(eventQuery.omit(withoutPaging).required({ cohortId: true }))
  .output(download)
  .handler(({ input, context }) =>
    csvExport<CohortEvent>(
      "events",
      {
        Cohort: (row) => row.cohort,
        Kind: (row) => EVENT_KINDS[row.kind],
        Title: (row) => row.title,
        Start: (row) => row.start,
        End: (row) => row.end,
        Place: (row) => row.place,
      },
      (paging) => pageOfEvents(context, { ...input, ...paging }),
    ),
  );
