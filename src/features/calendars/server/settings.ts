import { eq } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { CALENDAR_FAILURES, CALENDAR_ROLES, type CalendarFailure } from "~/features/calendars/labels";
import { caldavInput, caldavReply, calendarSettings, calendarTrouble } from "~/features/calendars/schemas";
import { DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { found, invalid } from "~/platform/server/errors";
import { enqueue } from "~/platform/server/jobs/job";
import { procedure } from "~/platform/server/procedure";
import { accountOf } from "./accounts";
import { discoverCalendars } from "./caldav";
import { connect, disconnect } from "./connections";
import { troubleOf } from "./health";
import { ownConnection } from "./people";
import { CalendarError } from "./remote";
import { syncCalendarJob } from "./sync";
import { calendarFeeds } from "./tables";

export const getCalendarSettings = procedure({
  access: CALENDAR_ROLES,
  route: "GET /me/calendar/settings",
  summary: "One's calendar connection and feed, without their secrets",
  passive: true,
})
  .output(calendarSettings)
  .handler(async ({ context }) => {
    const { db, services, actor, now } = context;
    const [feed] = await db.select().from(calendarFeeds).where(eq(calendarFeeds.userId, actor.id));
    const rest = { nylas: services.config.calendars.nylas !== undefined, feedCreatedAt: feed?.createdAt ?? null };
    const connection = await ownConnection(context, actor.id);
    if (!connection) return { ...rest, connection: null };
    const account = accountOf(services, connection);
    const names =
      account.provider === "caldav"
        ? { account: t`${account.username} at ${new URL(account.url).host}`, calendar: account.calendarName }
        : { account: account.email, calendar: t`Main calendar` };
    const { timeZone, syncedAt, oddEvents } = connection;
    const failure = troubleOf(connection, now);
    return { ...rest, connection: { ...names, provider: account.provider, timeZone, syncedAt, failure, oddEvents } };
  });

export const getCalendarTrouble = procedure({
  access: CALENDAR_ROLES,
  route: "GET /me/calendar/trouble",
  summary: "What is wrong with one's calendar connection, if anything",
  passive: true,
})
  .output(calendarTrouble)
  .handler(async ({ context }) => {
    const connection = await ownConnection(context, context.actor.id);
    return { failure: connection ? troubleOf(connection, context.now) : null };
  });

function refusalOf(failure: CalendarFailure): Error {
  if (failure === "denied") return invalid("password", t`The server did not accept this user name and password.`);
  if (failure === "unreadable") return invalid("url", t`We found no CalDAV service at this address.`);
  return invalid("url", CALENDAR_FAILURES[failure]);
}

export const connectCaldav = procedure({
  access: CALENDAR_ROLES,
  route: "POST /me/calendar/caldav",
  summary: "Connect a CalDAV calendar, or list the account's calendars when one has to be chosen",
  limit: { name: "calendar-connections", max: 20, minutes: 60 },
})
  .input(caldavInput)
  .output(caldavReply)
  .handler(async ({ input: { timeZone, calendarUrl, ...login }, context }) => {
    const { db, services, actor } = context;
    const { calendars, addresses } = await discoverCalendars(login, services.config.calendars).catch((error) => {
      throw error instanceof CalendarError ? refusalOf(error.code) : error;
    });
    if (calendars.length === 0) throw invalid("url", t`This account has no calendar for events.`);
    const chosen = calendars.find(({ url }) => (calendarUrl ? url === calendarUrl : calendars.length === 1));
    if (!chosen) return { connected: false, calendars };
    const { email } = found(await db.select().from(users).where(eq(users.id, actor.id)));
    const calendar = { calendarUrl: chosen.url, calendarName: chosen.name };
    const known = [...addresses, email, login.username.toLowerCase()];
    await connect(context, actor.id, { provider: "caldav", ...login, ...calendar, addresses: known }, timeZone);
    return { connected: true, calendars };
  });

export const syncCalendar = procedure({
  access: CALENDAR_ROLES,
  route: "POST /me/calendar/sync",
  summary: "Have one's connected calendar read again now",
  limit: { name: "calendar-syncs", max: 30, minutes: 60 },
})
  .output(done)
  .handler(async ({ context }) => {
    const connection = await ownConnection(context, context.actor.id);
    if (connection) await enqueue(context, syncCalendarJob, connection.id);
    return DONE;
  });

export const disconnectCalendar = procedure({
  access: CALENDAR_ROLES,
  route: "DELETE /me/calendar/connection",
  summary: "Disconnect one's calendar; the interviews that were written to it are removed",
  audit: "calendar.disconnected",
})
  .output(done)
  .handler(async ({ context }) => {
    context.about({ userId: context.actor.id });
    await disconnect(context, context.actor.id);
    return DONE;
  });
