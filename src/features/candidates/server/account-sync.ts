import { and, eq, isNull } from "drizzle-orm";
import type { TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { conflict } from "~/platform/server/errors";
import type { Events } from "~/platform/server/events";
import { changeAddress } from "./addresses";
import { lockCandidates } from "./locks";
import { discardReplacedFiles } from "./profile-files";
import { confirmAddress, editRecords } from "./record";
import { candidates } from "./tables";

// A student's account and record are one person, so what changes in the account changes in the record.

const recordOf = (userId: string) => and(eq(candidates.userId, userId), isNull(candidates.erasedAt));

export async function lockRecordsOf(scope: TransactionScope, { userIds }: Events["accountsLocking"]): Promise<void> {
  await lockCandidates(scope, isAnyOf(candidates.userId, userIds));
}

export function confirmProvenAddress(scope: TransactionScope, { userId }: Events["addressProven"]): Promise<void> {
  return confirmAddress(scope, eq(candidates.userId, userId));
}

export async function copyAccountEdit(
  scope: TransactionScope,
  { userId, ...details }: Events["accountEdited"],
): Promise<void> {
  for (const before of await lockCandidates(scope, recordOf(userId))) {
    await editRecords(scope, [{ ...details, id: before.id, userId: null }]);
    await discardReplacedFiles(scope, before);
  }
}

export async function copyAddressChange(
  scope: TransactionScope,
  { userId, email }: Events["addressChanged"],
): Promise<void> {
  const [candidate] = await lockCandidates(scope, recordOf(userId));
  if (!candidate || candidate.email === email) return;
  if (await scope.db.$count(candidates, eq(candidates.email, email))) {
    throw conflict("Another application or assessment is on record under this address. Please contact the school.");
  }
  await changeAddress(scope, candidate, email, "own");
}
