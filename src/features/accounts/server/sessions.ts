import { isAPIError } from "better-auth/api";
import { eq } from "drizzle-orm";
import * as z from "zod";
import { IDLE_LIMIT_MS } from "~/features/accounts/idle";
import { signInInput } from "~/features/accounts/schemas";
import { type IdleState, idleState, signedIn, type Viewer, viewer } from "~/features/accounts/views";
import { DONE, done } from "~/platform/fields";
import { writeAudit } from "~/platform/server/audit";
import type { RequestScope } from "~/platform/server/context";
import { refusal } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit, enforceLimit, type RateLimit, resetLimit } from "~/platform/server/rate-limit";
import { markActive } from "./actor";
import { authFor } from "./auth";
import { checkSecondStep } from "./second-step";
import { sessions } from "./tables";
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

export async function forgiveGuesses(scope: RequestScope, email: string): Promise<void> {
  for (const [limit, who] of guessCounts(scope, email)) await resetLimit(scope, limit, who);
}

function passCookies(from: Headers, scope: RequestScope): void {
  for (const cookie of from.getSetCookie()) scope.responseHeaders.append("set-cookie", cookie);
}

function refuseSignIn(error: unknown): never {
  if (!isAPIError(error) || error.statusCode >= 500) throw error;
  throw refusal(401, "INVALID_EMAIL_OR_PASSWORD", "Invalid username or password. Please try again.");
}

/** Checks the password and the second step, and sets the session cookie. Not for use inside a transaction. */
export async function startSession(scope: RequestScope, input: z.input<typeof signInInput>): Promise<Viewer> {
  const body = { email: input.email, password: input.password, rememberMe: input.rememberMe ?? false };
  const { headers, response } = await authFor(scope.services)
    .api.signInEmail({ body, returnHeaders: true })
    .catch(refuseSignIn);
  const user = await readViewer(scope.db, response.user.id);
  try {
    if (user.deactivatedAt) {
      throw refusal(403, "DEACTIVATED", "This account has been deactivated. Please contact the school.");
    }
    await checkSecondStep(scope, user.id, input.code);
  } catch (error) {
    // The session was made along with the password check, and its cookie has not left the server.
    await scope.db.delete(sessions).where(eq(sessions.token, response.token));
    throw error;
  }
  await writeAudit(scope, "session.started", { actorId: user.id });
  passCookies(headers, scope);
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
    // Counted before the check and forgiven after it, so that parallel guesses cannot slip past the limit.
    for (const [limit, who] of guessCounts(context, input.email)) await enforceLimit(context, limit, who);
    const user = await startSession(context, input);
    await forgiveGuesses(context, input.email);
    return { user };
  });

export const signOut = procedure({ access: "anyone", route: "POST /sign-out", summary: "End this session" })
  .output(done)
  .handler(async ({ context }) => {
    const { headers } = await authFor(context.services).api.signOut({
      headers: context.requestHeaders,
      returnHeaders: true,
    });
    passCookies(headers, context);
    return DONE;
  });

export const getSession = procedure({ access: "anyone", route: "GET /session", summary: "Who is signed in, if anyone" })
  .output(z.object({ user: viewer.nullable(), timedOut: z.boolean() }))
  .handler(async ({ context: { db, actor, timedOut } }) => ({
    user: actor && (await readViewer(db, actor.id)),
    timedOut,
  }));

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
