// What `npm test` and `npm run check` share.
import { exec, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, statfsSync } from "node:fs";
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

export function prepareChecks() {
  for (const name of Object.keys(process.env).filter((name) => SETTINGS.test(name))) delete process.env[name];
  ensureInstalled();
  if (hasRoomInMemory()) process.env.TMPDIR ??= MEMORY;
}

/** One after the other, since both write the routes' types. */
const LINT_AND_TYPES = "npm run lint && npm run types";

/** Side by side, as Vitest leaves a core idle while it loads the demo school. Ends this process if either fails. */
export async function lintBesideVitest(args) {
  const complaints = new Promise((resolve) => {
    exec(LINT_AND_TYPES, { cwd: ROOT }, (error, stdout, stderr) => resolve(error && `${stdout}${stderr}`));
  });
  const vitest = spawn(join(ROOT, "node_modules/.bin/vitest"), ["run", ...args], { cwd: ROOT, stdio: "inherit" });
  const [status] = await once(vitest, "exit");

  // Printed last, where the tests' output cannot bury it.
  const found = await complaints;
  console.log(found === null ? "Lint and types pass." : `${found}\nLint or types failed.`);
  if (status !== 0 || found !== null) process.exit(1);
}
