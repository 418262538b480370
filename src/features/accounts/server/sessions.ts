import { and, eq } from "drizzle-orm";
import * as z from "zod";
import { IDLE_LIMIT_MS } from "~/features/accounts/idle";
import { signInInput } from "~/features/accounts/schemas";
import { type IdleState, idleState, signedIn, type Viewer, viewer } from "~/features/accounts/views";
import { DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import type { RequestScope } from "~/platform/server/context";
import { readOnce } from "~/platform/server/database/read-once";
import { refusal } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit, enforceLimit, type RateLimit, resetLimit } from "~/platform/server/rate-limit";
import { markActive } from "./actor";
import { verifyPassword } from "./password-hash";
import { checkSecondStep } from "./second-step";
import { clearSessionCookie, openSession, sessionToken } from "./session-cookie";
import { credentials, sessions, users } from "./tables";
import { readViewer } from "./viewer";

const GUESSES_FROM_ONE_PLACE: RateLimit = { name: "guesses-from-one-place", max: 10, minutes: 15 };
/** Higher, so that one stranger cannot lock somebody out. */
const GUESSES_FROM_ANYWHERE: RateLimit = { name: "guesses", max: 100, minutes: 60 };

function guessCounts({ clientAddress }: RequestScope, email: string): [RateLimit, string][] {
  return [
    [GUESSES_FROM_ONE_PLACE, `${email} ${clientAddress}`],
    [GUESSES_FROM_ANYWHERE, email],
  ];
}

/** Counted before the check and forgiven after it, so that parallel guesses cannot slip past the limit. */
export async function countGuess(scope: RequestScope, email: string): Promise<void> {
  for (const [limit, who] of guessCounts(scope, email)) await enforceLimit(scope, limit, who);
}

export async function forgiveGuesses(scope: RequestScope, email: string): Promise<void> {
  for (const [limit, who] of guessCounts(scope, email)) await resetLimit(scope, limit, who);
}

const wrongPassword = (): Error =>
  refusal(401, "INVALID_EMAIL_OR_PASSWORD", t`Invalid username or password. Please try again.`);

/** Checks the password and the second step, and sets the session cookie. */
export async function startSession(scope: RequestScope, input: z.input<typeof signInInput>): Promise<Viewer> {
  const [known] = await scope.db
    .select({ credential: credentials })
    .from(credentials)
    .innerJoin(users, eq(users.id, credentials.userId))
    .where(and(eq(users.email, input.email), eq(credentials.providerId, "credential")));
  if (!(await verifyPassword(known?.credential.password, input.password)) || !known) throw wrongPassword();
  const user = await readViewer(scope, known.credential.userId);
  if (user.deactivatedAt)
    throw refusal(403, "DEACTIVATED", t`This account has been deactivated. Please contact the school.`);
  await checkSecondStep(scope, user.id, input.code);
  if (!(await openSession(scope, known.credential, input.rememberMe ?? false))) throw wrongPassword();
  return user;
}

export const signIn = procedure({
  access: "anyone",
  route: "POST /sign-in/email",
  summary: "Sign in, and receive the session cookie",
  limit: classroomLimit("sign-in"),
})
  .input(signInInput)
  .output(signedIn)
  .handler(async ({ input, context }) => {
    await countGuess(context, input.email);
    const user = await startSession(context, input);
    await forgiveGuesses(context, input.email);
    return { user };
  });

export const signOut = procedure({ access: "anyone", route: "POST /sign-out", summary: "End this session" })
  .output(done)
  .handler(async ({ context }) => {
    const token = sessionToken(context.services, context.requestHeaders.get("cookie") ?? "");
    if (token) await context.db.delete(sessions).where(eq(sessions.token, token));
    clearSessionCookie(context);
    return DONE;
  });

export const getSession = procedure({ access: "anyone", route: "GET /session", summary: "Who is signed in, if anyone" })
  .output(z.object({ user: viewer.nullable(), timedOut: z.boolean() }))
  .handler(async ({ context }) => {
    const { actor, db, timedOut } = context;
    return { user: actor && (await readOnce(db, actor, () => readViewer(context, actor.id))), timedOut };
  });

const signedOut = ({ timedOut }: Pick<RequestScope, "timedOut">): IdleState => ({
  userId: null,
  secondsLeft: 0,
  timedOut,
});

export const getIdleState = procedure({
  access: "anyone",
  route: "GET /idle",
  summary: "How long this session has left; asking does not count as activity",
  passive: true,
})
  .output(idleState)
  .handler(async ({ context: { db, actor, now, timedOut } }) => {
    const [session] = actor ? await db.select().from(sessions).where(eq(sessions.id, actor.sessionId)) : [];
    if (!session) return signedOut({ timedOut });
    const msLeft = session.lastActiveAt.getTime() + IDLE_LIMIT_MS - now.getTime();
    return { userId: session.userId, secondsLeft: Math.ceil(msLeft / 1000), timedOut };
  });

export const reportActivity = procedure({
  access: "anyone",
  route: "POST /idle",
  summary: "Restart this session's idle time, unless it has run out",
  passive: true,
})
  .output(idleState)
  .handler(async ({ context }) => {
    if (!context.actor) return signedOut(context);
    await markActive(context, context.actor.sessionId);
    return { userId: context.actor.id, secondsLeft: IDLE_LIMIT_MS / 1000, timedOut: false };
  });
