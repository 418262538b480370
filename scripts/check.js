import { exec, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { ROOT } from "./checkout.js";
import { LINT_AND_TYPES, prepareChecks } from "./testing.js";

prepareChecks();

// Side by side, as Vitest leaves a core idle while it loads the demo school.
const complaints = new Promise((resolve) => {
  exec(LINT_AND_TYPES, { cwd: ROOT }, (error, stdout, stderr) => resolve(error && `${stdout}${stderr}`));
});
const args = ["run", "--mode", "check", ...process.argv.slice(2)];
const [status] = await once(
  spawn(join(ROOT, "node_modules/.bin/vitest"), args, { cwd: ROOT, stdio: "inherit" }),
  "exit",
);

// Printed last, where the tests' output cannot bury it.
const found = await complaints;
console.log(found === null ? "Lint and types pass." : `${found}\nLint or types failed.`);
process.exitCode = status === 0 && found === null ? 0 : 1;
