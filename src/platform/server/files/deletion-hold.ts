import { sql } from "drizzle-orm";
import type pg from "pg";
import type { Database } from "~/platform/server/database/connection";

const LOCK = "hashtext('foothold backup')";

/** Until this connection ends, no process deletes stored bytes. A second holder waits for the first. */
export async function holdDeletions(client: pg.ClientBase): Promise<void> {
  await client.query(`select pg_advisory_lock(${LOCK})`);
}

export async function deletionsAreHeld(db: Database): Promise<boolean> {
  const { rows } = await db.execute(sql.raw(`select where pg_try_advisory_xact_lock_shared(${LOCK})`));
  return rows.length === 0;
}
