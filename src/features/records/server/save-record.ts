import type { Audience } from "~/features/candidates/labels";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { replaceBackground } from "~/features/candidates/server/background";
import { CONSENT_FIELDS, setConsents, setUniversity } from "~/features/candidates/server/life/consents";
import { setListed } from "~/features/candidates/server/life/listing";
import { readLife } from "~/features/candidates/server/life/lives";
import { setProgrammes } from "~/features/candidates/server/life/stages";
import { discardReplacedFiles } from "~/features/candidates/server/profile-files";
import { editRecords } from "~/features/candidates/server/record";
import { checkDemographics, saveDemographics } from "~/features/candidates/server/self-identification";
import { splitSkills } from "~/features/candidates/skills";
import { programmeRefusal } from "~/features/candidates/standing";
import type { RecordInput } from "~/features/records/schemas";
import { findProgramme } from "~/features/school/server/programmes";
import { currentSeat } from "~/features/training/server/enrolments";
import type { ActorTransaction, Scope, TransactionScope } from "~/platform/server/context";
import { conflict } from "~/platform/server/errors";
import { keepFile, type StagedFile, stageFile } from "~/platform/server/files/stored-files";
import { checkDocument, checkPhoto } from "~/platform/server/files/uploads";
import { demand } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { BAD_RESUME } from "~/platform/upload-fields";
import type { Part } from "./details";
import { findUniversity } from "./universities";

export type Uploads = Record<"resume" | "photo", StagedFile | undefined>;

export async function stageUploads(scope: Scope, input: RecordInput): Promise<Uploads> {
  const resume = input.resume && (await checkDocument(input.resume, "resume", BAD_RESUME));
  const photo = input.photo && (await checkPhoto(input.photo, "photo"));
  return { resume: resume && (await stageFile(scope, resume)), photo: photo && (await stageFile(scope, photo)) };
}

async function changeProgramme(scope: TransactionScope, id: string, course: string): Promise<void> {
  const { id: programmeId } = await findProgramme(scope, course);
  const life = await readLife(scope, id);
  const seat = await currentSeat(scope, { candidateId: id, programmeId: life.programmeId });
  const refused = programmeRefusal(life, programmeId, seat?.cohort.name);
  if (refused) throw conflict(refused, "course");
  await setProgrammes(scope, [{ id, programmeId }]);
}

/** Writes the parts that are named and no others, to the record and the student's account. The address is not one. */
export async function saveParts(
  scope: ActorTransaction,
  candidate: LockedCandidate,
  input: RecordInput,
  uploads: Uploads,
  changed: Part[],
): Promise<void> {
  const { id, userId } = candidate;
  const has = (part: Part): boolean => changed.includes(part);
  const ifChanged = <Value>(part: Part, value: Value): Value | undefined => (has(part) ? value : undefined);
  const keep = async (part: keyof Uploads): Promise<string | null | undefined> =>
    ifChanged(part, uploads[part] ? await keepFile(scope, uploads[part], { candidateId: id }) : null);

  if (has("role")) demand(scope, "hiring.manage", "Your account may not list people for employers.", "role");
  if (has("universityId") && input.universityId) await findUniversity(scope, input.universityId);
  const edit = {
    first: ifChanged("first", input.first),
    last: ifChanged("last", input.last),
    phone: ifChanged("phone", input.phone ?? null),
    location: ifChanged("location", input.location || null),
    relocate: ifChanged("relocate", input.relocate ?? null),
    skills: ifChanged("skills", splitSkills(input.skills ?? "")),
    photoFileId: await keep("photo"),
    resumeFileId: await keep("resume"),
  };
  await editRecords(scope, [{ id, userId, ...edit }]);
  await discardReplacedFiles(scope, candidate);
  await replaceBackground(scope, id, {
    education: ifChanged("education", input.education),
    experience: ifChanged("experience", input.experience),
  });
  // The form never shows the stored answers, so an empty one leaves its answer as it is.
  await saveDemographics(scope, id, checkDemographics((await readSettings(scope.db)).lists, input));
  if (has("course")) await changeProgramme(scope, id, input.course);
  if (has("role")) await setListed(scope, [{ candidateId: id, listed: input.role === "CAS" }], "role");
  if (has("universityId")) await setUniversity(scope, id, input.universityId ?? null);
  const audiences = (Object.keys(CONSENT_FIELDS) as Audience[]).filter((audience) => has(CONSENT_FIELDS[audience]));
  await setConsents(
    scope,
    audiences.map((audience) => ({
      candidateId: id,
      audience,
      granted: input[CONSENT_FIELDS[audience]],
      via: "admin",
    })),
  );
}

export const NO_UPLOADS: Uploads = { resume: undefined, photo: undefined };
