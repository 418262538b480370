// Staff sign in through the school's provider. An account there is tied to one here by an invitation or a password.
import type { SQL } from "drizzle-orm";
import { and, eq } from "drizzle-orm";
import * as z from "zod";
import { pageAfterSignIn } from "~/features/accounts/landing";
import { ACCOUNT_PAGES } from "~/features/accounts/paths";
import { passwordProofInput, providerStartInput, secondStepInput } from "~/features/accounts/schemas";
import { MINUTE_MS } from "~/platform/durations";
import { DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { isStaff } from "~/platform/roles";
import { writeAudit } from "~/platform/server/audit";
import { isHttps } from "~/platform/server/config";
import type { RequestScope, Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { readCookie, setCookie } from "~/platform/server/cookies";
import { conflict, refusal } from "~/platform/server/errors";
import { readLink, retireLinks, spendLink } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import type { RateLimit } from "~/platform/server/rate-limit";
import { classroomLimit } from "~/platform/server/rate-limit";
import { seal, unseal } from "~/platform/server/sealing";
import { lockAccount } from "./account-writes";
import { INVITATION_LINK } from "./invitation-link";
import { mailProviderConnected } from "./mail";
import { OWNER_CHECKS, proveOwner } from "./passwords";
import type { Checks } from "./provider";
import { authorizationUrl, returnedIdentity } from "./provider";
import { checkSecondStep } from "./second-step";
import { openSession } from "./session-cookie";
import { countGuess, forgiveGuesses } from "./sessions";
import { credentials, users } from "./tables";
import type { User } from "./users";
import { credentialOf, endSessions, findUser, hasTwoStep, isActive, untieWorkAccount } from "./users";

const TRIP_MS = 15 * MINUTE_MS;

const STARTS: RateLimit = classroomLimit("provider-sign-in");

/** Kept in a sealed cookie while the browser is away, and then while a two-step code is asked for. */
interface Trip {
  until: number;
  next?: string | undefined;
  checks?: Checks;
  /** An invitation's token, or the session that has proven its password. */
  tieTo?: { invitation: string } | { sessionId: string; passwordSetAt: number };
  /** It has been proven, and waits for the second step. */
  credentialId?: string;
}

/** The prefix keeps a neighbouring host from planting one. */
const tripCookie = ({ services }: Scope): string => `${isHttps(services.config) ? "__Host-" : ""}foothold.sign_in`;

function keepTrip(scope: RequestScope, trip: Omit<Trip, "until">): void {
  setCookie(
    scope,
    tripCookie(scope),
    seal(scope.services.secret, JSON.stringify({ ...trip, until: +scope.now + TRIP_MS })),
    TRIP_MS,
  );
}

const ranOut = (): Error =>
  refusal(410, "SIGN_IN_ENDED", t`This sign-in has run out, or began in another browser. Please start again.`);

function readTrip(scope: RequestScope): Trip {
  try {
    const trip: Trip = JSON.parse(unseal(scope.services.secret, readCookie(scope, tripCookie(scope)) ?? ""));
    if (trip.until > +scope.now) return trip;
  } catch {
    // One that is missing or forged is as good as old.
  }
  throw ranOut();
}

async function leave(scope: RequestScope, trip: Pick<Trip, "next" | "tieTo">): Promise<{ url: string }> {
  const { url, checks } = await authorizationUrl(scope);
  keepTrip(scope, { ...trip, checks });
  return { url };
}

async function invitedStaff(scope: Scope, token: string): Promise<User> {
  const { userId } = await readLink(scope, INVITATION_LINK, token);
  const user = userId ? await findUser(scope, userId) : undefined;
  if (!user || !isStaff(user.role))
    throw refusal(403, "FORBIDDEN", t`Only the school's staff sign in this way. Please choose a password.`);
  return user;
}

const departure = z.object({ url: z.string().describe("Send the browser there.") });

export const startProviderSignIn = procedure({
  access: "anyone",
  route: "POST /provider",
  summary: "Begin to sign in, or to accept a staff invitation, through the school's provider",
  limit: STARTS,
})
  .input(providerStartInput)
  .output(departure)
  .handler(async ({ input: { next, token }, context }) => {
    if (token) await invitedStaff(context, token);
    return leave(context, token ? { tieTo: { invitation: token } } : { next });
  });

export const connectProvider = procedure({
  access: ["staff"],
  sessionOnly: true,
  route: "POST /account/provider",
  summary: "Begin to tie one's account at the school's provider to this one",
  limit: OWNER_CHECKS,
})
  .input(passwordProofInput)
  .output(departure)
  .handler(async ({ input, context }) => {
    const passwordSetAt = +(await proveOwner(context, context.actor.id, input.currentPassword));
    return leave(context, { tieTo: { sessionId: context.actor.sessionId, passwordSetAt } });
  });

export const disconnectProvider = procedure({
  access: ["staff"],
  sessionOnly: true,
  route: "DELETE /account/provider",
  summary: "Sign in with one's password only, and end one's other sessions",
  limit: OWNER_CHECKS,
  audit: "provider.disconnected",
})
  .input(passwordProofInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id, sessionId } = context.actor;
    await lockAccount(context, id);
    await proveOwner(context, id, input.currentPassword);
    await untieWorkAccount(context, { userId: id });
    await endSessions(context, id, sessionId);
    return DONE;
  });

