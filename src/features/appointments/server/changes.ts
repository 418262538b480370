import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { markTold } from "~/features/admissions/server/steps/nudges";
import { requestSyncs } from "~/features/calendars/server/sync";
import { noteChange } from "~/features/candidates/server/life/changes";
import type { Timeline } from "~/features/interviews/notices";
import { dueNotice, noticesOf } from "~/features/interviews/notices";
import { setAttendances } from "~/features/interviews/server/busy";
import type { TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { updateRow, upsertRow } from "~/platform/server/database/rows";
import type { Job } from "~/platform/server/jobs/job";
import { enqueue } from "~/platform/server/jobs/job";
import { mailApplicant, mailHost } from "./mail";
import type { AppointmentRow, SessionRow } from "./tables";
import { appointments } from "./tables";

function timelineOf({ status, bookedAt, startsAt }: AppointmentRow): Timeline {
  return { status, bookedAt, startsAt, withheld: false, offeredAt: bookedAt, lastSlotAt: startsAt };
}

/** The same reminders as an employer's interview has. */
export const appointmentNoticeJob: Job = {
  name: "appointment-notice",
  label: "Reminding people of admission interviews, sessions and coaching",
  run: (outer, id) =>
    inTransaction(outer, async (scope) => {
      const [row] = await scope.db.select().from(appointments).where(eq(appointments.id, id)).for("no key update");
      const notice = row && dueNotice(timelineOf(row), scope.now);
      if (!row || !notice || row.lastNoticeAt?.getTime() === +notice.at) return;
      await updateRow(scope.db, appointments, id, { lastNoticeAt: notice.at });
      await mailApplicant(scope, row, "reminder");
      await mailHost(scope, row, "reminder");
    }),
};

/**
 * The one way to write an appointment, whose applicant must be locked. It keeps in step who is busy when, the reminders,
 * connected calendars and the case. To give it a time, lock the calendars first.
 */
export async function saveAppointment(scope: TransactionScope, row: AppointmentRow): Promise<AppointmentRow> {
  const { id, candidateId, hostId, sessionId, startsAt: start, endsAt: end } = row;
  await upsertRow(scope.db, appointments, [appointments.id], row);
  const people = [candidateId, hostId ?? []].flat();
  await setAttendances(
    scope,
    { appointmentId: id },
    people,
    row.status === "booked" && !sessionId ? { start, end } : undefined,
  );
  for (const { at } of noticesOf(timelineOf(row))) await enqueue(scope, appointmentNoticeJob, id, at);
  await requestSyncs(scope, [id], people);
  if (row.purpose === "admission") await noteChange(scope, "admission", [candidateId]);
  return row;
}

export type Arrangement = Pick<AppointmentRow, "startsAt" | "endsAt" | "hostId" | "place" | "sessionId">;

export const asArranged = ({ id: sessionId, startsAt, endsAt, hostId, place }: SessionRow): Arrangement => ({
  sessionId,
  startsAt,
  endsAt,
  hostId,
  place,
});

export async function rearrange(
  scope: TransactionScope,
  before: AppointmentRow,
  changes: Partial<AppointmentRow>,
): Promise<void> {
  const sequence = before.sequence + 1;
  const after = await saveAppointment(scope, { ...before, ...changes, sequence });
  await mailApplicant(scope, after, "changed");
  const isHandedOn = after.hostId !== before.hostId;
  if (isHandedOn) await mailHost(scope, { ...before, sequence, status: "canceled" }, "canceled");
  await mailHost(scope, after, isHandedOn ? "booked" : "changed");
}

/** Its mail also says that it is their turn again, where it is. */
export async function endAppointment(
  scope: TransactionScope,
  row: AppointmentRow,
  status: "canceled" | "no_show",
  again: boolean,
): Promise<void> {
  const ended = await saveAppointment(scope, { ...row, status, endedAt: scope.now, sequence: row.sequence + 1 });
  if (again) await markTold(scope, row, scope.now);
  await mailApplicant(scope, ended, status === "canceled" ? "canceled" : "missed", again);
  if (status === "canceled") await mailHost(scope, ended, "canceled");
}

/** `own` is the booking that gives way to it. */
export async function bookOrMove(
  scope: TransactionScope,
  own: AppointmentRow | undefined,
  wanted: Arrangement & Pick<AppointmentRow, "candidateId" | "programmeId" | "stepId" | "purpose">,
  timeZone: string | undefined,
): Promise<void> {
  const changes = { ...wanted, bookedAt: scope.now, timeZone: timeZone ?? own?.timeZone ?? null };
  if (own) return rearrange(scope, own, changes);
  const row = await saveAppointment(scope, {
    id: randomUUID(),
    ...changes,
    status: "booked",
    sequence: 0,
    lastNoticeAt: null,
    endedAt: null,
    note: null,
  });
  await mailApplicant(scope, row, "booked");
  await mailHost(scope, row, "booked");
}
