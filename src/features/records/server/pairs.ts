import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import type { List, ListQuery } from "~/platform/lists";
import { type Database, onlyRow } from "~/platform/server/database/connection";
import { ALL_ROWS, countingLimit, fetchWorkedOutPage, listUpTo } from "~/platform/server/database/listing";
import { namesakes } from "./tables";

/** A name or number that more people share than this says nothing about any two of them. */
const LARGEST_GROUP = 6;

const onRecord = sql`${candidates} where ${candidates.erasedAt} is null`;

/** The rest of a query with a row for each name or number that a few people share. */
function shared(sign: SQLWrapper, involving?: SQL): SQL {
  const theirs = involving && sql`and ${sign} in (select ${sign} from ${candidates} where ${involving})`;
  return sql`from ${onRecord} and ${sign} is not null ${theirs} group by ${sign} having count(*) between 2 and ${LARGEST_GROUP}`;
}

function groupsOf(sign: SQLWrapper, which: SQL): SQL {
  return sql`select array_agg(id order by created_at, id) as ids, array_agg(name_sign order by created_at, id) as names,
      max(created_at) as latest
    from ${onRecord} and ${sign} = any(array(select ${sign} ${which})) group by ${sign}`;
}

function pairsOf(names: SQL, phones: SQL): SQL {
  return sql`(
    select older, newer, coalesce(bool_or(names[a.place] = names[b.place]), false) as same_name, bool_or(by_phone) as same_phone,
      coalesce(max(latest) filter (where by_phone), max(latest)) as latest
    from (
      select *, false as by_phone from (${groupsOf(candidates.nameSign, names)}) by_name
      union all select *, true from (${groupsOf(candidates.phoneSign, phones)}) by_number
    ) groups, unnest(ids) with ordinality a (older, place), unnest(ids) with ordinality b (newer, place)
    where a.place < b.place and not exists (
      select from ${namesakes} where candidate_id = least(older, newer) and other_id = greatest(older, newer)
    )
    group by older, newer
  ) pairs`;
}

/** When names alone make more pairs than are counted, how many of the latest shared names are sure to fill the page. */
async function namesToFill(db: Database, paging: ListQuery): Promise<number | undefined> {
  const limit = countingLimit(paging);
  const { rows } = await db.execute<{ pairs: number; dismissed: number }>(sql`
    select coalesce(sum(people * (people - 1) / 2), 0)::int as pairs, (select count(*)::int from ${namesakes}) as dismissed
    from (select count(*) as people ${shared(candidates.nameSign)} limit ${2 * limit}) names`);
  const { pairs, dismissed } = onlyRow(rows);
  return pairs - dismissed > limit ? paging.page * paging.pageSize + dismissed : undefined;
}

interface IdPair {
  olderId: string;
  newerId: string;
  sameName: boolean;
  samePhone: boolean;
}

/** Those who share both name and number first, then the latest. `involving` is a filter that one of the two must pass. */
export async function pageOfPairs(db: Database, involving: SQL | undefined, paging: ListQuery): Promise<List<IdPair>> {
  const enough = involving ? undefined : await namesToFill(db, paging);
  const latest = enough && sql`order by max(created_at) desc fetch first (${enough}::int) rows with ties`;
  const names = sql`${shared(candidates.nameSign, involving)} ${latest || undefined}`;
  const theirs = db.select({ id: candidates.id }).from(candidates).where(involving);
  const select = () =>
    db
      .select({
        ...{ olderId: sql<string>`older`, newerId: sql<string>`newer` },
        ...{ sameName: sql<boolean>`same_name`, samePhone: sql<boolean>`same_phone`, total: ALL_ROWS },
      })
      .from(pairsOf(names, shared(candidates.phoneSign, involving)))
      .where(involving && sql`(older in ${theirs} or newer in ${theirs})`)
      .$dynamic();
  const page = await fetchWorkedOutPage(
    select,
    [sql`same_name and same_phone desc, latest desc, older, newer`],
    paging,
  );
  return enough ? listUpTo(countingLimit(paging), page.items, Number.POSITIVE_INFINITY) : page;
}
