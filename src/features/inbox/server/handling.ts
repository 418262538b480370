import { and, eq, isNotNull, isNull, lte, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { HANDLING_STATES } from "~/features/inbox/labels";
import type { InboxItem } from "~/features/inbox/schemas";
import { DONE } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { notFound } from "~/platform/server/errors";
import { refuseIfHeld } from "~/platform/server/holds";

// What the lists that admins work through have in common.

type InboxTable = PgTable & Record<"id" | "email" | "createdAt" | "handledAt", PgColumn>;

/** Leaves out what arrives after the request, so that an export's pages hold still. */
export function inState(
  { now }: Scope,
  table: InboxTable,
  state: keyof typeof HANDLING_STATES | undefined,
): SQL | undefined {
  return and(lte(table.createdAt, now), state && (state === "open" ? isNull : isNotNull)(table.handledAt));
}

export async function markHandled(
  { db, now }: Scope,
  table: InboxTable,
  { id, handled }: { id: string; handled: boolean },
): Promise<typeof DONE> {
  const { rowCount } = await db
    .update(table)
    .set({ handledAt: handled ? now : null })
    .where(eq(table.id, id));
  if (rowCount === 0) throw notFound();
  return DONE;
}

export async function refuseIfSenderHeld(scope: Scope, table: InboxTable, id: string): Promise<void> {
  const { rows } = await scope.db.execute<{ email: string }>(sql`select email from ${table} where id = ${id}`);
  for (const sender of rows) await refuseIfHeld(scope, sender);
}

export const HANDLING_COLUMNS: Record<string, (item: InboxItem) => Date | null> = {
  received: ({ createdAt }) => createdAt,
  handled: ({ handledAt }) => handledAt,
};
