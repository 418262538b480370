import { buffer } from "node:stream/consumers";
import type { Invoice } from "~/features/payments/ledger-schemas";
import { formatCents } from "~/platform/money";
import { fontFile } from "~/platform/server/files/pdf-fonts";
import type { Settings } from "~/platform/server/settings";
import { formatDate } from "~/platform/time";

const [MARGIN, AMOUNTS_WIDTH] = [64, 110];

const [INK, MUTED] = ["#17292b", "#566563"];

export async function invoicePdf(
  one: Invoice,
  { schoolName, contact, currency, paymentInstructions }: Settings,
): Promise<Buffer> {
  const { default: PdfDocument } = await import("pdfkit");
  const title = `Invoice ${one.number}${one.isVoid ? " (void)" : ""}`;
  const [plain, bold] = [fontFile("DejaVuSans"), fontFile("DejaVuSans-Bold")];
  const pdf = new PdfDocument({ margin: MARGIN, font: plain, lang: "en", info: { Title: title, Author: schoolName } });
  const width = pdf.page.width - 2 * MARGIN;
  const lines = (...parts: (string | null | undefined | false)[]): string =>
    parts.filter(Boolean).join("\n").replaceAll("\r", "");

  function row(label: string, cents: number, font = plain): void {
    if (pdf.y > pdf.page.height - MARGIN - 48) pdf.addPage();
    const { y } = pdf.font(font).fontSize(10.5).fillColor(INK);
    pdf.text(formatCents(cents, currency), MARGIN + width - AMOUNTS_WIDTH, y, { width: AMOUNTS_WIDTH, align: "right" });
    pdf.text(label, MARGIN, y, { width: width - AMOUNTS_WIDTH }).moveDown(0.45);
  }
  const rule = (): unknown =>
    pdf
      .moveTo(MARGIN, pdf.y)
      .lineTo(MARGIN + width, pdf.y)
      .stroke("#c9c4b8")
      .moveDown(0.6);

  pdf.font(bold).fontSize(13).fillColor(INK).text(schoolName);
  pdf
    .font(plain)
    .fontSize(9)
    .fillColor(MUTED)
    .text(lines(contact.address, contact.email, contact.phone))
    .moveDown(2);
  pdf.font(bold).fontSize(20).fillColor(INK).text(title).moveDown(0.3);
  pdf
    .font(plain)
    .fontSize(10.5)
    .text(
      lines(
        `Issued ${formatDate(one.issuedOn)}`,
        `Due ${formatDate(one.dueOn)}`,
        one.reference && `Your reference: ${one.reference}`,
      ),
      { lineGap: 2 },
    )
    .moveDown();
  pdf.font(bold).text(one.sponsor).font(plain).text(lines(one.address), { lineGap: 2 }).moveDown(1.5);
  rule();
  for (const { name, courseName, amountCents } of one.lines) row(`${name}, ${courseName}`, amountCents);
  rule();
  row(`Total in ${currency}`, one.totalCents, bold);
  for (const { on, amountCents } of one.payments) row(`Paid on ${formatDate(on)}`, -amountCents);
  if (one.payments.length > 0) row("Left to pay", one.leftCents, bold);
  if (one.leftCents > 0)
    pdf
      .moveDown(1.5)
      .font(plain)
      .fontSize(9.5)
      .fillColor(MUTED)
      .text(lines(paymentInstructions), { width, lineGap: 2 });
  pdf.end();
  return buffer(pdf);
}
