import { eq, inArray, or, type SQL, sql } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import { calendarConnections, interviewColleagues, interviews } from "~/features/interviews/server/tables";
import type { Scope } from "~/platform/server/context";
import type { Connection } from "./accounts";

/** The interviews that the user is in, as the candidate or on the panel. */
export function attendedBy(userId: string): SQL {
  return sql`${interviews.id} in (
    select id from ${interviews} where interviewer_id = ${userId}
    union select interview_id from ${interviewColleagues} where user_id = ${userId}
    union select i.id from ${interviews} i join ${candidates} c on c.id = i.candidate_id where c.user_id = ${userId})`;
}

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
