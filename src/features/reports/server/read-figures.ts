import { type SQL, sql } from "drizzle-orm";
import type { Scope } from "~/platform/server/context";

/**
 * Runs a query that groups the whole school. With PostgreSQL's default of 4 MB the groups spill to disk, and compiling
 * the query takes longer than it saves. The planner underestimates derived tables, and would loop over them
 * or sort them where a hash join is quicker.
 */
export function readFigures<Row extends Record<string, unknown>>({ db }: Scope, query: SQL): Promise<Row[]> {
  return db.transaction(async (transaction) => {
    await transaction.execute(sql`select set_config('work_mem', '64MB', true), set_config('jit', 'off', true),
      set_config('enable_nestloop', 'off', true), set_config('enable_mergejoin', 'off', true)`);
    return (await transaction.execute(query)).rows as Row[];
  });
}
