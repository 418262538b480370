import type { Logger } from "pino";
import type { Config } from "~/platform/server/config";
import type { Services } from "~/platform/server/context";
import { longScope } from "~/platform/server/context";
import { readOrCreate } from "~/platform/server/data-folder";
import { migrateDatabase } from "~/platform/server/database/migrate";
import { openPools } from "~/platform/server/database/pools";
import { type PrivateCluster, startPrivateCluster } from "~/platform/server/database/private-cluster";
import { openStorage } from "~/platform/server/files/open-storage";
import { claimInstallation, SECRET_FILE } from "~/platform/server/installation";
import { openCatalogues } from "~/platform/server/language/catalogues";
import { startSpeaking } from "~/platform/server/language/speaking";
import { createLogger } from "~/platform/server/logger";
import { createSandbox } from "~/platform/server/sandbox/sandbox";
import { randomToken } from "~/platform/server/tokens";
import { FEATURES } from "./features";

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

/** Brings the database up to date, and opens everything that a command or a request needs. With `reachedAt`, another process looks after the private cluster. */
export async function openServices(
  config: Config,
  log: Logger = createLogger(config.logLevel),
  reachedAt?: string,
): Promise<OpenServices> {
  startSpeaking();
  const catalogues = openCatalogues(config.localesDir);
  const secret = config.secret ?? readOrCreate(config.dataDir, SECRET_FILE, randomToken);
  const database = await reachDatabase({ ...config, databaseUrl: reachedAt ?? config.databaseUrl });
  database.watch(log);
  const { pools, databases, db } = openPools(database.url, log);
  async function close(): Promise<void> {
    await Promise.all(Object.values(pools).map((pool) => pool.end())).finally(database.release);
  }
  try {
    await migrateDatabase(pools.long);
    const { demo } = await claimInstallation(db, secret);
    const storage = await openStorage(config);
    const sandbox = createSandbox(config.bubblewrap);
    const services: Services = {
      config,
      secret,
      demo,
      db,
      pools,
      databases,
      storage,
      sandbox,
      catalogues,
      log,
      features: FEATURES,
    };
    for (const { prepare } of services.features) await prepare?.(longScope(services));
    return { services, databaseUrl: database.url, close };
  } catch (error) {
    await close();
    throw error;
  }
}
