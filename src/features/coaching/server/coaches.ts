import { and, eq, isNull } from "drizzle-orm";
import type { Colleague } from "~/features/accounts/server/staff";
import { readStaff } from "~/features/accounts/server/staff";
import { users } from "~/features/accounts/server/tables";
import { hasJoined } from "~/features/accounts/server/users";
import { appointments, publishedHours } from "~/features/appointments/server/tables";
import type { Candidate } from "~/features/candidates/server/access";
import { canOpen } from "~/features/desk/server/access";
import { tasks } from "~/features/desk/server/tables";
import { may } from "~/platform/permissions";
import type { Scope } from "~/platform/server/context";
import { anyRows } from "~/platform/server/database/any-rows";
import { absenceQuestions, helpGiven } from "./tables";
export const isCoach = (colleague: Colleague): boolean => may(colleague, "notes.coaching");

/** A person's coach is their owner, where that is somebody who coaches. */
export async function coachOf(
  scope: Scope,
  { id, ownerId }: Pick<Candidate, "id" | "ownerId">,
): Promise<Colleague | undefined> {
  const [owner] = ownerId ? await readStaff(scope, eq(users.id, ownerId)) : [];
  return owner && isCoach(owner) && (await canOpen(scope, owner, { candidateId: id })) ? owner : undefined;
}

/** Their coach, and else the one with the fewest open tasks. An admin comes last. */
export async function coachOnDuty(
  scope: Scope,
  person: Pick<Candidate, "id" | "ownerId">,
): Promise<Colleague | undefined> {
  const own = await coachOf(scope, person);
  if (own && may(own, "tasks.use")) return own;
  const ranked = [];
  for (const one of await readStaff(scope, hasJoined)) {
    if (!isCoach(one) || !may(one, "tasks.use") || !(await canOpen(scope, one, { candidateId: person.id }))) continue;
    const load = await scope.db.$count(tasks, and(eq(tasks.assigneeId, one.id), isNull(tasks.doneAt)));
    ranked.push({ one, load, isAdmin: Number(may(one, "answers.grant")) });
  }
  return ranked.sort((a, b) => a.isAdmin - b.isAdmin || a.load - b.load)[0]?.one;
}

export function holdsCoaching({ db }: Scope): Promise<boolean> {
  return anyRows(
    db,
    absenceQuestions,
    helpGiven,
    [publishedHours, eq(publishedHours.purpose, "coaching")],
    [appointments, eq(appointments.purpose, "coaching")],
  );
}
