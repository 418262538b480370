// No task or person stays with somebody who has left, or who can no longer open them.
import { and, eq, isNull, not, type SQL, sql } from "drizzle-orm";
import { setPartnersOwner } from "~/features/accounts/server/organizations";
import { personWithin } from "~/features/accounts/server/reach";
import type { Colleague } from "~/features/accounts/server/staff";
import { readStaff } from "~/features/accounts/server/staff";
import { organizations } from "~/features/accounts/server/tables";
import { hasJoined } from "~/features/accounts/server/users";
import { covers } from "~/features/accounts/staff-roles";
import type { UnfinishedWork } from "~/features/accounts/views";
import { lockCandidates } from "~/features/candidates/server/locks";
import { editRecords } from "~/features/candidates/server/record";
import { candidates } from "~/features/candidates/server/tables";
import { may } from "~/platform/permissions";
import { isStaff } from "~/platform/roles";
import type { Actor, Scope, TransactionScope } from "~/platform/server/context";
import { invalid } from "~/platform/server/errors";
import type { Asked, Events } from "~/platform/server/events";
import { visibleTasks } from "./access";
import { tasks } from "./tables";

const openTasksOf = (userId: string): SQL | undefined => and(eq(tasks.assigneeId, userId), isNull(tasks.doneAt));

async function giveOwned(scope: TransactionScope, which: SQL | undefined, ownerId: string | null): Promise<void> {
  const people = await lockCandidates(scope, which);
  await editRecords(
    scope,
    people.map(({ id, userId }) => ({ id, userId, ownerId })),
  );
}

export async function workOfStaff(
  scope: Scope,
  { user, by }: Asked<"unfinishedWork">,
): Promise<UnfinishedWork | undefined> {
  if (!isStaff(user.role)) return undefined;
  const { db } = scope;
  const counts: [number, string, string][] = [
    [await db.$count(tasks, openTasksOf(user.id)), "open task", "open tasks"],
    [await db.$count(candidates, eq(candidates.ownerId, user.id)), "person to look after", "people to look after"],
    [await db.$count(organizations, eq(organizations.ownerId, user.id)), "partner", "partners"],
  ];
  const able = (await readStaff(scope)).filter((one) => one.id !== user.id && may(one, "tasks.use"));
  return {
    work: counts.flatMap(([count, one, several]) => (count > 0 ? `${count} ${count === 1 ? one : several}` : [])),
    successors: able.toSorted((a, b) => Number(b.id === by.id) - Number(a.id === by.id)),
  };
}

/** What `holder` cannot open: its tasks go to `fallbackId`, and it is left without an owner. */
async function relieve(scope: TransactionScope, holder: Colleague, fallbackId: string): Promise<void> {
  const { db } = scope;
  const open = may(holder, "people.read") ? personWithin(holder, candidates.id) : sql`false`;
  await giveOwned(scope, and(eq(candidates.ownerId, holder.id), not(open)), null);
  if (!may(holder, "hiring.read")) await setPartnersOwner(scope, eq(organizations.ownerId, holder.id), null);
  await db
    .update(tasks)
    .set({ assigneeId: fallbackId })
    .where(and(openTasksOf(holder.id), not(visibleTasks(holder))));
}

/** Whoever changed the rights, if they can open everything, and else the first admin who can. */
async function fallbackOf(scope: Scope, by?: Actor, leaverId?: string): Promise<string | undefined> {
  const all = (await readStaff(scope, hasJoined)).filter(
    (one) => one.id !== leaverId && !one.limits && covers(one, ["tasks.use", "hiring.read"]),
  );
  return (all.find(({ id }) => id === by?.id) ?? all.find((one) => may(one, "answers.grant")))?.id;
}

export async function handOnStaffWork(
  scope: TransactionScope,
  { user, successorId, by }: Events["accountLeaving"],
): Promise<void> {
  if (!isStaff(user.role)) return;
  const others = (await readStaff(scope)).filter(({ id }) => id !== user.id);
  const fallbackId = await fallbackOf(scope, by, user.id);
  const successor = others.find(({ id }) => id === (successorId ?? fallbackId));
  if (successorId && !successor) throw invalid("successorId", "Please choose a colleague whose account is open.");
  if (!successor || !fallbackId) return;
  await giveOwned(scope, eq(candidates.ownerId, user.id), successor.id);
  await setPartnersOwner(scope, eq(organizations.ownerId, user.id), successor.id);
  await scope.db.update(tasks).set({ assigneeId: successor.id }).where(openTasksOf(user.id));
  await relieve(scope, successor, fallbackId);
}

/** Also a chore, since a student can move out of somebody's campus. */
export async function relieveStranded(scope: TransactionScope, by?: Actor): Promise<void> {
  const fallbackId = await fallbackOf(scope, by);
  const narrow = (await readStaff(scope)).filter((one) => one.limits || !covers(one, ["tasks.use", "hiring.read"]));
  if (fallbackId) for (const holder of narrow) await relieve(scope, holder, fallbackId);
}
