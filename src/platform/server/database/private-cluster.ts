import { execFile, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import getPort from "get-port";
import pg from "pg";
import type { Logger } from "pino";
import { OperatorError } from "~/platform/server/operator-error";
import { type ClusterHome, handOver, prepareClusterHome } from "./cluster-home";
import { CLIENT_NAME } from "./connection";
import { findPostgresPrograms } from "./postgres-programs";

export interface PrivateCluster {
  url: string;
  /** Set when the cluster could not be placed inside the data folder. */
  elsewhere: string | undefined;
  /** Starts PostgreSQL again whenever it dies, until `release`. Nobody else would. */
  watch(log: Logger): void;
  /** Stops PostgreSQL, unless another process is still using it. */
  release(): Promise<void>;
}

const SETTINGS = `
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
fsync = on
timezone = 'UTC'
jit = off
# Statements and error details quote people's data.
log_min_error_statement = panic
log_error_verbosity = terse
log_min_messages = fatal
log_checkpoints = off
`;

const START_TIMEOUT_MS = 120_000;

const WATCH_MS = 1000;

const dataFolder = (home: ClusterHome): string => join(home.folder, "cluster");

async function runProgram(home: ClusterHome, program: string, args: string[]): Promise<void> {
  const env = { PATH: process.env.PATH, LC_ALL: "C" };
  await promisify(execFile)(program, args, { ...home.owner, cwd: home.folder, env });
}

/** Built aside and then renamed, so an interrupted first start leaves no half-made cluster. */
async function createCluster(home: ClusterHome, programs: string): Promise<void> {
  const draft = join(home.folder, `draft-${randomUUID()}`);
  const passwordFile = `${draft}.password`;
  try {
    writeFileSync(passwordFile, home.password, { mode: 0o600 });
    handOver(passwordFile, home.owner);
    await runProgram(home, join(programs, "initdb"), [
      ...["--pgdata", draft, "--username", "foothold", "--pwfile", passwordFile, "--auth", "scram-sha-256"],
      ...["--encoding", "UTF8", "--locale", "C", "--data-checksums"],
    ]);
    appendFileSync(join(draft, "postgresql.conf"), SETTINGS, { flush: true });
    renameSync(draft, dataFolder(home));
  } catch (error) {
    if (!existsSync(dataFolder(home))) throw new OperatorError(`PostgreSQL could not create its cluster: ${error}`);
  } finally {
    for (const path of [draft, passwordFile]) rmSync(path, { recursive: true, force: true });
  }
}

function readLines(home: ClusterHome, name: string): string[] {
  const path = join(dataFolder(home), name);
  return existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
}

/** After a crash or a reboot, the recorded process may be gone, a zombie or another program. */
function isLivePostgres(pid: string): boolean {
  if (process.platform !== "linux") {
    return spawnSync("ps", ["-o", "comm=", "-p", pid], { encoding: "utf8" }).stdout.includes("postgres");
  }
  const stat = `/proc/${pid}/stat`;
  return existsSync(stat) && /\(postgres\) [^Z]/.test(readFileSync(stat, "utf8"));
}

async function otherClients(url: string): Promise<number | undefined> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 });
  try {
    await client.connect();
    const { rowCount } = await client.query(
      "select from pg_stat_activity where application_name like 'foothold %' and application_name <> $1",
      [CLIENT_NAME],
    );
    return rowCount ?? 0;
  } catch {
    return undefined;
  } finally {
    await client.end();
  }
}

/** The last port if it is free, because a process that is still serving knows the cluster by it. */
function choosePort(home: ClusterHome): Promise<number> {
  const last = /"-p" "(\d+)"/.exec(readLines(home, "postmaster.opts").join())?.[1];
  return getPort({ host: "127.0.0.1", ...(last && { port: Number(last) }) });
}

/** Reattaches to a cluster that outlived its app, or starts it. Returns its URL. */
async function ensureRunning(home: ClusterHome, programs: string, fixedPort?: string): Promise<string> {
  const log = join(home.folder, "postgres.log");
  const deadline = Date.now() + START_TIMEOUT_MS;
  let failedStarts = 0;
  while (Date.now() < deadline && failedStarts < 10) {
    const [pid, , , port] = readLines(home, "postmaster.pid");
    if (pid && isLivePostgres(pid)) {
      const url = `postgres://foothold:${home.password}@127.0.0.1:${port}/postgres?sslmode=disable`;
      if (port && (await otherClients(url)) !== undefined) return url;
    } else {
      if (pid) rmSync(join(dataFolder(home), "postmaster.pid"), { force: true });
      const options = `-p ${fixedPort ?? (await choosePort(home))}`;
      try {
        await runProgram(home, join(programs, "pg_ctl"), ["start", "-D", dataFolder(home), "-l", log, "-o", options]);
        continue;
      } catch {
        // The children of a killed server may still be leaving, or another process is starting it.
        failedStarts += 1;
      }
    }
    await sleep(500);
  }
  throw new OperatorError(`PostgreSQL did not start. Its log is ${log}.`);
}

const createdMarkOf = (dataDir: string): string => join(dataDir, "postgres.created");

export function hasPrivateCluster(dataDir: string): boolean {
  return existsSync(createdMarkOf(dataDir));
}

function keepRunning(home: ClusterHome, programs: string, port: string, log: Logger): () => Promise<void> {
  let check: Promise<void> | undefined;
  async function reviveIfDead(): Promise<void> {
    const [pid] = readLines(home, "postmaster.pid");
    if (pid && isLivePostgres(pid)) return;
    log.warn("PostgreSQL has stopped, and is being started again");
    await ensureRunning(home, programs, port);
  }
  const timer = setInterval(() => {
    check ??= reviveIfDead()
      .catch((error: unknown) => log.error({ error }, "PostgreSQL did not start; see postgres.log"))
      .finally(() => {
        check = undefined;
      });
  }, WATCH_MS).unref();
  return async () => {
    clearInterval(timer);
    await check;
  };
}

export async function startPrivateCluster(dataDir: string, pgBin: string | undefined): Promise<PrivateCluster> {
  // Installing PostgreSQL also adds the user that will own the cluster, so it comes first.
  const newest = await findPostgresPrograms(pgBin);
  const home = prepareClusterHome(dataDir);
  if (!existsSync(dataFolder(home))) {
    if (hasPrivateCluster(dataDir)) {
      throw new OperatorError(
        `The database of ${dataDir} should be in ${home.folder}, but is gone. Put it back there.`,
      );
    }
    await createCluster(home, newest);
  }
  writeFileSync(createdMarkOf(dataDir), "");
  const programs = await findPostgresPrograms(pgBin, Number(readLines(home, "PG_VERSION")[0]));
  const url = await ensureRunning(home, programs);
  let stopWatching: (() => Promise<void>) | undefined;
  return {
    url,
    elsewhere: home.outsideDataDir ? home.folder : undefined,
    watch(log) {
      stopWatching ??= keepRunning(home, programs, new URL(url).port, log);
    },
    async release() {
      await stopWatching?.();
      if ((await otherClients(url)) !== 0) return;
      await runProgram(home, join(programs, "pg_ctl"), ["stop", "-D", dataFolder(home), "-m", "fast"]);
    },
  };
}
