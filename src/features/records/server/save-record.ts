import { and, desc, eq, ne } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { type Audience, NO_ANSWERS } from "~/features/candidates/labels";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { discardReplacedFiles } from "~/features/candidates/server/profile-files";
import { replaceBackground, saveDemographics } from "~/features/candidates/server/record";
import { switchProgramme } from "~/features/candidates/server/stage-history";
import { candidates, consents, demographics } from "~/features/candidates/server/tables";
import { changeAvailability, recordConsent } from "~/features/candidates/server/visibility";
import { splitSkills } from "~/features/candidates/skills";
import type { RecordInput } from "~/features/records/schemas";
import { refreshOverallGrades } from "~/features/training/server/grades";
import { findProgramme } from "~/features/training/server/programmes";
import { cohorts, enrolments } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { conflict } from "~/platform/server/errors";
import { keepFile, type StagedFile, stageFile } from "~/platform/server/files/stored-files";
import { checkDocument, checkPhoto } from "~/platform/server/files/uploads";
import { BAD_RESUME } from "~/platform/upload-fields";
import type { Part } from "./details";
import { findUniversity } from "./universities";

export type Uploads = Record<"resume" | "photo", StagedFile | undefined>;

export async function stageUploads(scope: Scope, input: RecordInput): Promise<Uploads> {
  const resume = input.resume && (await checkDocument(input.resume, "resume", BAD_RESUME));
  const photo = input.photo && (await checkPhoto(input.photo, "photo"));
  return { resume: resume && (await stageFile(scope, resume)), photo: photo && (await stageFile(scope, photo)) };
}

async function changeProgramme(scope: Scope, candidate: LockedCandidate, course: string): Promise<void> {
  const { id: programmeId } = await findProgramme(scope, course);
  const seats = await scope.db
    .select({ programmeId: enrolments.programmeId, cohort: cohorts.name })
    .from(enrolments)
    .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
    .where(and(eq(enrolments.candidateId, candidate.id), eq(enrolments.status, "enrolled")));
  if (seats[0] && !seats.some((seat) => seat.programmeId === programmeId)) {
    throw conflict(`They are enrolled in ${seats[0].cohort}. End that enrollment first.`, "course");
  }
  await switchProgramme(scope, candidate, programmeId);
  await refreshOverallGrades(scope, [candidate.id]);
}

async function setConsentAsAdmin(
  scope: Scope,
  candidateId: string,
  audience: Audience,
  granted: boolean,
): Promise<void> {
  const [own] = await scope.db
    .select()
    .from(consents)
    .where(and(eq(consents.candidateId, candidateId), eq(consents.audience, audience), ne(consents.via, "admin")))
    .orderBy(desc(consents.id))
    .limit(1);
  if (granted && own?.via === "account" && !own.granted) {
    const field = audience === "employers" ? "showToEmployers" : "showToUniversity";
    throw conflict("They withdrew this in their account, so only they can give it again.", field);
  }
  await recordConsent(scope, { candidateId, audience, granted, via: "admin" });
}

/** The form never shows the stored answers, so an empty one leaves its answer as it is. */
async function mergeDemographics(scope: Scope, candidateId: string, input: RecordInput): Promise<void> {
  if (!(input.ethnicity || input.gender || input.veteran || input.disabilities)) return;
  const [stored = NO_ANSWERS] = await scope.db
    .select()
    .from(demographics)
    .where(eq(demographics.candidateId, candidateId));
  await saveDemographics(scope, candidateId, {
    ethnicity: input.ethnicity ?? stored.ethnicity,
    gender: input.gender ?? stored.gender,
    veteran: input.veteran ?? stored.veteran,
    disabilities: input.disabilities ?? stored.disabilities,
  });
}

/** Writes the parts that are named and no others, to the record and the student's account. The address is not one. */
export async function saveParts(
  scope: Scope,
  candidate: LockedCandidate,
  input: RecordInput,
  uploads: Uploads,
  changed: Part[],
): Promise<void> {
  const { db, now } = scope;
  const { id, userId } = candidate;
  const has = (part: Part): boolean => changed.includes(part);
  const ifChanged = <Value>(part: Part, value: Value): Value | undefined => (has(part) ? value : undefined);
  const keep = async (part: keyof Uploads): Promise<string | null | undefined> =>
    ifChanged(part, uploads[part] ? await keepFile(scope, uploads[part], { candidateId: id }) : null);

  if (has("universityId") && input.universityId) await findUniversity(scope, input.universityId);
  const shared = {
    first: ifChanged("first", input.first),
    last: ifChanged("last", input.last),
    phone: ifChanged("phone", input.phone ?? null),
    photoFileId: await keep("photo"),
  };
  const columns = {
    ...shared,
    location: ifChanged("location", input.location || null),
    relocate: ifChanged("relocate", input.relocate ?? null),
    skills: ifChanged("skills", splitSkills(input.skills ?? "")),
    universityId: ifChanged("universityId", input.universityId ?? null),
    resumeFileId: await keep("resume"),
  };
  if (Object.values(columns).some((value) => value !== undefined)) {
    await db.update(candidates).set(columns).where(eq(candidates.id, id));
    if (userId)
      await db
        .update(users)
        .set({ ...shared, updatedAt: now })
        .where(eq(users.id, userId));
  }
  await discardReplacedFiles(scope, candidate);
  await replaceBackground(scope, id, {
    education: ifChanged("education", input.education),
    experience: ifChanged("experience", input.experience),
  });
  await mergeDemographics(scope, id, input);
  if (has("course")) await changeProgramme(scope, candidate, input.course);
  if (has("role")) await changeAvailability(scope, candidate, input.role === "CAS");
  if (has("showToEmployers")) await setConsentAsAdmin(scope, id, "employers", input.showToEmployers);
  if (has("showToUniversity")) await setConsentAsAdmin(scope, id, "university", input.showToUniversity);
}
