import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { MEGABYTE } from "~/platform/limits";
import { isRoot } from "~/platform/server/system-packages";
import type { Command } from "./limited-process";

/** The limit on processes does not hold for root. */
const NOBODY = { uid: 65534, gid: 65534 };

/** Not all of /usr: people keep applications, and so their secrets, in /usr/local and /usr/src. */
const SYSTEM_FOLDERS = ["/usr/bin", "/usr/lib", "/usr/lib64", "/bin", "/lib", "/lib64"];

/** Where a global install of Foothold would be, with the shipped keys. */
const GLOBAL_PACKAGES = "/usr/lib/node_modules";

const SCRATCH_BYTES = 8 * MEGABYTE;

export interface Cell {
  /** A shell command, run in an empty scratch folder. */
  script: string;
  /** Contents by path. */
  files: Record<string, string | Uint8Array>;
  /** More arguments for bubblewrap. */
  mounts?: string[];
  limits: { cpuSeconds: number; addressSpaceMegabytes: number; processes: number };
}

function systemMounts(): string[] {
  const folders = SYSTEM_FOLDERS.filter((path) => existsSync(path)).flatMap((path) =>
    lstatSync(path).isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : ["--ro-bind", path, path],
  );
  return [
    ...folders,
    ...(existsSync(GLOBAL_PACKAGES) ? ["--tmpfs", GLOBAL_PACKAGES, "--remount-ro", GLOBAL_PACKAGES] : []),
  ];
}

/** No network, no environment, no other process, and of the disk only the system's programs, read-only. */
export function confined(bubblewrap: string, { script, files, mounts = [], limits }: Cell): Command {
  const args = [
    ...[
      "--unshare-all",
      "--unshare-user",
      "--disable-userns",
      "--die-with-parent",
      "--new-session",
      "--cap-drop",
      "ALL",
    ],
    ...["--clearenv", "--setenv", "PATH", "/usr/bin:/bin", "--hostname", "sandbox"],
    ...systemMounts(),
    ...mounts,
    ...Object.keys(files).flatMap((path, index) => ["--ro-bind-data", String(3 + index), path]),
    ...[
      "--dev",
      "/dev",
      "--remount-ro",
      "/dev",
      "--size",
      String(SCRATCH_BYTES),
      "--tmpfs",
      "/tmp",
      "--remount-ro",
      "/",
    ],
    ...["--chdir", "/tmp", "prlimit", "--core=0", "--nofile=128", `--fsize=${SCRATCH_BYTES}`],
    `--cpu=${limits.cpuSeconds}:${limits.cpuSeconds + 1}`,
    `--as=${limits.addressSpaceMegabytes * MEGABYTE}`,
    `--nproc=${limits.processes}`,
    ...["sh", "-c", script],
  ];
  return { program: bubblewrap, args, files: Object.values(files), user: isRoot ? NOBODY : undefined };
}
