import { and, eq, isNull, lt, or } from "drizzle-orm";
import { signInLink } from "~/features/accounts/landing";
import { users } from "~/features/accounts/server/tables";
import { CALENDAR_FAILURES, CALENDAR_PAGE, type CalendarFailure, consequenceOf } from "~/features/calendars/labels";
import { inTransaction, type Scope } from "~/platform/server/context";
import { queueMail } from "~/platform/server/mail/outbox";
import { DAY_MS, HOUR_MS } from "~/platform/time";
import type { Connection } from "./accounts";
import { calendarConnections } from "./tables";

export function isStale({ syncedAt, connectedAt }: Connection, now: Date): boolean {
  return +now - +(syncedAt ?? connectedAt) > HOUR_MS;
}

/** What its owner is shown. */
export function troubleOf(connection: Connection, now: Date): CalendarFailure | null {
  const { failure } = connection;
  return (failure === null || failure === "unwritable") && isStale(connection, now) ? "stale" : failure;
}

/** Whether the busy times that we hold for it can be believed. */
export function isKnown(connection: Connection, now: Date): boolean {
  return connection.syncedAt !== null && (troubleOf(connection, now) ?? "unwritable") === "unwritable";
}

/** Once per outage, and at most once a day when a calendar keeps coming and going. */
export function tellOwner(outer: Scope, id: string): Promise<void> {
  return inTransaction(outer, async (scope) => {
    const { db, now } = scope;
    const { toldAt, failingSince } = calendarConnections;
    const untold = or(isNull(toldAt), and(lt(toldAt, failingSince), lt(toldAt, new Date(+now - DAY_MS))));
    const [row] = await db
      .select({ connection: calendarConnections, owner: users })
      .from(calendarConnections)
      .innerJoin(users, eq(users.id, calendarConnections.userId))
      .where(and(eq(calendarConnections.id, id), untold))
      .for("no key update", { of: calendarConnections });
    const failure = row && troubleOf(row.connection, now);
    if (!failure) return;
    await db.update(calendarConnections).set({ toldAt: now }).where(eq(calendarConnections.id, id));
    await queueMail(scope, { to: row.owner.email, userId: row.owner.id }, () => ({
      subject: "Your calendar connection needs attention",
      blocks: [
        `Hello ${row.owner.first},`,
        CALENDAR_FAILURES[failure],
        `${consequenceOf(failure)} We keep trying.`,
        { label: "Open calendar settings", url: signInLink(scope.services.config.publicUrl, CALENDAR_PAGE) },
      ],
    }));
  });
}
