import { buffer } from "node:stream/consumers";
import PdfDocument from "pdfkit";
import { interviews } from "~/features/interviews/server/tables";
import { termsOf } from "~/features/placements/labels";
import { NO_PAY } from "~/features/placements/pay";
import { documents, offers } from "~/features/placements/server/tables";
import { requirements } from "~/features/talent/server/tables";
import { DAY_MS } from "~/platform/durations";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import { stageFile } from "~/platform/server/files/stored-files";
import { files } from "~/platform/server/tables";
import type { Draft } from "./draft";
import type { DemoSchool, Employer } from "./school";

type Offer = typeof offers.$inferInsert;

/** Ties interviews and their offers to requirements, and gives each enough openings for its hires. */
function tieToRequirements(draft: Draft, { organizationId }: Employer): void {
  const own = <Row extends { organizationId: string }>(rows: Row[]): Row[] =>
    rows.filter((row) => row.organizationId === organizationId);
  for (const interview of own(draft.rowsOf(interviews))) {
    const position = /-/.test(interview.role) ? "Full-Stack" : "Cybersecurity";
    const requirement = draft.pick(own(draft.rowsOf(requirements)).filter((row) => row.position === position));
    requirement.id ??= crypto.randomUUID();
    interview.requirementId = requirement.id;
    const offer = own(draft.rowsOf(offers)).find(({ candidateId }) => candidateId === interview.candidateId);
    if (!offer) continue;
    offer.requirementId = requirement.id;
    const taken = draft.rowsOf(offers).filter(({ requirementId }) => requirementId === requirement.id).length;
    requirement.openings = Math.max(requirement.openings, taken);
  }
}

async function addLetter(
  scope: Scope,
  draft: Draft,
  { company, organizationId }: Employer,
  offer: Offer,
): Promise<void> {
  const { candidateId, madeAt = draft.now, acceptedAt } = offer;
  const person = draft.records.find(({ id }) => id === candidateId);
  if (!person) return;
  const addFile = async (name: string, closing: string): Promise<string> => {
    const pdf = new PdfDocument({ size: "LETTER", margin: 72 });
    pdf.font("Times-Bold").fontSize(26).text(company).moveDown().font("Helvetica").fontSize(12);
    const terms = termsOf({ ...NO_PAY, ...offer }, "USD");
    for (const line of ["A fictitious offer letter, made for the demo school", terms, closing])
      pdf.text(line).moveDown();
    pdf.end();
    const staged = await stageFile(scope, { name, contentType: "application/pdf", bytes: await buffer(pdf) });
    draft.add(files, { ...staged, candidateId });
    return staged.id;
  };
  const between = { candidateId, organizationId };
  const originalId = draft.create(documents, {
    ...between,
    fileId: await addFile("Offer letter.pdf", "Signature:"),
    needsSignature: true,
    sentAt: madeAt,
  });
  if (!acceptedAt) return;
  const fileId = await addFile("Offer letter, signed.pdf", `Signed: ${fullName(person)}`);
  draft.add(documents, { ...between, fileId, originalId, sentAt: acceptedAt });
}

/** Fills in the offers that the candidates' stories made. Only the companies that can sign in have documents. */
export async function addPlacements(scope: Scope, draft: Draft, { employers }: DemoSchool): Promise<void> {
  for (const [index, employer] of employers.entries()) {
    tieToRequirements(draft, employer);
    for (const offer of draft
      .rowsOf(offers)
      .filter(({ organizationId }) => organizationId === employer.organizationId)) {
      offer.madeById = employer.hrUserId ?? employer.userId;
      if (offer.acceptedAt) offer.expiresOn = new Date(+offer.acceptedAt + 4 * DAY_MS).toISOString().slice(0, 10);
      else Object.assign(offer, { expiresOn: draft.date(6), startsOn: draft.date(24) });
      if (index < 2) await addLetter(scope, draft, employer, offer);
    }
  }
}
