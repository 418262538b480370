import type pg from "pg";
import { reachDatabase } from "~/main/services";
import type { Config } from "~/platform/server/config";
import { createPool } from "~/platform/server/database/connection";
import { connectChecked } from "~/platform/server/database/migrate";
import { createLogger } from "~/platform/server/logger";
import { prepareSession } from "./table-copy";

const A_DAY = 86_400;

/** Files are copied inside the transaction, and may be many. */
const LIMITS = { size: 2, statement: A_DAY, lock: A_DAY, idle: A_DAY };

/** The database as it is, with no migration applied. Ending the connection undoes what `work` has not committed. */
export async function withConnection<Result>(
  config: Config,
  work: (client: pg.PoolClient, pool: pg.Pool) => Promise<Result>,
): Promise<Result> {
  const database = await reachDatabase(config);
  const pool = createPool(database.url, createLogger("silent"), LIMITS);
  let client: pg.PoolClient | undefined;
  try {
    client = await connectChecked(pool);
    await prepareSession(client);
    return await work(client, pool);
  } finally {
    client?.release(true);
    await pool.end().finally(database.release);
  }
}
