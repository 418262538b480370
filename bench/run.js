// npm run bench -- [PART…] [--keep FOLDER] [--people N]. It installs first, so the parts are imported only then.
import { chmodSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { ensureBuilt, ensureInstalled } from "../scripts/checkout.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { keep: { type: "string" }, people: { type: "string", default: "100000" } },
});

const LARGE = Number(values.people);
const SMALL = LARGE / 10;

let home;

function folderFor(name) {
  home ??= values.keep ? resolve(values.keep) : mkdtempSync(join(tmpdir(), "foothold-bench-"));
  const folder = join(home, String(name));
  mkdirSync(folder, { recursive: true });
  // The postgres user passes through them when this runs as root.
  for (const path of [home, folder]) chmodSync(path, 0o711);
  return folder;
}

async function withSchool(candidates, measure) {
  const school = await (await import("./school.js")).startSchool(folderFor(candidates), candidates);
  try {
    await measure(school);
  } finally {
    await school.stop();
  }
}

// Those that only read come first, while the two schools still have their stated sizes.
const PARTS = {
  async growth() {
    const { measureGrowth } = await import("./pages.js");
    await withSchool(SMALL, (small) => withSchool(LARGE, (large) => measureGrowth(small, large)));
  },
  reports: async () => withSchool(LARGE, (await import("./pages.js")).measureReports),
  fields: async () => withSchool(LARGE, (await import("./fields.js")).measureFields),
  phones: async () => withSchool(SMALL, (await import("./phones.js")).measurePhones),
  ratios: async () => withSchool(LARGE, (await import("./ratios.js")).measureRatios),
  exam: async () => withSchool(LARGE, (await import("./exam.js")).measureExam),
  neighbours: async () => withSchool(SMALL, (await import("./neighbours.js")).measureNeighbours),
  uploads: async () => withSchool(SMALL, (await import("./neighbours.js")).measureUploads),
  announcements: async () => (await import("./announcements.js")).measureAnnouncements(folderFor("announcements")),
  import: async () => (await import("./import.js")).measureImport(folderFor),
};

if (!Number.isInteger(SMALL) || SMALL < 1 || positionals.some((name) => !Object.hasOwn(PARTS, name))) {
  console.error(`Usage: npm run bench -- [${Object.keys(PARTS).join("] [")}] [--keep FOLDER] [--people N]`);
  process.exit(1);
}
ensureInstalled();
ensureBuilt();
console.log(
  `Node ${process.versions.node} on ${availableParallelism()} cores of ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`,
);
try {
  for (const [name, measure] of Object.entries(PARTS)) {
    if (positionals.length === 0 || positionals.includes(name)) await measure();
  }
} finally {
  if (home && !values.keep) rmSync(home, { recursive: true, force: true });
}
