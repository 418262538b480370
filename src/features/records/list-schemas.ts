import * as z from "zod";
import { candidateQuery } from "~/features/candidates/views";
import { id, optionalText, requiredText } from "~/platform/fields";
import { listQuery, withoutPaging } from "~/platform/lists";

const peopleFilters = candidateQuery.omit({ ...withoutPaging, sort: true, withFields: true, saved: true });

export const staffListQuery = peopleFilters.extend({
  ...listQuery.shape,
  columns: optionalText(2000).describe(
    "Keys, separated by commas. One of the school's fields is `field.` and its key.",
  ),
  by: optionalText(60).describe("`name`, or the key of a column. Without it, the newest are first."),
  descending: z.boolean().default(false),
});

const column = z.object({
  key: z.string(),
  label: z.string(),
  kind: z.enum(["text", "number", "date", "due", "stage"]),
});

export type ListColumn = z.output<typeof column>;

const row = z.object({
  id,
  first: z.string(),
  last: z.string(),
  course: z.string(),
  cells: z.array(z.union([z.string(), z.number()]).nullable()).describe("In the order of `columns`."),
});

export type PersonRow = z.output<typeof row>;

export const peopleList = z.object({
  items: z.array(row),
  total: z.int(),
  more: z.boolean().optional(),
  columns: z.array(column),
  offered: z.array(column).describe("Every column that the caller may have."),
});

export type PeopleList = z.output<typeof peopleList>;

export const viewInput = z.object({
  name: requiredText("Please name the view.", 40),
  query: optionalText(2000).describe("The query of the people list's address."),
  shared: z.boolean().default(false),
});

export const byView = z.object({ viewId: id });

export const savedView = z.object({
  id,
  name: z.string(),
  query: z.string(),
  shared: z.boolean(),
  maker: z.string(),
  mayDelete: z.boolean(),
});

export type SavedView = z.output<typeof savedView>;
