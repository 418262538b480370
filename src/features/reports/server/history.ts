import { findCandidate } from "~/features/candidates/server/access";
import { personOf } from "~/features/candidates/server/addresses";
import { byId } from "~/platform/fields";
import type { HistoryEntry } from "~/platform/history";
import { HISTORY_TURNS, historyEntry } from "~/platform/history";
import { listOf } from "~/platform/lists";
import { may } from "~/platform/permissions";
import { personalTables } from "~/platform/server/feature";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";

export const getHistory = procedure({
  access: ["people.read"],
  route: "GET /candidates/{id}/history",
  summary: "Everything that has happened to one person and the caller may read, oldest first",
})
  .input(byId)
  .output(listOf(historyEntry))
  .handler(async ({ input, context }) => {
    const candidate = await findCandidate(context, input.id);
    const { timeZone } = await readSettings(context.db);
    const items: HistoryEntry[] = [];
    const person = personOf({ ...candidate, email: candidate.email ?? "" });
    const sources = personalTables(context).flatMap(({ history }) =>
      history && may(context.actor, history.needs) ? history : [],
    );
    for (const { read } of sources.sort((a, b) => HISTORY_TURNS.indexOf(a.turn) - HISTORY_TURNS.indexOf(b.turn))) {
      items.push(...(await read(context.db, person, timeZone)));
    }
    return { items: items.sort((a, b) => a.at.getTime() - b.at.getTime()), total: items.length };
  });
