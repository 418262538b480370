import { eq } from "drizzle-orm";
import { fieldOfBlock } from "~/features/admissions/form";
import { checkAnswerFile, filesAmong } from "~/features/candidates/server/field-answers";
import { LIMITS, tooLargeMessage } from "~/platform/limits";
import type { Scope } from "~/platform/server/context";
import { invalid } from "~/platform/server/errors";
import type { Asked } from "~/platform/server/events";
import type { CheckedUpload } from "~/platform/server/files/uploads";
import { checkDocument, checkPhoto } from "~/platform/server/files/uploads";
import { BAD_RESUME } from "~/platform/upload-fields";
import type { FormVersion } from "./forms";
import { applications, formVersions, seatOffers, stepDocuments } from "./tables";
/** By the name of its input. */
export function checkApplicationFile(file: File, name: string): Promise<CheckedUpload> {
  if (name === "photo") return checkPhoto(file, name);
  if (file.size > LIMITS.documentBytes) throw invalid(name, tooLargeMessage(LIMITS.documentBytes));
  return name === "resume" ? checkDocument(file, name, BAD_RESUME) : checkAnswerFile(file, name);
}

export function takesFile({ fields }: Pick<FormVersion, "fields">, key: string): boolean {
  return key === "resume" || key === "photo" || fieldOfBlock(fields, key)?.type === "file";
}

export async function filesOfApplications({ db }: Scope, { candidateId }: Asked<"filesInUse">): Promise<string[]> {
  const sent = await db
    .select({ application: applications, fields: formVersions.fields })
    .from(applications)
    .leftJoin(formVersions, eq(formVersions.id, applications.formId))
    .where(eq(applications.candidateId, candidateId));
  const kept = await db
    .select({ id: stepDocuments.fileId })
    .from(stepDocuments)
    .where(eq(stepDocuments.candidateId, candidateId))
    .unionAll(db.select({ id: seatOffers.fileId }).from(seatOffers).where(eq(seatOffers.candidateId, candidateId)));
  return [
    ...kept.flatMap(({ id }) => id ?? []),
    ...sent.flatMap(({ application: { resumeFileId, photoFileId, answers }, fields }) => [
      ...[resumeFileId, photoFileId].flatMap((id) => id ?? []),
      ...filesAmong(fields ?? [], answers.fields ?? {}),
    ]),
  ];
}
