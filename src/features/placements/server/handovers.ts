import { and, asc, desc, eq, not, type SQL, sql } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { decidingFeedback } from "~/features/interviews/server/access";
import { feedback, interviews } from "~/features/interviews/server/tables";
import { type Handover, handover, handoverQuery } from "~/features/placements/schemas";
import { type List, type ListQuery, listOf } from "~/platform/lists";
import { fullName } from "~/platform/names";
import type { ActorScope } from "~/platform/server/context";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { found } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { COMPANY_ROLES, handledBy, standingHire, visibleDealings } from "./access";
import { offers } from "./tables";

/** For a query on interviews joined to their feedback: the company has made an offer since. */
export const offerFollowed: SQL = sql`exists (select from ${offers} o where o.candidate_id = ${interviews.candidateId}
  and o.organization_id = ${interviews.organizationId} and o.made_at >= ${feedback.submittedAt})`;

const latestAcceptance = sql`not exists (select from ${feedback} f join ${interviews} i on i.id = f.interview_id
  where i.candidate_id = ${interviews.candidateId} and i.organization_id = ${interviews.organizationId}
    and f.deciding and f.decision = 'Accepted' and f.submitted_at > ${feedback.submittedAt})`;

async function findHandovers(
  { db, actor }: ActorScope,
  which: SQL | undefined,
  paging: ListQuery,
): Promise<List<Handover>> {
  const accepted = and(decidingFeedback, eq(feedback.decision, "Accepted"));
  const select = () =>
    db
      .select({
        id: candidates.id,
        first: candidates.first,
        last: candidates.last,
        role: interviews.role,
        requirementId: interviews.requirementId,
        handedTo: users.name,
        acceptedAt: feedback.submittedAt,
      })
      .from(interviews)
      .innerJoin(feedback, accepted)
      .innerJoin(candidates, eq(candidates.id, interviews.candidateId))
      .innerJoin(users, eq(users.id, feedback.handedToId))
      .where(and(visibleDealings(actor, interviews), latestAcceptance, which))
      .$dynamic();
  const page = await fetchPage(db, select, [desc(feedback.submittedAt), asc(interviews.id)], paging);
  return { ...page, items: page.items.map((row) => ({ ...row, name: fullName(row) })) };
}

export async function findHandover(scope: ActorScope, candidateId: string, also?: SQL): Promise<Handover> {
  return found((await findHandovers(scope, and(eq(candidates.id, candidateId), also), { page: 1, pageSize: 2 })).items);
}

export const listHandovers = procedure({
  access: COMPANY_ROLES,
  route: "GET /handovers",
  summary: "List the candidates whom the company has accepted, latest first",
})
  .input(handoverQuery)
  .output(listOf(handover))
  .handler(({ input, context }) => {
    const needs = {
      offer: and(not(offerFollowed), not(standingHire(candidates.id))),
      documents: handledBy(context.actor, interviews),
    };
    const words = matchesWords([candidates.first, candidates.last, interviews.role], input.q);
    return findHandovers(context, and(input.needs && needs[input.needs], words), input);
  });
