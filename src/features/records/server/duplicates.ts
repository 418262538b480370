import { inArray } from "drizzle-orm";
import type * as z from "zod";
import { findCandidate } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { likelyDuplicate, pairInput, suggestionQuery } from "~/features/records/schemas";
import { candidateFilters } from "~/features/talent/server/list";
import { summarize } from "~/features/talent/server/summaries";
import { DONE, done } from "~/platform/fields";
import type { List } from "~/platform/lists";
import { listOf, withoutPaging } from "~/platform/lists";
import { fullName } from "~/platform/names";
import type { ActorScope } from "~/platform/server/context";
import { longScope } from "~/platform/server/context";
import type { Database } from "~/platform/server/database/connection";
import { invalid } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { pageOfPairs } from "./pairs";
import { namesakes } from "./tables";

type Pair = z.output<typeof likelyDuplicate>;

async function findPairs({ db, actor }: ActorScope, input: z.output<typeof suggestionQuery>): Promise<List<Pair>> {
  const { q, candidateId } = input;
  const involving = q || candidateId ? await candidateFilters(db, actor, { q, ids: candidateId }) : undefined;
  const page = await pageOfPairs(db, involving, input);
  const ids = page.items.flatMap(({ olderId, newerId }) => [olderId, newerId]);
  const people = await summarize(db, actor, await db.select().from(candidates).where(inArray(candidates.id, ids)));
  const items = page.items.flatMap(({ olderId, newerId, sameName, samePhone }) => {
    const [older, newer] = [olderId, newerId].map((id) => people.find((person) => person.id === id));
    return older && newer ? [{ id: `${olderId} ${newerId}`, older, newer, sameName, samePhone }] : [];
  });
  return { ...page, items };
}

export const listLikelyDuplicates = procedure({
  access: ["people.import"],
  route: "GET /likely-duplicates",
  summary: "List pairs of records with the same name or phone number, the likeliest first",
})
  .input(suggestionQuery)
  .output(listOf(likelyDuplicate))
  .handler(({ input, context }) => findPairs(context, input));

export async function noteNamesakes(db: Database, one: string, other: string): Promise<void> {
  const [candidateId, otherId] = one < other ? [one, other] : [other, one];
  await db.insert(namesakes).values({ candidateId, otherId }).onConflictDoNothing();
}

export const dismissDuplicate = procedure({
  access: ["people.import"],
  route: "PUT /candidates/{id}/namesakes/{otherId}",
  summary: "Say that two records are different people, so that they are not suggested again",
  audit: "candidate.told_apart",
})
  .input(pairInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const [one, other] = [await findCandidate(context, input.id), await findCandidate(context, input.otherId)];
    if (one.id === other.id) throw invalid("otherId", "Please choose two different records.");
    context.about({ candidateId: one.id, targetId: other.id });
    await noteNamesakes(context.db, one.id, other.id);
    return DONE;
  });

export const exportLikelyDuplicates = procedure({
  access: ["people.import"],
  route: "GET /likely-duplicates/export",
  summary: "Export the pairs that the search matches",
  audit: "likely_duplicates.exported",
  ...CSV_ROUTE,
})
  .input(suggestionQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context: { services, now, actor } }) =>
    csvExport<Pair>(
      "likely-duplicates",
      {
        "Older record": ({ older }) => fullName(older),
        "Its email": ({ older }) => older.email ?? null,
        "Newer record": ({ newer }) => fullName(newer),
        "Newer email": ({ newer }) => newer.email ?? null,
        Same: ({ sameName, samePhone }) => [sameName && "name", samePhone && "phone"].filter(Boolean).join(" and "),
      },
      (paging) => findPairs({ ...longScope(services, now), actor }, { ...input, ...paging }),
    ),
  );
