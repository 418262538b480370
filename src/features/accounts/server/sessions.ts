import { isAPIError } from "better-auth/api";
import { eq } from "drizzle-orm";
import * as z from "zod";
import { photoUrl } from "~/features/accounts/photo-url";
import { signInInput, type Viewer, viewer } from "~/features/accounts/schemas";
import { candidates } from "~/features/candidates/server/tables";
import { DONE, done } from "~/platform/fields";
import { writeAudit } from "~/platform/server/audit";
import type { RequestScope } from "~/platform/server/context";
import { type Database, onlyRow } from "~/platform/server/database/connection";
import { refusal } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit, enforceLimit, type RateLimit, resetLimit } from "~/platform/server/rate-limit";
import { authFor } from "./auth";
import { organizations, users } from "./tables";

const GUESSES_FROM_ONE_PLACE: RateLimit = { name: "guesses-from-one-place", max: 10, minutes: 15 };
/** Higher, so that one stranger cannot lock somebody out. */
const GUESSES_FROM_ANYWHERE: RateLimit = { name: "guesses", max: 100, minutes: 60 };

async function readViewer(db: Database, userId: string): Promise<Viewer> {
  const { user, organization, candidate } = onlyRow(
    await db
      .select({
        user: users,
        organization: organizations.name,
        candidate: { id: candidates.id, photoFileId: candidates.photoFileId },
      })
      .from(users)
      .leftJoin(organizations, eq(organizations.id, users.organizationId))
      .leftJoin(candidates, eq(candidates.userId, users.id))
      .where(eq(users.id, userId)),
  );
  return { ...user, organization, candidateId: candidate?.id ?? null, photoUrl: candidate && photoUrl(candidate) };
}

function passCookies(from: Headers, scope: RequestScope): void {
  for (const cookie of from.getSetCookie()) scope.responseHeaders.append("set-cookie", cookie);
}

/** Checks the password and sets the session cookie. Not for use inside a transaction. */
export async function startSession(scope: RequestScope, body: z.input<typeof signInInput>): Promise<Viewer> {
  try {
    const { headers, response } = await authFor(scope.services).api.signInEmail({
      body: { email: body.email, password: body.password, rememberMe: body.rememberMe ?? false },
      returnHeaders: true,
    });
    passCookies(headers, scope);
    await writeAudit(scope, "session.started", { actorId: response.user.id });
    return await readViewer(scope.db, response.user.id);
  } catch (error) {
    if (!isAPIError(error) || error.statusCode >= 500) throw error;
    throw refusal(401, "INVALID_EMAIL_OR_PASSWORD", "Invalid username or password. Please try again.");
  }
}

export const signedIn = z.object({ user: viewer });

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
    const counts = [
      [GUESSES_FROM_ONE_PLACE, `${input.email} ${context.clientAddress}`],
      [GUESSES_FROM_ANYWHERE, input.email],
    ] as const;
    for (const [limit, who] of counts) await enforceLimit(context, limit, who);
    const user = await startSession(context, input);
    for (const [limit, who] of counts) await resetLimit(context, limit, who);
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
