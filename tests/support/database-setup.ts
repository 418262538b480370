import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { loadDemo } from "~/main/demo/load";
import { openServices } from "~/main/services";
import { readConfig } from "~/platform/server/config";
import { scopeOf } from "~/platform/server/context";
import { startPrivateCluster } from "~/platform/server/database/private-cluster";
import { createDatabase, TEST_SECRET } from "./databases";
import { scratchFolder } from "./scratch";

declare module "vitest" {
  interface ProvidedContext {
    clusterUrl: string;
    templateFolder: string;
  }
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
    }
  } catch (error) {
    await teardown();
    throw error;
  }
  project.provide("clusterUrl", cluster.url);
  project.provide("templateFolder", folder.path);
  return teardown;
}
