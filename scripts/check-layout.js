// The rules of docs/developers/architecture.md that need more than one file to check. Biome has the others.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** For a foreign key or an access filter, these read the tables of a feature that comes after theirs. */
const READS_AHEAD = {
  "features/accounts/server/actor.ts": ["candidates", "talent"],
  "features/accounts/server/appointments.ts": ["school"],
  "features/accounts/server/reach.ts": ["school", "candidates", "training", "admissions"],
  "features/accounts/server/viewer.ts": ["candidates"],
  "features/candidates/server/access.ts": ["openings"],
  "features/candidates/server/life/lives.ts": ["training"],
  "features/candidates/server/life/stages.ts": ["training"],
  "features/interviews/server/tables.ts": ["appointments"],
  "features/records/server/editing.ts": ["funders"],
  "features/talent/server/hidden-names.ts": ["interviews"],
};

/** They listen to events, and no other feature names them. */
const CONNECTORS = ["moodle", "webhooks"];

/** The dated rows of a person's life, and where their verbs are. */
const VERBS = {
  stageEvents: "features/candidates/server/life/stages.ts",
  consents: "features/candidates/server/life/consents.ts",
  enrolments: "features/training/server/seats.ts",
  grades: "features/training/server/grades.ts",
  entries: "features/payments/server/ledger/entries.ts",
  attendanceMarks: "features/training/server/attendance/marking.ts",
  admissionCases: "features/admissions/server/cases.ts",
};

const IMPORT = /(?:\bfrom |\bimport\(?\s*)"([~.][^"]*)"/g;
const WRITE =
  /(?:\.(?:insert|update|delete|add|create)\(\s*|\b(?:insertRows?|insertReturning|updateRows?|upsertRow)\(\s*[\w.]+,\s*|\b(?:insert into|update|delete from) \$\{)(\w+)\b(?!\.)/g;

const source = join(process.argv[2] ?? ".", "src");
const paths = readdirSync(source, { recursive: true }).filter((path) => /(?<!\.test)\.tsx?$/.test(path));
const texts = new Map(paths.map((path) => [path, readFileSync(join(source, path), "utf8")]));
const order = [...texts.get("main/features.ts").matchAll(/^ +(\w+)Feature,$/gm)].map(([, name]) => name);
const featureOf = (path) => /^features\/([^/]+)\//.exec(path)?.[1];

function importsOf(path) {
  return [...texts.get(path).matchAll(IMPORT)].flatMap(([, name]) => {
    const stem = name.startsWith("~/") ? name.slice(2) : join(dirname(path), name);
    return [`${stem}.ts`, `${stem}.tsx`].filter((file) => texts.has(file));
  });
}

const imports = new Map(paths.map((path) => [path, importsOf(path)]));

function* orderFaults(path) {
  const own = featureOf(path);
  if (!own) return;
  if (!order.includes(own) || !existsSync(join(source, "features", own, "server/feature.ts"))) {
    yield `${own} needs a server/feature.ts, and its line in main/features.ts.`;
  }
  for (const target of imports.get(path)) {
    const other = featureOf(target);
    if (!other || other === own) continue;
    const excepted = target.endsWith("/server/tables.ts") && READS_AHEAD[path]?.includes(other);
    if (order.indexOf(other) > order.indexOf(own) && !excepted) yield `It imports ${target}, of a later feature.`;
    else if (CONNECTORS.includes(other)) yield `It imports ${target}. Publish an event that ${other} handles.`;
  }
}

const owners = new Map(
  paths
    .filter((path) => featureOf(path) && path.endsWith("/tables.ts"))
    .flatMap((path) => [...texts.get(path).matchAll(/const (\w+) = pgTable/g)].map(([, table]) => [table, path])),
);

function* writeFaults(path) {
  for (const [, table] of texts.get(path).matchAll(WRITE)) {
    const home = owners.get(table);
    if (!imports.get(path).includes(home)) continue;
    if (VERBS[table] && VERBS[table] !== path) yield `It writes ${table}. Call a verb of ${VERBS[table]}.`;
    else if (featureOf(path) && featureOf(path) !== featureOf(home)) yield `It writes ${table}, of ${featureOf(home)}.`;
  }
}

const finished = new Set();

function* circlesFrom(path, trail = []) {
  if (trail.includes(path)) yield `It imports in a circle: ${[...trail.slice(trail.indexOf(path)), path].join(" → ")}`;
  else if (!finished.has(path)) {
    for (const target of imports.get(path)) yield* circlesFrom(target, [...trail, path]);
    finished.add(path);
  }
}

for (const path of paths) {
  for (const fault of new Set([...orderFaults(path), ...writeFaults(path), ...circlesFrom(path)])) {
    console.error(`src/${path}: ${fault}`);
    process.exitCode = 1;
  }
}
