import type { SQL } from "drizzle-orm";
import { and, desc, eq, getTableColumns, inArray, sql } from "drizzle-orm";
import type * as z from "zod";
import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import {
  handledInput,
  type InternshipApplication,
  internshipApplication,
  internshipInput,
  internshipQuery,
} from "~/features/inbox/schemas";
import { checkChoice } from "~/features/school/server/lists";
import { takesInterns } from "~/features/site/server/pages";
import { labelIn } from "~/platform/choices";
import { byId, DONE, done } from "~/platform/fields";
import { type List, listOf, withoutPaging } from "~/platform/lists";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import { inTransaction, longScope, type Scope } from "~/platform/server/context";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { conflict, found } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { deleteFiles, keepFile, stageFile } from "~/platform/server/files/stored-files";
import { checkDocument } from "~/platform/server/files/uploads";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { isSpam, submissionFingerprint } from "~/platform/server/spam";
import { files } from "~/platform/server/tables";
import { BAD_RESUME } from "~/platform/upload-fields";
import { HANDLING_COLUMNS, inState, markHandled, refuseIfSenderHeld } from "./handling";
import { internshipApplications as applications } from "./tables";

export const applyForInternship = procedure({
  access: "anyone",
  route: "POST /internship-applications",
  summary: "Apply for an internship (multipart)",
  limit: { name: "internships", max: 60, minutes: 60 },
})
  .input(internshipInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { first, last, email, position, hearAbout } = input;
    const { lists } = await readSettings(context.db);
    checkChoice(lists.internships, position, "position");
    checkChoice(lists.sources, hearAbout, "hearAbout");
    if (!(await takesInterns(context, position))) throw conflict(t`The school is not taking interns at the moment.`);
    const resume = await checkDocument(input.resume, "resume", BAD_RESUME);
    if (await isSpam(context, "internships", input)) return DONE;
    const fingerprint = submissionFingerprint(context, email, position, resume.digest);
    const staged = await stageFile(context, resume);
    await inTransaction(context, async (scope) => {
      const resumeFileId = await keepFile(scope, staged, {});
      const row = { first, last, email, position, hearAbout, resumeFileId, fingerprint, createdAt: scope.now };
      const { rowCount } = await scope.db.insert(applications).values(row).onConflictDoNothing();
      if (rowCount === 0) return deleteFiles(scope, eq(files.id, resumeFileId));
      await mailStaff(scope, "inbox.manage", { quotes: email }, () => ({
        subject: `New internship application from ${fullName(input)}`,
        blocks: [
          `${fullName(input)} (${email}) has applied for the ${labelIn(lists.internships, position)}.`,
          { label: "Read the application", url: signInLink(scope.services.config.publicUrl, "/admin/internships") },
        ],
      }));
    });
    return DONE;
  });

function findApplications(scope: Scope, query: z.output<typeof internshipQuery>): Promise<List<InternshipApplication>> {
  const matching = and(
    inState(scope, applications, query.state),
    query.position ? eq(applications.position, query.position) : undefined,
    matchesWords([applications.first, applications.last, applications.email], query.q),
  );
  const resumeUrl = sql<string>`'/api/v1/internship-applications/' || ${applications.id} || '/resume'`;
  const select = () =>
    scope.db
      .select({ ...getTableColumns(applications), resumeName: files.name, resumeUrl })
      .from(applications)
      .innerJoin(files, eq(files.id, applications.resumeFileId))
      .where(matching)
      .$dynamic();
  return fetchPage(scope.db, select, [desc(applications.createdAt), desc(applications.id)], query);
}

export const listInternshipApplications = procedure({
  access: ["inbox.manage"],
  route: "GET /internship-applications",
  summary: "List internship applications, newest first",
})
  .input(internshipQuery)
  .output(listOf(internshipApplication))
  .handler(({ input, context }) => findApplications(context, input));

export const exportInternshipApplications = procedure({
  access: ["inbox.manage"],
  route: "GET /internship-applications/export",
  summary: "Export every internship application that the filters match",
  audit: "internship_applications.exported",
  ...CSV_ROUTE,
})
  .input(internshipQuery.omit(withoutPaging))
  .output(download)
  .handler(async ({ input, context: { db, services, now } }) => {
    const { lists } = await readSettings(db);
    return csvExport<InternshipApplication>(
      "internship-applications",
      {
        first: (row) => row.first,
        last: (row) => row.last,
        email: (row) => row.email,
        position: (row) => labelIn(lists.internships, row.position),
        hearAbout: (row) => row.hearAbout && labelIn(lists.sources, row.hearAbout),
        resume: (row) => `${services.config.publicUrl}${row.resumeUrl}`,
        ...HANDLING_COLUMNS,
      },
      (paging) => findApplications(longScope(services, now), { ...input, ...paging }),
    );
  });

export const downloadInternshipResume = procedure({
  access: ["inbox.manage"],
  route: "GET /internship-applications/{id}/resume",
  summary: "Download the resume of an internship application",
  audit: "internship_resume.read",
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input: { id }, context }) => {
    context.about({ targetId: id });
    return downloadFile(
      context,
      found(await context.db.select().from(applications).where(eq(applications.id, id))).resumeFileId,
    );
  });

export const setInternshipHandled = procedure({
  access: ["inbox.manage"],
  route: "PUT /internship-applications/{id}/handled",
  summary: "Mark an internship application as handled, or not",
})
  .input(handledInput)
  .output(done)
  .handler(({ input, context }) => markHandled(context, applications, input));

/** An application goes with its resume. */
export function deleteApplications(scope: Scope, which: SQL | undefined): Promise<void> {
  const resumes = scope.db
    .select({ id: applications.resumeFileId })
    .from(applications)
    .where(which ?? sql`false`);
  return deleteFiles(scope, inArray(files.id, resumes));
}

export const deleteInternshipApplication = procedure({
  access: ["inbox.manage"],
  route: "DELETE /internship-applications/{id}",
  summary: "Delete an internship application and its resume",
  audit: "internship_application.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    await refuseIfSenderHeld(context, applications, id);
    await deleteApplications(context, eq(applications.id, id));
    context.about({ targetId: id });
    return DONE;
  });
