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
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));

await lintBesideVitest([]);
run("playwright", ["test"]);
