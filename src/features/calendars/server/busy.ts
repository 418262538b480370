import { inArray } from "drizzle-orm";
import type { Period } from "~/platform/periods";
import type { Scope } from "~/platform/server/context";
import { isKnown } from "./health";
import { connectionsOf } from "./people";
import { calendarBusyTimes } from "./tables";

/** Whether one of these people has connected a calendar whose busy times we do not know. */
export async function hasUnknownCalendar(scope: Scope, personIds: string[]): Promise<boolean> {
  return (await connectionsOf(scope, personIds)).some((connection) => !isKnown(connection, scope.now));
}

const ALWAYS: Period = { start: new Date(0), end: new Date("9999-12-31") };

/** A calendar that is not known is busy throughout, so that no caller can take it for free time. */
export async function connectedBusyTimes(scope: Scope, personIds: string[]): Promise<Period[]> {
  const connections = await connectionsOf(scope, personIds);
  if (connections.length === 0) return [];
  if (!connections.every((connection) => isKnown(connection, scope.now))) return [ALWAYS];
  const ids = connections.map(({ id }) => id);
  return scope.db.select().from(calendarBusyTimes).where(inArray(calendarBusyTimes.connectionId, ids));
}
