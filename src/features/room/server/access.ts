import { visibleInterview } from "~/features/interviews/server/access";
import { type Details, findDetails, panelOf } from "~/features/interviews/server/details";
import type { Actor, ActorScope } from "~/platform/server/context";
import { notFound } from "~/platform/server/errors";
import { DAY_MS } from "~/platform/time";

export const ROOM_ROLES = ["employer", "hr", "student"] as const;

export function isListed(details: Details, { id, role }: Actor): boolean {
  return role === "student" || panelOf(details).some((person) => person.id === id);
}

/** For an interview that the actor may see. The company's HR users may sit in without being listed. */
export function mayJoin(details: Details, actor: Actor, now: Date): boolean {
  const { status, startsAt } = details;
  // One interviewer's feedback must not put the others out.
  const open = status === "booked" || (status === "completed" && startsAt !== null && +now < +startsAt + DAY_MS);
  return open && (actor.role === "hr" || (actor.role !== "staff" && isListed(details, actor)));
}

export async function findOpenRoom(scope: ActorScope, id: string): Promise<Details> {
  const details = await findDetails(scope, visibleInterview(scope.actor, id));
  if (!mayJoin(details, scope.actor, scope.now)) throw notFound();
  return details;
}
