import { findCandidate } from "~/features/candidates/server/access";
import { type HistoryEntry, historyEntry } from "~/features/reports/schemas";
import { byId } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { HIRING_HISTORY } from "./hiring-history";
import { merged } from "./merge-history";
import { paid } from "./payment-history";
import { SCHOOL_HISTORY } from "./school-history";

export const getHistory = procedure({
  access: ["admin"],
  route: "GET /candidates/{id}/history",
  summary: "Everything that has happened to one person, oldest first",
})
  .input(byId)
  .output(listOf(historyEntry))
  .handler(async ({ input, context }) => {
    const candidate = await findCandidate(context, input.id);
    const { timeZone } = await readSettings(context.db);
    const items: HistoryEntry[] = [];
    for (const source of [...SCHOOL_HISTORY, ...HIRING_HISTORY, paid, merged])
      items.push(...(await source(context.db, candidate, timeZone)));
    return { items: items.sort((a, b) => a.at.getTime() - b.at.getTime()), total: items.length };
  });
