import { and, eq, gt, inArray, ne, sql } from "drizzle-orm";
import * as z from "zod";
import { type Booking, booking, bookingInput } from "~/features/interviews/schemas";
import { freeSlots, offeredSlots, type Period } from "~/features/interviews/slots";
import { byId, byToken } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { conflict, invalid } from "~/platform/server/errors";
import { issueLink, type LinkKind, readLinkTarget } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit, enforceLimit, type RateLimit } from "~/platform/server/rate-limit";
import { DAY_MS } from "~/platform/time";
import { visibleInterview } from "./access";
import { type Details, findDetails, isBookable, stateOf } from "./details";
import { mailBooking } from "./mail";
import { attendances, interviews } from "./tables";

const BOOKING_LINK: LinkKind = { path: "/book", validMs: 60 * DAY_MS };

/** Every move mails the interviewer. */
const MOVES: RateLimit = { name: "booking-moves", max: 20, minutes: 60 };

export function issueBookingLink(scope: Scope, { id, candidateId }: Details): Promise<string> {
  return issueLink(scope, BOOKING_LINK, { candidateId, targetId: id });
}

async function followLink(scope: Scope, token: string): Promise<Details> {
  return findDetails(scope, eq(interviews.id, await readLinkTarget(scope, BOOKING_LINK, token)));
}

const attendeesOf = ({ candidateId, interviewerId }: Details): string[] => [candidateId, interviewerId].sort();

async function slotsFor({ db, now }: Scope, details: Details): Promise<Period[]> {
  if (!isBookable(details, now)) return [];
  const { personId, interviewId, end } = attendances;
  const elsewhere = and(inArray(personId, attendeesOf(details)), ne(interviewId, details.id), gt(end, now));
  return freeSlots(details, await db.select().from(attendances).where(elsewhere), now);
}

async function presentBooking(scope: Scope, details: Details): Promise<Booking> {
  const starts = (await slotsFor(scope, details)).map(({ start }) => start);
  const slots = starts.filter((start) => start.getTime() !== details.startsAt?.getTime());
  return { ...details, state: stateOf(details, scope.now), slots };
}

/** Bookings that share a person take turns, in a fixed order, so each sees the last one's result and none deadlocks. */
async function lockCalendars({ db }: Scope, details: Details): Promise<void> {
  for (const personId of attendeesOf(details)) {
    await db.execute(sql`select pg_advisory_xact_lock(hashtextextended(${personId}, 0))`);
  }
  await db.select().from(interviews).where(eq(interviews.id, details.id)).for("no key update");
}

async function reserve({ db, now }: Scope, details: Details, slot: Period): Promise<Details> {
  const interviewId = details.id;
  const sequence = details.startsAt ? details.sequence + 1 : 0;
  const changes = { status: "booked", startsAt: slot.start, bookedAt: now, sequence } as const;
  await db.update(interviews).set(changes).where(eq(interviews.id, interviewId));
  await db.delete(attendances).where(eq(attendances.interviewId, interviewId));
  await db.insert(attendances).values(attendeesOf(details).map((personId) => ({ interviewId, personId, ...slot })));
  return { ...details, ...changes };
}

export const getBooking = procedure({
  access: "anyone",
  route: "GET /bookings/{token}",
  summary: "List the free slots of an inquiry",
})
  .input(byToken)
  .output(booking)
  .handler(async ({ input, context }) => presentBooking(context, await followLink(context, input.token)));

export const bookSlot = procedure({
  access: "anyone",
  route: "POST /bookings/{token}",
  summary: "Book a slot, or move to another; 409 when it is taken",
  limit: classroomLimit("bookings"),
  audit: "interview.booked",
})
  .input(bookingInput)
  .output(booking)
  .handler(async ({ input, context }) => {
    await lockCalendars(context, await followLink(context, input.token));
    const details = await followLink(context, input.token);
    context.about({ candidateId: details.candidateId, targetId: details.id });
    const wanted = new Date(input.start).getTime();
    if (details.startsAt?.getTime() === wanted) return presentBooking(context, details);
    if (!isBookable(details, context.now)) throw conflict("The time of this interview can no longer be chosen.");

    const isWanted = (slot: Period): boolean => slot.start.getTime() === wanted;
    if (!offeredSlots(details).some(isWanted)) throw invalid("start", "Please choose one of the times on offer.");
    const slot = (await slotsFor(context, details)).find(isWanted);
    if (!slot) throw conflict("That time has just been taken. Please pick another.", "start");
    await enforceLimit(context, MOVES, details.id);

    const booked = await reserve(context, details, slot);
    const url = await issueBookingLink(context, booked);
    await mailBooking(context, booked, slot, { timeZone: input.timeZone ?? booked.timeZone, url });
    return presentBooking(context, booked);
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
