// Installs Foothold as its users would, from a tarball and from a git URL, and signs in to each one's demo.
// The git install sees only what is committed. As root, the demo also runs as an ordinary user.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureInstalled, ROOT } from "./checkout.js";

ensureInstalled();
const { default: getPort } = await import("get-port");

const scratch = mkdtempSync(join(tmpdir(), "foothold-package-"));
chmodSync(scratch, 0o755);

function npm(cwd, ...args) {
  execFileSync("npm", [...args, "--loglevel=error"], { cwd, stdio: ["ignore", "ignore", "inherit"] });
}

async function useDemo(url) {
  const home = await (await fetch(url)).text();
  assert.equal((await fetch(url + /\/assets\/[\w.-]+\.js/.exec(home)[0])).status, 200);
  assert.equal((await fetch(`${url}/api/docs/viewer.js`)).status, 200);
  const signIn = await fetch(`${url}/api/auth/sign-in/email`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ email: "admin@example.com", password: "Climb-Higher-27" }),
  });
  const cookie = signIn.headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
  const page = await fetch(`${url}/admin_view_candidates`, { headers: { cookie }, redirect: "manual" });
  assert.match(await page.text(), /@example\.com/);
}

async function checkDemo(bin, user) {
  const cwd = mkdtempSync(join(scratch, "run-"));
  chmodSync(cwd, 0o777);
  const port = await getPort({ host: "127.0.0.1" });
  const env = { PATH: process.env.PATH, PG_BIN: process.env.PG_BIN, PORT: String(port), LOG_LEVEL: "warn" };
  const app = spawn(bin, ["serve", "--demo"], { ...user, cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(app, "close");
  try {
    await new Promise((resolve, reject) => {
      app.stdout.on("data", (text) => String(text).includes("is running at") && resolve());
      exited.then(() => reject(new Error("foothold serve --demo did not start.")));
    });
    await useDemo(`http://127.0.0.1:${port}`);
  } finally {
    app.kill("SIGINT");
    await exited;
  }
  assert.equal(app.exitCode, 0);
}

async function check(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  npm(folder, "install", source);
  const bin = join(folder, "node_modules/.bin/foothold");
  await checkDemo(bin, {});
  console.log(`From a ${name}: the demo works.`);
  if (process.getuid() !== 0) return;
  const idOf = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  await checkDemo(bin, { uid: idOf("-u"), gid: idOf("-g") });
  console.log(`From a ${name}: it works as an ordinary user too.`);
}

try {
  npm(ROOT, "pack", "--pack-destination", scratch);
  await check("tarball", join(scratch, readdirSync(scratch)[0]));
  await check("git-url", `git+file://${ROOT}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
