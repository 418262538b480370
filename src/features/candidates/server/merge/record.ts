import { isDeepStrictEqual } from "node:util";
import { eq } from "drizzle-orm";
import { saveUserDetails } from "~/features/accounts/server/account-writes";
import type { Candidate } from "~/features/candidates/server/access";
import { noteChange } from "~/features/candidates/server/life/changes";
import { setListed } from "~/features/candidates/server/life/listing";
import { readLife } from "~/features/candidates/server/life/lives";
import { setProgrammes } from "~/features/candidates/server/life/stages";
import { candidates, merges } from "~/features/candidates/server/tables";
import { distinctSkills } from "~/features/candidates/skills";
import { isAdmitted } from "~/features/candidates/stages";
import { standingOf } from "~/features/candidates/standing";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { forgetChanges } from "~/platform/server/database/row-changes";
import { updateRow } from "~/platform/server/database/rows";
import type { Records } from "./accounts";
import { mergeAccounts } from "./accounts";

/** The kept record's own, generated, or worked out from dated rows. Any other column needs a line in `combined`. */
type SettledElsewhere =
  | "id"
  | "first"
  | "last"
  | "email"
  | "emailConfirmedAt"
  | "erasedAt"
  | "userId"
  | "programmeId"
  | "available"
  | "stage"
  | "overallGrade"
  | "sharedWithEmployers"
  | "sharedWithUniversity"
  | "sortName"
  | "searchText"
  | "skillWords"
  | "nameSign"
  | "phoneSign";

function combined({ kept, other }: Records): Omit<Candidate, SettledElsewhere> {
  return {
    phone: kept.phone ?? other.phone,
    externalId: kept.externalId ?? other.externalId,
    language: kept.language ?? other.language,
    location: kept.location ?? other.location,
    place: (kept.location === null ? other : kept).place,
    relocate: kept.relocate ?? other.relocate,
    source: kept.source ?? other.source,
    resumeFileId: kept.resumeFileId ?? other.resumeFileId,
    photoFileId: kept.photoFileId ?? other.photoFileId,
    videoFileId: kept.videoFileId ?? other.videoFileId,
    presentationFileId: kept.presentationFileId ?? other.presentationFileId,
    headline: kept.headline ?? other.headline,
    desiredRole: kept.desiredRole ?? other.desiredRole,
    answersSealed: true,
    welcomedAt: kept.welcomedAt ?? other.welcomedAt,
    projects: [
      ...kept.projects,
      ...other.projects.filter((theirs) => !kept.projects.some((own) => isDeepStrictEqual(own, theirs))),
    ],
    universityId: kept.universityId ?? other.universityId,
    ownerId: kept.ownerId ?? other.ownerId,
    skills: distinctSkills([...kept.skills, ...other.skills]),
    createdAt: new Date(Math.min(+kept.createdAt, +other.createdAt)),
    // The browser that made one record has no say over what the other brings.
    browserHash: null,
  };
}

/** The programme of whichever record has got somewhere. */
function currentProgramme({ kept, other }: Records): string {
  const otherLeads = kept.stage === "new" ? other.stage !== "new" : isAdmitted(other.stage) && !isAdmitted(kept.stage);
  return (otherLeads ? other : kept).programmeId;
}

/** The last step of a merge, once nothing points at the other record any more. `pair` is as it was before the first. */
export async function joinRecords(scope: TransactionScope, pair: Records): Promise<string[]> {
  const { kept, other } = pair;
  const { id, first, last } = kept;
  const { userId, notes } = await mergeAccounts(scope, pair);
  const columns = combined(pair);
  await scope.db.delete(candidates).where(eq(candidates.id, other.id));
  await forgetChanges(scope, other.id);
  await updateRow(scope.db, candidates, id, { ...columns, userId });
  // An account keeps its own number when neither record has one.
  const shared = { first, last, phone: columns.phone ?? undefined, photoFileId: columns.photoFileId };
  if (userId) await saveUserDetails(scope, [{ id: userId, ...shared }]);
  await setProgrammes(scope, [{ id, programmeId: currentProgramme(pair) }]);
  // A leaving that the merge overruled must not bring back a listing that neither record had.
  if (!kept.available && !other.available && standingOf(await readLife(scope, id)).listed) {
    await setListed(scope, [{ candidateId: id, listed: false }]);
  }
  await noteChange(scope, "identity", [id]);
  return kept.externalId && other.externalId
    ? [...notes, `The outside id ${other.externalId} gives way to ${kept.externalId}.`]
    : notes;
}

/** What gave way goes into the history. */
export async function noteMerge({ db, now }: Scope, candidateId: string, name: string, notes: string[]): Promise<void> {
  await db.insert(merges).values({ candidateId, name, notes, at: now });
}
