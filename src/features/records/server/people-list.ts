import { eq, type SQL, sql } from "drizzle-orm";
import * as z from "zod";
import { showAnswers } from "~/features/candidates/server/field-answers";
import { candidates } from "~/features/candidates/server/tables";
import type { PersonRow } from "~/features/records/list-schemas";
import { peopleList, staffListQuery } from "~/features/records/list-schemas";
import type { ShownAnswers } from "~/features/school/field-schemas";
import { programmes } from "~/features/school/server/tables";
import { CANDIDATE_ORDERS, candidateFilters } from "~/features/talent/server/list";
import { pageOfCandidates } from "~/features/talent/server/paging";
import { id } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { LIMITS } from "~/platform/limits";
import { withoutPaging } from "~/platform/lists";
import { formatCount } from "~/platform/ratio";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { conflict, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import type { Column } from "./list-columns";
import { columnsFor, usualColumns } from "./list-columns";

type Query = z.output<typeof staffListQuery>;

/** What is not known comes last, either way. */
function orderOf({ by, descending }: Pick<Query, "by" | "descending">, offered: Column[]): SQL[] {
  const direction = sql.raw(descending ? "desc" : "asc");
  if (!by) return CANDIDATE_ORDERS.newest;
  if (by === "name") return [sql`${candidates.sortName} ${direction}`, sql`${candidates.id} ${direction}`];
  const column = offered.find(({ key }) => key === by);
  if (!column) throw invalid("by", "There is no such column to sort by.");
  if (by === "added") return [sql`${candidates.createdAt} ${direction}`, sql`${candidates.id} ${direction}`];
  return [sql`${column.order ?? column.value} ${direction} nulls last`, ...CANDIDATE_ORDERS.name];
}

function inOneLine(answer: ShownAnswers[string] | undefined): string | number | null {
  if (answer === null || answer === undefined) return null;
  if (typeof answer === "boolean") return answer ? "Yes" : "No";
  if (Array.isArray(answer)) return answer.join("; ");
  return typeof answer === "object" ? answer.name : answer;
}

async function readRows({ db }: Scope, ids: string[], columns: Column[]): Promise<PersonRow[]> {
  const { id, first, last } = candidates;
  const values = sql<(string | number | null)[]>`to_json(array[${sql.join(
    columns.map(({ value }) => sql`to_json(${value})`),
    sql`, `,
  )}]::json[])`;
  const rows = await db
    .select({ id, first, last, course: programmes.code, values })
    .from(candidates)
    .innerJoin(programmes, eq(programmes.id, candidates.programmeId))
    .where(isAnyOf(id, ids));
  const answersOf = await showAnswers(
    db,
    columns.flatMap(({ field }) => field ?? []),
    ids,
  );
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.flatMap((one) => {
    const row = byId.get(one);
    if (!row) return [];
    const answers = answersOf(one);
    const cells = columns.map(({ field, show }, place) => {
      const value = row.values[place] ?? null;
      return field ? inOneLine(answers[field.key]) : show ? show(value) : value;
    });
    return { ...row, cells };
  });
}

export const listPeople = procedure({
  access: ["people.read"],
  route: "GET /people",
  summary: "The staff's list of people, with chosen columns and sorted by any of them",
})
  .input(staffListQuery)
  .output(peopleList)
  .handler(async ({ input, context }) => {
    const offered = await columnsFor(context);
    // A shared view may name some that this reader does not have.
    const columns = input.columns
      ? [...new Set(input.columns.split(","))].flatMap((key) => offered.filter((column) => column.key === key))
      : usualColumns(offered);
    const matching = await candidateFilters(context.db, context.actor, input);
    const indexed = ["name", "added", undefined].includes(input.by);
    const page = await pageOfCandidates(
      context,
      matching,
      orderOf(input, offered),
      input,
      indexed ? undefined : sql`*`,
    );
    return { ...page, items: await readRows(context, idsOf(page.items), columns), columns, offered };
  });

export const listPeopleIds = procedure({
  access: ["people.read"],
  route: "GET /people/ids",
  summary: `The ids of everybody whom the filters match, in the list's order, for a bulk action. At most ${formatCount(LIMITS.sheetRows)}`,
})
  .input(staffListQuery.omit({ ...withoutPaging, columns: true }))
  .output(z.object({ ids: z.array(id) }))
  .handler(async ({ input, context }) => {
    const { db, actor } = context;
    const rows = await db
      .select({ id: candidates.id })
      .from(candidates)
      .where(await candidateFilters(db, actor, input))
      .orderBy(...orderOf(input, await columnsFor(context)))
      .limit(LIMITS.sheetRows + 1);
    if (rows.length > LIMITS.sheetRows)
      throw conflict(`More than ${formatCount(LIMITS.sheetRows)} people match. Narrow the list first.`);
    return { ids: idsOf(rows) };
  });
