import { strToU8, zipSync } from "fflate";

const SCHEMAS = "http://schemas.openxmlformats.org";

const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;

/** Text, or a number with its format, or a cell's own XML. */
type Cell = string | [number, string] | { xml: string };

interface Tab {
  name: string;
  rows?: Cell[][];
  state?: "hidden";
  hiddenRows?: number[];
  hiddenColumn?: number;
  merged?: string;
}

const links = (...targets: [string, string][]) =>
  `<Relationships>${targets.map(([type, target], n) => `<Relationship Id="rId${n}" Type="${LINKS}/${type}" Target="${target}"/>`).join("")}</Relationships>`;

/** A workbook's parts by path, written out by hand to hold what no writer's options give. A tab without rows is a chart. */
export function workbookParts(tabs: Tab[], properties = "") {
  const formats: string[] = [];
  function cellXml(cell: Cell) {
    if (typeof cell === "string") return `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
    return "xml" in cell ? cell.xml : `<c s="${formats.push(cell[1].replaceAll('"', "&quot;"))}"><v>${cell[0]}</v></c>`;
  }
  function tabXml({ rows, hiddenRows = [], hiddenColumn, merged }: Tab) {
    const columns = hiddenColumn ? `<cols><col min="${hiddenColumn}" max="${hiddenColumn}" hidden="1"/></cols>` : "";
    const lines = rows?.map(
      (cells, n) => `<row r="${n + 1}" hidden="${hiddenRows.includes(n + 1)}">${cells.map(cellXml).join("")}</row>`,
    );
    const merges = merged ? `<mergeCells><mergeCell ref="${merged}"/></mergeCells>` : "";
    return lines
      ? `<worksheet>${columns}<sheetData>${lines.join("")}</sheetData>${merges}</worksheet>`
      : "<chartsheet/>";
  }
  const kinds = tabs.map(({ rows }, n): [string, string] => {
    const kind = rows ? "worksheet" : "chartsheet";
    return [kind, `${kind}s/sheet${n + 1}.xml`];
  });
  const sheets = Object.fromEntries(tabs.map((tab, n) => [`xl/${kinds[n][1]}`, tabXml(tab)]));
  return {
    ...sheets,
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": links(["officeDocument", "xl/workbook.xml"]),
    "xl/_rels/workbook.xml.rels": links(...kinds, ["styles", "styles.xml"]),
    "xl/workbook.xml": `<workbook xmlns:r="${LINKS}"><workbookPr ${properties}/><sheets>${tabs.map(({ name, state = "visible" }, n) => `<sheet name="${name}" state="${state}" sheetId="${n + 1}" r:id="rId${n}"/>`).join("")}</sheets></workbook>`,
    "xl/styles.xml": `<styleSheet><numFmts>${formats.map((code, n) => `<numFmt numFmtId="${164 + n}" formatCode="${code}"/>`).join("")}</numFmts><cellXfs><xf numFmtId="0"/>${formats.map((_, n) => `<xf numFmtId="${164 + n}"/>`).join("")}</cellXfs></styleSheet>`,
  };
}

export function workbookOf(tabs: Tab[], properties = "") {
  const parts = Object.entries(workbookParts(tabs, properties)).map(([path, xml]) => [path, strToU8(xml)]);
  return Buffer.from(zipSync(Object.fromEntries(parts)));
}
