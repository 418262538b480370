import type { Candidate } from "~/features/candidates/server/access";
import type { HistoryEntry } from "~/features/reports/schemas";
import type { Database } from "~/platform/server/database/connection";

/** Reads one kind of dated row and tells it in words. */
export type HistorySource = (db: Database, candidate: Candidate, timeZone: string) => Promise<HistoryEntry[]>;

/** No entry for what has not happened, and no line for what is not known. */
export function entry(
  at: Date | null | undefined,
  kind: HistoryEntry["kind"],
  title: string,
  ...details: (string | null | undefined | false)[]
): HistoryEntry[] {
  return at ? [{ at, kind, title, details: details.flatMap((line) => line || []) }] : [];
}
