import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./checkout.js";

run("drizzle-kit", ["generate", ...process.argv.slice(2)]);

// Each snapshot describes the whole schema, and drizzle-kit compares the tables with the newest only.
const folder = join(ROOT, "migrations/meta");
const snapshots = readdirSync(folder).filter((name) => name.endsWith("_snapshot.json"));
for (const name of snapshots.sort().slice(0, -1)) rmSync(join(folder, name));
