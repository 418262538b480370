import { ensureBuilt, ensureInstalled } from "./checkout.js";

ensureInstalled();
ensureBuilt();
await import("../bin/foothold.js");
