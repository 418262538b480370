import { and, asc, desc, eq, type SQL } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { Process } from "~/features/interviews/process";
import { decidingFeedback } from "~/features/interviews/server/access";
import { processBetween, readProcesses } from "~/features/interviews/server/processes";
import { feedback, interviews } from "~/features/interviews/server/tables";
import { type Handover, handover, handoverQuery } from "~/features/placements/schemas";
import { type List, type ListQuery, listOf } from "~/platform/lists";
import { fullName } from "~/platform/names";
import type { ActorScope } from "~/platform/server/context";
import { organizationOf } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { found } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { COMPANY_ROLES, handledBy, visibleDealings } from "./access";

async function findHandovers(
  scope: ActorScope,
  processes: Process[],
  which: SQL | undefined,
  paging: ListQuery,
): Promise<List<Handover>> {
  const { db, actor } = scope;
  const accepted = isAnyOf(
    interviews.id,
    processes.flatMap(({ acceptance }) => acceptance?.id ?? []),
  );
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
      .innerJoin(feedback, decidingFeedback)
      .innerJoin(candidates, eq(candidates.id, interviews.candidateId))
      .innerJoin(users, eq(users.id, feedback.handedToId))
      .where(and(visibleDealings(actor, interviews), accepted, which))
      .$dynamic();
  const page = await fetchPage(db, select, [desc(feedback.submittedAt), asc(interviews.id)], paging);
  return { ...page, items: page.items.map((row) => ({ ...row, name: fullName(row) })) };
}

export async function findHandover(scope: ActorScope, candidateId: string, also?: SQL): Promise<Handover> {
  const process = await processBetween(scope, { candidateId, organizationId: organizationOf(scope.actor) });
  return found((await findHandovers(scope, [process], also, { page: 1, pageSize: 2 })).items);
}

export const listHandovers = procedure({
  access: COMPANY_ROLES,
  route: "GET /handovers",
  summary: "List the candidates whom the company has accepted, latest first",
})
  .input(handoverQuery)
  .output(listOf(handover))
  .handler(async ({ input, context }) => {
    const { actor } = context;
    const all = await readProcesses(context, eq(interviews.organizationId, organizationOf(actor)));
    const processes = all.filter(({ state }) => input.needs !== "offer" || state === "accepted");
    const words = matchesWords([candidates.first, candidates.last, interviews.role], input.q);
    const theirs = input.needs === "documents" ? handledBy(actor, interviews) : undefined;
    return findHandovers(context, processes, and(theirs, words), input);
  });
