import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { candidates } from "~/features/candidates/server/tables";
import { openInterviews } from "~/features/interviews/server/access";
import { interviews } from "~/features/interviews/server/tables";
import { liveOffers } from "~/features/placements/server/access";
import { offers } from "~/features/placements/server/tables";
import { enrolments } from "~/features/training/server/tables";

// Conditions for a query on `candidates`.

export function hasRows(table: PgTable & { candidateId: PgColumn }, which?: SQL): SQL<boolean> {
  return sql`exists (select from ${table} where ${and(eq(table.candidateId, candidates.id), which)})`;
}

export const inTraining: SQL<boolean> = hasRows(enrolments, eq(enrolments.status, "enrolled"));

/** Somebody who deferred is expected back, unless they have had a seat since. */
export const expectedBack: SQL = inArray(candidates.stage, ["admitted", "enrolled", "deferred"]);

/** An open interview, an open offer, or an accepted one whose job has not begun. */
export function beingHired(now: Date, today: string): SQL<boolean> {
  return sql`(${hasRows(interviews, openInterviews(now))} or ${hasRows(offers, liveOffers(today))})`;
}
