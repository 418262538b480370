import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { OperatorError } from "~/platform/server/operator-error";
import { findOnPath, installSystemPackage } from "~/platform/server/system-packages";

export const OLDEST_MAJOR = 15;

interface Installation {
  folder: string;
  major: number;
}

function binFolders(parent: string, prefix = ""): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((name) => name.startsWith(prefix))
    .map((name) => join(parent, name, "bin"));
}

function usualFolders(): string[] {
  const onPath = findOnPath("pg_ctl");
  const condaHomes = ["micromamba", "miniforge3", "miniconda3"].map((name) => join(homedir(), name));
  return [
    ...(onPath ? [dirname(realpathSync(onPath))] : []),
    ...binFolders("/usr/lib/postgresql"),
    ...binFolders("/usr", "pgsql-"),
    ...binFolders("/opt/homebrew/opt", "postgresql"),
    ...binFolders("/usr/local/opt", "postgresql"),
    ...[process.env.CONDA_PREFIX, ...condaHomes].flatMap((home) => (home ? [join(home, "bin")] : [])),
  ];
}

function installationsIn(folders: string[]): Installation[] {
  return [...new Set(folders)]
    .filter((folder) => ["initdb", "pg_ctl", "postgres"].every((name) => existsSync(join(folder, name))))
    .map((folder) => {
      const { stdout } = spawnSync(join(folder, "postgres"), ["--version"], { encoding: "utf8" });
      return { folder, major: Number(/\) (\d+)/.exec(stdout ?? "")?.[1]) };
    })
    .filter(({ major }) => major >= OLDEST_MAJOR)
    .sort((a, b) => b.major - a.major);
}

async function availableInstallations(pgBin: string | undefined): Promise<Installation[]> {
  const found = installationsIn(pgBin ? [pgBin] : usualFolders());
  if (found.length > 0) return found;
  if (pgBin) throw new OperatorError(`PG_BIN must hold initdb, pg_ctl and postgres, version ${OLDEST_MAJOR} or later.`);
  await installSystemPackage("PostgreSQL", {
    "apt-get": ["postgresql"],
    dnf: ["postgresql-server", "postgresql-contrib"],
    apk: ["postgresql", "postgresql-contrib"],
    brew: ["postgresql@17"],
  });
  return installationsIn(usualFolders());
}

/** The folder of PostgreSQL's programs: the newest, or for an existing cluster the major version that made it. */
export async function findPostgresPrograms(pgBin: string | undefined, clusterMajor?: number): Promise<string> {
  const found = await availableInstallations(pgBin);
  const chosen = found.find(({ major }) => clusterMajor === undefined || major === clusterMajor);
  if (chosen) return chosen.folder;
  if (clusterMajor === undefined) {
    throw new OperatorError(
      `Foothold needs PostgreSQL ${OLDEST_MAJOR} or later. Install it, point PG_BIN at its programs, or set DATABASE_URL.`,
    );
  }
  throw new OperatorError(
    `This database was made by PostgreSQL ${clusterMajor}, whose programs were not found, so it was left untouched. ` +
      `Install PostgreSQL ${clusterMajor} or point PG_BIN at it. To move to a newer version, see docs/operators/operations.md.`,
  );
}
