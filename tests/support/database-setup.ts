import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { loadDemo } from "~/main/demo/load";
import { openServices } from "~/main/services";
import { readConfig } from "~/platform/server/config";
import { scopeOf } from "~/platform/server/context";
import { startPrivateCluster } from "~/platform/server/database/private-cluster";
import { createDatabase, query, TEST_SECRET } from "./databases";
import { scratchFolder } from "./scratch";

declare module "vitest" {
  interface ProvidedContext {
    clusterUrl: string;
    templateFolder: string;
  }
}

/** Each of the demo's files leaves a job that will find it in use, and every copy would run them all. */
async function settleDemo(url: string) {
  await query(
    url,
    `select from graphile_worker.complete_jobs(
      array(select id from graphile_worker.jobs where task_identifier = 'discard-orphan-file'))`,
  );
  await query(url, "vacuum analyze");
}

/** One real cluster for the run, with an empty and a demo database that each test file copies. */
export default async function setup(project: TestProject) {
  const folder = scratchFolder();
  const cluster = await startPrivateCluster(folder.path, process.env.PG_BIN);
  const teardown = () => cluster.release().finally(folder.remove);
  try {
    for (const name of ["empty", "demo"]) {
      const DATABASE_URL = await createDatabase(cluster.url, "template0", name);
      const { services, close } = await openServices(
        readConfig({ DATABASE_URL, SECRET: TEST_SECRET, DATA_DIR: join(folder.path, name) }),
      );
      await (name === "demo" ? loadDemo(scopeOf(services)) : Promise.resolve()).finally(close);
      if (name === "demo") await settleDemo(DATABASE_URL);
    }
  } catch (error) {
    await teardown();
    throw error;
  }
  project.provide("clusterUrl", cluster.url);
  project.provide("templateFolder", folder.path);
  return teardown;
}
