import * as z from "zod";
import { optionalText } from "./fields";
import { LIMITS } from "./limits";

export const listQuery = z.object({
  q: optionalText(200),
  page: z.int().min(1).max(1_000_000).default(1),
  pageSize: z.int().min(1).max(LIMITS.pageSize, `pageSize is at most ${LIMITS.pageSize}.`).default(20),
});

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
