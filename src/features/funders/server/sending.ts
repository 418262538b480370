import { and, desc, eq, inArray, isNull, type SQL, sql } from "drizzle-orm";
import type { z } from "zod";
import { openAnswers } from "~/features/accounts/server/grants";
import {
  type Frozen,
  type FunderFigures,
  funderFilters,
  funderPage,
  reportFile,
  sendingInput,
  sentReport,
  sentSummary,
} from "~/features/funders/report-schemas";
import { filtersInWords } from "~/features/reports/filters";
import { campuses, cohorts, programmes } from "~/features/school/server/tables";
import { SMALLEST_GROUP } from "~/features/talent/masking";
import { byId, byToken, DONE, done, isStorable } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import { paletteOf } from "~/platform/palette";
import { writeAudit } from "~/platform/server/audit";
import { inTransaction, type Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { conflict, found, notFound } from "~/platform/server/errors";
import { XLSX_TYPE } from "~/platform/server/files/csv-export";
import { DOWNLOAD_ROUTE, type Download, download, downloadFile } from "~/platform/server/files/download";
import { keepFile, stageFile } from "~/platform/server/files/stored-files";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { countFigures } from "./figures";
import { findGrant, lockGrants } from "./grants";
import { participantsOf } from "./participants";
import { demandAnswers, versionOf } from "./report";
import { reportPdf, reportWorkbook } from "./report-files";
import { funders, fundingGrants, sentReports } from "./tables";

/** The median of a few is somebody's pay. */
const forOutsiders = (figures: FunderFigures): FunderFigures =>
  figures.earningsKnown.numerator < SMALLEST_GROUP ? { ...figures, medianEarningsCents: null } : figures;

async function inWords({ db }: Scope, filters: z.output<typeof funderFilters>): Promise<string> {
  const { id, name } = cohorts;
  const choices = {
    programmes: await db.select().from(programmes),
    cohorts: await db
      .select({ id, name, course: programmes.code })
      .from(cohorts)
      .innerJoin(programmes, eq(programmes.id, cohorts.programmeId)),
    campuses: await db.select().from(campuses),
    today: "",
  };
  return filtersInWords({ filters, choices }, "Period");
}

export const sendFunderReport = procedure({
  access: ["funders.manage"],
  route: "POST /sent-reports",
  summary:
    "Freeze the funder's report as PDF and XLSX. A grant's shows on its funder's link. The same again is the same report",
})
  .input(sendingInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    if (input.byGroup) await demandAnswers(context, "self_identification.figures_read");
    const filters = funderFilters.parse(input);
    const participants = await participantsOf(context, filters);
    const { grant, selection } = participants;
    const { figures } = await countFigures(context, participants, input);
    if (input.version && input.version !== versionOf(figures, grant))
      throw conflict("The figures have changed since this page was loaded, so nothing was sent. Please load it again.");
    const { schoolName: school, currency, brandColor } = await readSettings(context.db);
    const frozen: Frozen = {
      ...{
        school,
        currency,
        title: grant ? `${grant.name}, for ${grant.funder}` : "Funder's report",
        about: await inWords(context, filters),
      },
      ...{ asOf: selection.today, targets: grant?.targets ?? {}, figures: forOutsiders(figures) },
    };
    const name = `report-${input.from}-to-${input.to}`;
    const pdf = await stageFile(context, {
      name: `${name}.pdf`,
      contentType: "application/pdf",
      bytes: await reportPdf(frozen, paletteOf(brandColor)),
    });
    const xlsx = await stageFile(context, {
      name: `${name}.xlsx`,
      contentType: XLSX_TYPE,
      bytes: await reportWorkbook(frozen),
    });
    return inTransaction(context, async (scope) => {
      const { db, now } = scope;
      await lockGrants(scope);
      const grantId = grant && (await findGrant(scope, grant.id)).id;
      const [twin] = await db
        .select()
        .from(sentReports)
        .where(and(eq(sentReports.frozen, frozen), eq(sentReports.filters, filters), STANDS));
      if (twin) return { id: twin.id };
      const row = {
        grantId,
        filters,
        frozen,
        pdfFileId: await keepFile(scope, pdf, {}),
        xlsxFileId: await keepFile(scope, xlsx, {}),
        sentAt: now,
      };
      const { id } = onlyRow(await db.insert(sentReports).values(row).returning());
      await writeAudit(scope, "funder_report.sent", { targetId: id });
      return { id };
    });
  });

const hasGroups = ({ figures }: Frozen): boolean => figures.groups.length > 0;

