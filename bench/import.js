// Times `foothold import` on the longest sheet that it takes, each format in a new school of its own.
import { spawnSync } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { ensureBuilt, ensureInstalled, ROOT } from "../scripts/checkout.js";

const ROWS = 100_000;

const TARGET = { seconds: 60, megabytes: 500 };

const HEADINGS = ["first", "last", "email", "course", "phone", "institution", "graduated", "overall"];

function person(n) {
  const [course, phone] = [n % 2 ? "Cyber" : "FullStack", `+1 202 555 ${String(n % 10_000).padStart(4, "0")}`];
  return [
    `Inès${n}`,
    `Núñez${n}`,
    `p${n}@example.com`,
    course,
    phone,
    `College ${n % 300}`,
    "2026-05-16",
    (n % 400) / 4,
  ];
}

function measure(name, folder, expected) {
  const { PATH, PG_BIN, CONDA_PREFIX } = process.env;
  const args = ["--import", join(ROOT, "bench/report-memory.js"), join(ROOT, "bin/foothold.js"), "import", "sheet"];
  const started = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: folder,
    env: { PATH, PG_BIN, CONDA_PREFIX },
    encoding: "utf8",
  });
  const seconds = (performance.now() - started) / 1000;
  if (!stdout.includes(`${ROWS} ${expected}`)) throw new Error(`${name} failed:\n${stdout}${stderr}`);
  const megabytes = Number(/Peak kilobytes: (\d+)/.exec(stdout)[1]) / 1024;
  const missed = seconds >= TARGET.seconds || megabytes >= TARGET.megabytes;
  if (missed) process.exitCode = 1;
  console.log(
    `${name}: ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB, load ${loadavg()[0].toFixed(1)}${missed ? " (over the target)" : ""}`,
  );
}

ensureInstalled();
ensureBuilt();
const { default: writeXlsxFile } = await import("write-excel-file/node");
const table = [HEADINGS, ...Array.from({ length: ROWS }, (_, n) => person(n))];
const formats = { CSV: () => table.join("\n"), XLSX: () => writeXlsxFile(table).toBuffer() };

console.log(
  `${ROWS} rows on ${availableParallelism()} cores. Target: under ${TARGET.seconds} s and ${TARGET.megabytes} MB.`,
);
for (const [format, write] of Object.entries(formats)) {
  const folder = mkdtempSync(join(tmpdir(), "foothold-bench-"));
  try {
    // The postgres user passes through it when this runs as root.
    chmodSync(folder, 0o711);
    writeFileSync(join(folder, "sheet"), await write());
    measure(`${format}, new people`, folder, "created");
    if (format === "CSV") measure("CSV, the same again", folder, "unchanged");
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
