import { and, eq } from "drizzle-orm";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { enrolmentChanges, type Standing } from "~/features/moodle/enrolment-rules";
import type { TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { readSettings } from "~/platform/server/settings";
import {
  type Account,
  adoptOrCreate,
  forgetAccount,
  type LinkedAccount,
  locateAccount,
  type MoodleScope,
  removeAccount,
  saveAccount,
  updateDetails,
} from "./accounts";
import { dueAnAccount, readStandings } from "./claims";
import { failedWith, isOutage, MoodleError } from "./client";
import { enrol } from "./functions";
import { checkAccess } from "./notices";
import { moodleAccounts, moodleEnrolments } from "./tables";

interface Situation {
  /** Undefined once erased. */
  person: LockedCandidate | undefined;
  due: boolean;
  standings: Standing[];
  accounts: Account[];
}

/** Under the person's lock, so that whoever changes them next sees the account's row and queues another run. */
async function readSituation(scope: TransactionScope, candidateId: string): Promise<Situation> {
  const { db } = scope;
  const own = eq(candidates.id, candidateId);
  const [person] = await lockCandidates(scope, own);
  const due = (await db.$count(candidates, and(own, await dueAnAccount(scope)))) > 0;
  if (due) await db.insert(moodleAccounts).values({ candidateId }).onConflictDoNothing();
  const accounts = await db.select().from(moodleAccounts).where(eq(moodleAccounts.candidateId, candidateId));
  return { person, due, accounts, standings: await readStandings(scope, candidateId) };
}

async function updateEnrolments(scope: MoodleScope, account: LinkedAccount, standings: Standing[]): Promise<void> {
  const { db, moodle } = scope;
  const own = eq(moodleEnrolments.accountId, account.id);
  const held = await db.select().from(moodleEnrolments).where(own);
  const { moodleRoleId: roleid } = await readSettings(db);
  for (const { courseId, programmeId, suspended } of enrolmentChanges(standings, held)) {
    const row = and(own, eq(moodleEnrolments.courseId, courseId));
    await db
      .insert(moodleEnrolments)
      .values({ accountId: account.id, courseId, programmeId })
      .onConflictDoUpdate({
        target: [moodleEnrolments.accountId, moodleEnrolments.courseId],
        set: { suspended: null },
      });
    try {
      await enrol(moodle, { userid: account.moodleUserId, courseid: courseId, roleid, suspend: Number(suspended) });
    } catch (error) {
      // All else in the call is known to be well formed.
      const noCourse = failedWith(error, "invalidparameter");
      const isNew = !held.some((known) => known.courseId === courseId);
      if (noCourse || (isNew && !isOutage(error))) await db.delete(moodleEnrolments).where(row);
      throw noCourse ? new MoodleError("invalidcourseid") : error;
    }
    await db.update(moodleEnrolments).set({ suspended }).where(row);
  }
}

async function reconcileAccount(
  scope: MoodleScope,
  stored: Account,
  { person, due, standings }: Situation,
): Promise<void> {
  let account = await locateAccount(scope, stored);
  if (!account && person && due && !stored.spare) account = await adoptOrCreate(scope, stored, person);
  if (account && !person) await removeAccount(scope, account);
  if (!account || !person) return forgetAccount(scope, stored);
  await updateEnrolments(scope, account, account.spare ? [] : standings);
  if (!account.spare && person.emailConfirmedAt) await updateDetails(scope, account, person);
  await checkAccess(scope, account);
}

/** Makes Moodle agree with what the database says of one person now. No transaction is open while Moodle is called. */
export async function reconcile(scope: MoodleScope, candidateId: string): Promise<void> {
  const situation = await inTransaction(scope, (inner) => readSituation(inner, candidateId));
  for (const account of situation.accounts) {
    try {
      await reconcileAccount(scope, account, situation);
    } catch (error) {
      if (error instanceof MoodleError && !isOutage(error)) await saveAccount(scope, account, { failure: error.code });
      throw error;
    }
  }
}
