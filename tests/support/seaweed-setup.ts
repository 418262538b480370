import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import getPort from "get-port";
import type { TestProject } from "vitest/node";
import { findOnPath } from "~/platform/server/system-packages";
import { scratchFolder } from "./scratch";

declare module "vitest" {
  interface ProvidedContext {
    /** Absent where SeaweedFS cannot be had. */
    s3Settings: Record<string, string> | undefined;
  }
}

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "foothold");
const KEYS = { accessKey: "foothold-test", secretKey: "secret-of-the-test-bucket" };
const LISTENERS = ["master", "volume", "filer", "s3"].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);

/** Installed aside and then renamed, so that an interrupted or a concurrent run leaves no half of it. */
function findOrInstall() {
  const [home, draft] = [join(CACHE, "seaweedfs"), join(CACHE, `seaweedfs-${process.pid}`)];
  const cached = join(home, "bin/weed");
  if (!existsSync(cached) && !findOnPath("weed") && findOnPath("micromamba")) {
    console.log(`Installing SeaweedFS into ${home}…`);
    mkdirSync(CACHE, { recursive: true });
    const args = ["create", "-y", "-q", "-p", draft, "--override-channels", "-c", "conda-forge", "seaweedfs"];
    if (spawnSync("micromamba", args, { stdio: "inherit" }).status === 0 && !existsSync(home)) renameSync(draft, home);
    rmSync(draft, { recursive: true, force: true });
  }
  return existsSync(cached) ? cached : findOnPath("weed");
}

/** One real S3 server for the run, on loopback. */
export default async function setup(project: TestProject) {
  const weed = findOrInstall();
  if (!weed) {
    if (process.env.REQUIRE_S3_TESTS) throw new Error("REQUIRE_S3_TESTS is set, but SeaweedFS could not be installed.");
    return console.warn("The S3 tests are skipped: they need SeaweedFS's weed, or micromamba to install it.");
  }
  const folder = scratchFolder();
  const identities = [{ name: "tests", credentials: [KEYS], actions: ["Admin", "Read", "Write", "List"] }];
  writeFileSync(join(folder.path, "s3.json"), JSON.stringify({ identities }));
  const ports = {};
  for (const name of LISTENERS) ports[name] = await getPort({ host: "127.0.0.1" });
  const options = [
    ...["dir=.", "ip=127.0.0.1", "ip.bind=127.0.0.1", "master.telemetry=false", "master.peers=none"],
    ...["master.volumeSizeLimitMB=1024", "volume.max=100", "volume.preStopSeconds=0", "volume.minFreeSpace=0"],
    ...["s3", "s3.port.iceberg=0", "s3.config=s3.json"],
    ...Object.entries(ports).map(([name, port]) => `${name}=${port}`),
  ];
  const args = ["server", ...options.map((option) => `-${option}`)];
  const server = spawn(weed, args, { cwd: folder.path, env: { TMPDIR: folder.path }, stdio: "ignore" });
  const exited = once(server, "close");
  const S3_ENDPOINT = `http://127.0.0.1:${ports["s3.port"]}`;
  while (!(await fetch(S3_ENDPOINT).catch(() => undefined))) {
    if (await Promise.race([exited, sleep(100)])) throw new Error("SeaweedFS did not start.");
  }
  project.provide("s3Settings", {
    S3_ENDPOINT,
    S3_ACCESS_KEY_ID: KEYS.accessKey,
    S3_SECRET_ACCESS_KEY: KEYS.secretKey,
  });
  function stop() {
    server.kill("SIGKILL");
    // It puts a socket for each port in /tmp, whatever TMPDIR says.
    const sockets = new RegExp(`^seaweedfs-.*-(${Object.values(ports).join("|")})\\.sock$`);
    for (const name of readdirSync("/tmp")) if (sockets.test(name)) rmSync(join("/tmp", name), { force: true });
  }
  // An interrupted Vitest skips the teardown.
  process.once("exit", stop);
  return async () => {
    process.off("exit", stop);
    stop();
    await exited.finally(folder.remove);
  };
}
