import * as z from "zod";
import { listQuery } from "~/platform/lists";

/** `pageSize` is per kind of thing. */
export const searchQuery = listQuery.omit({ page: true });

const hit = z.object({ id: z.uuid(), title: z.string(), detail: z.string(), path: z.string() });

const hits = z.object({ items: z.array(hit), more: z.boolean() });

export const searchResults = z.object({
  candidates: hits,
  staff: hits,
  partners: hits,
  organizations: hits,
  cohorts: hits,
});

export type Hit = z.output<typeof hit>;

export type SearchResults = z.output<typeof searchResults>;
