// What `npm test` and `npm run check` share.
import { exec, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureInstalled, ROOT } from "./checkout.js";

// A developer's own settings must never point a test at a real database or mail server.
const SETTINGS =
  /^(PORT|HOST|PUBLIC_URL|DATA_DIR|LOCALES_DIR|DATABASE_URL|SECRET|BWRAP|MAIL_FROM|TRUST_PROXY|RATE_LIMITS|LOG_LEVEL|METRICS_TOKEN|NODE_ENV|PG[A-Z]+|TEST_TEMPLATES|(SMTP|S3|STRIPE|MOODLE|NYLAS|CALDAV|CALENDAR|TURN|TWILIO)_.*)$/;

const MEMORY = "/dev/shm";

/** The tests make and remove many thousands of files, which is quicker in memory. A container has little room there. */
function hasRoomInMemory() {
  if (!existsSync(MEMORY)) return false;
  const { bavail, bsize } = statfsSync(MEMORY);
  return bavail * bsize > 4 * 1024 ** 3;
}

/** One folder for all of a run's temporary files, so that an interrupted run leaves none. */
function confineTemporaryFiles() {
  if (hasRoomInMemory()) process.env.TMPDIR ??= MEMORY;
  const folder = mkdtempSync(join(tmpdir(), "foothold-"));
  // As root, the postgres user has to pass through it.
  chmodSync(folder, 0o711);
  process.env.TMPDIR = folder;
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
}

export function prepareChecks() {
  for (const name of Object.keys(process.env).filter((name) => SETTINGS.test(name))) delete process.env[name];
  ensureInstalled();
  confineTemporaryFiles();
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Whether the tests passed. A signal interrupts the runner, and this process waits for it, to tidy up afterwards. */
export async function runTests(runner, args) {
  const child = spawn(join(ROOT, "node_modules/.bin", runner), args, { cwd: ROOT, stdio: "inherit" });
  let interrupted = false;
  function interrupt(signal) {
    interrupted = true;
    // Ctrl-C reaches the runner itself, and a second one would cut short its own tidying.
    if (signal !== "SIGINT") child.kill("SIGINT");
  }
  for (const signal of SIGNALS) process.on(signal, interrupt);
  const [status] = await once(child, "exit");
  for (const signal of SIGNALS) process.off(signal, interrupt);
  if (interrupted) process.exit(1);
  return status === 0;
}

/** One after the other, since both write the routes' types. */
const LINT_AND_TYPES = "npm run lint && npm run types";

/** Side by side, as Vitest leaves a core idle while it loads the demo school. Ends this process if either fails. */
export async function lintBesideVitest(args) {
  const complaints = new Promise((resolve) => {
    exec(LINT_AND_TYPES, { cwd: ROOT }, (error, stdout, stderr) => resolve(error && `${stdout}${stderr}`));
  });
  const passed = await runTests("vitest", ["run", ...args]);

  // Printed last, where the tests' output cannot bury it.
  const found = await complaints;
  console.log(found === null ? "Lint and types pass." : `${found}\nLint or types failed.`);
  if (!passed || found !== null) process.exit(1);
}
