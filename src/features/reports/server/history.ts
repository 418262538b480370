import { sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { findCandidate } from "~/features/candidates/server/access";
import { personOf } from "~/features/candidates/server/addresses";
import { byId } from "~/platform/fields";
import type { HistoryEntry } from "~/platform/history";
import { HISTORY_TURNS, historyEntry } from "~/platform/history";
import { listOf } from "~/platform/lists";
import { may } from "~/platform/permissions";
import type { ActorScope } from "~/platform/server/context";
import type { Database } from "~/platform/server/database/connection";
import { onlyRow } from "~/platform/server/database/connection";
import { prepared } from "~/platform/server/database/prepared";
import { personalTables } from "~/platform/server/feature";
import type { Person } from "~/platform/server/person-rows";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { installation } from "~/platform/server/tables";

let askWhichHaveRows: ((db: Database, values: { id: string }) => Promise<{ filled: boolean[] }[]>) | undefined;

/** Most people have nothing in most tables, which one query can tell of those that name them by their record alone. */
async function emptyTablesOf(scope: ActorScope, { candidateId: id }: Person): Promise<Set<PgTable>> {
  const tables = personalTables(scope).flatMap(({ table, history }) =>
    history && "candidateId" in table && !("email" in table) ? table : [],
  );
  askWhichHaveRows ??= prepared((db) => {
    const tests = tables.map(
      (table) => sql`exists (select from ${table} where candidate_id = ${sql.placeholder("id")})`,
    );
    return db.select({ filled: sql<boolean[]>`array[${sql.join(tests, sql`, `)}]` }).from(installation);
  });
  const { filled } = onlyRow(await askWhichHaveRows(scope.db, { id }));
  return new Set(tables.filter((_, index) => !filled[index]));
}

/** Oldest first, without what the caller may not read. */
export async function readPersonHistory(scope: ActorScope, person: Person): Promise<HistoryEntry[]> {
  const { timeZone } = await readSettings(scope.db);
  const items: HistoryEntry[] = [];
  const empty = await emptyTablesOf(scope, person);
  const sources = personalTables(scope).flatMap(({ table, history }) =>
    history && may(scope.actor, history.needs) && !empty.has(table) ? history : [],
  );
  for (const { read } of sources.sort((a, b) => HISTORY_TURNS.indexOf(a.turn) - HISTORY_TURNS.indexOf(b.turn))) {
    items.push(...(await read(scope.db, person, timeZone)));
  }
  return items.sort((a, b) => a.at.getTime() - b.at.getTime());
}

export const getHistory = procedure({
  access: ["people.read"],
  route: "GET /candidates/{id}/history",
  summary: "Everything that has happened to one person and the caller may read, oldest first",
})
  .input(byId)
  .output(listOf(historyEntry))
  .handler(async ({ input, context }) => {
    const candidate = await findCandidate(context, input.id);
    const items = await readPersonHistory(context, personOf({ ...candidate, email: candidate.email ?? "" }));
    return { items, total: items.length };
  });
