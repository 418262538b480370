import { and, eq, isNull, ne, type SQL } from "drizzle-orm";
import { saveUserDetails } from "~/features/accounts/server/account-writes";
import { idsOf } from "~/platform/grouping";
import { knownBrowser, rememberBrowser } from "~/platform/server/browser-identity";
import type { RequestTransaction, TransactionScope } from "~/platform/server/context";
import { insertRows, isAnyOf, updateRows } from "~/platform/server/database/bulk";
import { insertReturning } from "~/platform/server/database/rows";
import { lockForEdit } from "~/platform/server/edits";
import { conflict } from "~/platform/server/errors";
import { noteCreated } from "~/platform/server/locks";
import { withPlaces } from "~/platform/server/places/stored-places";
import { learnersLanguage } from "~/platform/speech";
import type { Candidate, LockedCandidate } from "./access";
import { takeLanguage } from "./language";
import { noteChange } from "./life/changes";
import { holdPeople, lockCandidate, lockCandidates } from "./locks";
import { candidates } from "./tables";

interface Match {
  candidate: LockedCandidate;
  /** Whether the sender may change the record: anyone can type anyone's address into a public form. */
  trusted: boolean;
  isNew: boolean;
}

/** Undefined when the address is taken. */
export async function addRecord(
  scope: TransactionScope,
  row: Omit<NewRecord, "id"> & { email: string },
): Promise<LockedCandidate | undefined> {
  const [made] = await insertReturning(scope.db, candidates, { ...row, createdAt: scope.now }, candidates.email);
  if (made) noteCreated(scope, "person", [made.id]);
  return made && { ...made, email: row.email };
}

/** Finds or makes the one record of an address, and locks it. */
export async function matchCandidate(
  scope: RequestTransaction,
  person: { first: string; last: string; email: string; programmeId: string },
): Promise<Match & { browserHash: string }> {
  const browserHash = rememberBrowser(scope);
  const made = await addRecord(scope, { ...person, browserHash, language: learnersLanguage() });
  if (made) return { candidate: made, isNew: true, trusted: true, browserHash };
  const candidate = await lockCandidate(scope, eq(candidates.email, person.email));
  const madeHere = candidate.emailConfirmedAt === null && candidate.browserHash === knownBrowser(scope);
  const trusted = madeHere || scope.actor?.candidateId === candidate.id;
  if (trusted) await takeLanguage(scope, eq(candidates.id, candidate.id));
  return { candidate, isNew: false, trusted, browserHash };
}

export async function confirmAddress(scope: TransactionScope, whose: SQL): Promise<void> {
  const waiting = idsOf(await lockCandidates(scope, and(whose, isNull(candidates.emailConfirmedAt))));
  if (waiting.length === 0) return;
  await scope.db
    .update(candidates)
    .set({ emailConfirmedAt: scope.now, browserHash: null })
    .where(isAnyOf(candidates.id, waiting));
  await noteChange(scope, "identity", waiting);
}

/** What no verb guards and no dated row gives. */
type Plain = Pick<
  Candidate,
  | "first"
  | "last"
  | "phone"
  | "externalId"
  | "language"
  | "location"
  | "ownerId"
  | "relocate"
  | "skills"
  | "projects"
  | "source"
  | "resumeFileId"
  | "photoFileId"
>;

export type NewRecord = Omit<
  typeof candidates.$inferInsert,
  "stage" | "available" | "overallGrade" | "sharedWithEmployers" | "sharedWithUniversity"
> & { id: string };

/** The addresses must be free. Every row must have the same keys as the first. */
export async function addRecords(scope: TransactionScope, rows: NewRecord[]): Promise<void> {
  await insertRows(scope.db, candidates, await withPlaces(scope, rows));
  noteCreated(scope, "person", idsOf(rows));
}

declare module "~/platform/server/events" {
  interface Events {
    /** An admin has added them by hand. */
    candidateAdded: { candidateId: string; programmeId: string };
  }
}

export type RecordEdit = Pick<Candidate, "id" | "userId"> & Partial<Plain>;

/** What is undefined stays. A student's account follows their name, number and photo. */
export async function editRecords(scope: TransactionScope, edits: RecordEdit[]): Promise<void> {
  await holdPeople(scope, idsOf(edits));
  await updateRows(
    scope.db,
    candidates,
    ["id"],
    await withPlaces(
      scope,
      edits.map(({ userId: _, ...columns }) => columns),
    ),
  );
  const accounts = edits.flatMap(({ userId, first, last, phone, photoFileId }) =>
    userId && [first, last, phone, photoFileId].some((value) => value !== undefined)
      ? [{ id: userId, first, last, phone, photoFileId }]
      : [],
  );
  await saveUserDetails(scope, accounts);
  await noteChange(
    scope,
    "identity",
    idsOf(edits.filter(({ first, last }) => first !== undefined || last !== undefined)),
  );
}

export async function setOutsideId(
  scope: TransactionScope,
  { id, userId }: Candidate,
  externalId: string | null,
): Promise<void> {
  if (externalId) await lockForEdit(scope, `outside id ${externalId}`);
  if (
    externalId &&
    (await scope.db.$count(candidates, and(eq(candidates.externalId, externalId), ne(candidates.id, id))))
  )
    throw conflict("Somebody else has this outside id.", "externalId");
  await editRecords(scope, [{ id, userId, externalId }]);
}
