import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { scratchFolder } from "./support/scratch";

const FORBIDDEN = {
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

const TABLES = 'export const enrolments = pgTable("enrolments");\nexport const mentors = pgTable("mentors");';

const SOUND = {
  "main/features.ts":
    "export const FEATURES = [\n  accountsFeature,\n  trainingFeature,\n  moodleFeature,\n  reportsFeature,\n];",
  ...Object.fromEntries(
    ["accounts", "training", "moodle", "reports"].map((name) => [`features/${name}/server/feature.ts`, ""]),
  ),
  "features/training/server/tables.ts": TABLES,
  "features/training/server/seats.ts": 'import { enrolments } from "./tables";\ndb.update(enrolments);',
  "features/training/server/mentors.ts": 'import { mentors } from "./tables";\ninsertRows(db, mentors, rows);',
  "features/reports/server/reader.ts":
    'import { mentors } from "~/features/training/server/tables";\ndb.select().from(mentors);',
  "ui/second.ts": 'import type { One } from "./first";',
};

const UNSOUND = {
  "features/accounts/server/later.ts": 'import { seat } from "~/features/training/server/seats";',
  "features/accounts/server/later-tables.ts": 'import { mentors } from "~/features/training/server/tables";',
  "features/reports/server/connector.ts": 'import { moodleFeature } from "~/features/moodle/server/feature";',
  "features/reports/server/writer.ts":
    'import { mentors } from "~/features/training/server/tables";\ndb.delete(mentors);',
  "features/training/server/past-the-verb.ts":
    'import { enrolments } from "./tables";\nupdateRow(db, enrolments, id, {});',
  "features/unlisted/schemas.ts": "",
  "main/demo.ts": 'import { enrolments } from "~/features/training/server/tables";\ndraft.add(enrolments, row);',
  "ui/first.ts": 'import type { Two } from "./second";',
};

test("the layout check refuses later features, circles, and writes past a feature or a verb", () => {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  for (const [file, text] of Object.entries({ ...SOUND, ...UNSOUND })) {
    const path = join(folder.path, "src", file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  const { status, stderr } = spawnSync("node", [join(PACKAGE_ROOT, "scripts/check-layout.js"), folder.path], {
    encoding: "utf8",
  });
  expect([...stderr.matchAll(/^src\/(\S+):/gm)].map(([, file]) => file).sort()).toEqual(Object.keys(UNSOUND).sort());
  expect(status).toBe(1);
});
