import { eq } from "drizzle-orm";
import { requestSyncs } from "~/features/calendars/server/sync";
import { noticesOf } from "~/features/interviews/notices";
import type { Scope } from "~/platform/server/context";
import { enqueue } from "~/platform/server/jobs/job";
import { attendeesOf, setAttendances } from "./busy";
import { type Details, findDetails, slotOf } from "./details";
import { interviewNoticeJob } from "./notices";
import { interviews } from "./tables";

/**
 * The one way to change an interview, which must be locked. It keeps in step who is busy when, the mails to come and
 * connected calendars. To give it a time or more people, lock their calendars first.
 */
export async function changeInterview(
  scope: Scope,
  id: string,
  changes: Partial<typeof interviews.$inferInsert>,
): Promise<Details> {
  const { db } = scope;
  await db.update(interviews).set(changes).where(eq(interviews.id, id));
  const details = await findDetails(scope, eq(interviews.id, id));
  await setAttendances(
    scope,
    { interviewId: id },
    attendeesOf(details),
    details.status === "booked" ? slotOf(details) : undefined,
  );
  for (const { at } of noticesOf(details)) await enqueue(scope, interviewNoticeJob, id, at);
  await requestSyncs(scope, [id], attendeesOf(details));
  return details;
}
