import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureBuilt, run } from "./checkout.js";
import { lintBesideVitest, prepareChecks } from "./testing.js";

prepareChecks();
ensureBuilt();

// Both runners copy the schools that the first one makes here. As root, the postgres user has to pass through it.
const templates = mkdtempSync(join(tmpdir(), "foothold-test-"));
chmodSync(templates, 0o711);
process.env.TEST_TEMPLATES = templates;
process.on("exit", () => rmSync(templates, { recursive: true, force: true }));
// Ctrl-C ends the runner, and then this process by its usual way out.
process.on("SIGINT", () => {});

await lintBesideVitest([]);
run("playwright", ["test"]);
