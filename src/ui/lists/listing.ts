import type * as z from "zod";
import { LIMITS, PAGE_SIZE_HEADER } from "~/platform/limits";
import type { List, ListQuery } from "~/platform/lists";
import { formNames, parseForm } from "~/platform/parse-form";
import { hasTooManyWords, searchWords } from "~/platform/search-words";

export type Listing<Item> = List<Item> & Pick<ListQuery, "page" | "pageSize">;

/** The filters in the address. Values that make no sense are dropped, not refused. */
export function readQuery<Query>(
  request: Request,
  schema: z.ZodType<Query>,
  defaults: Record<string, string> = {},
): Query {
  const given = formNames(new URL(request.url).searchParams);
  // Dropping such a search would show everything, as if it all matched.
  for (const [name, text] of given)
    if (hasTooManyWords(text)) given.set(name, searchWords(text).slice(0, LIMITS.searchWords).join(" "));
  const parse = () => parseForm(new URLSearchParams({ ...defaults, ...Object.fromEntries(given) }), schema);
  for (const name of Object.keys(parse().problem?.fields ?? {})) given.delete(name);
  const parsed = parse();
  return parsed.problem ? schema.parse({}) : parsed.value;
}

/** Every page of a short list, for a calendar or a pick-list, which must leave nothing out. */
export async function loadAll<Item>(
  fetchList: (paging: Pick<ListQuery, "page" | "pageSize">) => Promise<List<Item>>,
): Promise<Item[]> {
  const { pageSize } = LIMITS;
  const items: Item[] = [];
  for (let page = 1; items.length === (page - 1) * pageSize; page++)
    items.push(...(await fetchList({ page, pageSize })).items);
  return items;
}

/** Fetches the page that the address asks for, or the first if that one has emptied, as it does when its rows are dealt with. */
export async function loadListing<Query extends ListQuery, Page extends List<unknown>>(
  request: Request,
  schema: z.ZodType<Query>,
  fetchList: (query: Query) => Promise<Page>,
  defaults: Record<string, string> = {},
): Promise<Page & Pick<ListQuery, "page" | "pageSize">> {
  const pageSize = request.headers.get(PAGE_SIZE_HEADER);
  const query = readQuery(request, schema, { ...defaults, ...(pageSize && { pageSize }) });
  const list = await fetchList(query);
  const page = list.items.length > 0 ? query.page : 1;
  return { ...(page === query.page ? list : await fetchList({ ...query, page })), page, pageSize: query.pageSize };
}
