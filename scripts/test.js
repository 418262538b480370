import { ensureBuilt, run } from "./checkout.js";
import { lintBesideVitest, prepareChecks } from "./testing.js";

prepareChecks();
ensureBuilt();
await lintBesideVitest([]);
run("playwright", ["test"]);
