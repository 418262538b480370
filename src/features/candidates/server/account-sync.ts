import { and, eq, isNull } from "drizzle-orm";
import type { Scope } from "~/platform/server/context";
import { conflict } from "~/platform/server/errors";
import type { Events } from "~/platform/server/events";
import { lockCandidates } from "./access";
import { discardReplacedFiles } from "./profile-files";
import { confirmAddress } from "./record";
import { candidates } from "./tables";

// A student's account and record are one person, so what changes in the account changes in the record.

const recordOf = (userId: string) => and(eq(candidates.userId, userId), isNull(candidates.erasedAt));

export function confirmProvenAddress(scope: Scope, { userId }: Events["addressProven"]): Promise<void> {
  return confirmAddress(scope, eq(candidates.userId, userId));
}

export async function copyAccountEdit(scope: Scope, { userId, ...details }: Events["accountEdited"]): Promise<void> {
  for (const before of await lockCandidates(scope, recordOf(userId))) {
    await scope.db.update(candidates).set(details).where(recordOf(userId));
    await discardReplacedFiles(scope, before);
  }
}

export async function copyAddressChange({ db }: Scope, { userId, email }: Events["addressChanged"]): Promise<void> {
  if ((await db.$count(candidates, recordOf(userId))) === 0) return;
  if (await db.$count(candidates, eq(candidates.email, email))) {
    throw conflict("Another application or assessment is on record under this address. Please contact the school.");
  }
  await db.update(candidates).set({ email }).where(recordOf(userId));
}
