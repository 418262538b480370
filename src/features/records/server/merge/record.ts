import { isDeepStrictEqual } from "node:util";
import { eq } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { AUDIENCES, type Audience } from "~/features/candidates/labels";
import type { Candidate } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { CURRENT_CONSENT, recordConsent } from "~/features/candidates/server/visibility";
import { distinctSkills } from "~/features/candidates/skills";
import type { Scope } from "~/platform/server/context";
import type { Pair, Say } from "./rule";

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

function combined({ kept, other }: Pair): Omit<Candidate, SettledElsewhere> {
  return {
    phone: kept.phone ?? other.phone,
    location: kept.location ?? other.location,
    relocate: kept.relocate ?? other.relocate,
    source: kept.source ?? other.source,
    resumeFileId: kept.resumeFileId ?? other.resumeFileId,
    photoFileId: kept.photoFileId ?? other.photoFileId,
    videoFileId: kept.videoFileId ?? other.videoFileId,
    presentationFileId: kept.presentationFileId ?? other.presentationFileId,
    headline: kept.headline ?? other.headline,
    desiredRole: kept.desiredRole ?? other.desiredRole,
    welcomedAt: kept.welcomedAt ?? other.welcomedAt,
    projects: [
      ...kept.projects,
      ...other.projects.filter((theirs) => !kept.projects.some((own) => isDeepStrictEqual(own, theirs))),
    ],
    universityId: kept.universityId ?? other.universityId,
    skills: distinctSkills([...kept.skills, ...other.skills]),
    createdAt: new Date(Math.min(+kept.createdAt, +other.createdAt)),
    // The browser that made one record has no say over what the other brings.
    browserHash: null,
  };
}

/** Call it once nothing points at the other record any more. */
export async function replaceRecords({ db }: Scope, pair: Pair, userId: string | null): Promise<void> {
  const { id, first, last } = pair.kept;
  const columns = combined(pair);
  await db.delete(candidates).where(eq(candidates.id, pair.other.id));
  await db
    .update(candidates)
    .set({ ...columns, userId })
    .where(eq(candidates.id, id));
  // An account keeps its own number when neither record has one.
  const shared = { first, last, phone: columns.phone ?? undefined, photoFileId: columns.photoFileId };
  if (userId) await db.update(users).set(shared).where(eq(users.id, userId));
}

/** Consent stands only where both records have it, and for a university only if they mean the same one. */
export const narrowConsent: Say = async (scope, { kept, other }) => {
  const twoUniversities = kept.universityId && other.universityId && kept.universityId !== other.universityId;
  const notes = [];
  for (const audience of Object.keys(AUDIENCES) as Audience[]) {
    const given = [kept, other].filter((record) => record[CURRENT_CONSENT[audience]]).length;
    const stands = given === 2 && !(audience === "university" && twoUniversities);
    if (stands || given === 0) continue;
    await recordConsent(scope, { candidateId: kept.id, audience, granted: false, via: "admin" });
    const reason = given === 1 ? "Only one record has it" : "The records name different universities";
    notes.push(`Consent to being shown to ${AUDIENCES[audience]} is off until it is given again. ${reason}.`);
  }
  return notes;
};
