import { and, eq, gt, type SQL } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { type Details, lockDetails, panelOf } from "~/features/interviews/server/details";
import { interviews } from "~/features/interviews/server/tables";
import { BEAT_MS, MAX_PEOPLE } from "~/features/room/labels";
import type { Presence } from "~/features/room/protocol";
import type { MediaState } from "~/features/room/schemas";
import { type Actor, inTransaction, type Scope } from "~/platform/server/context";
import { isListed } from "./access";
import { announce } from "./bus";
import { roomSeats } from "./tables";

const SILENCE_MS = 3.5 * BEAT_MS;

const NO_MEDIA: MediaState = { microphone: false, camera: false, screen: false };

export interface Seat {
  interviewId: string;
  peerId: string;
}

const ownSeat = ({ interviewId, peerId }: Seat): SQL | undefined =>
  and(eq(roomSeats.interviewId, interviewId), eq(roomSeats.peerId, peerId));

export function peopleIn({ db, now }: Scope, interviewId: string): Promise<(Presence & { role: string })[]> {
  const { peerId, userId, media } = roomSeats;
  return db
    .select({ peerId, userId, media, name: users.name, role: users.role })
    .from(roomSeats)
    .innerJoin(users, eq(users.id, userId))
    .where(and(eq(roomSeats.interviewId, interviewId), gt(roomSeats.seenAt, new Date(+now - SILENCE_MS))))
    .orderBy(users.name);
}

/** Those who are listed always have a seat. The others share what is left. */
async function hasRoomFor(scope: Scope, details: Details, actor: Actor): Promise<boolean> {
  if (isListed(details, actor)) return true;
  const listed = panelOf(details).map(({ id }) => id);
  const guests = (await peopleIn(scope, details.id)).filter(
    ({ userId, role }) => role === "hr" && userId !== actor.id && !listed.includes(userId),
  );
  return 1 + listed.length + guests.length < MAX_PEOPLE;
}

/** False when the room is full. It takes the place of the person's earlier seat. */
export function takeSeat(outer: Scope, { interviewId, peerId }: Seat, actor: Actor): Promise<boolean> {
  return inTransaction(outer, async (scope) => {
    if (!(await hasRoomFor(scope, await lockDetails(scope, eq(interviews.id, interviewId)), actor))) return false;
    const fresh = { peerId, media: NO_MEDIA, seenAt: scope.now };
    await scope.db
      .insert(roomSeats)
      .values({ interviewId, userId: actor.id, ...fresh })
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
