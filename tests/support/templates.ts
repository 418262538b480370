import { cpSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { startPrivateCluster } from "~/platform/server/database/private-cluster";
import { createDatabase, dropDatabase, query, setClusterSettings, TEST_SECRET } from "./databases";
import { scratchFolder } from "./scratch";

export type Template = "empty" | "demo";

/** Nothing here outlives the run. The tests of crashes and restarts have clusters of their own, as a school does. */
const THROWAWAY = { fsync: "off", full_page_writes: "off", autovacuum_naptime: "1d" };

/** Each of the demo's files leaves a job that will find it in use, and every copy would run them all. */
async function settle(url: string) {
  await query(
    url,
    `select from graphile_worker.complete_jobs(
      array(select id from graphile_worker.jobs where task_identifier = 'discard-orphan-file'))`,
  );
  await query(url, "vacuum (freeze, analyze)");
}

/**
 * Starts one real cluster for the run, where `fill` makes an empty school and the demo. Returns its teardown.
 * `npm test` names a folder for both runners, so the second finds the schools made.
 */
export async function prepareTemplates(fill: (template: Template, settings: Record<string, string>) => Promise<void>) {
  const shared = process.env.TEST_TEMPLATES;
  const folder = shared ? { path: shared, remove() {} } : scratchFolder();
  const cluster = await startPrivateCluster(folder.path, process.env.PG_BIN);
  const teardown = () => cluster.release().finally(folder.remove);
  // The workers of both runners inherit the environment.
  Object.assign(process.env, { TEST_CLUSTER_URL: cluster.url, TEST_TEMPLATES: folder.path });
  try {
    await setClusterSettings(THROWAWAY);
    for (const template of ["empty", "demo"] as const) {
      const DATA_DIR = join(folder.path, template);
      if (existsSync(DATA_DIR)) continue;
      mkdirSync(DATA_DIR);
      const DATABASE_URL = await createDatabase("template0", template);
      await fill(template, { DATABASE_URL, DATA_DIR, SECRET: TEST_SECRET });
      if (template === "demo") await settle(DATABASE_URL);
    }
  } catch (error) {
    await teardown();
    throw error;
  }
  return teardown;
}

/** A database and a data folder of the caller's own. A copy takes under a second, and loading the demo twenty. */
export async function copyTemplate(template: Template) {
  const folder = scratchFolder();
  cpSync(join(process.env.TEST_TEMPLATES, template), folder.path, { recursive: true });
  const databaseUrl = await createDatabase(template);
  // Removed at once, their files never reach the disk.
  return { dataDir: folder.path, databaseUrl, discard: () => dropDatabase(databaseUrl).finally(folder.remove) };
}
