import { inArray, type SQL, sql } from "drizzle-orm";
import type * as z from "zod";
import { findCandidate } from "~/features/candidates/server/access";
import { candidateFilters } from "~/features/candidates/server/list";
import { summarize } from "~/features/candidates/server/summaries";
import { candidates } from "~/features/candidates/server/tables";
import { likelyDuplicate, pairInput, suggestionQuery } from "~/features/records/schemas";
import { DONE, done } from "~/platform/fields";
import type { List } from "~/platform/lists";
import { listOf, withoutPaging } from "~/platform/lists";
import { fullName } from "~/platform/names";
import type { ActorScope } from "~/platform/server/context";
import type { Database } from "~/platform/server/database/connection";
import { fetchPage } from "~/platform/server/database/listing";
import { invalid } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { namesakes } from "./tables";

/** A name or number that more people share than this says nothing about any two of them. */
const LARGEST_GROUP = 6;

/** Names match with first and last swapped, and numbers with or without their country code. */
const PAIRS: SQL = sql`(
  with people as (
    select id, created_at, split_part(search_text, ' ', 1) collate "C" as first, split_part(search_text, ' ', 2) collate "C" as last,
      right(regexp_replace(phone, '[^0-9]', '', 'g'), 9) collate "C" as phone
    from ${candidates} where erased_at is null
  ), signs as (
    select id, created_at, 'name' as kind, least(first, last) || ' ' || greatest(first, last) as sign from people where first || last <> ''
    union all select id, created_at, 'phone', phone from people where phone <> ''
  ), groups as (
    select kind, array_agg(id order by created_at, id) as ids, max(created_at) as latest
    from signs group by kind, sign having count(*) between 2 and ${LARGEST_GROUP}
  )
  select older, newer, bool_or(kind = 'name') as same_name, bool_or(kind = 'phone') as same_phone, max(latest) as latest
  from groups, unnest(ids) with ordinality a (older, place), unnest(ids) with ordinality b (newer, place)
  where a.place < b.place and not exists (
    select from ${namesakes} where candidate_id = least(older, newer) and other_id = greatest(older, newer)
  )
  group by older, newer
) pairs`;

function involving(db: Database, which: SQL | undefined): SQL {
  const ids = db.select({ id: candidates.id }).from(candidates).where(which);
  return sql`(older in ${ids} or newer in ${ids})`;
}

type Pair = z.output<typeof likelyDuplicate>;

async function findPairs({ db, actor }: ActorScope, input: z.output<typeof suggestionQuery>): Promise<List<Pair>> {
  const { q, candidateId } = input;
  const select = () =>
    db
      .select({
        ...{ olderId: sql<string>`older`, newerId: sql<string>`newer` },
        ...{ sameName: sql<boolean>`same_name`, samePhone: sql<boolean>`same_phone` },
      })
      .from(PAIRS)
      .where(q || candidateId ? involving(db, candidateFilters(db, actor, { q, ids: candidateId })) : undefined)
      .$dynamic();
  const page = await fetchPage(db, select, [sql`same_name and same_phone desc, latest desc, older, newer`], input);
  const ids = page.items.flatMap(({ olderId, newerId }) => [olderId, newerId]);
  const people = await summarize(db, actor, await db.select().from(candidates).where(inArray(candidates.id, ids)));
  const items = page.items.flatMap(({ olderId, newerId, ...signs }) => {
    const [older, newer] = [olderId, newerId].map((id) => people.find((person) => person.id === id));
    return older && newer ? [{ id: `${olderId} ${newerId}`, older, newer, ...signs }] : [];
  });
  return { ...page, items };
}

export const listLikelyDuplicates = procedure({
  access: ["admin"],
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
  access: ["admin"],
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
  access: ["admin"],
  route: "GET /likely-duplicates/export",
  summary: "Export the pairs that the search matches",
  ...CSV_ROUTE,
})
  .input(suggestionQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context }) =>
    csvExport<Pair>(
      "likely-duplicates",
      {
        "Older record": ({ older }) => fullName(older),
        "Its email": ({ older }) => older.email ?? null,
        "Newer record": ({ newer }) => fullName(newer),
        "Newer email": ({ newer }) => newer.email ?? null,
        Same: ({ sameName, samePhone }) => [sameName && "name", samePhone && "phone"].filter(Boolean).join(" and "),
      },
      (paging) => findPairs(context, { ...input, ...paging }),
    ),
  );
