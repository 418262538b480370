// Starts the production build on a demo school of a given size, with its private cluster as shipped.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import getPort from "get-port";
import { ROOT } from "../scripts/checkout.js";

/** Helper processes join a moment after the first has begun to answer. */
const HELPERS_START_MS = 5000;

const COMMAND = join(ROOT, "bin/foothold.js");

/** No setting of the developer's gets through, so that a benchmark cannot reach a real school. */
export function runFoothold(folder, args, settings = {}) {
  const { PATH, PG_BIN, CONDA_PREFIX } = process.env;
  const child = spawn(process.execPath, ["--import", join(ROOT, "bench/report-memory.js"), COMMAND, ...args], {
    cwd: folder,
    env: { PATH, PG_BIN, CONDA_PREFIX, ...settings },
    stdio: ["ignore", "pipe", openSync(join(folder, "log"), "w")],
  });
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  const ended = once(child, "close").then(([code]) => {
    if (code !== 0) throw new Error(`foothold ${args[0]} failed:\n${output}${readFileSync(join(folder, "log"))}`);
    const peaks = [...output.matchAll(/Peak kilobytes: (\d+)/g)].map(([, kilobytes]) => kilobytes / 1024);
    return { output, megabytes: Math.max(...peaks), megabytesInAll: peaks.reduce((sum, peak) => sum + peak) };
  });
  const says = (text) =>
    Promise.race([ended, new Promise((said) => child.stdout.on("data", () => output.includes(text) && said(output)))]);
  return { child, ended, says };
}

function databaseUrlOf(dataDir) {
  const { folder, password } = JSON.parse(readFileSync(join(dataDir, "postgres.json"), "utf8"));
  const port = readFileSync(resolve(dataDir, folder, "cluster/postmaster.pid"), "utf8").split("\n")[3];
  return `postgres://foothold:${password}@127.0.0.1:${port}/postgres`;
}

/** `stop` gives the peak memory of the app's largest process, and the sum of all. */
async function serve(folder) {
  const PORT = String(await getPort({ host: "127.0.0.1" }));
  const app = runFoothold(folder, ["serve", "--demo"], { PORT, RATE_LIMITS: "off" });
  await app.says("is running at");
  await sleep(HELPERS_START_MS);
  return {
    url: `http://127.0.0.1:${PORT}`,
    databaseUrl: databaseUrlOf(join(folder, "data-demo")),
    stop() {
      app.child.kill();
      return app.ended;
    },
  };
}

export async function startSchool(folder, candidates) {
  const seeded = join(folder, "seeded");
  if (!existsSync(seeded)) {
    console.log(`Seeding ${candidates.toLocaleString("en-US")} candidates…`);
    await (await serve(folder)).stop();
    await runFoothold(folder, ["seed", "--candidates", String(candidates)]).ended;
    writeFileSync(seeded, "");
  }
  return { ...(await serve(folder)), people: candidates.toLocaleString("en-US") };
}
