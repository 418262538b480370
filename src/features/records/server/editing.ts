import type { SQL } from "drizzle-orm";
import { and, eq, notInArray, sql } from "drizzle-orm";
import { photoUrl } from "~/features/accounts/photo-url";
import { holds, personWithin } from "~/features/accounts/server/reach";
import { consentRefusal } from "~/features/candidates/consent-rules";
import { findCandidate, type LockedCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { asOneChange } from "~/features/candidates/server/life/changes";
import type { StoredLife } from "~/features/candidates/server/life/lives";
import { consentIn, readLife } from "~/features/candidates/server/life/lives";
import { lockCandidate } from "~/features/candidates/server/locks";
import { addRecord, editRecords, setOutsideId } from "~/features/candidates/server/record";
import { accountOf, mailStudentInvitation } from "~/features/candidates/server/student-invitation";
import { candidates, demographics } from "~/features/candidates/server/tables";
import { listingRefusal, standingOf } from "~/features/candidates/standing";
import { notes } from "~/features/desk/server/tables";
import { jobProofs } from "~/features/funders/server/tables";
import { documents } from "~/features/placements/server/tables";
import type { EditableRecord, RecordInput } from "~/features/records/schemas";
import { type Details, detailsEdit, editableRecord, editInput, newRecordInput } from "~/features/records/schemas";
import { findProgramme } from "~/features/school/server/programmes";
import { partOf } from "~/platform/edits";
import { id as anId, byId, DONE, done } from "~/platform/fields";
import { hasApplicants, may } from "~/platform/permissions";
import { writeAudit } from "~/platform/server/audit";
import type { Actor, ActorScope, RequestTransaction, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { changedMeanwhile, emptiedOrKept, mergeEdit } from "~/platform/server/edits";
import { conflict, forbidden, found, invalid } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { losesSomething, refuseIfHeld } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import { files } from "~/platform/server/tables";
import { addressTaken, checkAddressIsFree, correctAddress, mayChangeAddress } from "./addresses";
import { compareEdit, type Part, printsOf, readDetails, versionOf } from "./details";
import type { Uploads } from "./save-record";
import { NO_UPLOADS, saveParts, stageUploads } from "./save-record";

const reread = (scope: TransactionScope, id: string): Promise<LockedCandidate> =>
  lockCandidate(scope, eq(candidates.id, id));

async function checkStillInReach(scope: ActorScope, id: string): Promise<void> {
  if (!(await holds(scope, personWithin(scope.actor, id))))
    throw forbidden("You could not open this record afterwards: it is outside your campuses and programs.", "course");
}

export const addCandidate = procedure({
  access: ["people.edit"],
  route: "POST /candidates",
  summary: "Add a candidate (multipart for a resume or photo); the address counts as confirmed",
})
  .input(newRecordInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    const { first, last, email } = input;
    const { id: programmeId } = await findProgramme(context, input.course);
    const uploads = await stageUploads(context, input);
    return inTransaction(context, async (scope) => {
      if (!hasApplicants(scope.actor))
        throw forbidden("Somebody new has no campus yet, so your account could not open their record.");
      await checkAddressIsFree(scope, email);
      const added = await addRecord(scope, { first, last, email, programmeId, emailConfirmedAt: scope.now });
      if (!added) throw await addressTaken(scope, email);
      const blank = printsOf(await readDetails(scope, added), added);
      const sent = printsOf(input, {
        resumeFileId: uploads.resume?.id ?? null,
        photoFileId: uploads.photo?.id ?? null,
      });
      const given = (Object.keys(sent) as Part[]).filter((part) => sent[part] !== blank[part]);
      await asOneChange(scope, () => saveParts(scope, added, input, uploads, given));
      if (input.externalId) await setOutsideId(scope, added, input.externalId);
      if (input.invite) await mailStudentInvitation(scope, await reread(scope, added.id));
      await publish(scope, "candidateAdded", { candidateId: added.id, programmeId });
      await checkStillInReach(scope, added.id);
      await writeAudit(scope, "candidate.added", { candidateId: added.id });
      return { id: added.id };
    });
  });

function refusalsFor(life: StoredLife): EditableRecord["refusals"] {
  return {
    role: listingRefusal(standingOf(life)),
    showToEmployers: consentRefusal(consentIn(life, "employers"), "employers"),
    showToUniversity: consentRefusal(consentIn(life, "university"), "university"),
  };
}

/** Without those that have a narrower rule of their own. */
function looseFilesOf(actor: Actor, candidateId: string): SQL | undefined {
  const hiring = sql`${files.id} not in (select file_id from ${documents} where candidate_id = ${candidateId})`;
  const noted = sql`not exists (select from ${notes} where file_id = ${files}.id)`;
  const stub = sql`not exists (select from ${jobProofs} where file_id = ${files}.id)`;
  return and(eq(files.candidateId, candidateId), noted, stub, may(actor, "hiring.documents") ? undefined : hiring);
}

export const getEditableRecord = procedure({
  access: ["people.edit"],
  route: "GET /candidates/{id}/record",
  summary: "Read what staff can edit of a candidate, with the version to send back",
  audit: "candidate.viewed",
})
  .input(byId)
  .output(editableRecord)
  .handler(async ({ input: { id }, context }) => {
    const { db } = context;
    const candidate = await findCandidate(context, id);
    context.about({ candidateId: id });
    const details = await readDetails(context, candidate);
    const onProfile = [candidate.photoFileId, candidate.videoFileId, candidate.presentationFileId].flatMap(
      (fileId) => fileId ?? [],
    );
    const stored = await db
      .select()
      .from(files)
      .where(and(looseFilesOf(context.actor, id), notInArray(files.id, onProfile)))
      .orderBy(files.createdAt);
    const downloads = stored.map((file) => ({ ...file, url: `/api/v1/candidates/${id}/files/${file.id}` }));
    return {
      ...{ id, details, version: versionOf(printsOf(details, candidate)) },
      account: await accountOf(context, candidate),
      refusals: refusalsFor(await readLife(context, id)),
      hasDemographics: (await db.$count(demographics, eq(demographics.candidateId, id))) > 0,
      photoUrl: photoUrl(candidate),
      resume: downloads.find((file) => file.id === candidate.resumeFileId) ?? null,
      otherFiles: downloads.filter((file) => file.id !== candidate.resumeFileId),
    };
  });

export const downloadRecordFile = procedure({
  access: ["people.read"],
  route: "GET /candidates/{id}/files/{fileId}",
  summary: "Download any file of a candidate's, such as the resume of a merged record",
  audit: "resume.read",
  ...DOWNLOAD_ROUTE,
})
  .input(byId.extend({ fileId: anId }))
  .output(download)
  .handler(async ({ input: { id, fileId }, context }) => {
    context.about({ candidateId: id, targetId: fileId });
    const theirs = and(eq(files.id, fileId), looseFilesOf(context.actor, (await findCandidate(context, id)).id));
    return downloadFile(context, found(await context.db.select().from(files).where(theirs)).id);
  });

const PART_NAMES: Record<Part, string> = {
  ...{ first: "first name", last: "last name", email: "email", phone: "phone", location: "location" },
  ...{ course: "program", role: "role", relocate: "relocation", skills: "skills", universityId: "university" },
  ...{ showToEmployers: "consent for employers", showToUniversity: "consent for the university" },
  ...{ education: "education", experience: "experience", resume: "resume", photo: "photo" },
};

const TYPED_PARTS = ["first", "last", "email", "phone", "location", "skills"] as const;

function inWords(contested: Part[], stored: Details): string[] {
  return contested.map((part) => {
    const typed = TYPED_PARTS.find((name) => name === part);
    return typed ? `${PART_NAMES[part]} (now ${stored[typed] ? `“${stored[typed]}”` : "empty"})` : PART_NAMES[part];
  });
}

async function saveEdit(
  scope: RequestTransaction & ActorScope,
  candidate: LockedCandidate,
  stored: Details,
  input: RecordInput & { clearPassword: boolean },
  uploads: Uploads,
  changed: Part[],
): Promise<void> {
  const [{ id }, { email }] = [candidate, input];
  if (changed.some((part) => losesSomething(partOf(stored, part), partOf(input, part))))
    await refuseIfHeld(scope, { candidateId: id });
  // These may mail them, which must go to their new address.
  const last: Part[] = changed.filter((part) => part === "universityId" || part === "showToUniversity");
  const first = changed.filter((part) => !last.includes(part));
  await asOneChange(scope, () => saveParts(scope, candidate, input, uploads, first));
  const moved = changed.includes("email");
  if (moved) {
    if (!(await mayChangeAddress(scope, candidate)))
      throw forbidden("Whoever has this address can read all of their data. Ask an admin to change it.", "email");
    await correctAddress(scope, await reread(scope, id), email, input.clearPassword);
    await writeAudit(scope, "candidate.address_corrected", { candidateId: id });
  }
  if (last.length > 0) await saveParts(scope, await reread(scope, id), input, NO_UPLOADS, last);
  // A new address has already brought whoever had an account a new invitation.
  if (input.invite && !(moved && candidate.userId)) await mailStudentInvitation(scope, await reread(scope, id));

  await checkStillInReach(scope, id);
  await writeAudit(scope, "candidate.edited", { candidateId: id });
}

export const editCandidate = procedure({
  access: ["people.edit"],
  route: "PUT /candidates/{id}/record",
  summary: "Save what was changed in a candidate's details; a new address kills the old links and mails new ones",
})
  .input(editInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const uploads = await stageUploads(context, input);
    await inTransaction(context, async (scope) => {
      const { id } = input;
      const candidate = await lockCandidate(scope, visibleCandidate(scope.actor, id));
      const stored = await readDetails(scope, candidate);
      const sent = printsOf(input, {
        resumeFileId: uploads.resume?.id ?? (input.removeResume ? null : candidate.resumeFileId),
        photoFileId: uploads.photo?.id ?? (input.removePhoto ? null : candidate.photoFileId),
      });
      const edit = compareEdit(input.version, printsOf(stored, candidate), sent);
      if (!edit) throw invalid("version", "This form is out of date. Please load it again.");
      if (edit.contested.length > 0 && !input.overwrite) throw changedMeanwhile(inWords(edit.contested, stored));
      await saveEdit(scope, candidate, stored, input, uploads, edit.changed);
    });
    return DONE;
  });