async function tie(scope: RequestScope & TransactionScope, userId: string, accountId: string): Promise<User> {
  const [user, { db, now }] = [await lockAccount(scope, userId), scope];
  await untieWorkAccount(scope, { userId });
  const { rowCount } = await db
    .insert(credentials)
    .values({ userId, providerId: "oidc", accountId, createdAt: now, updatedAt: now })
    .onConflictDoNothing();
  if (!rowCount) throw conflict(t`This work account already signs in to another account here.`);
  await writeAudit(scope, "provider.connected", { actorId: userId });
  await mailProviderConnected(scope, user);
  return user;
}

async function acceptWith(scope: RequestScope & TransactionScope, token: string, identity: string): Promise<void> {
  const { id } = await tie(scope, (await invitedStaff(scope, token)).id, identity);
  await spendLink(scope, INVITATION_LINK, token);
  // Such a link also gets a locked-out admin back in, so whatever somebody else could hold ends.
  await scope.db.delete(credentials).where(credentialOf(id, "credential"));
  await endSessions(scope, id);
  await retireLinks(scope, id, "password_set");
  await scope.db.update(users).set({ emailVerified: true, pendingEmail: null }).where(eq(users.id, id));
  await writeAudit(scope, "invitation.accepted", { actorId: id });
}

const arrival = z.object({
  next: z.string().nullable().describe("The page to open. Null while a two-step code is due."),
});

type Credential = typeof credentials.$inferSelect;

async function holderOf({ db }: Scope, which: SQL | undefined): Promise<{ credential: Credential; user: User }> {
  const [known] = await db
    .select({ credential: credentials, user: users })
    .from(credentials)
    .innerJoin(users, eq(users.id, credentials.userId))
    .where(and(eq(credentials.providerId, "oidc"), isActive, which));
  if (!known || !isStaff(known.user.role))
    throw refusal(
      403,
      "UNKNOWN_ACCOUNT",
      t`No member of staff has connected this work account. Use the link in your invitation, or log in with your password and connect it under Account.`,
    );

  return known;
}

const owesCode = async ({ db }: Scope, { id }: User): Promise<boolean> =>
  (await db.$count(users, and(eq(users.id, id), hasTwoStep))) > 0;

async function arrive(
  scope: RequestScope,
  { credential, user }: { credential: Credential; user: User },
  next: string | undefined,
): Promise<{ next: string }> {
  if (!(await openSession(scope, credential, false))) throw ranOut();
  setCookie(scope, tripCookie(scope), "", 0);
  return { next: pageAfterSignIn(user.role, next ?? null) };
}

export const finishProviderSignIn = procedure({
  access: "anyone",
  route: "POST /provider/return",
  summary: "Finish with the query that the provider sent the browser back with",
  limit: STARTS,
})
  .input(z.object({ query: z.string().max(8000) }))
  .output(arrival)
  .handler(async ({ input, context }) => {
    const { checks, tieTo, next, credentialId } = readTrip(context);
    if (credentialId) return { next: null };
    if (!checks) throw ranOut();
    const identity = await returnedIdentity(context, input.query, checks);
    if (tieTo && "sessionId" in tieTo) {
      const { actor } = context;
      if (actor?.sessionId !== tieTo.sessionId) throw ranOut();
      await inTransaction(context, async (scope) => {
        await tie(scope, actor.id, identity);
        // Under the account's lock: the password may have been changed while the provider was asked.
        const [password] = await scope.db.select().from(credentials).where(credentialOf(actor.id, "credential"));
        if (password?.updatedAt.getTime() !== tieTo.passwordSetAt) throw ranOut();
      });
      return { next: ACCOUNT_PAGES[actor.role].view };
    }
    if (tieTo) await inTransaction(context, (scope) => acceptWith(scope, tieTo.invitation, identity));
    const known = await holderOf(context, eq(credentials.accountId, identity));
    if (!(await owesCode(context, known.user))) return arrive(context, known, next);
    keepTrip(context, { credentialId: known.credential.id, next });
    return { next: null };
  });

export const giveProviderCode = procedure({
  access: "anyone",
  route: "POST /provider/code",
  summary: "Give the two-step code after signing in through the provider",
  limit: STARTS,
})
  .input(secondStepInput)
  .output(z.object({ next: z.string() }))
  .handler(async ({ input, context }) => {
    const { credentialId, next } = readTrip(context);
    if (!credentialId) throw ranOut();
    const known = await holderOf(context, eq(credentials.id, credentialId));
    // With two-step switched off since, any code would pass.
    if (!(await owesCode(context, known.user))) throw ranOut();
    await countGuess(context, known.user.email);
    await checkSecondStep(context, known.user.id, input.code);
    await forgiveGuesses(context, known.user.email);
    return arrive(context, known, next);
  });
