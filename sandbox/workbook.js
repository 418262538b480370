// Prints what a workbook's tabs show, as lines of JSON: each tab, and then its rows, some at a time.
// The server starts this as a process of its own, since reading holds the processor for seconds and much memory.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { readXlsx, readXml } from "hucre";
import { format } from "numfmt";

const ROWS_A_LINE = 500;

const [TABS, LINKS] = ["xl/workbook.xml", "xl/_rels/workbook.xml.rels"];

const bytes = readFileSync(3);

const parts = unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/.test(name) });

/**
 * The reader would drop the plain start of a text that goes on in another style, and take a formula for text that has
 * no saved result for an empty cell. Only scripts write either, and any spreadsheet program mends them on saving.
 */
const MISREAD = /<\/(\w+:)?t>\s*<(\w+:)?r>|t="str"[^<]*<(\w+:)?f\b[^<]*(<\/(\w+:)?f>)?<\/(\w+:)?c>/;

/** The reader gives up on a workbook when it is asked for a tab that is a chart. */
function chartTabs() {
  const listed = (part, rowTag) =>
    parts[part] ? readXml(strFromU8(parts[part]), { rowTag, stripNamespaces: true }).data : [];
  const charts = listed(LINKS, "Relationship").filter((link) => !link["@Type"].endsWith("/worksheet"));
  return listed(TABS, "sheet")
    .filter((tab) => charts.some((link) => link["@Id"] === (tab["@id"] ?? tab["@r:id"])))
    .map((tab) => tab["@name"]);
}

/** As in [$€-407]. The separators stay English, as in every other cell. */
const LOCALE = /(?<=\[\$[^\]-]+)-[^\]]*|\[\$-[^\]]*\]/g;

/** A date is given year first, whatever its format, so that nobody has to guess the order of day and month. */
function shown(value, { formula, style: { numFmt = "General" } = {} } = {}) {
  if (value === null) return formula === undefined ? "" : "#UNCALCULATED!";
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (typeof value === "string") return value;
  if (value instanceof Date) {
    const [day, time] = value.toJSON()?.split(/[T.]/) ?? ["#####"];
    return /[hs]/i.test(numFmt) && !/[dy]/i.test(numFmt.replace(/\[.*?\]/g, "")) ? time : day;
  }
  // A spreadsheet shows 15 digits, and stores 87.3 as 87.299999999999997.
  const number = Number(value.toPrecision(15));
  return /^(General|@)$/i.test(numFmt) ? String(number) : format(numFmt.replace(LOCALE, ""), number, { throws: false });
}

function rowsShown({ rows, cells, merges = [] }) {
  const texts = rows.map((values, row) => values.map((value, column) => shown(value, cells?.get(`${row},${column}`))));
  const lastFull = texts.findLastIndex((row) => row.some(Boolean));
  // A value that is merged down several rows stands beside each of them.
  for (const { startRow, endRow, startCol } of merges) {
    for (let row = startRow + 1; row <= Math.min(endRow, lastFull); row++) {
      if (texts[row].some(Boolean)) texts[row][startCol] = texts[startRow][startCol] ?? "";
    }
  }
  return texts.slice(0, lastFull + 1).map((row) => row.slice(0, row.findLastIndex(Boolean) + 1));
}

async function print(value) {
  if (!process.stdout.write(`${JSON.stringify(value)}\n`)) await once(process.stdout, "drain");
}

if (Object.values(parts).some((part) => MISREAD.test(Buffer.from(part).toString("latin1"))))
  throw new Error("Unfinished cells");
const charts = chartTabs();
const hiddenTabs = [];
const { sheets } = await readXlsx(bytes, {
  readStyles: true,
  sheets({ name, hidden, veryHidden }) {
    if (hidden) hiddenTabs.push(name);
    return !hidden && !veryHidden && !charts.includes(name);
  },
});
await print(hiddenTabs);
for (const sheet of sheets) {
  const rows = rowsShown(sheet);
  await print({
    name: sheet.name,
    width: rows.reduce((widest, row) => Math.max(widest, row.length), 0),
    hiddenRows: [...(sheet.rowDefs ?? [])].flatMap(([row, { hidden }]) => (hidden && row < rows.length ? row : [])),
    hiddenColumns: (sheet.columns ?? []).flatMap(({ hidden }, column) => (hidden ? column : [])),
  });
  for (let from = 0; from < rows.length; from += ROWS_A_LINE) await print(rows.slice(from, from + ROWS_A_LINE));
}
