import { and, eq, inArray, isNull, not, sql } from "drizzle-orm";
import { grantInput, grants } from "~/features/accounts/grant-schemas";
import { byUserId } from "~/features/accounts/schemas";
import { DONE, done } from "~/platform/fields";
import { STAFF } from "~/platform/roles";
import { type AuditDetails, writeAudit } from "~/platform/server/audit";
import type { ActorScope, RequestScope, Scope } from "~/platform/server/context";
import { conflict, invalid } from "~/platform/server/errors";
import type { Events } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { lockAccounts } from "./account-writes";
import { mailStaff } from "./staff";
import { selfIdentificationGrants as table, users } from "./tables";
import { findUser, hasJoined, isActive } from "./users";

// Who may read people's demographic answers, and live figures of them. No role may, and no API key.

const standing = isNull(table.revokedAt);

const mayBeGiven = and(inArray(users.role, STAFF), isActive, hasJoined);

export async function holdsGrant({ db, actor }: ActorScope): Promise<boolean> {
  return !actor.byKey && (await db.$count(table, and(eq(table.userId, actor.id), standing))) > 0;
}

/** Ask this before reading answers for anybody but their owner. A yes is logged as a read. */
export async function openAnswers(
  scope: RequestScope & ActorScope,
  action: "self_identification.read" | "self_identification.figures_read",
  about: AuditDetails = {},
): Promise<boolean> {
  const allowed = await holdsGrant(scope);
  if (allowed) await writeAudit(scope, action, about);
  return allowed;
}

export const listGrants = procedure({
  access: ["answers.grant"],
  route: "GET /self-identification-grants",
  summary: "List who may read self-identification",
})
  .output(grants)
  .handler(async ({ context: { db } }) => {
    const { id, name } = users;
    const holds = sql`exists (select from ${table} where ${and(eq(table.userId, users.id), standing)})`;
    return {
      items: await db
        .select({ userId: id, name, reason: table.reason, grantedAt: table.grantedAt })
        .from(table)
        .innerJoin(users, eq(id, table.userId))
        .where(standing)
        .orderBy(name),
      eligible: await db
        .select({ id, name })
        .from(users)
        .where(and(mayBeGiven, not(holds)))
        .orderBy(name),
    };
  });

export const grantAnswers = procedure({
  access: ["answers.grant"],
  sessionOnly: true,
  route: "POST /self-identification-grants",
  summary:
    "Let a member of staff read self-identification, for a reason that goes in the audit log. Every admin is told",
  audit: "self_identification.granted",
})
  .input(grantInput)
  .output(done)
  .handler(async ({ input: { userId, reason }, context }) => {
    const { db, actor, now } = context;
    await lockAccounts(context, [userId]);
    const [holder] = await db
      .select()
      .from(users)
      .where(and(eq(users.id, userId), mayBeGiven));
    if (!holder) throw invalid("userId", "Please choose a member of staff who has joined.");
    const [grant] = await db.insert(table).values({ userId, reason, grantedAt: now }).onConflictDoNothing().returning();
    if (!grant) throw conflict(`${holder.name} may read them already.`, "userId");
    context.about({ userId, targetId: grant.id });
    await mailStaff(context, "answers.grant", {}, async () => ({
      subject: `${holder.name} may now read self-identification`,
      blocks: [
        `${(await findUser(context, actor.id)).name} gave this reason: ${reason}`,
        "Each read is in the audit log. Any admin can take the special permission back, under Staff.",
      ],
    }));
    return DONE;
  });

export async function endGrantOf({ db, now }: Scope, { userId }: Events["accountDeactivated"]): Promise<void> {
  await db
    .update(table)
    .set({ revokedAt: now })
    .where(and(eq(table.userId, userId), standing));
}

export const revokeAnswers = procedure({
  access: ["answers.grant"],
  route: "DELETE /self-identification-grants/{userId}",
  summary: "Take back somebody's special permission to read self-identification",
  audit: "self_identification.revoked",
})
  .input(byUserId)
  .output(done)
  .handler(async ({ input, context }) => {
    context.about(input);
    await endGrantOf(context, input);
    return DONE;
  });