export const editDetails = procedure({
  access: ["people.edit"],
  route: "PATCH /candidates/{id}",
  summary:
    "Change a person's name, address, phone, location, language or outside id. What is left out stays, and null empties",
})
  .input(detailsEdit)
  .output(done)
  .handler(({ input, context }) =>
    inTransaction(context, async (scope) => {
      const candidate = await lockCandidate(scope, visibleCandidate(scope.actor, input.id));
      const stored = await readDetails(scope, candidate);
      const sent = {
        ...input,
        ...emptiedOrKept(input, input, "first", "last", "email", "phone", "location", "language", "externalId"),
      };
      const edit = mergeEdit(
        sent,
        { ...stored, language: candidate.language, externalId: candidate.externalId },
        { ...PART_NAMES, externalId: "outside id" },
      );
      const externalId = input.externalId === null ? null : edit.externalId;
      if (externalId !== undefined) await setOutsideId(scope, candidate, externalId || null);
      const language = input.language === null ? null : edit.language;
      if (language !== undefined) await editRecords(scope, [{ id: candidate.id, userId: candidate.userId, language }]);
      const changes: Partial<Details> = {};
      for (const part of ["first", "last", "email", "phone", "location"] as const) {
        const value = input[part] === null ? null : edit[part];
        if (value === undefined || (value || undefined) === stored[part]) continue;
        if (!value && part !== "phone" && part !== "location")
          throw invalid(part, `Please enter the ${PART_NAMES[part]}.`);
        changes[part] = value || undefined;
      }
      // The whole form asks whether somebody else may have set the password.
      if (changes.email && (await accountOf(scope, candidate)) === "active")
        throw conflict("They sign in with this address. Change it under Edit Candidate.", "email");
      const whole = { ...stored, ...changes, invite: false, clearPassword: false };
      await saveEdit(scope, candidate, stored, whole, NO_UPLOADS, Object.keys(changes) as Part[]);
      return DONE;
    }),
  );
