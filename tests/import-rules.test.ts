import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { scratchFolder } from "./support/scratch";

const FORBIDDEN = {
  "features/accounts/server/later-feature.ts": "~/features/talent/schemas",
  "features/accounts/server/later-server.ts": "~/features/privacy/server/erasure",
  "features/talent/server/page.ts": "~/pages/route-table",
  "features/talent/server/sideways.ts": "../../interviews/schemas",
  "features/talent/server/tables.ts": "~/features/accounts/server/sessions",
  "features/talent/ui/tables-in-browser.ts": "~/features/talent/server/tables",
  "features/talent/own-server.ts": "./server/requirements",
  "pages/server-code.ts": "~/platform/server/config",
  "pages/main.ts": "~/main/api-router",
  "platform/server/feature.ts": "~/features/accounts/server/tables",
  "ui/feature.ts": "~/features/accounts/schemas",
};

const ALLOWED = {
  "features/accounts/server/later-tables.ts": "~/features/talent/server/tables",
  "features/talent/server/earlier.ts": "~/features/accounts/server/sessions",
  "pages/feature.ts": "~/features/talent/schemas",
  "main/anything.ts": "~/features/privacy/server/erasure",
};

test("the linter refuses exactly the imports that break the layout", () => {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  for (const name of ["biome.json", "import-rules.grit"]) cpSync(join(PACKAGE_ROOT, name), join(folder.path, name));
  for (const [file, source] of Object.entries({ ...FORBIDDEN, ...ALLOWED })) {
    const path = join(folder.path, "src", file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `import { thing } from "${source}";\n\nexport const copy = thing;\n`);
  }
  const biome = join(PACKAGE_ROOT, "node_modules/.bin/biome");
  const { stdout } = spawnSync(biome, ["lint", "--vcs-enabled=false", "--reporter=github", "src"], {
    cwd: folder.path,
    encoding: "utf8",
  });
  const refused = [...stdout.matchAll(/^::error .*?file=\S*?src\/([^,]+)/gm)].map(([, file]) => file);
  expect([...new Set(refused)].sort()).toEqual(Object.keys(FORBIDDEN).sort());
});
