import { isDeepStrictEqual } from "node:util";
import { and, eq, inArray, isNotNull, lte, type SQL } from "drizzle-orm";
import type { CalendarFailure } from "~/features/calendars/labels";
import type { OddEvent } from "~/features/calendars/schemas";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "~/platform/durations";
import { inTransaction, type Scope } from "~/platform/server/context";
import { enqueue, enqueueEach, type Job } from "~/platform/server/jobs/job";
import { type Connection, openCalendar } from "./accounts";
import { reconcileEntries, sharersOf } from "./entries";
import { isStale, tellOfOddEvents, tellOwner } from "./health";
import { readMeetings } from "./meetings";
import { connectionsOf } from "./people";
import { CalendarError } from "./remote";
import { calendarBusyTimes, calendarConnections, calendarEntries } from "./tables";

const INTERVAL_MS = 10 * MINUTE_MS;
/** As far as any time can be offered, and a few days more. Those and the days before now allow for zones and all-day events. */
export const DAYS_AHEAD = 49;

const DAYS_BACK = 2;
/** The queue goes by the database's clock. */
const CLOCK_DRIFT_MS = 10_000;
const UUID_LENGTH = 36;
const LISTED_ODD_EVENTS = 20;

const byId = (id: string): SQL => eq(calendarConnections.id, id);

/** A fault of our own also makes the calendar unknown, and is logged. */
function failureOf({ services }: Scope, error: unknown): CalendarFailure {
  if (error instanceof CalendarError) return error.code;
  services.log.error({ error }, "calendar sync failed");
  return "unreadable";
}

async function readBusyTimes(scope: Scope, connection: Connection, userId: string): Promise<void> {
  const { services, now } = scope;
  const { id: connectionId, timeZone } = connection;
  const window = { start: new Date(+now - DAYS_BACK * DAY_MS), end: new Date(+now + DAYS_AHEAD * DAY_MS) };
  const { busy, odd } = await (await openCalendar(services, connection)).readBusy(window, timeZone);
  // The owner's interviews count through `attendances`. Their copies would block a move, and linger after one.
  const written = await scope.db
    .select({ id: calendarEntries.interviewId })
    .from(calendarEntries)
    .where(eq(calendarEntries.connectionId, connectionId));
  const ids = new Set([...(await readMeetings(scope, userId)), ...written].map(({ id }) => id));
  const oddEvents = odd.slice(0, LISTED_ODD_EVENTS);
  const rows = busy
    .filter(({ uid, start, end }) => !ids.has(uid.slice(0, UUID_LENGTH)) && start < end && end > now)
    .map(({ start, end }) => ({ connectionId, start, end }));
  await inTransaction(scope, async (inner) => {
    const { db } = inner;
    const { rowCount: stillConnected } = await db
      .update(calendarConnections)
      .set({ syncedAt: now, oddEvents })
      .where(and(byId(connectionId), isNotNull(calendarConnections.userId)));
    await db.delete(calendarBusyTimes).where(eq(calendarBusyTimes.connectionId, connectionId));
    if (stillConnected && rows.length > 0) await db.insert(calendarBusyTimes).values(rows);
    const isNew = (event: OddEvent): boolean => !connection.oddEvents.some((known) => isDeepStrictEqual(known, event));
    if (stillConnected && oddEvents.some(isNew)) await tellOfOddEvents(inner, userId, oddEvents.filter(isNew));
  });
}

/** A failing calendar is tried again after a minute, then ever more rarely. */
function recordOutcome(outer: Scope, connection: Connection, failure: CalendarFailure | null): Promise<void> {
  const { now } = outer;
  const failingSince = failure && (connection.failingSince ?? now);
  const longest = failure === "unwritable" ? INTERVAL_MS : HOUR_MS / 2;
  const wait = failingSince ? Math.min(Math.max(+now - +failingSince, MINUTE_MS), longest) : INTERVAL_MS;
  const dueAt = new Date(+now + wait);
  return inTransaction(outer, async (scope) => {
    await scope.db.update(calendarConnections).set({ failure, failingSince, dueAt }).where(byId(connection.id));
    await enqueue(scope, pollCalendarJob, connection.id, dueAt);
  });
}

