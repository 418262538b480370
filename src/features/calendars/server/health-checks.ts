import { isNotNull, sql } from "drizzle-orm";
import { CALENDAR_FAILURES, type CalendarFailure } from "~/features/calendars/labels";
import { type Connection, openCalendar } from "~/features/calendars/server/accounts";
import { testNylasKey } from "~/features/calendars/server/nylas";
import { CalendarError } from "~/features/calendars/server/remote";
import { HOUR_MS } from "~/platform/durations";
import type { CalendarConfig, Config } from "~/platform/server/config";
import {
  broken,
  CALL_TIMEOUT_MS,
  type Check,
  type CheckScope,
  NEEDS_DATABASE,
  off,
  warning,
  working,
} from "~/platform/server/health-check";
import { calendarConnections } from "./tables";

const SAMPLE_SIZE = 10;

function impatient({ calendars }: Config): CalendarConfig {
  return { ...calendars, timeoutMs: Math.min(calendars.timeoutMs, CALL_TIMEOUT_MS) };
}

export const nylasCheck: Check = {
  name: "nylas",
  title: "Nylas",
  remedy: "Check NYLAS_API_URL, and that this server can reach it.",
  async run({ config }) {
    if (!config.calendars.nylas) {
      return off("Google and Microsoft calendars cannot be connected.", "Set NYLAS_CLIENT_ID and NYLAS_API_KEY.");
    }
    try {
      await testNylasKey(impatient(config));
      return working("Nylas accepted the API key. Only connecting a calendar tests the client ID.");
    } catch (error) {
      if (!(error instanceof CalendarError)) throw error;
      if (error.code !== "denied") return broken("Nylas gave no usable answer.", nylasCheck.remedy);
      return broken(
        "Nylas refused the API key.",
        "Check NYLAS_API_KEY, and that NYLAS_API_URL is your application's region.",
      );
    }
  },
};

async function failureOf({ config, secret, now }: CheckScope, connection: Connection): Promise<CalendarFailure[]> {
  try {
    const calendar = await openCalendar({ secret, config: { ...config, calendars: impatient(config) } }, connection);
    await calendar.readBusy({ start: now, end: new Date(+now + HOUR_MS) }, connection.timeZone);
    return connection.failure === "unwritable" ? [connection.failure] : [];
  } catch (error) {
    if (error instanceof CalendarError) return [error.code];
    throw error;
  }
}

export const calendarsCheck: Check = {
  name: "calendars",
  title: "Connected calendars",
  remedy:
    "Each owner sees the cause on their Calendar page and can connect again. Check that this server can reach theirs, and that a private one is in CALDAV_PRIVATE_HOSTS.",
  async run(scope) {
    const { db } = scope.database;
    if (!db) return NEEDS_DATABASE;
    const connected = isNotNull(calendarConnections.userId);
    const total = await db.$count(calendarConnections, connected);
    if (total === 0) {
      return off(
        "Nobody has connected a CalDAV, Google or Microsoft calendar.",
        "People do so on their Calendar page.",
      );
    }
    const failingFirst = sql`${calendarConnections.failure} is null, random()`;
    const sample = await db
      .select()
      .from(calendarConnections)
      .where(connected)
      .orderBy(failingFirst)
      .limit(SAMPLE_SIZE);
    const failures = (await Promise.all(sample.map((connection) => failureOf(scope, connection)))).flat();
    if (failures.length === 0) return working(`${sample.length} of ${total} were tried, and could be read.`);
    const causes = [...new Set(failures)].map((failure) =>
      CALENDAR_FAILURES[failure].split(". ")[0]?.replace(/\.?$/, "."),
    );
    const detail = `${failures.length} of the ${sample.length} that were tried failed. ${causes.join(" ")}`;
    // One person's changed password is not the server's fault.
    const noneInReach =
      failures.filter((failure) => failure === "unreachable" || failure === "private").length === total;
    return (noneInReach ? broken : warning)(detail, calendarsCheck.remedy);
  },
};
