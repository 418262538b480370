import { and, eq, isNull, not, type SQL } from "drizzle-orm";
import { issueInvitation } from "~/features/accounts/server/invitations";
import { users } from "~/features/accounts/server/tables";
import { createUser, hasPassword, isActive } from "~/features/accounts/server/users";
import { MAX_BACKGROUND_ENTRIES, tooManyEntries } from "~/features/candidates/labels";
import type { DemographicAnswers, ExperienceEntry } from "~/features/candidates/schemas";
import { knownBrowser, rememberBrowser } from "~/platform/server/browser-identity";
import type { RequestScope, Scope } from "~/platform/server/context";
import { updateRows } from "~/platform/server/database/bulk";
import { insertReturning, insertRow, updateRow, upsertRow } from "~/platform/server/database/rows";
import { invalid } from "~/platform/server/errors";
import { type Candidate, type LockedCandidate, lockCandidate } from "./access";
import { candidates, demographics, education, experience } from "./tables";

interface Match {
  candidate: LockedCandidate;
  /** Whether the sender may change the record: anyone can type anyone's address into a public form. */
  trusted: boolean;
  isNew: boolean;
}

/** Finds or makes the one record of an address, and locks it. */
export async function matchCandidate(
  scope: RequestScope,
  person: { first: string; last: string; email: string; programmeId: string },
): Promise<Match & { browserHash: string }> {
  const browserHash = rememberBrowser(scope);
  const row = { ...person, browserHash, createdAt: scope.now };
  // Nobody else can see a new row before this transaction commits, which is as good as a lock.
  const [made] = await insertReturning(scope.db, candidates, row, candidates.email);
  if (made) return { candidate: { ...made, email: person.email }, isNew: true, trusted: true, browserHash };
  const candidate = await lockCandidate(scope, eq(candidates.email, person.email));
  const madeHere = candidate.emailConfirmedAt === null && candidate.browserHash === knownBrowser(scope);
  return { candidate, isNew: false, trusted: madeHere || scope.actor?.candidateId === candidate.id, browserHash };
}

export async function confirmAddress({ db, now }: Scope, whose: SQL): Promise<void> {
  await db
    .update(candidates)
    .set({ emailConfirmedAt: now, browserHash: null })
    .where(and(whose, isNull(candidates.emailConfirmedAt)));
}

type Details = Pick<
  Candidate,
  | "first"
  | "last"
  | "relocate"
  | "source"
  | "resumeFileId"
  | "photoFileId"
  | "sharedWithEmployers"
  | "sharedWithUniversity"
>;

export async function updateRecord({ db }: Scope, id: string, details: Partial<Details>): Promise<void> {
  await updateRow(db, candidates, id, details);
}

export function copyOverallGrades({ db }: Scope, rows: Pick<Candidate, "id" | "overallGrade">[]): Promise<void> {
  return updateRows(db, candidates, ["id"], rows);
}

interface Background {
  education?: Omit<typeof education.$inferInsert, "candidateId" | "position">[];
  experience?: ExperienceEntry[];
}

/** A merge can leave a list longer than its limit. It may then stay that long, but not grow. */
export function checkGrowth(list: string, { sent, stored, most }: Record<"sent" | "stored" | "most", number>): void {
  if (sent > Math.max(most, stored)) throw invalid(list, tooManyEntries(most));
}

/** A list that is left out stays as it is. */
export async function replaceBackground(scope: Scope, candidateId: string, background: Background): Promise<void> {
  for (const list of ["education", "experience"] as const) {
    const entries = background[list];
    if (!entries) continue;
    const table = { education, experience }[list];
    const { rowCount } = await scope.db.delete(table).where(eq(table.candidateId, candidateId));
    checkGrowth(list, { sent: entries.length, stored: rowCount ?? 0, most: MAX_BACKGROUND_ENTRIES });
  }
  await addBackground(scope, candidateId, background);
}

/** For a record that has none. */
export async function addBackground({ db }: Scope, candidateId: string, background: Background): Promise<void> {
  for (const [position, entry] of (background.education ?? []).entries()) {
    await insertRow(db, education, { ...entry, candidateId, position });
  }
  for (const [position, entry] of (background.experience ?? []).entries()) {
    const accomplishments = entry.accomplishments.flatMap((line) => line || []);
    await insertRow(db, experience, { ...entry, accomplishments, candidateId, position });
  }
}

export async function saveDemographics({ db }: Scope, candidateId: string, answers: DemographicAnswers): Promise<void> {
  await upsertRow(db, demographics, [demographics.candidateId], { candidateId, ...answers });
}

/** The link that sets a student's first password. Undefined when their address signs in already or is deactivated. */
export async function inviteStudent(scope: Scope, candidate: LockedCandidate): Promise<string | undefined> {
  const { id, first, last, email, phone } = candidate;
  if (candidate.userId) {
    const waiting = await scope.db.$count(users, and(eq(users.id, candidate.userId), isActive, not(hasPassword)));
    return waiting ? issueInvitation(scope, candidate.userId) : undefined;
  }
  const userId = await createUser(scope, { first, last, email, phone, role: "student" });
  if (!userId) return undefined;
  await scope.db.update(candidates).set({ userId }).where(eq(candidates.id, id));
  return issueInvitation(scope, userId);
}
