// npm runs this after an install, before packing, and for an install from a git URL.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ensureBuilt, ensureInstalled, noteInstalled, ROOT } from "./checkout.js";

const packing = ["pack", "publish"].includes(process.env.npm_command);
if (packing) ensureInstalled();
// An install without development packages cannot build; `npm start` completes it.
if (existsSync(join(ROOT, "node_modules/.bin/vite"))) {
  noteInstalled();
  ensureBuilt();
}
