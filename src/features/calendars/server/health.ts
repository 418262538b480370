import { and, eq, gt, isNull, lt, or, sql } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import { users } from "~/features/accounts/server/tables";
import {
  CALENDAR_FAILURES,
  CALENDAR_PAGE,
  type CalendarFailure,
  consequenceOf,
  ODD_EVENT_CAUSES,
} from "~/features/calendars/labels";
import type { OddEvent } from "~/features/calendars/schemas";
import { DAY_MS, HOUR_MS } from "~/platform/durations";
import { t } from "~/platform/macros";
import { inTransaction, type Scope } from "~/platform/server/context";
import { found } from "~/platform/server/errors";
import { queueMail } from "~/platform/server/mail/outbox";
import { formatDate } from "~/platform/time";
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

/** Once a day, however many calendars fail for it. */
async function tellAdminsOfKey(scope: Scope): Promise<void> {
  const { db, now, services } = scope;
  const { failure, toldAt } = calendarConnections;
  await db.execute(sql`select pg_advisory_xact_lock(hashtext('foothold nylas key'))`);
  if (await db.$count(calendarConnections, and(eq(failure, "misconfigured"), gt(toldAt, new Date(+now - DAY_MS)))))
    return;
  await mailStaff(scope, "system.manage", {}, () => ({
    subject: "Nylas refuses the school's API key",
    blocks: [
      "Google and Microsoft calendars cannot be read, so no interview with their owners can be booked.",
      "Ask whoever runs Foothold to check NYLAS_API_KEY, and that NYLAS_API_URL is the application's region. Nobody needs to connect again.",
      { label: "Open System health", url: signInLink(services.config.publicUrl, "/admin/health") },
    ],
  }));
}

/** The mail names days alone, since admins can read what was sent. */
export async function tellOfOddEvents(scope: Scope, userId: string, events: OddEvent[]): Promise<void> {
  const { email, first } = found(await scope.db.select().from(users).where(eq(users.id, userId)));
  await queueMail(scope, { to: email, userId }, () => ({
    subject:
      events.length === 1
        ? t`An event in your calendar cannot be read`
        : t`Some events in your calendar cannot be read`,
    blocks: [
      t`Hello ${first},`,
      ...events.map(
        ({ day, cause }) => `${day ? t`An event of ${formatDate(day)}` : t`An event`}: ${ODD_EVENT_CAUSES[cause]}`,
      ),
      t`The rest of your calendar is read as usual. Saving such an event again often mends it.`,
      { label: t`See which`, url: signInLink(scope.services.config.publicUrl, CALENDAR_PAGE) },
    ],
  }));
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
    if (failure === "misconfigured") await tellAdminsOfKey(scope);
    await db.update(calendarConnections).set({ toldAt: now }).where(eq(calendarConnections.id, id));
    await queueMail(scope, { to: row.owner.email, userId: row.owner.id }, () => ({
      subject: t`Your calendar connection needs attention`,
      blocks: [
        t`Hello ${{ first: row.owner.first }},`,
        CALENDAR_FAILURES[failure],
        `${consequenceOf(failure)} ${t`We keep trying.`}`,
        { label: t`Open calendar settings`, url: signInLink(scope.services.config.publicUrl, CALENDAR_PAGE) },
      ],
    }));
  });
}
