import { eq, inArray, or } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import type { Scope } from "~/platform/server/context";
import type { Connection } from "./accounts";
import { calendarConnections } from "./tables";

/** Each id is a candidate's or a user's. */
export function connectionsOf({ db }: Scope, personIds: string[]): Promise<Connection[]> {
  const students = db.select({ id: candidates.userId }).from(candidates).where(inArray(candidates.id, personIds));
  const { userId } = calendarConnections;
  return db
    .select()
    .from(calendarConnections)
    .where(or(inArray(userId, personIds), inArray(userId, students)));
}

export async function ownConnection({ db }: Scope, userId: string): Promise<Connection | undefined> {
  return (await db.select().from(calendarConnections).where(eq(calendarConnections.userId, userId)))[0];
}
