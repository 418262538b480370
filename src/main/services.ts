import type { Logger } from "pino";
import type { Config } from "~/platform/server/config";
import { type Services, scopeOf } from "~/platform/server/context";
import { readOrCreate } from "~/platform/server/data-folder";
import { createPool, openDatabase } from "~/platform/server/database/connection";
import { migrateDatabase } from "~/platform/server/database/migrate";
import { type PrivateCluster, startPrivateCluster } from "~/platform/server/database/private-cluster";
import { openStorage } from "~/platform/server/files/open-storage";
import { claimInstallation, SECRET_FILE } from "~/platform/server/installation";
import { createLogger } from "~/platform/server/logger";
import { createSandbox } from "~/platform/server/sandbox/sandbox";
import { randomToken } from "~/platform/server/tokens";
import { FEATURES } from "./features";

const POOL_SIZE = 10;

export interface OpenServices {
  services: Services;
  databaseUrl: string;
  close(): Promise<void>;
}

export async function reachDatabase({
  databaseUrl,
  dataDir,
  pgBin,
}: Config): Promise<Omit<PrivateCluster, "elsewhere">> {
  if (databaseUrl) return { url: databaseUrl, watch: () => {}, release: async () => {} };
  const cluster = await startPrivateCluster(dataDir, pgBin);
  if (cluster.elsewhere) {
    console.log(`PostgreSQL does not run as root, and its user cannot reach ${dataDir}.`);
    console.log(`The database is therefore in ${cluster.elsewhere}.`);
  }
  return cluster;
}

/** Brings the database up to date, and opens everything that a command or a request needs. */
export async function openServices(config: Config, log: Logger = createLogger(config.logLevel)): Promise<OpenServices> {
  const secret = config.secret ?? readOrCreate(config.dataDir, SECRET_FILE, randomToken);
  const database = await reachDatabase(config);
  database.watch(log);
  const pool = createPool(database.url, log, POOL_SIZE);
  const close = (): Promise<void> => pool.end().finally(database.release);
  try {
    await migrateDatabase(pool);
    const db = openDatabase(pool);
    const { demo } = await claimInstallation(db, secret);
    const storage = await openStorage(config);
    const sandbox = createSandbox(config.bubblewrap);
    const services: Services = { config, secret, demo, db, pool, storage, sandbox, log, features: FEATURES };
    for (const { prepare } of services.features) await prepare?.(scopeOf(services));
    return { services, databaseUrl: database.url, close };
  } catch (error) {
    await close();
    throw error;
  }
}
