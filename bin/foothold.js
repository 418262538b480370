#!/usr/bin/env node
// Set before anything loads: React picks its build by this.
process.env.NODE_ENV = "production";

const { runCommand } = await import("../build/cli/cli.js");
process.exit(await runCommand(process.argv.slice(2)));