const STANDS = isNull(sentReports.withdrawnAt);

async function readSent({ db }: Scope, which: SQL | undefined) {
  const rows = await db.select().from(sentReports).where(which).orderBy(desc(sentReports.sentAt));
  return rows.map((row) => ({ ...row, ...row.frozen, withdrawn: row.withdrawnAt !== null }));
}

export const listSentReports = procedure({
  access: ["funders.manage"],
  route: "GET /sent-reports",
  summary: "List the funder's reports that were sent, latest first",
})
  .output(listOf(sentSummary))
  .handler(async ({ context }) => {
    const items = await readSent(context, undefined);
    return { items, total: items.length };
  });

export const getSentReport = procedure({
  access: ["funders.manage"],
  route: "GET /sent-reports/{id}",
  summary: "Read a sent report, beside the same figures as they stand now",
})
  .input(byId)
  .output(sentReport)
  .handler(async ({ input, context }) => {
    const stored = found(await readSent(context, eq(sentReports.id, input.id)));
    const hidesGroups = hasGroups(stored) && !(await openAnswers(context, "self_identification.figures_read"));
    const sent = hidesGroups ? { ...stored, figures: { ...stored.figures, groups: [] } } : stored;
    const { db } = context;
    const { cohortId, campusId, course } = sent.filters;
    // Only what is empty can be deleted, so its figures are still those that were sent.
    const isGone =
      (cohortId && !(await db.$count(cohorts, eq(cohorts.id, cohortId)))) ||
      (campusId && !(await db.$count(campuses, eq(campuses.id, campusId)))) ||
      (course && !(await db.$count(programmes, eq(programmes.code, course))));
    if (isGone) return { ...sent, now: sent.figures };
    const { figures } = await countFigures(context, await participantsOf(context, sent.filters), {
      ...sent.filters,
      byGroup: false,
    });
    return { ...sent, now: forOutsiders(figures) };
  });

export const withdrawSentReport = procedure({
  access: ["funders.manage"],
  route: "DELETE /sent-reports/{id}",
  summary: "Take a sent report off its funder's link. The school keeps it",
  audit: "funder_report.withdrawn",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const withdrawnAt = sql`coalesce(${sentReports.withdrawnAt}, ${context.now})`;
    found(await context.db.update(sentReports).set({ withdrawnAt }).where(eq(sentReports.id, id)).returning());
    context.about({ targetId: id });
    return DONE;
  });

async function fileOf(scope: Scope, { id, format }: z.output<typeof reportFile>, among?: SQL): Promise<Download> {
  const sent = found(await readSent(scope, and(eq(sentReports.id, id), among)));
  return downloadFile(scope, sent[`${format}FileId`]);
}

export const downloadSentReport = procedure({
  access: ["funders.manage"],
  route: "GET /sent-reports/{id}/{format}",
  summary:
    "Download a sent report. One with demographic groups takes the special permission to read self-identification",
  ...DOWNLOAD_ROUTE,
})
  .input(reportFile)
  .output(download)
  .handler(async ({ input, context }) => {
    if ((await readSent(context, eq(sentReports.id, input.id))).some(hasGroups))
      await demandAnswers(context, "self_identification.figures_read");
    return fileOf(context, input);
  });

async function openLink({ db }: Scope, token: string): Promise<{ funder: string; theirs: SQL | undefined }> {
  if (!isStorable(token)) throw notFound();
  const { id, name } = found(await db.select().from(funders).where(eq(funders.token, token)));
  const grants = db.select({ id: fundingGrants.id }).from(fundingGrants).where(eq(fundingGrants.funderId, id));
  return { funder: name, theirs: and(inArray(sentReports.grantId, grants), STANDS) };
}

export const getFunderPage = procedure({
  access: "anyone",
  route: "GET /funder-links/{token}",
  summary: "List the reports that were sent to a funder, by its link",
})
  .input(byToken)
  .output(funderPage)
  .handler(async ({ input, context }) => {
    const { funder, theirs } = await openLink(context, input.token);
    return { funder, reports: await readSent(context, theirs) };
  });

export const downloadSharedReport = procedure({
  access: "anyone",
  route: "GET /funder-links/{token}/{id}/{format}",
  summary: "Download a report by its funder's link",
  ...DOWNLOAD_ROUTE,
})
  .input(reportFile.extend(byToken.shape))
  .output(download)
  .handler(async ({ input, context }) => fileOf(context, input, (await openLink(context, input.token)).theirs));
