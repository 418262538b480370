import { buffer } from "node:stream/consumers";
import { t } from "~/platform/macros";
import { fontFile } from "~/platform/server/files/pdf-fonts";
import { speech } from "~/platform/speech";
import { formatInstant } from "~/platform/time";

export interface Signed {
  school: string;
  program: string;
  cohort: string;
  text: string;
  name: string;
  email: string;
  at: Date;
  timeZone: string;
}

export async function agreementPdf({
  school,
  program,
  cohort,
  text,
  name,
  email,
  at,
  timeZone,
}: Signed): Promise<Buffer> {
  const { default: PdfDocument } = await import("pdfkit");
  const title = t`Agreement for ${program}`;
  const pdf = new PdfDocument({
    margin: 64,
    font: fontFile("DejaVuSans"),
    lang: speech().language,
    info: { Title: title, Author: school, CreationDate: at },
  });
  const [plain, bold] = [fontFile("DejaVuSans"), fontFile("DejaVuSans-Bold")];
  const signing = [
    t`Signed by typing this name on ${formatInstant(at, timeZone)}, through a link that was mailed to ${email}.`,
    at.toISOString(),
  ];
  pdf.font(plain).fontSize(10).fillColor("#566563").text(school);
  pdf.font(bold).fontSize(17).fillColor("#17292b").text(title);
  pdf.font(plain).fontSize(10.5).text(cohort).moveDown(1.5);
  pdf.font(plain).fontSize(10.5).text(text.replaceAll("\t", "    "), { lineGap: 3 }).moveDown(2);
  if (pdf.y > pdf.page.height - 190) pdf.addPage();
  pdf
    .moveTo(pdf.x, pdf.y)
    .lineTo(pdf.page.width - 64, pdf.y)
    .stroke("#c9c4b8")
    .moveDown();
  pdf.font(bold).fontSize(15).text(name).moveDown(0.4);
  pdf.font(plain).fontSize(9).fillColor("#566563").text(signing.join("\n"), { lineGap: 2 });
  // Exact even in a script that the font cannot draw.
  pdf.file(Buffer.from([title, cohort, text, name, ...signing].join("\n\n")), {
    name: "agreement.txt",
    type: "text/plain",
  });
  pdf.end();
  return buffer(pdf);
}
