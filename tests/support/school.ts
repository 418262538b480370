import { once } from "node:events";
import { createServer } from "node:http";
import getPort from "get-port";
import { runOnce } from "graphile-worker";
import pg from "pg";
import { afterAll, vi } from "vitest";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import { admissionsFeature } from "~/features/admissions/server/feature";
import { FEATURES } from "~/main/features";
import { createListener } from "~/main/http/app";
import { serveSockets } from "~/main/http/sockets";
import { openServices } from "~/main/services";
import { readConfig } from "~/platform/server/config";
import { scopeOf } from "~/platform/server/context";
import { jobsOfAll } from "~/platform/server/feature";
import { silentWorkerLogger } from "~/platform/server/jobs/worker";
import { createLogger } from "~/platform/server/logger";
import { TEST_SECRET } from "./databases";
import { copyTemplate, type Template } from "./templates";
import { Visitor } from "./visitor";

/** Some tests restart the database under it. */
function quietPool(connectionString: string, max: number) {
  return new pg.Pool({ connectionString, max })
    .on("error", () => {})
    .on("connect", (client) => client.on("error", () => {}));
}

/** The API on a database of this test file's own. Call it at the top of the file. */
export async function openSchool(template: Template, settings: Record<string, string> = {}) {
  return openSchoolOn(await copyTemplate(template), settings);
}

/** Migrates the database, as a start does. `discard` is called after the file's tests. */
export async function openSchoolOn(
  { databaseUrl, dataDir, discard }: { databaseUrl: string; dataDir: string; discard(): void },
  settings: Record<string, string> = {},
) {
  const port = await getPort({ host: "127.0.0.1" });
  const config = readConfig({
    DATABASE_URL: databaseUrl,
    SECRET: TEST_SECRET,
    DATA_DIR: dataDir,
    PORT: String(port),
    PROCESSES: "1",
    ...settings,
  });
  const logLines: string[] = [];
  const { services, close } = await openServices(
    config,
    createLogger("info", { write: (line) => logLines.push(line) }),
  );
  const server = createServer(createListener(services));
  const rooms = serveSockets(server, services, databaseUrl);
  await once(server.listen(port, "127.0.0.1"), "listening");
  const observer = quietPool(databaseUrl, 10);
  // The worker asks for the next job without waiting for the last one's lane to be freed. One connection keeps the order.
  const queue = quietPool(databaseUrl, 1);
  afterAll(async () => {
    await rooms.stop();
    server.close().closeAllConnections();
    await Promise.all([close(), observer.end(), queue.end()]).finally(discard);
  });

  const visitor = () => new Visitor(`http://127.0.0.1:${port}`);
  const sql = async (text: string, ...values: unknown[]) => (await observer.query(text, values)).rows;
  const mailTo = (address: string) => sql("select * from mail where recipient = $1 order by position desc", address);
  return {
    services,
    databaseUrl,
    logLines,
    visitor,
    sql,
    mailTo,
    async as(who: keyof typeof DEMO_ACCOUNTS) {
      const signedIn = await visitor().signIn(DEMO_ACCOUNTS[who]);
      // The database stamps a new session by its own clock, which `later` does not move.
      if (vi.isFakeTimers())
        await sql("update sessions set last_active_at = created_at where created_at = $1", new Date());
      return signedIn;
    },
    /** From the latest link of that kind that was mailed to the address. */
    async token(address: string, kind: string) {
      const texts = (await mailTo(address)).map(({ text }) => text).join("\n");
      return new RegExp(`/${kind}/([\\w-]+)`).exec(texts)?.[1];
    },
    /** Runs every job that is due by this process's clock, as the worker would. */
    async runJobs() {
      await sql("update graphile_worker._private_jobs set run_at = now() where run_at <= $1", new Date());
      const taskList = Object.fromEntries(
        jobsOfAll(FEATURES).map((job) => [job.name, ({ id }) => job.run(scopeOf(services), id)]),
      );
      await runOnce({ pgPool: queue, logger: silentWorkerLogger, noHandleSignals: true, taskList });
    },
    /** The hourly chores of admissions, and the jobs that are then due. */
    async runChores() {
      for (const chore of admissionsFeature.chores) await chore(scopeOf(services));
      await this.runJobs();
    },
    recordOf: async (address: string) => (await sql("select * from candidates where email = $1", address))[0],
  };
}

export type School = Awaited<ReturnType<typeof openSchool>>;

/** Runs `work` with the server's clock moved on. */
export async function later<Result>(ms: number, work: () => Promise<Result>) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
  return work().finally(() => vi.useRealTimers());
}
