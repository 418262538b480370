import { and, eq, gt } from "drizzle-orm";
import ical, { type ICalEventData } from "ical-generator";
import * as z from "zod";
import { users } from "~/features/accounts/server/tables";
import { isActive } from "~/features/accounts/server/users";
import { CALENDAR_ROLES } from "~/features/calendars/labels";
import { candidates } from "~/features/candidates/server/tables";
import { notCanceled } from "~/features/training/server/attendance/hours";
import { cohortEvents, enrolments } from "~/features/training/server/tables";
import { DAY_MS, HOUR_MS } from "~/platform/durations";
import { byToken, DONE, done } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { found } from "~/platform/server/errors";
import { download, downloadRoute } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { hashToken, randomToken } from "~/platform/server/tokens";
import { readMeetings } from "./meetings";
import { PRODUCT_ID } from "./remote";
import { calendarFeeds } from "./tables";

const DAYS_BACK = 90;

async function eventsOf(scope: Scope, userId: string): Promise<ICalEventData[]> {
  const { db, now } = scope;
  const since = new Date(+now - DAYS_BACK * DAY_MS);
  const meetings = await readMeetings(scope, userId, since);
  const { id, title: summary, place: location, start, end, sequence } = cohortEvents;
  const classes = await db
    .select({ id, summary, location, start, end, sequence })
    .from(candidates)
    .innerJoin(enrolments, eq(enrolments.candidateId, candidates.id))
    .innerJoin(cohortEvents, eq(cohortEvents.cohortId, enrolments.cohortId))
    .where(and(eq(candidates.userId, userId), eq(enrolments.status, "enrolled"), notCanceled, gt(end, since)));
  return [...meetings.flatMap(({ event }) => event ?? []), ...classes.map((event) => ({ ...event, stamp: now }))];
}

export const readFeed = procedure({
  access: "anyone",
  route: "GET /calendar-feeds/{token}/calendar.ics",
  summary: "A user's interviews and cohort events, for calendar programs to subscribe to",
  passive: true,
  ...downloadRoute("text/calendar"),
})
  .input(byToken)
  .output(download)
  .handler(async ({ input, context }) => {
    const { userId } = found(
      await context.db
        .select({ userId: users.id })
        .from(calendarFeeds)
        .innerJoin(users, eq(users.id, calendarFeeds.userId))
        .where(and(eq(calendarFeeds.tokenHash, hashToken(input.token)), isActive)),
    );
    const { schoolName: name } = await readSettings(context.db);
    const calendar = ical({ prodId: PRODUCT_ID, name, ttl: HOUR_MS / 1000, events: await eventsOf(context, userId) });
    return {
      headers: { "content-type": "text/calendar; charset=utf-8" },
      body: new Blob([calendar.toString()]).stream(),
    };
  });

export const createFeed = procedure({
  access: CALENDAR_ROLES,
  route: "POST /me/calendar/feed",
  summary: "Get a private feed address, which is shown once; any earlier one stops working",
  audit: "calendar.feed_created",
})
  .output(z.object({ url: z.string() }))
  .handler(async ({ context: { db, actor, now, services, about } }) => {
    about({ userId: actor.id });
    const token = randomToken();
    const row = { userId: actor.id, tokenHash: hashToken(token), createdAt: now };
    await db.insert(calendarFeeds).values(row).onConflictDoUpdate({ target: calendarFeeds.userId, set: row });
    return { url: `${services.config.publicUrl}/api/v1/calendar-feeds/${token}/calendar.ics` };
  });

export const revokeFeed = procedure({
  access: CALENDAR_ROLES,
  route: "DELETE /me/calendar/feed",
  summary: "Turn one's feed off",
  audit: "calendar.feed_revoked",
})
  .output(done)
  .handler(async ({ context: { db, actor, about } }) => {
    about({ userId: actor.id });
    await db.delete(calendarFeeds).where(eq(calendarFeeds.userId, actor.id));
    return DONE;
  });
