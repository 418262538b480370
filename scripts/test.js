import { ensureBuilt, run } from "./checkout.js";
import { LINT_AND_TYPES, prepareChecks } from "./testing.js";

prepareChecks();
run("sh", ["-c", LINT_AND_TYPES]);
ensureBuilt();
run("vitest", ["run"]);
run("playwright", ["test"]);
