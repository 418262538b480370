import { and, eq } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { isSameName, nameForMoodle, usernameFor } from "~/features/moodle/names";
import { fullName } from "~/platform/names";
import type { MoodleConfig } from "~/platform/server/config";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { keyedHash } from "~/platform/server/tokens";
import { failedWith, MoodleError } from "./client";
import {
  createUser,
  eraseUser,
  findUsers,
  type MoodleUser,
  readUser,
  searchByAddress,
  unenrol,
  updateUser,
} from "./functions";
import { moodleAccounts, moodleEnrolments } from "./tables";

export type Account = typeof moodleAccounts.$inferSelect;

export type LinkedAccount = Account & { moodleUserId: number; user: Pick<MoodleUser, "username" | "suspended"> };

export type MoodleScope = Scope & { moodle: MoodleConfig };

/** The "ID number" of an account that Foothold made. It finds the account again when the reply to its making was lost. */
const markOf = ({ id }: Account): string => `foothold-${id}`;

/** @english */
function hashUsername({ services }: Scope, username: string): string {
  return keyedHash(services.secret, `moodle ${username}`);
}

const detailsOf = ({ first, last, email }: LockedCandidate): Account["details"] => ({ first, last, email });

export async function saveAccount({ db }: Scope, { id }: Account, changes: Partial<Account>): Promise<void> {
  await db.update(moodleAccounts).set(changes).where(eq(moodleAccounts.id, id));
}

export async function forgetAccount({ db }: Scope, { id }: Account): Promise<void> {
  await db.delete(moodleAccounts).where(eq(moodleAccounts.id, id));
}

/** An id alone proves nothing: Moodle may have been restored or replaced since it was stored. */
export function isAccountOf(scope: Scope, account: Account, user: MoodleUser): boolean {
  return (
    user.idnumber === markOf(account) ||
    hashUsername(scope, user.username) === account.usernameHash ||
    user.email === account.details?.email
  );
}

async function link(
  scope: Scope,
  account: Account,
  user: Pick<MoodleUser, "id" | "username" | "suspended">,
  more: Partial<Account>,
): Promise<LinkedAccount> {
  const changes = { ...more, moodleUserId: user.id, usernameHash: hashUsername(scope, user.username) };
  await saveAccount(scope, account, changes);
  return { ...account, ...changes, user };
}

/** Undefined when the account was never made, or is no longer in Moodle. */
export async function locateAccount(scope: MoodleScope, account: Account): Promise<LinkedAccount | undefined> {
  const { moodle, db } = scope;
  if (account.moodleUserId !== null) {
    const user = await readUser(moodle, account.moodleUserId);
    if (user && isAccountOf(scope, account, user)) return link(scope, account, user, {});
    scope.services.log.warn({ moodleUser: account.moodleUserId }, "a linked Moodle account is gone or is another's");
    await db.delete(moodleEnrolments).where(eq(moodleEnrolments.accountId, account.id));
    await saveAccount(scope, account, { moodleUserId: null, usernameHash: null, details: null });
  }
  const [marked] = await findUsers(moodle, "idnumber", [markOf(account)]);
  return marked && link(scope, account, marked, { adopted: false });
}

/** An address that an admin mistyped must not hand somebody else's account to this person. */
async function adopt(
  scope: Scope,
  account: Account,
  person: LockedCandidate,
  owners: MoodleUser[],
): Promise<LinkedAccount> {
  const { db } = scope;
  if (owners.length > 1) throw new MoodleError("ambiguous");
  const user = onlyRow(owners);
  if (await db.$count(moodleAccounts, eq(moodleAccounts.moodleUserId, user.id))) throw new MoodleError("linked");
  const proven = await db.$count(users, and(eq(users.email, person.email), eq(users.emailVerified, true)));
  if (!proven && !isSameName(user.fullname, fullName(person))) throw new MoodleError("othername");
  return link(scope, account, user, { adopted: true, details: detailsOf(person) });
}

export async function adoptOrCreate(
  scope: MoodleScope,
  account: Account,
  person: LockedCandidate,
): Promise<LinkedAccount> {
  const { moodle } = scope;
  const { first, last, email } = person;
  const owners = await findUsers(moodle, "email", [email]);
  if (owners.length > 0) return adopt(scope, account, person, owners);
  const [namesake] = await findUsers(moodle, "username", [usernameFor(email)]);

  const username = usernameFor(email, namesake && `-${account.id.slice(0, 6)}`);
  const fields = { username, email, firstname: nameForMoodle(first), lastname: nameForMoodle(last) };
  const id = await createUser(moodle, { ...fields, idnumber: markOf(account) }).catch((error) => {
    if (!failedWith(error, "invalidparameter")) throw error;
  });
  if (id) return link(scope, account, { id, username }, { adopted: false, details: detailsOf(person) });
  // The first look-up minds capitals, and Moodle's rule of one account an address does not.
  const capitalized = await searchByAddress(moodle, email);
  if (capitalized.length === 0) throw new MoodleError("refused");
  return adopt(scope, account, person, capitalized);
}

/** Sends only what changed in Foothold, so that an edit made in Moodle stands until then. */
export async function updateDetails(
  scope: MoodleScope,
  account: LinkedAccount,
  person: LockedCandidate,
): Promise<void> {
  const { details } = account;
  const changes = {
    ...(person.first !== details?.first && { firstname: nameForMoodle(person.first) }),
    ...(person.last !== details?.last && { lastname: nameForMoodle(person.last) }),
    ...(person.email !== details?.email && { email: person.email }),
  };
  if (Object.keys(changes).length === 0) return;
  await updateUser(scope.moodle, account.moodleUserId, changes);
  await saveAccount(scope, account, { details: detailsOf(person) });
}

/** An adopted account may be in use for other things, so it only leaves the courses that Foothold put it in. */
export async function removeAccount(scope: MoodleScope, { id, adopted, moodleUserId }: LinkedAccount): Promise<void> {
  if (!adopted) return eraseUser(scope.moodle, moodleUserId);
  for (const { courseId } of await scope.db.select().from(moodleEnrolments).where(eq(moodleEnrolments.accountId, id))) {
    await unenrol(scope.moodle, moodleUserId, courseId).catch((error) => {
      if (!failedWith(error, "invalidrecord", "invalidcourseid")) throw error;
    });
  }
}
