// Readies a bare clone. It runs before anything is installed, so it uses only what Node brings.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

export const BUILD_INPUTS = [
  "src",
  "public",
  "package-lock.json",
  "vite.config.ts",
  "vite.chunks.ts",
  "vite.cli.config.ts",
  "vite.icons.ts",
  "vite.lingui.ts",
  "vite.shared.ts",
  "react-router.config.ts",
];

/** Ends this process with the command's code if it fails. A quiet command's output shows only then. */
export function run(command, args, { env = process.env, quiet = false } = {}) {
  const PATH = `${join(ROOT, "node_modules/.bin")}${delimiter}${env.PATH}`;
  const options = { cwd: ROOT, stdio: quiet ? "pipe" : "inherit", env: { ...env, PATH } };
  const { status, error, stdout, stderr } = spawnSync(command, args, options);
  if (error) throw error;
  if (status === 0) return;
  if (quiet) console.error(`${stdout}${stderr}`);
  process.exit(status ?? 1);
}

function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return path.endsWith(".test.ts") ? [] : [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** Does the work unless the stamp shows that it was last done for the same inputs. */
function whenStale(stamp, inputs, work) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap((input) => filesUnder(join(ROOT, input)))) {
    hash.update(file.slice(ROOT.length)).update(readFileSync(file));
  }
  const [path, digest] = [join(ROOT, stamp), hash.digest("hex")];
  if (existsSync(path) && readFileSync(path, "utf8") === digest) return;
  rmSync(path, { force: true });
  work();
  writeFileSync(path, digest);
}

const INSTALL = ["node_modules/.foothold-stamp", ["package-lock.json"]];

export function ensureInstalled() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Foothold needs Node 20.19 or later, and this is ${process.versions.node}.`);
    process.exit(1);
  }
  whenStale(...INSTALL, () => {
    console.log("Installing packages…");
    run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
  });
}

/** For npm's `prepare` step, which runs when npm has just installed everything. */
export function noteInstalled() {
  whenStale(...INSTALL, () => {});
}

export function ensureBuilt() {
  whenStale("build/.foothold-stamp", BUILD_INPUTS, () => {
    console.log("Building…");
    const options = { env: { ...process.env, NODE_ENV: "production" }, quiet: true };
    run("react-router", ["build"], options);
    run("vite", ["build", "--config", "vite.cli.config.ts"], options);
  });
}
