import { and, desc, eq, getTableColumns, isNull, or, type SQL } from "drizzle-orm";
import { visibleCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { holdInput, legalHold } from "~/features/privacy/schemas";
import { DONE, done, id } from "~/platform/fields";
import { listOf, listQuery } from "~/platform/lists";
import type { Scope } from "~/platform/server/context";
import { fetchPage, matchesFolded } from "~/platform/server/database/listing";
import { conflict } from "~/platform/server/errors";
import type { Asked } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { isHeld, legalHolds } from "./tables";

const standingOn = (candidateId: string): SQL | undefined =>
  and(eq(legalHolds.candidateId, candidateId), isNull(legalHolds.liftedAt));

/** Lock the candidate first: placing a hold does too. */
export async function isOnHold({ db }: Scope, candidateId: string): Promise<boolean> {
  return (await db.$count(legalHolds, standingOn(candidateId))) > 0;
}

export async function answerUnderHold(
  { db }: Scope,
  { candidateId, userId, email }: Asked<"isUnderHold">,
): Promise<boolean> {
  const named = or(
    candidateId ? eq(candidates.id, candidateId) : undefined,
    userId ? eq(candidates.userId, userId) : undefined,
    email ? eq(candidates.email, email) : undefined,
  );
  return named !== undefined && (await db.$count(candidates, and(named, isHeld(candidates.id, "id")))) > 0;
}

export const placeLegalHold = procedure({
  access: ["privacy.manage"],
  route: "POST /candidates/{id}/legal-hold",
  summary: "Keep a candidate from being erased, merged or removed by a retention period",
  audit: "legal_hold.placed",
})
  .input(holdInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id: candidateId } = await lockCandidate(context, visibleCandidate(context.actor, input.id));
    if (await isOnHold(context, candidateId)) throw conflict("This person is already under a legal hold.");
    await context.db.insert(legalHolds).values({ candidateId, reason: input.reason, placedAt: context.now });
    context.about({ candidateId });
    return DONE;
  });

export const liftLegalHold = procedure({
  access: ["privacy.manage"],
  route: "POST /candidates/{id}/legal-hold/lifting",
  summary: "Lift a candidate's legal hold",
  audit: "legal_hold.lifted",
})
  .input(holdInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id: candidateId } = await lockCandidate(context, visibleCandidate(context.actor, input.id));
    const { rowCount } = await context.db
      .update(legalHolds)
      .set({ liftedAt: context.now, liftReason: input.reason })
      .where(standingOn(candidateId));
    if (!rowCount) throw conflict("This person is not under a legal hold.");
    context.about({ candidateId });
    return DONE;
  });

export const listLegalHolds = procedure({
  access: ["privacy.manage"],
  route: "GET /legal-holds",
  summary: "List the standing legal holds, or all that one candidate has had, latest first",
})
  .input(listQuery.extend({ candidateId: id.optional() }))
  .output(listOf(legalHold))
  .handler(({ input, context: { db } }) => {
    const which = input.candidateId ? eq(legalHolds.candidateId, input.candidateId) : isNull(legalHolds.liftedAt);
    const select = () =>
      db
        .select({ ...getTableColumns(legalHolds), name: candidateName })
        .from(legalHolds)
        .innerJoin(candidates, eq(candidates.id, legalHolds.candidateId))
        .where(and(which, matchesFolded(candidates.searchText, input.q)))
        .$dynamic();
    return fetchPage(db, select, [desc(legalHolds.placedAt), desc(legalHolds.id)], input);
  });
