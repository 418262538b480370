// Runs one JavaScript program. The server starts this as a process of its own, so that it can kill it.
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";

// Left alone, V8 starts QuickJS unoptimized and optimizes it alongside. A running loop never gets the faster code, yet
// its processor time pays for both. So it is one or the other.
setFlagsFromString(process.argv[2] === "optimized" ? "--no-liftoff" : "--no-wasm-tier-up --no-wasm-dynamic-tiering");

// Only a worker can be given a deep stack. With less than this, Node's overflows before QuickJS notices its own.
const resourceLimits = { stackSizeMb: 256 };
// Left to share our output streams, the worker would open them, and writing to a full pipe would then fail.
new Worker(new URL("quickjs.js", import.meta.url), { resourceLimits, stdout: true, stderr: true }).on(
  "exit",
  process.exit,
);
