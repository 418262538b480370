import { findCandidate } from "~/features/candidates/server/access";
import { personOf } from "~/features/candidates/server/addresses";
import { byId } from "~/platform/fields";
import type { HistoryEntry } from "~/platform/history";
import { HISTORY_TURNS, historyEntry } from "~/platform/history";
import { listOf } from "~/platform/lists";
import { may } from "~/platform/permissions";
import type { ActorScope } from "~/platform/server/context";
import { personalTables } from "~/platform/server/feature";
import type { Person } from "~/platform/server/person-rows";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";

/** Oldest first, without what the caller may not read. */
export async function readPersonHistory(scope: ActorScope, person: Person): Promise<HistoryEntry[]> {
  const { timeZone } = await readSettings(scope.db);
  const items: HistoryEntry[] = [];
  const sources = personalTables(scope).flatMap(({ history }) =>
    history && may(scope.actor, history.needs) ? history : [],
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
