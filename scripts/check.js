import { lintBesideVitest, prepareChecks } from "./testing.js";

prepareChecks();
await lintBesideVitest(["--mode", "check", ...process.argv.slice(2)]);
