import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chownSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod";
import { readOrCreate } from "~/platform/server/data-folder";
import { isRoot } from "~/platform/server/system-packages";
import { randomToken } from "~/platform/server/tokens";

const SYSTEM_FOLDER = "/var/lib/foothold";

/** The user that PostgreSQL runs as; empty for the current one. */
export interface Owner {
  uid?: number;
  gid?: number;
}

export interface ClusterHome {
  folder: string;
  password: string;
  owner: Owner;
  outsideDataDir: boolean;
}

const savedHome = z.object({ folder: z.string(), password: z.string() });

/** PostgreSQL refuses root. Builds that bring no postgres user, such as conda's, run as nobody. */
function findOwner(): Owner {
  if (!isRoot) return {};
  const idOf = (flag: string, user: string): number => Number(spawnSync("id", [flag, user]).stdout);
  const user = idOf("-u", "postgres") ? "postgres" : "nobody";
  return { uid: idOf("-u", user), gid: idOf("-g", user) };
}

function canEnter(owner: Owner, folder: string): boolean {
  return spawnSync("test", ["-x", folder], { ...owner, cwd: "/" }).status === 0;
}

/** Decides once where a data folder's cluster lives, and remembers that with its password. */
export function prepareClusterHome(dataDir: string): ClusterHome {
  const owner = findOwner();
  const saved = readOrCreate(dataDir, "postgres.json", () =>
    JSON.stringify({
      folder: canEnter(owner, dataDir) ? "postgres" : join(SYSTEM_FOLDER, randomUUID()),
      password: randomToken(),
    }),
  );
  const home = savedHome.parse(JSON.parse(saved));
  const folder = resolve(dataDir, home.folder);
  const outsideDataDir = folder === home.folder;
  if (outsideDataDir) mkdirSync(SYSTEM_FOLDER, { recursive: true, mode: 0o711 });
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  handOver(folder, owner);
  return { folder, password: home.password, owner, outsideDataDir };
}

export function handOver(path: string, { uid, gid }: Owner): void {
  if (uid !== undefined && gid !== undefined) chownSync(path, uid, gid);
}
