import type * as z from "zod";
import type { List, ListQuery } from "~/platform/lists";
import { parseForm } from "~/ui/forms/parse-form";

export type Listing<Item> = List<Item> & Pick<ListQuery, "page" | "pageSize">;

/** Fetches the page of a list that the address asks for. Values that make no sense are dropped, not refused. */
export async function loadListing<Query extends ListQuery, Item>(
  request: Request,
  schema: z.ZodType<Query>,
  fetchList: (query: Query) => Promise<List<Item>>,
  defaults: Record<string, string> = {},
): Promise<Listing<Item>> {
  const given = new URL(request.url).searchParams;
  const parse = () => parseForm(new URLSearchParams({ ...defaults, ...Object.fromEntries(given) }), schema);
  for (const name of Object.keys(parse().problem?.fields ?? {})) given.delete(name);
  const parsed = parse();
  const query = parsed.problem ? schema.parse({}) : parsed.value;
  return { ...(await fetchList(query)), page: query.page, pageSize: query.pageSize };
}
