import { gte, sql } from "drizzle-orm";
import { PAGE_VISITS, VISIT_EVENTS, type VisitEvent } from "~/features/site/labels";
import { visitInput, visitsQuery } from "~/features/site/schemas";
import { visitReport } from "~/features/site/views";
import { DAY_MS } from "~/platform/durations";
import { DONE, done } from "~/platform/fields";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit } from "~/platform/server/rate-limit";
import { schoolToday } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import { sitePages, visitCounts } from "./tables";

export const countVisit = procedure({
  access: "anyone",
  route: "POST /visits",
  summary: "Add one to today's count of an event",
  limit: classroomLimit("visits"),
})
  .input(visitInput)
  .output(done)
  .handler(async ({ input: { event }, context }) => {
    const { db } = context;
    const day = await schoolToday(context);
    await db
      .insert(visitCounts)
      .values({ day, event, count: 1 })
      .onConflictDoUpdate({
        target: [visitCounts.day, visitCounts.event],
        set: { count: sql`${visitCounts.count} + 1` },
      });
    return DONE;
  });

export const getVisits = procedure({
  access: ["website.manage"],
  route: "GET /visits",
  summary: "The counts of the last days in the school's zone: by event, and by day for one event or all pages",
})
  .input(visitsQuery)
  .output(visitReport)
  .handler(async ({ input, context }) => {
    const { db } = context;
    const today = Date.parse(await schoolToday(context));
    const dayAt = (index: number): string => dateIn(new Date(today - (input.days - 1 - index) * DAY_MS), "UTC");
    const rows = await db
      .select()
      .from(visitCounts)
      .where(gte(visitCounts.day, dayAt(0)));
    const pages = await db.select({ path: sql<string>`lower(${sitePages.path})` }).from(sitePages);
    const lacking = Object.entries(PAGE_VISITS).flatMap(([path, event]) =>
      pages.some((page) => page.path === path) ? [] : event,
    );
    const total = (counted: typeof rows): number => counted.reduce((sum, { count }) => sum + count, 0);
    const charted = rows.filter(({ event }) =>
      input.event ? event === input.event : event !== "submit_application_clicked",
    );
    return {
      days: Array.from({ length: input.days }, (_, index) => dayAt(index)).map((day) => ({
        day,
        count: total(charted.filter((row) => row.day === day)),
      })),
      events: (Object.keys(VISIT_EVENTS) as VisitEvent[])
        .map((event) => ({ event, count: total(rows.filter((row) => row.event === event)) }))
        .filter(({ event, count }) => count > 0 || !lacking.includes(event)),
    };
  });
