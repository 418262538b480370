import { and, count, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { PgSelect } from "drizzle-orm/pg-core";
import { LIMITS } from "~/platform/limits";
import type { List, ListQuery } from "~/platform/lists";
import { searchWords } from "~/platform/search-words";
import type { Database } from "./connection";

/** Every word must occur somewhere in `folded`, which has been through `search_text` as the words are here. */
export function matchesFolded(folded: SQLWrapper, q: string | undefined): SQL | undefined {
  if (!q) return undefined;
  const words = searchWords(q);
  if (words.length === 0) return sql`false`;
  return and(...words.map((word) => sql`${folded} like '%' || search_text(${word}) || '%'`));
}

/** For tables without an index of words: folds the columns on the fly, once a row however many words there are. */
export function matchesWords(columns: SQLWrapper[], q: string | undefined): SQL | undefined {
  if (!q) return undefined;
  const words = searchWords(q);
  if (words.length === 0) return sql`false`;
  const patterns = sql`array(select '%' || search_text(word) || '%' from unnest(${sql.param(words)}::text[]) word)`;
  return sql`search_text(concat_ws(' ', ${sql.join(columns, sql`, `)})) like all (${patterns})`;
}

type Paging = Pick<ListQuery, "page" | "pageSize">;

/** Counting stops one past this. */
export function countingLimit({ page, pageSize }: Paging): number {
  return Math.max(LIMITS.exactTotal, page * pageSize);
}

/** Select it as `total` in a query for `fetchWorkedOutPage`. */
export const ALL_ROWS: SQL<number> = sql`(count(*) over ())::int`;

/** `fetchPage` for a query that has to work out every row before it gives the first, so that it runs only once. */
export async function fetchWorkedOutPage<Query extends PgSelect & PromiseLike<{ total: number }[]>>(
  select: () => Query,
  order: (SQL | SQL.Aliased)[],
  paging: Paging,
): Promise<List<Query["_"]["result"][number]>> {
  const rowsFrom = (offset: number) =>
    select()
      .orderBy(...order)
      .limit(paging.pageSize)
      .offset(offset);
  const items = await rowsFrom((paging.page - 1) * paging.pageSize);
  const [first] = items.length > 0 || paging.page === 1 ? items : await rowsFrom(0);
  return listUpTo(countingLimit(paging), items, Number(first?.total ?? 0));
}

export function listUpTo<Item>(limit: number, items: Item[], counted: number): List<Item> {
  return counted > limit ? { items, total: limit, more: true } : { items, total: counted };
}

/**
 * One page of a query, with its total. `order` must end in a unique column, or rows could repeat across pages.
 * `select` is called twice because Drizzle's builders are mutable.
 */
export async function fetchPage<Query extends PgSelect>(
  db: Database,
  select: () => Query,
  order: (SQL | SQL.Aliased)[],
  paging: Paging,
): Promise<List<Query["_"]["result"][number]>> {
  const items = await select()
    .orderBy(...order)
    .limit(paging.pageSize)
    .offset((paging.page - 1) * paging.pageSize);
  return withTotal(db, items, select, paging);
}

/** Counts the rows of `select`, unless the page shows where they end. */
export async function withTotal<Item>(
  db: Database,
  items: Item[],
  select: () => PgSelect,
  { page, pageSize }: Paging,
): Promise<List<Item>> {
  if (items.length < pageSize && (items.length > 0 || page === 1))
    return { items, total: (page - 1) * pageSize + items.length };
  const limit = countingLimit({ page, pageSize });
  const [counted] = await db.select({ total: count() }).from(sql`${select().limit(limit + 1)} as matches`);
  return listUpTo(limit, items, counted?.total ?? 0);
}
