import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runnerImport } from "vite";

// Records what later versions must stay compatible with. tests/compatibility compares against both files.
const at = (path) => join(import.meta.dirname, "..", path);
const read = (path) => JSON.parse(readFileSync(at(path), "utf8"));
const write = (path, value) => writeFileSync(at(path), `${JSON.stringify(value, null, 2)}\n`);

const { module } = await runnerImport(at("src/main/http/openapi.ts"), { resolve: { alias: { "~": at("src") } } });
write("docs/openapi.json", await module.describeApi("foothold.session_token"));

// Only adds, so that running this cannot hide an edit to a released migration.
const released = read("migrations/released.json");
for (const { tag, when } of read("migrations/meta/_journal.json").entries.slice(released.length)) {
  const hash = createHash("sha256")
    .update(readFileSync(at(`migrations/${tag}.sql`)))
    .digest("hex");
  released.push({ tag, when, hash });
}
write("migrations/released.json", released);
console.log("Wrote docs/openapi.json and migrations/released.json.");
