import { and, eq, isNull, type SQL } from "drizzle-orm";
import { issueInvitation } from "~/features/accounts/server/invitations";
import { users } from "~/features/accounts/server/tables";
import { createUser, hasPassword } from "~/features/accounts/server/users";
import type { DemographicAnswers, EducationEntry, ExperienceEntry } from "~/features/candidates/schemas";
import { knownBrowser, rememberBrowser } from "~/platform/server/browser-identity";
import type { RequestScope, Scope } from "~/platform/server/context";
import { updateRows } from "~/platform/server/database/bulk";
import { type Candidate, type LockedCandidate, lockCandidate } from "./access";
import { candidates, demographics, education, experience } from "./tables";

interface Match {
  candidate: LockedCandidate;
  /** Whether the sender may change the record: anyone can type anyone's address into a public form. */
  trusted: boolean;
}

/** Finds or makes the one record of an address, and locks it. */
export async function matchCandidate(
  scope: RequestScope,
  person: { first: string; last: string; email: string; programmeId: string },
): Promise<Match & { browserHash: string }> {
  const browserHash = rememberBrowser(scope);
  const inserted = await scope.db
    .insert(candidates)
    .values({ ...person, browserHash, createdAt: scope.now })
    .onConflictDoNothing({ target: candidates.email });
  const candidate = await lockCandidate(scope, eq(candidates.email, person.email));
  const madeHere = candidate.emailConfirmedAt === null && candidate.browserHash === knownBrowser(scope);
  const trusted = inserted.rowCount === 1 || madeHere || scope.actor?.candidateId === candidate.id;
  return { candidate, trusted, browserHash };
}

export async function confirmAddress({ db, now }: Scope, whose: SQL): Promise<void> {
  await db
    .update(candidates)
    .set({ emailConfirmedAt: now, browserHash: null })
    .where(and(whose, isNull(candidates.emailConfirmedAt)));
}

type Details = Pick<Candidate, "first" | "last" | "relocate" | "source" | "resumeFileId" | "photoFileId">;

export async function updateRecord({ db }: Scope, id: string, details: Partial<Details>): Promise<void> {
  await db.update(candidates).set(details).where(eq(candidates.id, id));
}

export function copyOverallGrades({ db }: Scope, rows: Pick<Candidate, "id" | "overallGrade">[]): Promise<void> {
  return updateRows(db, candidates, ["id"], rows);
}

/** A list that is left out stays as it is. */
export async function replaceBackground(
  { db }: Scope,
  candidateId: string,
  background: { education?: EducationEntry[]; experience?: ExperienceEntry[] },
): Promise<void> {
  if (background.education) await db.delete(education).where(eq(education.candidateId, candidateId));
  if (background.experience) await db.delete(experience).where(eq(experience.candidateId, candidateId));
  for (const [position, entry] of (background.education ?? []).entries()) {
    await db.insert(education).values({ ...entry, candidateId, position });
  }
  for (const [position, entry] of (background.experience ?? []).entries()) {
    const accomplishments = entry.accomplishments.flatMap((line) => line || []);
    await db.insert(experience).values({ ...entry, accomplishments, candidateId, position });
  }
}

export async function saveDemographics({ db }: Scope, candidateId: string, answers: DemographicAnswers): Promise<void> {
  await db
    .insert(demographics)
    .values({ candidateId, ...answers })
    .onConflictDoUpdate({ target: demographics.candidateId, set: answers });
}

/** The link that sets a student's first password. Undefined when their address already signs in to an account. */
export async function inviteStudent(scope: Scope, candidate: LockedCandidate): Promise<string | undefined> {
  const { id, first, last, email } = candidate;
  if (candidate.userId) {
    const signsIn = await scope.db.$count(users, and(eq(users.id, candidate.userId), hasPassword));
    return signsIn ? undefined : issueInvitation(scope, candidate.userId);
  }
  const userId = await createUser(scope, { first, last, email, role: "student" });
  if (!userId) return undefined;
  await scope.db.update(candidates).set({ userId }).where(eq(candidates.id, id));
  return issueInvitation(scope, userId);
}
