import { randomUUID } from "node:crypto";
import { and, asc, eq, getTableColumns, gt, gte, inArray, lt } from "drizzle-orm";
import { Temporal } from "temporal-polyfill";
import type * as z from "zod";
import { zoneOfCohort } from "~/features/school/server/campuses";
import { lockCohort } from "~/features/school/server/cohorts";
import { cohorts } from "~/features/school/server/tables";
import {
  type CohortEvent,
  cohortEvent,
  type EventDetails,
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
import { dateIn } from "~/platform/time";
import { instantAt } from "~/platform/zoned-time";
import { COHORT_STAFF, findCohort, visibleCohorts } from "./access";
import { cohortEvents } from "./tables";

type EventRow = typeof cohortEvents.$inferSelect;

const daysBetween = (from: string, to: string): number => Temporal.PlainDate.from(from).until(to).days;

/** Each week is placed by the clock of its own day, so a lecture at nine stays at nine when the clocks change. */
function occurrence(
  details: EventDetails,
  daysLater: number,
  timeZone: string,
): Omit<EventRow, "id" | "cohortId" | "seriesId"> {
  const day = Temporal.PlainDate.from(details.date).add({ days: daysLater }).toString();
  const [start, end] = [instantAt(day, details.startTime, timeZone), instantAt(day, details.endTime, timeZone)];
  if (start >= end) throw invalid("startTime", `The clocks skip this time on ${day}. Please choose another.`);
  return { kind: details.kind, title: details.title, place: details.place || null, start, end };
}

/** The chosen event first. */
async function chosenEvents(
  scope: ActorScope,
  { eventId, following }: z.output<typeof eventChoice>,
): Promise<EventRow[]> {
  const event = found(await scope.db.select().from(cohortEvents).where(eq(cohortEvents.id, eventId)));
  await findCohort(scope, event.cohortId, "cohorts.grade");
  if (!following || !event.seriesId) return [event];
  return scope.db
    .select()
    .from(cohortEvents)
    .where(and(eq(cohortEvents.seriesId, event.seriesId), gte(cohortEvents.start, event.start)))
    .orderBy(cohortEvents.start);
}

export const createEvent = procedure({
  access: ["cohorts.teach"],
  route: "POST /cohorts/{id}/events",
  summary: "Add an event to a cohort, once or weekly",
  audit: "cohort_event.created",
})
  .input(eventInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db } = context;
    const cohort = await lockCohort(context, (await findCohort(context, input.id, "cohorts.grade")).id);
    const span = input.weekly ? daysBetween(input.date, input.until ?? cohort.endsOn) : 0;
    if (span < 0) throw invalid("until", "Please enter a day that is not before the first event.");
    if (span > MAX_COHORT_WEEKS * 7)
      throw invalid("until", `An event can repeat for at most ${MAX_COHORT_WEEKS} weeks.`);
    const timeZone = await zoneOfCohort(context, cohort.id);
    const shared = { cohortId: cohort.id, seriesId: input.weekly ? randomUUID() : null };
    const existing = await db
      .select()
      .from(cohortEvents)
      .where(and(eq(cohortEvents.cohortId, cohort.id), eq(cohortEvents.title, input.title)));
    const rows = Array.from({ length: Math.floor(span / 7) + 1 }, (_, week) => ({
      ...shared,
      ...occurrence(input, week * 7, timeZone),
    })).filter((row) => !existing.some(({ start }) => +start === +row.start));
    if (rows.length > 0) await db.insert(cohortEvents).values(rows);
    context.about({ targetId: cohort.id });
    return DONE;
  });

export const editEvent = procedure({
  access: ["cohorts.teach"],
  route: "PUT /cohort-events/{eventId}",
  summary: "Change an event, or it and its later weeks",
  audit: "cohort_event.edited",
})
  .input(eventEdit)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db } = context;
    await lockForEdit(context, "events");
    const events = await chosenEvents(context, input);
    const timeZone = await zoneOfCohort(context, found(events).cohortId);
    const stored = eventParts(found(events), timeZone);
    const [firstDay, edit] = [stored.date, checked(eventEdit, mergeEdit(input, stored))];
    for (const { id, start } of events) {
      const changed = occurrence(edit, daysBetween(firstDay, dateIn(start, timeZone)), timeZone);
      await db.update(cohortEvents).set(changed).where(eq(cohortEvents.id, id));
    }
    context.about({ targetId: input.eventId });
    return DONE;
  });

export const deleteEvent = procedure({
  access: ["cohorts.teach"],
  route: "DELETE /cohort-events/{eventId}",
  summary: "Delete an event, or it and its later weeks",
  audit: "cohort_event.deleted",
})
  .input(eventChoice)
  .output(done)
  .handler(async ({ input, context }) => {
    const ids = (await chosenEvents(context, input)).map(({ id }) => id);
    await context.db.delete(cohortEvents).where(inArray(cohortEvents.id, ids));
    context.about({ targetId: input.eventId });
    return DONE;
  });

function pageOfEvents({ db, actor, now }: ActorScope, query: z.output<typeof eventQuery>): Promise<List<CohortEvent>> {
  const { id, title, place, kind, start, end } = cohortEvents;
  const matching = and(
    visibleCohorts(actor),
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
