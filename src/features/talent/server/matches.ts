import { candidates } from "~/features/candidates/server/tables";
import { matchedCandidate, matchQuery } from "~/features/talent/schemas";
import { listOf } from "~/platform/lists";
import { withTotal } from "~/platform/server/database/listing";
import { found } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { judgeOf, wantedBy } from "./judging";
import { candidateFilters } from "./list";
import { rankCandidates } from "./ranking";
import { findRequirement } from "./requirements";
import { summarize } from "./summaries";

export const listMatches = procedure({
  access: ["employer"],
  route: "GET /requirements/{id}/matches",
  summary: "Rank the available candidates for a requirement, with the reasons",
})
  .input(matchQuery)
  .output(listOf(matchedCandidate))
  .handler(async ({ input, context }) => {
    const { db, actor } = context;
    const wanted = found(await wantedBy(context, [await findRequirement(context, input.id)]));
    const among = await candidateFilters(db, actor, input);
    const ids = await rankCandidates(db, wanted, among, input);
    const judge = await judgeOf(context, ids, wanted.skills);
    const summaries = await summarize(
      db,
      actor,
      ids.map((id) => ({ id })),
    );
    const items = summaries.flatMap((summary) => judge(summary.id, wanted).map((match) => ({ ...summary, match })));
    return withTotal(db, items, () => db.select({ id: candidates.id }).from(candidates).where(among).$dynamic(), input);
  });
