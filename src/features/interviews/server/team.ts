import { and, eq, inArray, sql } from "drizzle-orm";
import { organizations, users } from "~/features/accounts/server/tables";
import { isActive } from "~/features/accounts/server/users";
import type { InquiryOptions } from "~/features/interviews/schemas";
import type { Actor, Scope } from "~/platform/server/context";
import { invalid } from "~/platform/server/errors";
import { interviewColleagues } from "./tables";

export function teamAt({ db }: Scope, organizationId: string): Promise<InquiryOptions["team"]> {
  return db
    .select({ id: users.id, name: users.name, title: users.title, manages: sql<boolean>`${users.role} = 'employer'` })
    .from(users)
    .where(and(eq(users.organizationId, organizationId), inArray(users.role, ["employer", "hr"]), isActive))
    .orderBy(users.name, users.id);
}

/** The manager as they would be if signed in, for the school to act on their behalf within their rights. */
export async function managerActor({ db }: Scope, id: string): Promise<Actor> {
  const [manager] = await db
    .select({ organizationId: organizations.id, approvedAt: organizations.approvedAt })
    .from(users)
    .innerJoin(organizations, eq(organizations.id, users.organizationId))
    .where(and(eq(users.id, id), eq(users.role, "employer"), isActive));
  if (!manager?.approvedAt) throw invalid("interviewerId", "Please choose a hiring manager of an approved company.");
  const { organizationId } = manager;
  return {
    id,
    role: "employer",
    permissions: [],
    organizationId,
    organizationApproved: true,
    sessionId: "",
    candidateId: null,
    owesTwoStep: false,
  };
}

/** Without repeats and without the interviewer, in a fixed order. */
export async function checkColleagues(
  scope: Scope,
  organizationId: string,
  interviewerId: string,
  ids: string[],
): Promise<string[]> {
  const wanted = [...new Set(ids)].filter((id) => id !== interviewerId).sort();
  const team = wanted.length > 0 ? await teamAt(scope, organizationId) : [];
  if (!wanted.every((id) => team.some((member) => member.id === id))) {
    throw invalid("colleagueIds", "Please choose colleagues from your own company.");
  }
  return wanted;
}

export async function setColleagues({ db }: Scope, interviewId: string, userIds: string[]): Promise<void> {
  await db.delete(interviewColleagues).where(eq(interviewColleagues.interviewId, interviewId));
  if (userIds.length > 0)
    await db.insert(interviewColleagues).values(userIds.map((userId) => ({ interviewId, userId })));
}
