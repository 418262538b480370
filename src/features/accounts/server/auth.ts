import { hash, verify } from "@node-rs/argon2";
import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { betterAuth } from "better-auth/minimal";
import type { Auth, BetterAuthOptions } from "better-auth/types";
import { isHttps } from "~/platform/server/config";
import type { Services } from "~/platform/server/context";
import { DAY_MS } from "~/platform/time";
import { credentials, sessions, users, verifications } from "./tables";

/** Argon2id, with the library's defaults of 19 MiB and two passes. Keyboards differ in how they compose accents. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize("NFKC"));
}

export function verifyPassword(given: { hash: string; password: string }): Promise<boolean> {
  return verify(given.hash, given.password.normalize("NFKC"));
}

export function sessionCookieName({ config }: Services): string {
  return `${isHttps(config) ? "__Secure-" : ""}foothold.session_token`;
}

/** A required column that only our own code writes. */
const OURS = { type: "string", input: false } as const;

function createAuth({ config, db, secret }: Services): Auth {
  return betterAuth<BetterAuthOptions>({
    baseURL: config.publicUrl,
    secret,
    database: drizzleAdapter(db, {
      provider: "pg",
      schema: { user: users, session: sessions, account: credentials, verification: verifications },
    }),
    user: { fields: { image: "photoFileId" }, additionalFields: { first: OURS, last: OURS, role: OURS } },
    session: { expiresIn: (30 * DAY_MS) / 1000 },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      password: { hash: hashPassword, verify: verifyPassword },
    },
    advanced: {
      cookiePrefix: "foothold",
      useSecureCookies: isHttps(config),
      database: { generateId: "uuid" },
      ipAddress: { disableIpTracking: true },
    },
    logger: { disabled: true },
    telemetry: { enabled: false },
  });
}

const instances = new WeakMap<Services, Auth>();

/**
 * None of better-auth's own routes is mounted; procedures call it, under our access rules and rate limits.
 * It takes its own connection, so calling it inside a transaction could deadlock the pool.
 */
export function authFor(services: Services): Auth {
  const auth = instances.get(services) ?? createAuth(services);
  instances.set(services, auth);
  return auth;
}
