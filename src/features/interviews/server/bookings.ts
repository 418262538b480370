import { eq } from "drizzle-orm";
import * as z from "zod";
import { takeLanguageIfNone } from "~/features/candidates/server/language";
import { candidates } from "~/features/candidates/server/tables";
import { type Booking, booking, bookingInput, declineInput } from "~/features/interviews/schemas";
import { byId, byToken } from "~/platform/fields";
import { t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { conflict } from "~/platform/server/errors";
import { download, downloadRoute } from "~/platform/server/files/download";
import { speaking } from "~/platform/server/language/speaking";
import { speechFor } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit } from "~/platform/server/rate-limit";
import { learnersLanguage } from "~/platform/speech";
import { stateOf, visibleInterview } from "./access";
import { book, choicesFor } from "./book";
import { issueBookingLink, linkedInterview } from "./booking-links";
import { candidateAttendee, downloadInvitationFor } from "./calendar-event";
import { callOff } from "./cancellations";
import { type Details, findDetails, isBookable, lockDetails, wasDecidedEarly } from "./details";

// What a candidate can do with the link that they were mailed.

async function presentBooking(scope: Scope, details: Details): Promise<Booking> {
  const { now } = scope;
  return {
    ...details,
    state: stateOf(details, now),
    open: isBookable(details, now),
    decidedEarly: wasDecidedEarly(details),
    ...(await choicesFor(scope, details)),
  };
}

export const getBooking = procedure({
  access: "anyone",
  route: "GET /bookings/{token}",
  summary: "List the free slots of an inquiry",
})
  .input(byToken)
  .output(booking)
  .handler(async ({ input, context }) =>
    presentBooking(context, await findDetails(context, await linkedInterview(context, input.token))),
  );

export const bookSlot = procedure({
  access: "anyone",
  route: "POST /bookings/{token}",
  summary: "Book a slot, or move to another; 409 with the fresh slots when it is taken",
  limit: classroomLimit("bookings"),
  audit: "interview.booked",
})
  .input(bookingInput)
  .output(booking)
  .handler(async ({ input, context }) => {
    const details = await lockDetails(context, await linkedInterview(context, input.token));
    context.about({ candidateId: details.candidateId, targetId: details.id });
    await takeLanguageIfNone(context, eq(candidates.id, details.candidateId));
    return presentBooking(context, await book(context, details, input, "candidate"));
  });

export const declineBooking = procedure({
  access: "anyone",
  route: "POST /bookings/{token}/decline",
  summary: "Decline an inquiry, or cancel the booked interview",
  limit: classroomLimit("bookings"),
  audit: "interview.declined",
})
  .input(declineInput)
  .output(booking)
  .handler(async ({ input, context }) => {
    const details = await lockDetails(context, await linkedInterview(context, input.token));
    context.about({ candidateId: details.candidateId, targetId: details.id });
    if (details.endedAt) return presentBooking(context, details);
    if (!isBookable(details, context.now))
      throw conflict(t`This can no longer be done here. Please contact the school.`);
    return presentBooking(context, await callOff(context, details, "candidate", input.note));
  });

export const downloadBooking = procedure({
  access: "anyone",
  route: "GET /bookings/{token}/invitation",
  summary: "Download the calendar invitation",
  ...downloadRoute("text/calendar"),
})
  .input(byToken)
  .output(download)
  .handler(async ({ input, context }) => {
    const details = await findDetails(context, await linkedInterview(context, input.token));
    const speech = await speechFor(context, { to: "", candidateId: details.candidateId, language: learnersLanguage() });
    return speaking(speech, () => downloadInvitationFor(context, details, candidateAttendee(details)));
  });

export const createBookingLink = procedure({
  access: ["student"],
  route: "POST /interviews/{id}/booking-link",
  summary: "Get a link for picking the time of one's own interview",
  limit: classroomLimit("booking-links"),
})
  .input(byId)
  .output(z.object({ url: z.string() }))
  .handler(async ({ input, context }) => ({
    url: await issueBookingLink(context, await findDetails(context, visibleInterview(context.actor, input.id))),
  }));
