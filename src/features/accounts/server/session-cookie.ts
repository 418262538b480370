import { createHmac, timingSafeEqual } from "node:crypto";
import { eq } from "drizzle-orm";
import { parse } from "hono/utils/cookie";
import { DAY_MS } from "~/platform/durations";
import { writeAudit } from "~/platform/server/audit";
import { isHttps } from "~/platform/server/config";
import type { RequestScope, Services } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { setCookie } from "~/platform/server/cookies";
import { publish } from "~/platform/server/events";
import { randomToken } from "~/platform/server/tokens";
import { learnersLanguage } from "~/platform/speech";
import { credentials, sessions } from "./tables";

const REMEMBERED_MS = 30 * DAY_MS;

export function sessionCookieName({ config }: Services): string {
  return `${isHttps(config) ? "__Secure-" : ""}foothold.session_token`;
}

/** So that a token read from the database opens nothing. */
const signatureOf = ({ secret }: Services, token: string): Buffer =>
  createHmac("sha256", secret).update(token).digest();

/** The cookie holds a token and, after a dot, its signature. */
export function sessionToken(services: Services, cookies: string): string | undefined {
  const name = sessionCookieName(services);
  const [token, signature] = parse(cookies, name)[name]?.split(".") ?? [];
  if (!token || !signature) return undefined;
  const [given, right] = [Buffer.from(signature, "base64"), signatureOf(services, token)];
  return given.length === right.length && timingSafeEqual(given, right) ? token : undefined;
}

export function clearSessionCookie(scope: RequestScope): void {
  setCookie(scope, sessionCookieName(scope.services), "", 0);
}

declare module "~/platform/server/events" {
  interface Events {
    /** On a page for learners, in one of the school's languages. */
    signedIn: { userId: string };
  }
}

/** For somebody who has just proven a credential. It opens nothing if that has been changed or removed meanwhile. */
export async function openSession(
  request: RequestScope,
  { id, userId, updatedAt }: typeof credentials.$inferSelect,
  remembered: boolean,
): Promise<boolean> {
  const [token, { now, services }] = [randomToken(), request];
  const opened = await inTransaction(request, async (scope) => {
    const [current] = await scope.db.select().from(credentials).where(eq(credentials.id, id)).for("share");
    if (+(current?.updatedAt ?? 0) !== +updatedAt) return false;
    const expiresAt = new Date(+now + (remembered ? REMEMBERED_MS : DAY_MS));
    await scope.db
      .insert(sessions)
      .values({ userId, token, expiresAt, createdAt: now, updatedAt: now, lastActiveAt: now });
    await writeAudit(scope, "session.started", { actorId: userId });
    return true;
  });
  if (opened)
    setCookie(
      request,
      sessionCookieName(services),
      `${token}.${signatureOf(services, token).toString("base64")}`,
      remembered ? REMEMBERED_MS : undefined,
    );
  if (opened && learnersLanguage()) await inTransaction(request, (scope) => publish(scope, "signedIn", { userId }));
  return opened;
}
