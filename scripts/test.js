import { ensureBuilt } from "./checkout.js";
import { lintBesideVitest, prepareChecks, runTests } from "./testing.js";

prepareChecks();
ensureBuilt();

// Both runners copy the schools that the first one makes here.
process.env.TEST_TEMPLATES = process.env.TMPDIR;

await lintBesideVitest([]);
if (!(await runTests("playwright", ["test"]))) process.exit(1);
