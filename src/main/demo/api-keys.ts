import { apiKeys } from "~/features/accounts/server/tables";
import { DAY_MS, HOUR_MS } from "~/platform/durations";
import { hashToken, randomToken } from "~/platform/server/tokens";
import type { Draft } from "./draft";

/** The keys themselves are thrown away, so nobody can use these. */
export function addApiKeys(draft: Draft, userId: string): void {
  const ago = (ms: number): Date => new Date(draft.now.getTime() - ms);
  for (const listed of [
    { name: "Nightly export to the data warehouse", createdAt: ago(60 * DAY_MS), lastUsedAt: ago(9 * HOUR_MS) },
    {
      name: "Board report spreadsheet",
      createdAt: ago(2 * DAY_MS),
      permissions: ["reports.read"],
      expiresOn: draft.date(90),
    },
  ]) {
    const key = randomToken();
    draft.add(apiKeys, { ...listed, userId, keyHash: hashToken(key), ending: key.slice(-4) });
  }
}
