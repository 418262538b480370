import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline/promises";

/** A program's package names, by package manager. */
export type PackageNames = Record<"apt-get" | "dnf" | "apk" | "brew", string[]>;

export const isRoot: boolean = process.getuid?.() === 0;

export function findOnPath(program: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));
}

function systemCommands(names: PackageNames): string[][] {
  if (process.platform === "darwin") return findOnPath("brew") ? [["brew", "install", ...names.brew]] : [];
  if (findOnPath("apt-get")) {
    return [
      ["apt-get", "update"],
      ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", ...names["apt-get"]],
    ].map(asRoot);
  }
  if (findOnPath("dnf")) return [asRoot(["dnf", "install", "-y", ...names.dnf])];
  if (findOnPath("apk")) return [asRoot(["apk", "add", ...names.apk])];
  return [];
}

function asRoot(command: string[]): string[] {
  if (isRoot) return command;
  return process.stdin.isTTY ? ["sudo", ...command] : ["sudo", "--non-interactive", ...command];
}

async function operatorAgrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return true;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(`${question} [Y/n] `).finally(() => terminal.close());
  return /^(y|yes|)$/i.test(answer.trim());
}

/** Installs with the system's package manager, asking first on a terminal. False when that did not happen. */
export async function installSystemPackage(title: string, names: PackageNames): Promise<boolean> {
  const commands = systemCommands(names);
  if (commands.length === 0) return false;
  console.log(`${title} is missing. These commands install it:`);
  for (const command of commands) console.log(`  ${command.join(" ")}`);
  if (!(await operatorAgrees("Run them now?"))) return false;
  return commands.every(([program = "", ...rest]) => spawnSync(program, rest, { stdio: "inherit" }).status === 0);
}
