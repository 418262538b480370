import { and, eq, gt } from "drizzle-orm";
import { STATUS_PAGE } from "~/features/admissions/labels";
import type { Case } from "~/features/admissions/server/case-key";
import { rowsOfCase } from "~/features/admissions/server/case-key";
import { caseOfLink, lockCase } from "~/features/admissions/server/status-link";
import { readPlan } from "~/features/admissions/server/steps/plans";
import type { StepKind } from "~/features/admissions/steps/kinds";
import type { Step } from "~/features/admissions/steps/plan-schemas";
import { meetingChoices, placeInput } from "~/features/appointments/schemas";
import { bookingInput } from "~/features/interviews/schemas";
import { CHANGES, slotTaken } from "~/features/interviews/server/book";
import { lockCalendars } from "~/features/interviews/server/busy";
import { invitationFile, invitationTo } from "~/features/interviews/server/calendar-event";
import { byToken, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import type { AuditDetails } from "~/platform/server/audit";
import type { RequestTransaction, Scope } from "~/platform/server/context";
import { conflict, notFound } from "~/platform/server/errors";
import { download, downloadRoute } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit, enforceLimit } from "~/platform/server/rate-limit";
import { applicantsEvent, partiesOf } from "./calendar-events";
import type { Arrangement } from "./changes";
import { asArranged, bookOrMove, endAppointment } from "./changes";
import { hostsFor, openingsFor, sessionsFor, startsOf } from "./openings";
import type { AppointmentRow } from "./tables";
import { appointments, forAdmission, infoSessions } from "./tables";

// What an applicant can do from their own page.

/** That of their present step, if it has bookings, and else any that they have in this try. */
async function bookingOf(scope: Scope, standing: Case): Promise<AppointmentRow | undefined> {
  const standsNow = and(
    forAdmission,
    eq(appointments.status, "booked"),
    gt(appointments.bookedAt, standing.triedFrom ?? new Date(0)),
  );
  const booked = await scope.db
    .select()
    .from(appointments)
    .where(and(rowsOfCase(appointments, standing), standsNow))
    .orderBy(appointments.startsAt);
  const { kind } = (await readPlan(scope, standing.programmeId)).steps.find(({ id }) => id === standing.stepId) ?? {};
  return kind === "interview" || kind === "session"
    ? booked.find(({ stepId }) => stepId === standing.stepId)
    : booked.at(-1);
}

/** The step that they may book or move a time for. A time that has begun is the school's to mark. */
async function situationOf(
  scope: Scope,
  standing: Case,
): Promise<{ step: Step | undefined; own: AppointmentRow | undefined }> {
  const [{ steps }, booked] = [await readPlan(scope, standing.programmeId), await bookingOf(scope, standing)];
  const own = booked?.stepId === standing.stepId ? booked : undefined;
  return { own, step: own && own.startsAt <= scope.now ? undefined : steps.find(({ id }) => id === standing.stepId) };
}

export const getMeetingChoices = procedure({
  access: "anyone",
  route: "GET /application-status/{token}/meeting",
  summary: "See one's booking, and the free times or sessions of one's present step",
})
  .input(byToken)
  .output(meetingChoices)
  .handler(async ({ input, context }) => {
    const standing = await caseOfLink(context, input.token);
    const { step, own } = await situationOf(context, standing);
    const booked = own ?? (await bookingOf(context, standing));
    const slots =
      step?.kind === "interview" ? startsOf(await openingsFor(context, standing, step, own?.id ?? null)) : [];
    const sessions = step?.kind === "session" ? await sessionsFor(context, standing) : [];
    return {
      booked:
        booked && (booked === own || booked.endsAt > context.now)
          ? {
              ...booked,
              isSession: booked.sessionId !== null,
              host: (await partiesOf(context, booked)).host?.name ?? null,
              changeable: booked.startsAt > context.now,
            }
          : null,
      slots: slots.filter((start) => +start !== own?.startsAt.getTime()),
      sessions: sessions.filter(({ id }) => id !== own?.sessionId),
    };
  });

type Arrange = (step: Step, standing: Case, own: AppointmentRow | undefined) => Promise<Arrangement | undefined>;

