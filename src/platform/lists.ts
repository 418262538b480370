import * as z from "zod";
import { msg } from "~/platform/macros";
import { givenInstant, optionalText } from "./fields";
import { LIMITS } from "./limits";
import { hasTooManyWords } from "./search-words";
import { saying } from "./words";

const PAGE = saying(msg`Use a whole number from 1 to 1,000,000.`);

const SIZE = saying(msg`Use a whole number of at least 1 and at most ${LIMITS.pageSize}.`);

export const searchText = optionalText(200).refine(
  (q) => !hasTooManyWords(q),
  saying(msg`Please search for at most ${LIMITS.searchWords} words.`),
);

export const listQuery = z.object({
  q: searchText,
  page: z.int(PAGE).min(1, PAGE).max(1_000_000, PAGE).default(1),
  pageSize: z.int(SIZE).min(1, SIZE).max(LIMITS.pageSize, SIZE).default(20),
});

/** For `omit`: an export takes the filters of its list. */
export const withoutPaging = { page: true, pageSize: true } as const;

export type ListQuery = z.output<typeof listQuery>;

export interface List<Item> {
  items: Item[];
  total: number;
  /** Set when counting stopped at the limit. */
  more?: boolean | undefined;
}

export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<List<z.output<Item>>, List<z.input<Item>>> {
  return z.object({ items: z.array(item), total: z.int(), more: z.boolean().optional() });
}

/** For a list that another system keeps a copy of. */
export const syncedListQuery = listQuery.extend({
  updatedSince: z
    .union(
      [
        givenInstant,
        z.iso
          .datetime({ offset: true })
          .transform((text) => new Date(text))
          .pipe(givenInstant),
      ],
      /* @english */ "Give a time such as 2026-05-16T09:00:00Z.",
    )
    .optional()
    .describe("Only those that were added or changed at this time or later."),
});
