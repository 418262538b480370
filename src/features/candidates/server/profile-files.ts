import { and, eq, inArray, notExists, notInArray, or } from "drizzle-orm";
import type { ProfileFile } from "~/features/candidates/labels";
import { fileInput, fileKindInput } from "~/features/candidates/profile-schemas";
import { DONE, done } from "~/platform/fields";
import { writeAudit } from "~/platform/server/audit";
import { type Actor, inTransaction, type RequestScope, type Scope } from "~/platform/server/context";
import { ask } from "~/platform/server/events";
import { deleteFiles, keepFile, type StagedFile, stageFile } from "~/platform/server/files/stored-files";
import { checkDocument, checkPhoto } from "~/platform/server/files/uploads";
import { stageVideo } from "~/platform/server/files/video-upload";
import { isUnderHold } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import { files } from "~/platform/server/tables";
import { BAD_PRESENTATION, BAD_RESUME } from "~/platform/upload-fields";
import { type Candidate, visibleCandidates } from "./access";
import { lockCandidate } from "./locks";
import { candidates } from "./tables";

declare module "~/platform/server/events" {
  interface Questions {
    filesInUse(by: { candidateId: string }): string[];
  }
}

const COLUMNS = {
  resume: "resumeFileId",
  photo: "photoFileId",
  video: "videoFileId",
  presentation: "presentationFileId",
} as const satisfies Record<ProfileFile, keyof Candidate>;

/** Given the record as it was before a change, deletes the files that neither it nor another of their rows names now. */
export async function discardReplacedFiles(scope: Scope, before: Candidate): Promise<void> {
  const columns = Object.values(COLUMNS);
  const formerIds = columns.flatMap((column) => before[column] ?? []);
  // Under a hold they stay among the record's other files.
  if (formerIds.length === 0 || (await isUnderHold(scope, { candidateId: before.id }))) return;
  const onRecord = and(eq(candidates.id, before.id), or(...columns.map((column) => eq(candidates[column], files.id))));
  const stillNeeded = (await ask(scope, "filesInUse", { candidateId: before.id })).flat();
  await deleteFiles(
    scope,
    and(
      inArray(files.id, formerIds),
      notExists(scope.db.select().from(candidates).where(onRecord)),
      notInArray(files.id, stillNeeded),
    ),
  );
}

/** The bytes are already stored, so no lock is held while they arrive. */
async function setOwnFile(
  context: RequestScope & { actor: Actor },
  kind: ProfileFile,
  file: StagedFile | null,
): Promise<typeof DONE> {
  await inTransaction(context, async (scope) => {
    const before = await lockCandidate(scope, visibleCandidates(scope.actor));
    const subject = { candidateId: before.id };
    const fileId = file && (await keepFile(scope, file, subject));
    await scope.db
      .update(candidates)
      .set({ [COLUMNS[kind]]: fileId })
      .where(eq(candidates.id, before.id));
    await discardReplacedFiles(scope, before);
    await writeAudit(scope, "profile.edited", subject);
  });
  return DONE;
}

const CHECKS = {
  resume: (file: File) => checkDocument(file, "file", BAD_RESUME),
  photo: (file: File) => checkPhoto(file, "file"),
  presentation: (file: File) => checkDocument(file, "file", BAD_PRESENTATION, ["pdf"]),
};

export const uploadFile = procedure({
  access: ["student"],
  route: "PUT /me/files/{kind}",
  summary: "Add or replace one's resume, photo or presentation (multipart)",
  limit: { name: "profile-files", max: 60, minutes: 60 },
})
  .input(fileInput)
  .output(done)
  .handler(async ({ input: { kind, file }, context }) =>
    setOwnFile(context, kind, await stageFile(context, await CHECKS[kind](file))),
  );

const VIDEO_BODY = { schema: { type: "string", format: "binary" } } as const;

export const uploadVideo = procedure({
  access: ["student"],
  route: "PUT /me/video",
  summary: "Add or replace one's video; the body is the MP4 or WebM file itself",
  limit: { name: "profile-videos", max: 20, minutes: 60 },
  spec: (operation) => ({
    ...operation,
    requestBody: { required: true, content: { "video/mp4": VIDEO_BODY, "video/webm": VIDEO_BODY } },
  }),
})
  .output(done)
  .handler(async ({ context }) => setOwnFile(context, "video", await stageVideo(context)));

export const removeFile = procedure({
  access: ["student"],
  route: "DELETE /me/files/{kind}",
  summary: "Remove one's resume, photo, video or presentation",
})
  .input(fileKindInput)
  .output(done)
  .handler(({ input, context }) => setOwnFile(context, input.kind, null));
