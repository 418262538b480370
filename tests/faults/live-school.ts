import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";
import { query } from "~tests/support/databases";
import { startApp } from "~tests/support/running-app";
import { scratchFolder } from "~tests/support/scratch";
import { Visitor } from "~tests/support/visitor";

const METRICS_TOKEN = "a-token-for-the-metrics";

/** The production build on a private cluster of its own, with the demo's people, and mail that goes to `SMTP_URL`. */
export async function startLiveSchool(SMTP_URL: string) {
  const folder = scratchFolder();
  const dataDir = join(folder.path, "data");
  const settings = { DATA_DIR: dataDir, RATE_LIMITS: "off", SMTP_URL, METRICS_TOKEN };
  let app = await startApp(folder.path, ["--demo"], settings);
  afterAll(() => app.stop().finally(folder.remove));

  const home = JSON.parse(readFileSync(join(dataDir, "postgres.json"), "utf8"));
  const postmaster = () => readFileSync(resolve(dataDir, home.folder, "cluster/postmaster.pid"), "utf8").split("\n");
  const databaseUrl = `postgres://foothold:${home.password}@127.0.0.1:${postmaster()[3]}/postgres`;
  const visitor = () => new Visitor(app.url);
  const school = {
    dataDir,
    visitor,
    get app() {
      return app;
    },
    sql: (text: string, ...values: unknown[]) => query(databaseUrl, text, values),
    postgresPid: () => Number(postmaster()[0]),
    metrics: async () =>
      (await visitor().send("GET", "/metrics", undefined, { authorization: `Bearer ${METRICS_TOKEN}` })).text,
    async startAgain() {
      await app.exited;
      app = await startApp(folder.path, [], { ...settings, PORT: new URL(app.url).port });
    },
  };
  // A demo's mail never leaves.
  await school.sql("update installation set demo = false");
  await app.stop("SIGKILL");
  await school.startAgain();
  return school;
}

export type LiveSchool = Awaited<ReturnType<typeof startLiveSchool>>;
