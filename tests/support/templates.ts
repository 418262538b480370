import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { startPrivateCluster } from "~/platform/server/database/private-cluster";
import { createDatabase, query, TEST_SECRET } from "./databases";
import { scratchFolder } from "./scratch";

export type Template = "empty" | "demo";

/** Each of the demo's files leaves a job that will find it in use, and every copy would run them all. */
async function settle(url: string) {
  await query(
    url,
    `select from graphile_worker.complete_jobs(
      array(select id from graphile_worker.jobs where task_identifier = 'discard-orphan-file'))`,
  );
  await query(url, "vacuum analyze");
}

/** Starts one real cluster for the run, where `fill` makes an empty school and the demo. Returns its teardown. */
export async function prepareTemplates(fill: (template: Template, settings: Record<string, string>) => Promise<void>) {
  const folder = scratchFolder();
  const cluster = await startPrivateCluster(folder.path, process.env.PG_BIN);
  const teardown = () => cluster.release().finally(folder.remove);
  // The workers of both runners inherit the environment.
  Object.assign(process.env, { TEST_CLUSTER_URL: cluster.url, TEST_TEMPLATES: folder.path });
  try {
    // It would go on visiting the database of every file that has finished.
    await query(cluster.url, "alter system set autovacuum_naptime = '1d'");
    await query(cluster.url, "select pg_reload_conf()");
    const make = async (template: Template) => {
      const [DATABASE_URL, DATA_DIR] = [await createDatabase("template0", template), join(folder.path, template)];
      mkdirSync(DATA_DIR);
      await fill(template, { DATABASE_URL, DATA_DIR, SECRET: TEST_SECRET });
      if (template === "demo") await settle(DATABASE_URL);
    };
    for (const template of ["empty", "demo"] as const) await make(template);
  } catch (error) {
    await teardown();
    throw error;
  }
  return teardown;
}

/** A database and a data folder of the caller's own. A copy takes a second, and loading the demo twenty. */
export async function copyTemplate(template: Template) {
  const folder = scratchFolder();
  cpSync(join(process.env.TEST_TEMPLATES, template), folder.path, { recursive: true });
  return { folder, databaseUrl: await createDatabase(template) };
}
