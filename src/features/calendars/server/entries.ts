import { and, eq, inArray, ne, type SQL } from "drizzle-orm";
import type { Scope } from "~/platform/server/context";
import { hashToken } from "~/platform/server/tokens";
import type { Connection } from "./accounts";
import { readMeetings } from "./meetings";
import type { CalendarEvent, RemoteCalendar } from "./remote";
import { calendarConnections, calendarEntries } from "./tables";

/** Other connections to the same calendar, as when two people connect one mailbox. */
export function sharersOf({ id, calendarHash }: Connection): SQL | undefined {
  return and(eq(calendarConnections.calendarHash, calendarHash), ne(calendarConnections.id, id));
}

async function wantedEvents(scope: Scope, userId: string): Promise<{ interviewId: string; event: CalendarEvent }[]> {
  const meetings = await readMeetings(scope, userId);
  return meetings.flatMap(({ id, event, standing }) => (event && standing ? [{ interviewId: id, event }] : []));
}

/** Makes the calendar hold its owner's interviews as they now stand, and no others. One failure does not stop the rest. */
export async function reconcileEntries(scope: Scope, connection: Connection, remote: RemoteCalendar): Promise<void> {
  const { db, now } = scope;
  const { id: connectionId, userId } = connection;
  const own = eq(calendarEntries.connectionId, connectionId);
  const entries = await db.select().from(calendarEntries).where(own);
  const wanted = userId ? await wantedEvents(scope, userId) : [];
  const sharers = db.select({ id: calendarConnections.id }).from(calendarConnections).where(sharersOf(connection));

  const removals = entries
    .filter(({ uid }) => !wanted.some(({ event }) => event.id === uid))
    .map((entry) => async () => {
      const sameEvent = eq(calendarEntries.uid, entry.uid);
      const shared = await db.$count(calendarEntries, and(sameEvent, inArray(calendarEntries.connectionId, sharers)));
      if (!shared) await remote.remove(entry);
      await db.delete(calendarEntries).where(and(own, sameEvent));
    });

  const writes = wanted.map(({ interviewId, event }) => async () => {
    const known = entries.find(({ uid }) => uid === event.id);
    const version = hashToken(JSON.stringify({ ...event, stamp: null }));
    if (known ? known.version === version : event.end <= now) return;
    const entry = known ?? { connectionId, interviewId, uid: event.id, remoteId: null };
    const sameEvent = and(own, eq(calendarEntries.uid, entry.uid));
    // Noted first: a write whose answer is lost may still have happened.
    await (known
      ? db.update(calendarEntries).set({ version: null }).where(sameEvent)
      : db.insert(calendarEntries).values(entry).onConflictDoNothing());
    const remoteId = await remote.write(entry, event);
    await db.update(calendarEntries).set({ remoteId, version }).where(sameEvent);
  });

  const errors: unknown[] = [];
  for (const step of [...removals, ...writes]) {
    await step().catch((error) => errors.push(error));
    // Each further try would wait just as long.
    if (Object(errors.at(-1)).code === "unreachable") break;
  }
  if (errors.length > 0) throw errors[0];
}
