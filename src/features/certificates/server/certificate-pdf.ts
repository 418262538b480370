import { buffer } from "node:stream/consumers";
import sharp from "sharp";
import { encode } from "uqr";
import type { Stated } from "~/features/certificates/schemas";
import { t } from "~/platform/macros";
import type { Palette } from "~/platform/palette";
import { paletteOf } from "~/platform/palette";
import { formatCount } from "~/platform/ratio";
import type { Scope } from "~/platform/server/context";
import { fontFile } from "~/platform/server/files/pdf-fonts";
import { readSettings } from "~/platform/server/settings";
import { speech } from "~/platform/speech";
import { formatDate } from "~/platform/time";
import { written } from "~/platform/words";

/** US Letter, on its side, in points. It prints on A4 too. */
const PAGE = { width: 792, height: 612 };
const BAND = 28;
const LEFT = 84;
const WIDTH = PAGE.width - LEFT - 60;
const [INK, MUTED, PAPER] = ["#17292b", "#566563", "#fffdf8"];

function drawFrame(pdf: PDFKit.PDFDocument, palette: Palette): void {
  pdf.rect(0, 0, PAGE.width, PAGE.height).fill(PAPER).rect(0, 0, BAND, PAGE.height).fill(palette[7]);
  pdf
    .circle(PAGE.width - 20, 10, 150)
    .fill(palette[0])
    .circle(PAGE.width - 20, 10, 92)
    .fill(palette[1]);
}

/** Sets one size smaller after another, until the text fits its height. */
function fitted(
  pdf: PDFKit.PDFDocument,
  text: string,
  { y, size, height, width = WIDTH, x = LEFT }: { y: number; size: number; height: number; width?: number; x?: number },
): void {
  let fitting = size;
  while (fitting > 6 && pdf.fontSize(fitting).heightOfString(text, { width }) > height) fitting -= 0.5;
  pdf.fontSize(fitting).text(text, x, y + height - pdf.heightOfString(text, { width }), { width });
}

function drawCode(pdf: PDFKit.PDFDocument, url: string, x: number, y: number, side: number): void {
  const { data, size } = encode(url, { border: 0, ecc: "M" });
  const cell = side / size;
  for (const [row, cells] of data.entries())
    for (const [column, dark] of cells.entries()) if (dark) pdf.rect(x + column * cell, y + row * cell, cell, cell);
  pdf.fill(INK).link(x, y, side, side, url);
}

/** In the ambient language. It has no grades, since a file cannot be taken back. */
export async function certificatePdf(
  { services, db }: Scope,
  { id, name, hours, graduatedOn, url, ...stated }: Stated,
  issuedAt: Date,
): Promise<Buffer> {
  const { default: PdfDocument } = await import("pdfkit");
  const { schoolName, brandColor, logoImageId, logoHasName } = await readSettings(db);
  const [programme, skills] = [written(stated.programme), stated.skills.map((skill) => written(skill))];
  const [plain, bold, display] = [fontFile("DejaVuSans"), fontFile("DejaVuSans-Bold"), fontFile("DejaVuSerif")];
  const palette = paletteOf(brandColor);
  const title = t`Certificate of completion`;
  const pdf = new PdfDocument({
    ...{ size: [PAGE.width, PAGE.height], margin: 0, font: plain, lang: speech().language },
    info: { Title: `${title}: ${name}`, Author: schoolName, CreationDate: issuedAt },
  });
  drawFrame(pdf, palette);

  const logo =
    logoImageId &&
    (await sharp(await buffer(await services.storage.read(logoImageId)))
      .png()
      .toBuffer({ resolveWithObject: true }));
  if (logo) pdf.image(logo.data, LEFT, 52, { fit: [190, 48], valign: "center" });
  const indent = logo ? Math.min(190, (48 * logo.info.width) / logo.info.height) + 14 : 0;
  if (!logo || !logoHasName)
    fitted(pdf.font(bold).fillColor(INK), schoolName, {
      x: LEFT + indent,
      y: 48,
      size: 18,
      height: 39,
      width: 500 - indent,
    });

  pdf
    .font(bold)
    .fontSize(12)
    .fillColor(palette[7])
    .text(title.toLocaleUpperCase(speech().language), LEFT, 160, { characterSpacing: 2.5 });
  fitted(pdf.font(display).fillColor(INK), name, { y: 184, size: 44, height: 62 });
  pdf.font(plain).fontSize(13).fillColor(MUTED).text(t`has graduated from`, LEFT, 260);
  fitted(pdf.font(display).fillColor(palette[7]), programme, { y: 282, size: 27, height: 38 });
  pdf.rect(LEFT, 342, 56, 3).fill(palette[4]);
  pdf
    .font(bold)
    .fontSize(8.5)
    .fillColor(MUTED)
    .text(t`Skills`.toLocaleUpperCase(speech().language), LEFT, 364, { characterSpacing: 1.2 });
  const list = skills.join("  ·  ");
  fitted(pdf.font(plain).fillColor(INK), list, {
    y: 380,
    size: 12.5,
    height: Math.min(62, pdf.fontSize(12.5).heightOfString(list, { width: WIDTH })),
  });

  const facts = { [t`Graduated on`]: formatDate(graduatedOn), [t`Program hours`]: formatCount(hours) };
  pdf.rect(LEFT, 466, WIDTH - 130, 0.6).fill("#d9d3c5");
  for (const [place, [label, value]] of Object.entries(facts).entries()) {
    pdf
      .font(bold)
      .fontSize(8.5)
      .fillColor(MUTED)
      .text(label.toLocaleUpperCase(speech().language), LEFT + place * 200, 482, { characterSpacing: 1.2 });
    pdf
      .font(display)
      .fontSize(16)
      .fillColor(INK)
      .text(value, LEFT + place * 200, 497);
  }
  pdf.font(plain).fontSize(8).fillColor(MUTED);
  pdf
    .text(t`Scan the code or open this address to check that it is still valid:`, LEFT, 540)
    .text(url, { link: url, width: WIDTH - 130 })
    .moveDown(0.5)
    .text(t`Certificate number: ${id}`, { link: null });
  drawCode(pdf, url, LEFT + WIDTH - 104, 466, 104);
  pdf.end();
  return buffer(pdf);
}