async function exchange(scope: Scope, connection: Connection, userId: string): Promise<CalendarFailure | null> {
  try {
    await readBusyTimes(scope, connection, userId);
  } catch (error) {
    const failure = failureOf(scope, error);
    // A calendar that cannot be read is no reason to leave a canceled interview in the calendar.
    if (failure === "unreadable" || failure === "oversized") await writeEntries(scope, connection);
    return failure;
  }
  return (await writeEntries(scope, connection)) && "unwritable";
}

async function writeEntries(scope: Scope, connection: Connection): Promise<CalendarFailure | null> {
  try {
    await reconcileEntries(scope, connection, await openCalendar(scope.services, connection));
    return null;
  } catch (error) {
    return failureOf(scope, error);
  }
}

/** Takes our events out, gives up the access and forgets the password. A server that is down is given a day. */
async function retire(scope: Scope, connection: Connection): Promise<void> {
  const { db, services, now } = scope;
  const patient = +now - +(connection.failingSince ?? now) < DAY_MS;
  const worthRetrying = (failure: CalendarFailure | null): boolean =>
    (failure === "unreachable" || failure === "misconfigured") && patient;
  let failure = await writeEntries(scope, connection);
  if (!worthRetrying(failure) && (await db.$count(calendarConnections, sharersOf(connection))) === 0) {
    failure = await openCalendar(services, connection)
      .then((remote) => remote.release?.())
      .then(
        () => null,
        (error) => failureOf(scope, error),
      );
  }
  if (worthRetrying(failure)) return recordOutcome(scope, connection, failure);
  await db.delete(calendarConnections).where(byId(connection.id));
}

async function sync(scope: Scope, which: SQL | undefined): Promise<void> {
  const [connection] = await scope.db.select().from(calendarConnections).where(which);
  if (!connection) return;
  if (!connection.userId) return retire(scope, connection);
  const failure = await exchange(scope, connection, connection.userId);
  await recordOutcome(scope, connection, failure);
  // A single hiccup is not worth a mail.
  if (failure === "denied" || failure === "misconfigured" || (failure && connection.failingSince))
    await tellOwner(scope, connection.id);
}

/** Two jobs never work on one calendar at once, and a slow one holds up no other. */
const LANE = { lane: "calendar", lanePerId: true } as const;

export const syncCalendarJob: Job = {
  name: "sync-calendar",
  label: "Updating a connected calendar",
  ...LANE,
  run: (scope, id) => sync(scope, byId(id)),
};

/** Every sync queues the next. Those that another sync has overtaken do nothing. */
export const pollCalendarJob: Job = {
  name: "poll-calendar",
  label: "Checking a connected calendar",
  ...LANE,
  run: (scope, id) => sync(scope, and(byId(id), lte(calendarConnections.dueAt, new Date(+scope.now + CLOCK_DRIFT_MS)))),
};

/** Picks up calendars whose syncs have stopped, and tells their owners if an hour later they still have. */
export async function watchCalendars(scope: Scope): Promise<void> {
  const { db, now } = scope;
  for (const connection of await db.select().from(calendarConnections).where(lte(calendarConnections.dueAt, now))) {
    await enqueue(scope, pollCalendarJob, connection.id);
    if (!isStale(connection, now)) continue;
    if (connection.failingSince) await tellOwner(scope, connection.id);
    else await db.update(calendarConnections).set({ failingSince: now }).where(byId(connection.id));
  }
}

/** Syncs the calendars that hold one of these meetings, and those of these people. */
export async function requestSyncs(scope: Scope, meetingIds: string[], personIds: string[] = []): Promise<void> {
  const { db } = scope;
  const holders = await db
    .select({ id: calendarEntries.connectionId })
    .from(calendarEntries)
    .where(inArray(calendarEntries.interviewId, meetingIds));
  const ids = new Set([...holders, ...(await connectionsOf(scope, personIds))].map(({ id }) => id));
  if (ids.size > 0) await enqueueEach(scope, syncCalendarJob, [...ids]);
}
