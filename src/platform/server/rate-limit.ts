import { eq, lt, sql } from "drizzle-orm";
import { MINUTE_MS } from "~/platform/durations";
import { plural, t } from "~/platform/macros";
import type { Scope } from "./context";
import { onlyRow } from "./database/connection";
import { refusal } from "./errors";
import { rateLimits } from "./tables";
import { keyedHash } from "./tokens";

export interface RateLimit {
  name: string;
  max: number;
  minutes: number;
}

/** The largest class that can sign in or start an assessment together. */
export const CLASS_SIZE = 200;

/** Leaves room for a class behind one network address, second tries included. */
export function classroomLimit(name: string): RateLimit {
  return { name, max: 3 * CLASS_SIZE, minutes: 1 };
}

function keyOf({ services }: Scope, limit: RateLimit, who: string): string {
  return keyedHash(services.secret, `${limit.name} ${who}`);
}

/** Counts one use in PostgreSQL, so that every process shares the count. Returns the minutes to wait, or 0. */
export async function countUse(scope: Scope, limit: RateLimit, who: string): Promise<number> {
  const { db, now, services } = scope;
  if (!services.config.rateLimits) return 0;
  const over = lt(rateLimits.resetsAt, now);
  const { hits, resetsAt } = onlyRow(
    await db
      .insert(rateLimits)
      .values({ key: keyOf(scope, limit, who), hits: 1, resetsAt: new Date(now.getTime() + limit.minutes * MINUTE_MS) })
      .onConflictDoUpdate({
        target: rateLimits.key,
        set: {
          hits: sql`case when ${over} then 1 else ${rateLimits.hits} + 1 end`,
          resetsAt: sql`case when ${over} then excluded.resets_at else ${rateLimits.resetsAt} end`,
        },
      })
      .returning(),
  );
  return hits > limit.max ? Math.max(1, Math.ceil((resetsAt.getTime() - now.getTime()) / MINUTE_MS)) : 0;
}

export async function enforceLimit(scope: Scope, limit: RateLimit, who: string): Promise<void> {
  const wait = await countUse(scope, limit, who);
  if (wait === 0) return;
  throw refusal(
    429,
    "TOO_MANY_REQUESTS",
    t`Too many tries. Please try again in ${plural(wait, { one: "# minute", other: "# minutes" })}.`,
  );
}

export async function resetLimit(scope: Scope, limit: RateLimit, who: string): Promise<void> {
  await scope.db.delete(rateLimits).where(eq(rateLimits.key, keyOf(scope, limit, who)));
}

export async function sweepRateLimits({ db, now }: Scope): Promise<void> {
  await db.delete(rateLimits).where(lt(rateLimits.resetsAt, now));
}
