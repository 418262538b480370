import { eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { photoUrl } from "~/features/accounts/photo-url";
import { type ProfileFile, WORD_TYPE } from "~/features/candidates/labels";
import { type Candidate, findCandidate, visibleCandidates } from "~/features/candidates/server/access";
import { readBackground } from "~/features/candidates/server/background";
import { fieldsSeenBy, filesAmong, readAnswers, showAnswers } from "~/features/candidates/server/field-answers";
import { candidates } from "~/features/candidates/server/tables";
import { type CandidateProfile, candidateProfile } from "~/features/candidates/views";
import { countingCredentials } from "~/features/credentials/server/standing";
import { labelled } from "~/features/school/field-kinds";
import { measuresOf } from "~/features/school/server/programmes";
import { readGrades } from "~/features/training/server/marks";
import { mentors, mentorships } from "~/features/training/server/tables";
import { byId, writtenText } from "~/platform/fields";
import { nameOfPlace } from "~/platform/places";
import type { ActorScope, Scope } from "~/platform/server/context";
import { isKeptFrom } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { found } from "~/platform/server/errors";
import {
  DOWNLOAD_ROUTE,
  download,
  downloadFile,
  downloadRange,
  rangedDownload,
} from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { files } from "~/platform/server/tables";
import { readAssessedCode } from "./assessed-code";
import { anonymousProfile, findNamedCandidate } from "./hidden-names";
import { summarize } from "./summaries";

async function readMentor({ db }: Scope, candidateId: string): Promise<CandidateProfile["mentor"]> {
  const [row] = await db
    .select({ mentor: mentors, recommendation: mentorships.recommendation })
    .from(mentorships)
    .innerJoin(mentors, eq(mentors.id, mentorships.mentorId))
    .where(eq(mentorships.candidateId, candidateId));
  return row ? { ...row.mentor, photoUrl: photoUrl(row.mentor, "mentors"), recommendation: row.recommendation } : null;
}

/** A student gets the fields that an employer does, so their preview cannot differ from the real thing. */
export async function readProfile(scope: ActorScope, candidate: Candidate): Promise<CandidateProfile> {
  const { db, actor } = scope;
  const { id, headline, desiredRole, relocate, skills, projects, resumeFileId, videoFileId, presentationFileId } =
    candidate;
  const fileIds = [resumeFileId, videoFileId, presentationFileId].flatMap((fileId) => fileId ?? []);
  const stored = await db.select().from(files).where(inArray(files.id, fileIds));
  const fileOf = (kind: ProfileFile, fileId: string | null): CandidateProfile["resume"] => {
    const file = stored.find((row) => row.id === fileId);
    if (!file) return null;
    const path = `/api/v1/candidates/${id}/${kind}`;
    const readable = kind === "resume" && file.contentType === WORD_TYPE;
    return { ...file, url: `${path}?v=${file.id}`, pagesUrl: readable ? `${path}/pages?v=${file.id}` : undefined };
  };
  const seen = await fieldsSeenBy(db, actor.role);
  const fields = (await showAnswers(db, seen, [id]))(id);
  const profile = {
    fields,
    profileFields: labelled(
      seen.filter(({ visibility, retired }) => visibility === "profile" && !retired),
      fields,
    ),
    ...onlyRow(await summarize(db, actor, [candidate])),
    ...{ headline, desiredRole, relocate, skills, projects },
    place: nameOfPlace(candidate.place),
    phone: actor.role === "staff" ? candidate.phone : undefined,
    mentor: await readMentor(scope, id),
    credentials: await countingCredentials(scope, id),
    assessedCode: isKeptFrom(actor, "admissions.read") ? [] : await readAssessedCode(scope, candidate),
    resume: fileOf("resume", resumeFileId),
    video: fileOf("video", videoFileId),
    presentation: fileOf("presentation", presentationFileId),
    ...(await readBackground(scope, id)),
  };
  return profile.nameHidden ? { ...anonymousProfile(profile, candidate), fields: {}, profileFields: [] } : profile;
}

export const getProfile = procedure({
  access: ["people.read", "employer", "student"],
  route: "GET /candidates/{id}",
  summary: "Read a candidate's profile",
  audit: "candidate.viewed",
})
  .input(byId)
  .output(candidateProfile)
  .handler(async ({ input: { id }, context }) => {
    context.about({ candidateId: id });
    return readProfile(context, await findCandidate(context, id));
  });

export const downloadResume = procedure({
  access: ["people.read", "employer", "student"],
  route: "GET /candidates/{id}/resume",
  summary: "Download a candidate's resume",
  audit: "resume.read",
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input: { id }, context }) => {
    context.about({ candidateId: id });
    return downloadFile(context, (await findNamedCandidate(context, id)).resumeFileId);
  });

export const downloadAnswerFile = procedure({
  access: ["people.read", "employer", "student"],
  route: "GET /candidates/{id}/fields/{key}/file",
  summary: "Download the file in one of the school's own fields",
  audit: "resume.read",
  ...DOWNLOAD_ROUTE,
})
  .input(byId.extend({ key: z.string() }))
  .output(download)
  .handler(async ({ input: { id, key }, context }) => {
    context.about({ candidateId: id });
    await findNamedCandidate(context, id);
    const asked = (await fieldsSeenBy(context.db, context.actor.role)).filter((field) => field.key === key);
    return downloadFile(context, found(filesAmong(asked, (await readAnswers(context.db, asked, [id]))(id))));
  });

export const downloadPhoto = procedure({
  access: ["people.read", "employer", "university", "student"],
  route: "GET /candidates/{id}/photo",
  summary: "Download a candidate's photo",
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input, context }) =>
    downloadFile(context, (await findNamedCandidate(context, input.id)).photoFileId),
  );

export const downloadPresentation = procedure({
  access: ["people.read", "employer", "student"],
  route: "GET /candidates/{id}/presentation",
  summary: "Download a candidate's presentation",
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input, context }) =>
    downloadFile(context, (await findNamedCandidate(context, input.id)).presentationFileId),
  );

export const streamVideo = procedure({
  access: ["people.read", "employer", "student"],
  route: "GET /candidates/{id}/video",
  summary: "Download a candidate's video, or with a Range header a part of it (206)",
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(rangedDownload)
  .handler(async ({ input, context }) =>
    downloadRange(context, (await findNamedCandidate(context, input.id)).videoFileId),
  );

export const getOwnProfile = procedure({
  access: ["student"],
  route: "GET /me/profile",
  summary: "Read one's own profile, with the fields that employers get",
})
  .output(
    z.object({
      profile: candidateProfile,
      welcomed: z.boolean(),
      extras: z
        .array(z.object({ label: writtenText, value: z.number().nullable() }))
        .describe("The further measures of their program."),
    }),
  )
  .handler(async ({ context }) => {
    const candidate = found(await context.db.select().from(candidates).where(visibleCandidates(context.actor)));
    const gradeOf = await readGrades(context, [candidate.id]);
    const further = (await measuresOf(context, candidate.programmeId)).filter(({ kind }) => kind === "extra");
    return {
      profile: await readProfile(context, candidate),
      welcomed: candidate.welcomedAt !== null,
      extras: further.map(({ id, label }) => ({ label, value: gradeOf(candidate.id, id) })),
    };
  });
