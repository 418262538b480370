// Times `foothold import` on the longest sheet that it takes, each format in a new school of its own.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import writeXlsxFile from "write-excel-file/node";
import { report } from "./figures.js";
import { runFoothold } from "./school.js";

const ROWS = 100_000;

const TARGET = { seconds: 60, megabytes: 500 };

const HEADINGS = ["first", "last", "email", "course", "phone", "institution", "graduated", "overall"];

export const SHEET_FORMATS = { CSV: (table) => table.join("\n"), XLSX: (table) => writeXlsxFile(table).toBuffer() };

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

async function measure(name, folder, expected) {
  const started = performance.now();
  const { output, megabytes } = await runFoothold(folder, ["import", "sheet"]).ended;
  const seconds = (performance.now() - started) / 1000;
  if (!output.includes(`${ROWS} ${expected}`)) throw new Error(`${name} failed:\n${output}`);
  const met = seconds < TARGET.seconds && megabytes < TARGET.megabytes;
  report(name, `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`, met);
}

export async function measureImport(folderFor) {
  console.log(`\nImporting ${ROWS} rows (target: under ${TARGET.seconds} s and ${TARGET.megabytes} MB)`);
  const table = [HEADINGS, ...Array.from({ length: ROWS }, (_, n) => person(n))];
  for (const [format, write] of Object.entries(SHEET_FORMATS)) {
    const folder = folderFor(format);
    try {
      writeFileSync(join(folder, "sheet"), await write(table));
      await measure(`${format}, new people`, folder, "created");
      if (format === "CSV") await measure("CSV, the same again", folder, "unchanged");
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}
