import { type SQL, sql } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import type { List, ListQuery } from "~/platform/lists";
import type { ActorScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { countingLimit, listUpTo } from "~/platform/server/database/listing";

type Found = { ids: string[]; total: number };

/** A list that passed the counting limit by this many is taken to be past it still for this long. */
const FAR_PAST = { rows: 1000, ms: 5000 };

/** By who asked, and for what. Counting is most of the cost of a long list's page. */
const farPastTheLimit = new Set<string>();

function rememberFarPast(key: string): void {
  farPastTheLimit.add(key);
  setTimeout(() => farPastTheLimit.delete(key), FAR_PAST.ms).unref();
}

/** `fetchPage` for the longest list, in one statement and by id alone. `matching` is made of `query`, and `order` of `sortedFrom`. */
export async function pageOfCandidates(
  { db, actor }: ActorScope,
  matching: SQL | undefined,
  order: SQL[],
  query: ListQuery,
  sortedFrom: SQL = sql`id, sort_name, overall_grade, created_at`,
): Promise<List<{ id: string }>> {
  const { page, pageSize, q } = query;
  const limit = countingLimit(query);
  const matches = sql`${candidates} where ${matching ?? sql`true`}`;
  const pageFrom = (source: SQL): SQL =>
    sql`array(select id from ${source} order by ${sql.join(order, sql`, `)} limit ${pageSize} offset ${(page - 1) * pageSize})`;
  const run = async (statement: SQL): Promise<Found> => onlyRow((await db.execute<Found>(statement)).rows);

  /** The planner would walk the whole alphabet for a name that it thinks common, so a search gathers before it sorts. */
  async function ifFewMatch(): Promise<Found | undefined> {
    const found = await run(sql`
      with found as (select ${sortedFrom} from ${matches} limit ${limit + 1})
      select ${pageFrom(sql`found as ${candidates}`)} as ids, (select count(*)::int from found) as total`);
    return found.total <= limit ? found : undefined;
  }

  async function ifStillMany(): Promise<Found | undefined> {
    const found = await run(sql`select ${pageFrom(matches)} as ids, ${limit + 1}::int as total`);
    return found.ids.length === pageSize ? found : undefined;
  }

  const key = JSON.stringify([actor.id, limit, { ...query, page: undefined }]);
  async function counted(): Promise<Found> {
    const found = await run(sql`
      with page as materialized (select ${pageFrom(matches)} as ids)
      select ids, case when ${page === 1} and cardinality(ids) < ${pageSize} then cardinality(ids)
        else (select count(*)::int from (select from ${matches} limit ${limit + FAR_PAST.rows}) counted) end as total
      from page`);
    if (found.total === limit + FAR_PAST.rows) rememberFarPast(key);
    return found;
  }

  const quick = farPastTheLimit.has(key) ? ifStillMany() : q ? ifFewMatch() : undefined;
  const { ids, total } = (await quick) ?? (await counted());
  const items = ids.map((id) => ({ id }));
  return listUpTo(limit, items, total);
}
