import { eq } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { LockedCandidate } from "~/features/candidates/server/access";
import type { Scope } from "~/platform/server/context";

/** Both records as they were before the merge began. */
export interface Pair {
  kept: LockedCandidate;
  other: LockedCandidate;
}

/** Sentences for the admin. */
export type Say = (scope: Scope, pair: Pair) => Promise<string[]>;

export interface MergeRule {
  table: PgTable;
  /** The column that names the candidate. Whatever `settle` leaves of the other record's rows is moved by it. */
  column?: PgColumn;
  /** What the preview calls the rows that move. Without one they are not counted. */
  label?: string;
  /** Why the two cannot be merged as they stand. Every rule is asked before any of them changes anything. */
  obstacles?: Say;
  /** Makes room where the two records' rows cannot both stand, and says how. */
  settle?: Say;
}

type Owned = PgTable & { candidateId: PgColumn };

export function moved(table: Owned, how: Omit<MergeRule, "table" | "column"> = {}): MergeRule {
  return { table, column: table.candidateId, ...how };
}

/** The kept record's rows of a table, and the other's. */
export async function rowsOfBoth<Table extends Owned>(
  { db }: Scope,
  table: Table,
  { kept, other }: Pair,
): Promise<[Table["$inferSelect"][], Table["$inferSelect"][]]> {
  const source: PgTable = table;
  const rowsOf = (id: string) => db.select().from(source).where(eq(table.candidateId, id));
  return [await rowsOf(kept.id), await rowsOf(other.id)];
}
