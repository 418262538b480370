import { ORPCError } from "@orpc/server";
import { CALENDAR_UNKNOWN } from "~/features/calendars/labels";
import { hasUnknownCalendar } from "~/features/calendars/server/busy";
import type { Side } from "~/features/interviews/labels";
import { freeSlots, offeredSlots } from "~/features/interviews/slots";
import { t } from "~/platform/macros";
import type { RequestTransaction, Scope } from "~/platform/server/context";
import { conflict, invalid } from "~/platform/server/errors";
import { enforceLimit, type RateLimit } from "~/platform/server/rate-limit";
import { say } from "~/platform/words";
import { attendeesOf, busyTimes, lockCalendars } from "./busy";
import { changeInterview } from "./changes";
import { type Details, isBookable } from "./details";
import { mailBooking } from "./mail";

/** Every change mails the other side. */
export const CHANGES: RateLimit = { name: "booking-moves", max: 20, minutes: 60 };

/** The starts that it can be booked or moved to. */
async function slotsFor(scope: Scope, details: Details): Promise<Date[]> {
  if (!isBookable(details, scope.now)) return [];
  const busy = await busyTimes(scope, attendeesOf(details), details.id);
  return freeSlots(details, busy, scope.now)
    .map(({ start }) => start)
    .filter((start) => +start !== details.startsAt?.getTime());
}

/** The slots, and whether there are none because somebody's calendar cannot be read. */
export async function choicesFor(scope: Scope, details: Details): Promise<{ slots: Date[]; calendarUnknown: boolean }> {
  const slots = await slotsFor(scope, details);
  const noneLeft = slots.length === 0 && isBookable(details, scope.now);
  return { slots, calendarUnknown: noneLeft && (await hasUnknownCalendar(scope, attendeesOf(details))) };
}

export function slotTaken(slots: Date[]): Error {
  const message = t`That time has just been taken. Please pick another.`;
  return new ORPCError("CONFLICT", { message, data: { fields: { start: message }, slots } });
}

/** `details` must be locked. */
export async function book(
  scope: RequestTransaction,
  details: Details,
  choice: { start: string; timeZone?: string | undefined },
  by: Side,
): Promise<Details> {
  const wanted = new Date(choice.start);
  if (details.status === "booked" && details.startsAt?.getTime() === +wanted) return details;
  if (!isBookable(details, scope.now)) throw conflict(t`The time of this interview can no longer be chosen.`);
  if (!offeredSlots(details).some(({ start }) => +start === +wanted)) {
    throw invalid("start", t`Please choose one of the times on offer.`);
  }
  await lockCalendars(scope, attendeesOf(details));
  const { slots, calendarUnknown } = await choicesFor(scope, details);
  if (calendarUnknown) throw new ORPCError("CONFLICT", { message: say(CALENDAR_UNKNOWN), data: { slots } });
  if (!slots.some((start) => +start === +wanted)) throw slotTaken(slots);
  await enforceLimit(scope, CHANGES, details.id);
  const booked = await changeInterview(scope, details.id, {
    status: "booked",
    startsAt: wanted,
    bookedAt: scope.now,
    sequence: details.startsAt ? details.sequence + 1 : 0,
    candidateZone: choice.timeZone ?? details.candidateZone,
  });
  await mailBooking(scope, booked, by);
  return booked;
}
