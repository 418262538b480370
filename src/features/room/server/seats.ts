import { and, eq, gt, type SQL } from "drizzle-orm";
import { BEAT_MS } from "~/features/room/labels";
import type { Presence } from "~/features/room/protocol";
import type { MediaState } from "~/features/room/schemas";
import { inTransaction, type Scope } from "~/platform/server/context";
import type { Entrant } from "./access";
import { announce } from "./bus";
import { roomSeats, rooms } from "./tables";

const SILENCE_MS = 3.5 * BEAT_MS;

const NO_MEDIA: MediaState = { microphone: false, camera: false, screen: false };

export interface Seat {
  interviewId: string;
  peerId: string;
}

const ownSeat = ({ interviewId, peerId }: Seat): SQL | undefined =>
  and(eq(roomSeats.interviewId, interviewId), eq(roomSeats.peerId, peerId));

export function peopleIn({ db, now }: Scope, interviewId: string): Promise<(Presence & { guest: boolean })[]> {
  const { peerId, userId, media, name, guest } = roomSeats;
  return db
    .select({ peerId, userId, media, name, guest })
    .from(roomSeats)
    .where(and(eq(roomSeats.interviewId, interviewId), gt(roomSeats.seenAt, new Date(+now - SILENCE_MS))))
    .orderBy(name);
}

/** False when the room is full. Those who are listed always have a seat. It takes the place of the person's earlier one. */
export function takeSeat(
  outer: Scope,
  peerId: string,
  { interviewId, personId: userId, name, guestSeats }: Entrant,
): Promise<boolean> {
  return inTransaction(outer, async (scope) => {
    await scope.db.select().from(rooms).where(eq(rooms.id, interviewId)).for("no key update");
    const guests = (await peopleIn(scope, interviewId)).filter((one) => one.guest && one.userId !== userId);
    if (guestSeats !== undefined && guests.length >= guestSeats) return false;
    const fresh = { peerId, name, guest: guestSeats !== undefined, media: NO_MEDIA, seenAt: scope.now };
    await scope.db
      .insert(roomSeats)
      .values({ interviewId, userId, ...fresh })
      .onConflictDoUpdate({ target: [roomSeats.interviewId, roomSeats.userId], set: fresh });
    await announce(scope, { interviewId });
    return true;
  });
}

export async function keepSeat(scope: Scope, seat: Seat, media?: MediaState): Promise<void> {
  await scope.db
    .update(roomSeats)
    .set({ seenAt: scope.now, ...(media && { media }) })
    .where(ownSeat(seat));
  await announce(scope, { interviewId: seat.interviewId });
}

export async function holdsSeat({ db }: Scope, seat: Seat): Promise<boolean> {
  return (await db.$count(roomSeats, ownSeat(seat))) > 0;
}

export async function leaveSeat(scope: Scope, seat: Seat): Promise<void> {
  await scope.db.delete(roomSeats).where(ownSeat(seat));
  await announce(scope, { interviewId: seat.interviewId });
}
