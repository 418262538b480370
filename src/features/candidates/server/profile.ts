import { desc, eq, sql } from "drizzle-orm";
import { candidateProfile } from "~/features/candidates/views";
import { byId } from "~/platform/fields";
import { onlyRow } from "~/platform/server/database/connection";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { files } from "~/platform/server/tables";
import { findCandidate } from "./access";
import { summarize } from "./summaries";
import { education, experience } from "./tables";

export const getProfile = procedure({
  access: ["admin", "employer", "student"],
  route: "GET /candidates/{id}",
  summary: "Read a candidate's profile",
  audit: "candidate.viewed",
})
  .input(byId)
  .output(candidateProfile)
  .handler(async ({ input: { id }, context }) => {
    const { db, actor } = context;
    const candidate = await findCandidate(context, id);
    context.about({ candidateId: id });
    const { resumeFileId } = candidate;
    const [resume] = resumeFileId ? await db.select().from(files).where(eq(files.id, resumeFileId)) : [];
    return {
      ...onlyRow(await summarize(db, actor, [candidate])),
      phone: actor.role === "admin" ? candidate.phone : undefined,
      relocate: candidate.relocate,
      skills: candidate.skills,
      resume: resume ? { ...resume, url: `/api/v1/candidates/${id}/resume` } : null,
      education: await db
        .select()
        .from(education)
        .where(eq(education.candidateId, id))
        .orderBy(sql`coalesce(${education.start}, ${education.end}) desc nulls last`),
      experience: await db
        .select()
        .from(experience)
        .where(eq(experience.candidateId, id))
        .orderBy(desc(experience.start)),
    };
  });

export const downloadResume = procedure({
  access: ["admin", "employer", "student"],
  route: "GET /candidates/{id}/resume",
  summary: "Download a candidate's resume",
  audit: "resume.read",
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input: { id }, context }) => {
    context.about({ candidateId: id });
    return downloadFile(context, (await findCandidate(context, id)).resumeFileId);
  });

export const downloadPhoto = procedure({
  access: ["admin", "employer", "university", "student"],
  route: "GET /candidates/{id}/photo",
  summary: "Download a candidate's photo",
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input, context }) => downloadFile(context, (await findCandidate(context, input.id)).photoFileId));
