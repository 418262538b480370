import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import getPort from "get-port";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { query, TEST_SECRET } from "./databases";
import { copyTemplate, type Template } from "./templates";

/** Spares a start its garbage collections. A test that measures memory passes no flags. */
export const ROOMY = ["--min-semi-space-size=32", "--max-semi-space-size=32", "--initial-old-space-size=256"];

/** A process that answers a few hundred requests spends more on optimizing its code than that saves. */
const SHORT_LIVED = [...ROOMY, "--no-opt"];

const started: ChildProcess[] = [];

const isAlive = (child: ChildProcess) => child.exitCode === null && child.signalCode === null;

function killAll() {
  for (const child of started.filter(isAlive)) process.kill(-child.pid, "SIGKILL");
}

// Ctrl-C does not reach other process groups, and an interrupted worker runs no teardown.
process.once("exit", killAll);
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.once(signal, () => {
    killAll();
    process.kill(process.pid, signal);
  });
}

/** The production build as a process group of its own. It runs in `folder`, away from any .env of the checkout. */
export function runFoothold(
  folder: string,
  args: string[],
  settings: Record<string, string> = {},
  flags = SHORT_LIVED,
) {
  const env = {
    PATH: process.env.PATH,
    PG_BIN: process.env.PG_BIN,
    CONDA_PREFIX: process.env.CONDA_PREFIX,
    // The tests themselves keep the cores busy.
    PROCESSES: "1",
    ...settings,
  };
  const child = spawn(process.execPath, [...flags, join(PACKAGE_ROOT, "bin/foothold.js"), ...args], {
    cwd: folder,
    env,
    detached: true,
  });
  started.push(child);
  const run = { child, output: "", errors: "", exited: once(child, "close").then(([code]) => code) };
  child.stdout.on("data", (chunk) => {
    run.output += chunk;
  });
  child.stderr.on("data", (chunk) => {
    run.errors += chunk;
  });
  return run;
}

export async function startApp(
  folder: string,
  args: string[] = [],
  settings: Record<string, string> = {},
  flags = SHORT_LIVED,
) {
  const PORT = settings.PORT ?? String(await getPort({ host: "127.0.0.1" }));
  const run = runFoothold(folder, ["serve", ...args], { ...settings, PORT }, flags);
  await new Promise((resolve, reject) => {
    run.child.stdout.on("data", () => run.output.includes("is running at") && resolve(undefined));
    run.exited.then(() => reject(new Error(`Foothold did not start:\n${run.output}${run.errors}`)));
  });
  return Object.assign(run, {
    url: `http://127.0.0.1:${PORT}`,
    setupLink: /\S+\/setup\/\S+/.exec(run.output)?.[0],
    /** Signals the whole group, as a terminal does. */
    stop(signal: NodeJS.Signals = "SIGINT") {
      if (isAlive(run.child)) process.kill(-run.child.pid, signal);
      return run.exited;
    },
  });
}

/** The production build on a copy of a template. `close` stops it and removes its files. */
export async function startSchool(template: Template, settings: Record<string, string> = {}, flags = SHORT_LIVED) {
  const { dataDir, databaseUrl, discard } = await copyTemplate(template);
  const shared = { DATABASE_URL: databaseUrl, DATA_DIR: dataDir, SECRET: TEST_SECRET };
  const app = await startApp(dataDir, [], { ...shared, ...settings }, flags).catch(async (error) => {
    await discard();
    throw error;
  });
  return Object.assign(app, {
    /** Another server process on the same database and files. */
    startSibling: (own: Record<string, string> = {}) => startApp(dataDir, [], { ...shared, ...own }),
    sql: (text: string, ...values: unknown[]) => query(databaseUrl, text, values),
    close: () => app.stop().finally(discard),
  });
}

export type RunningSchool = Awaited<ReturnType<typeof startSchool>>;
