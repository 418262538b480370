// A sent report's two files.
import { buffer } from "node:stream/consumers";
import { writeXlsx } from "hucre/xlsx";
import { FUNDER_METHOD, GROUP_RATES, type GroupRate, MASKING, measureLines } from "~/features/funders/measures";
import type { Frozen } from "~/features/funders/report-schemas";
import type { Palette } from "~/platform/palette";
import { formatCount, formatShare } from "~/platform/ratio";
import type { Cell } from "~/platform/server/files/csv-export";
import { fontFile } from "~/platform/server/files/pdf-fonts";
import { formatDate } from "~/platform/time";
import { MEASURE_COLUMNS } from "./report";

const RATES = Object.keys(GROUP_RATES) as GroupRate[];

const [INK, MUTED, RULE] = ["#17292b", "#566563", "#d9dedd"];

function remarksOn({ asOf, figures: { incomplete, excluded } }: Frozen): string {
  const state = `As of ${formatDate(asOf)}${incomplete ? ", before the period was over" : ""}.`;
  return `${state} Excluded from the rates: ${formatCount(excluded)}.`;
}

export async function reportPdf(report: Frozen, palette: Palette): Promise<Buffer> {
  const { default: PdfDocument } = await import("pdfkit");
  const { school, title, about, figures } = report;
  const [plain, bold] = [fontFile("DejaVuSans"), fontFile("DejaVuSans-Bold")];
  const pdf = new PdfDocument({
    size: "LETTER",
    margin: 54,
    font: plain,
    lang: "en",
    info: { Title: title, Author: school },
  });
  const heading = (text: string): void => {
    if (pdf.y > 640) pdf.addPage();
    pdf.moveDown(1.4).font(bold).fontSize(12).fillColor(palette[7]).text(text).moveDown(0.5);
  };
  function table(columnStyles: (number | "*")[], size: number, [head = [], ...rows]: string[][]): void {
    pdf
      .font(plain)
      .fontSize(size)
      .fillColor(INK)
      .table({
        columnStyles,
        defaultStyle: { border: { top: 0, right: 0, bottom: 0.6, left: 0 }, borderColor: RULE, padding: [6, 5] },
        data: [head.map((text) => ({ text, font: { src: bold }, backgroundColor: palette[0] })), ...rows],
      });
  }

  pdf.rect(0, 0, 612, 10).fill(palette[7]);
  pdf.font(bold).fontSize(11).fillColor(palette[7]).text(school).moveDown(0.4);
  pdf.fontSize(20).fillColor(INK).text(title).moveDown(0.3);
  pdf.font(plain).fontSize(9.5).fillColor(MUTED).text(about).text(remarksOn(report)).moveDown(1.2);
  table([170, 72, 66, "*"], 9, [
    ["Measure", "Result", "Target", "Counted"],
    ...measureLines(report).map(({ label, words }) => [label, words.amount, words.target, words.basis]),
  ]);
  heading("Method");
  for (const [term, meaning] of Object.entries(FUNDER_METHOD))
    pdf
      .font(bold)
      .fontSize(8)
      .fillColor(INK)
      .text(`${term}. `, { continued: true })
      .font(plain)
      .text(meaning)
      .moveDown(0.5);
  if (figures.groups.length > 0) pdf.addPage().font(plain).fontSize(9).fillColor(MUTED).text(MASKING);
  for (const trait of new Set(figures.groups.map((row) => row.trait))) {
    heading(trait);
    table([110, 46], 7.5, [
      ["Group", "Served", ...Object.values(GROUP_RATES)],
      ...figures.groups
        .filter((row) => row.trait === trait)
        .map((row) => [
          row.group,
          row.served ? formatCount(row.served) : "–",
          ...RATES.map((name) => (row[name] ? formatShare(row[name]) : "–")),
        ]),
    ]);
  }
  pdf.end();
  return buffer(pdf);
}

export function reportWorkbook(report: Frozen): Promise<Uint8Array> {
  const { school, title, about, figures } = report;
  const sheet = (name: string, widths: number[], rows: Cell[][]) => ({
    name,
    rows,
    columns: widths.map((width) => ({ width })),
  });
  const measures = measureLines(report).map((line) => Object.values(MEASURE_COLUMNS).map((cell) => cell(line)));
  const groups = [
    [
      "Question",
      "Group",
      "Served",
      ...Object.values(GROUP_RATES).flatMap((name) => [`${name}: numerator`, `${name}: denominator`]),
    ],
    ...figures.groups.map((row) => [
      row.trait,
      row.group,
      row.served,
      ...RATES.flatMap((name) => [row[name]?.numerator ?? null, row[name]?.denominator ?? null]),
    ]),
    [],
    [MASKING.replace("A dash", "An empty cell")],
  ];
  return writeXlsx({
    sheets: [
      sheet(
        "Report",
        [40, 12, 12, 12, 14, 60],
        [[`${school}: ${title}`], [about], [remarksOn(report)], [], Object.keys(MEASURE_COLUMNS), ...measures],
      ),
      ...(figures.groups.length > 0 ? [sheet("By group", [18, 36], groups)] : []),
      sheet("Method", [20, 160], Object.entries(FUNDER_METHOD)),
    ],
  });
}
