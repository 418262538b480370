import { eq, sql } from "drizzle-orm";
import { writeAudit } from "~/platform/server/audit";
import { inTransaction, type RequestScope, type Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { enqueue } from "~/platform/server/jobs/job";
import { type Account, sealAccount } from "./accounts";
import { ownConnection } from "./people";
import { syncCalendarJob } from "./sync";
import { calendarBusyTimes, calendarChoices, calendarConnections, calendarFeeds } from "./tables";

/** It stops counting at once. A job takes the interviews out of the calendar. */
export async function disconnect(scope: Scope, userId: string): Promise<void> {
  const [ended] = await scope.db
    .update(calendarConnections)
    .set({ userId: null, failingSince: null })
    .where(eq(calendarConnections.userId, userId))
    .returning();
  if (!ended) return;
  await scope.db.delete(calendarBusyTimes).where(eq(calendarBusyTimes.connectionId, ended.id));
  await enqueue(scope, syncCalendarJob, ended.id);
}

/** A user has one connection. Connecting the same calendar again renews it, and another takes its place. */
export async function connect(outer: RequestScope, userId: string, account: Account, timeZone: string): Promise<void> {
  const sealed = sealAccount(outer.services, account);
  await inTransaction(outer, async (scope) => {
    const { db, now } = scope;
    await db.execute(sql`select pg_advisory_xact_lock(hashtextextended(${`calendar ${userId}`}, 0))`);
    if ((await ownConnection(scope, userId))?.calendarHash !== sealed.calendarHash) await disconnect(scope, userId);
    const unread = { syncedAt: null, failure: null, failingSince: null, toldAt: null };
    const row = { userId, timeZone, ...sealed, ...unread, connectedAt: now, dueAt: now };
    const { id } = onlyRow(
      await db
        .insert(calendarConnections)
        .values(row)
        .onConflictDoUpdate({ target: calendarConnections.userId, set: row })
        .returning(),
    );
    // Invitations come by e-mail as well, so disconnecting never leads back to the welcome page.
    await db.insert(calendarChoices).values({ userId, option: "email" }).onConflictDoNothing();
    await enqueue(scope, syncCalendarJob, id);
    await writeAudit(scope, "calendar.connected", { userId });
  });
}

export async function closeCalendars(scope: Scope, { userId }: { userId: string }): Promise<void> {
  await scope.db.delete(calendarFeeds).where(eq(calendarFeeds.userId, userId));
  await disconnect(scope, userId);
}