/** `arrange` gives nothing for what is booked already. */
async function book(
  scope: RequestTransaction & { about(details: AuditDetails): void },
  input: { token: string; timeZone?: string | undefined },
  kind: StepKind,
  arrange: Arrange,
): Promise<typeof DONE> {
  const { standing } = await lockCase(scope, () => caseOfLink(scope, input.token));
  const { candidateId, programmeId } = standing;
  scope.about({ candidateId });
  const { step, own } = await situationOf(scope, standing);
  if (step?.kind !== kind) throw conflict(t`This can no longer be done here. Please contact the school.`);
  const arranged = await arrange(step, standing, own);
  if (!arranged) return DONE;
  await enforceLimit(scope, CHANGES, candidateId);
  const about = { candidateId, programmeId, stepId: step.id, purpose: "admission" } as const;
  await bookOrMove(scope, own, { ...about, ...arranged }, input.timeZone);
  return DONE;
}

export const bookInterview = procedure({
  access: "anyone",
  route: "PUT /application-status/{token}/interview",
  summary: "Book an interview with whoever is free, or move it; 409 with the fresh slots when the time is taken",
  limit: classroomLimit("bookings"),
  audit: "appointment.booked",
})
  .input(bookingInput)
  .output(done)
  .handler(({ input, context }) =>
    book(context, input, "interview", async (step, standing, own) => {
      const wanted = Date.parse(input.start);
      if (own?.startsAt.getTime() === wanted) return undefined;
      const hostIds = (await hostsFor(context, standing, step)).map(({ hostId }) => hostId);
      await lockCalendars(context, [standing.candidateId, ...hostIds]);
      const openings = (await openingsFor(context, standing, step, own?.id ?? null)).filter(({ hostId }) =>
        hostIds.includes(hostId),
      );
      const free = openings.filter(({ start }) => +start === wanted);
      const opening = free.find(({ hostId }) => hostId === own?.hostId) ?? free[0];
      if (!opening) throw slotTaken(startsOf(openings));
      return {
        startsAt: opening.start,
        endsAt: opening.end,
        hostId: opening.hostId,
        place: opening.place,
        sessionId: null,
      };
    }),
  );

export const takePlace = procedure({
  access: "anyone",
  route: "PUT /application-status/{token}/session",
  summary: "Take a place in an information session, or move to another",
  limit: classroomLimit("bookings"),
  audit: "appointment.booked",
})
  .input(placeInput)
  .output(done)
  .handler(({ input, context }) =>
    book(context, input, "session", async (_, standing, own) => {
      if (own?.sessionId === input.sessionId) return undefined;
      await context.db.select().from(infoSessions).where(eq(infoSessions.id, input.sessionId)).for("no key update");
      const session = (await sessionsFor(context, standing)).find(({ id }) => id === input.sessionId);
      if (!session) throw conflict(t`That session has no place left. Please pick another.`, "sessionId");
      return asArranged(session);
    }),
  );

export const cancelBooking = procedure({
  access: "anyone",
  route: "DELETE /application-status/{token}/meeting",
  summary: "Cancel one's interview or place. The step is then still to do",
  limit: classroomLimit("bookings"),
  audit: "appointment.canceled",
})
  .input(byToken)
  .output(done)
  .handler(async ({ input, context }) => {
    const { standing } = await lockCase(context, () => caseOfLink(context, input.token));
    context.about({ candidateId: standing.candidateId });
    const booked = await bookingOf(context, standing);
    if (!booked) return DONE;
    if (booked.startsAt <= context.now) throw conflict(t`This can no longer be done here. Please contact the school.`);
    await endAppointment(context, booked, "canceled", booked.stepId === standing.stepId);
    return DONE;
  });

export const downloadMeeting = procedure({
  access: "anyone",
  route: "GET /application-status/{token}/invitation",
  summary: "Download the calendar invitation for one's interview or session",
  ...downloadRoute("text/calendar"),
})
  .input(byToken)
  .output(download)
  .handler(async ({ input: { token }, context }) => {
    const booked = await bookingOf(context, await caseOfLink(context, token));
    if (!booked) throw notFound();
    const event = await applicantsEvent(context, booked, `${context.services.config.publicUrl}${STATUS_PAGE}/${token}`);
    return invitationFile(await invitationTo(context, event, (await partiesOf(context, booked)).applicant));
  });
