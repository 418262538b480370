#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";

// Left alone, V8 lets the heap grow to four times what is in use, which takes a long import past 500 MB.
setFlagsFromString("--heap-growing-percent=50");

// Set before anything loads: React picks its build by this.
process.env.NODE_ENV = "production";

const { runCommand } = await import("../build/cli/cli.js");
process.exit(await runCommand(process.argv.slice(2)));
