import { and, eq, ne, sql } from "drizzle-orm";
import { overallGrade } from "~/features/candidates/grade-sheet";
import { visibleCandidate } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { type CertificatePage, certificatePage, revocationList, type Stated } from "~/features/certificates/schemas";
import { measures } from "~/features/school/server/tables";
import { enrolments, grades } from "~/features/training/server/tables";
import { byId, byToken, isStorable } from "~/platform/fields";
import { may } from "~/platform/permissions";
import type { RequestScope, Scope } from "~/platform/server/context";
import { found, notFound } from "~/platform/server/errors";
import type { Download } from "~/platform/server/files/download";
import { download, downloadRoute } from "~/platform/server/files/download";
import { speaking } from "~/platform/server/language/speaking";
import { speechFor } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit } from "~/platform/server/rate-limit";
import { readSettings } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import { credentialIdOf, signBadge, statusAddress } from "./badge";
import { certificatePdf } from "./certificate-pdf";
import { certificateAddress } from "./issuing";
import { type CertificateRow, certificates } from "./tables";

export function statedBy(scope: Scope, row: CertificateRow): Stated {
  const files = `/api/v1/certificate-pages/${row.token}`;
  return { ...row, url: certificateAddress(scope, row), pdfUrl: `${files}/pdf`, badgeUrl: `${files}/badge` };
}

/** A private one still opens for its graduate, and for staff who may see their grades. */
async function openCertificate(
  { db, actor }: RequestScope,
  token: string,
): Promise<{ row: CertificateRow; email: string; mayRead: boolean }> {
  if (!isStorable(token)) throw notFound();
  const { row, email } = found(
    await db
      .select({ row: certificates, email: candidates.email })
      .from(certificates)
      .innerJoin(candidates, eq(candidates.id, certificates.candidateId))
      .where(eq(certificates.token, token)),
  );
  const isInsider = actor && (actor.role === "student" || may(actor, "cohorts.read"));
  const mayRead =
    row.shared || (isInsider === true && (await db.$count(candidates, visibleCandidate(actor, row.candidateId))) > 0);
  return { row, email: email ?? "", mayRead };
}

/** As their cohort has them now, so that a corrected grade needs no new certificate. */
async function gradesOn(
  { db }: Scope,
  { candidateId, enrolmentId }: CertificateRow,
): Promise<{ label: string; value: number }[]> {
  const closedAt = sql`coalesce(${enrolments.gradesClosedAt}, 'infinity')`;
  const stood = sql`${grades.recordedAt} <= ${closedAt} and (${grades.replacedAt} is null or ${grades.replacedAt} > ${closedAt})`;
  const [overall, ...skills] = await db
    .select({ label: measures.label, weight: measures.weight, value: grades.value })
    .from(enrolments)
    .innerJoin(measures, and(eq(measures.programmeId, enrolments.programmeId), ne(measures.kind, "extra")))
    .leftJoin(grades, and(eq(grades.measureId, measures.id), eq(grades.candidateId, candidateId), stood))
    .where(sql`${enrolments.id} = ${enrolmentId}`)
    .orderBy(measures.position);
  const sheet = overall ? [{ ...overall, value: overallGrade(overall.value, skills) }, ...skills] : [];
  return sheet.flatMap(({ label, value }) => (value === null ? [] : { label, value }));
}

export const getCertificatePage = procedure({
  access: "anyone",
  route: "GET /certificate-pages/{token}",
  summary: "Check a certificate by the end of its page's address. A revoked one names nobody",
})
  .input(byToken)
  .output(certificatePage)
  .handler(async ({ input, context }): Promise<CertificatePage> => {
    const { row, mayRead } = await openCertificate(context, input.token);
    if (row.revokedAt)
      return { state: "revoked", revokedOn: dateIn(row.revokedAt, (await readSettings(context.db)).timeZone) };
    if (!mayRead) return { state: "private" };
    return { state: "valid", ...statedBy(context, row), grades: row.showGrades ? await gradesOn(context, row) : [] };
  });

async function openValid(scope: RequestScope, token: string): Promise<{ row: CertificateRow; email: string }> {
  const opened = await openCertificate(scope, token);
  if (opened.row.revokedAt || !opened.mayRead) throw notFound();
  return opened;
}

function fileOf(bytes: Buffer | string, type: string, name: string): Download {
  const headers = { "content-type": type, "content-disposition": `attachment; filename="${name}"` };
  return { headers, body: new Blob([new Uint8Array(Buffer.from(bytes))]).stream() };
}

export const downloadCertificate = procedure({
  access: "anyone",
  route: "GET /certificate-pages/{token}/pdf",
  summary: "Download a valid certificate, in its graduate's language",
  limit: classroomLimit("certificates"),
  ...downloadRoute("application/pdf"),
})
  .input(byToken)
  .output(download)
  .handler(async ({ input, context }) => {
    const { row, email } = await openValid(context, input.token);
    const theirs = await speechFor(context, { to: email, candidateId: row.candidateId });
    const pdf = await speaking(theirs, () => certificatePdf(context, statedBy(context, row), row.issuedAt));
    return fileOf(pdf, "application/pdf", "certificate.pdf");
  });

export const downloadBadge = procedure({
  access: "anyone",
  route: "GET /certificate-pages/{token}/badge",
  summary: "Download a valid certificate as an Open Badges 3.0 credential, a signed JWT",
  limit: classroomLimit("certificates"),
  ...downloadRoute("text/plain"),
})
  .input(byToken)
  .output(download)
  .handler(async ({ input, context }) => {
    const { row, email } = await openValid(context, input.token);
    return fileOf(await signBadge(context, row, email), "text/plain", "open-badge.jwt");
  });

export const getCertificateStatus = procedure({
  access: "anyone",
  route: "GET /certificate-status/{id}",
  summary: "The revocation list that an Open Badge names. It tells of that badge alone",
})
  .input(byId)
  .output(revocationList)
  .handler(async ({ input, context: { db, services } }) => {
    const { id, revokedAt } = found(await db.select().from(certificates).where(eq(certificates.id, input.id)));
    const { publicUrl } = services.config;
    const list = revokedAt ? [{ id: credentialIdOf(id), revoked: true as const }] : [];
    return { id: statusAddress(publicUrl, id), issuer: publicUrl, revokedCredential: list, revokedCredentials: list };
  });
