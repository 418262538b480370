import { and, desc, eq, gte, inArray, lt, ne, or, type SQL, sql } from "drizzle-orm";
import { alias, type PgColumn } from "drizzle-orm/pg-core";
import { Temporal } from "temporal-polyfill";
import * as z from "zod";
import { organizations, selfIdentificationGrants, users } from "~/features/accounts/server/tables";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { type AuditEntry, auditEntry, auditQuery } from "~/features/privacy/schemas";
import { actionLabel } from "~/platform/audit-labels";
import { listOf, withoutPaging } from "~/platform/lists";
import { writeAudit } from "~/platform/server/audit";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Database } from "~/platform/server/database/connection";
import { fetchPage, matchesFolded, matchesWords } from "~/platform/server/database/listing";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { auditLog } from "~/platform/server/tables";
import { instantAt } from "~/platform/zoned-time";

type Filters = Omit<z.output<typeof auditQuery>, "page" | "pageSize">;
type Row = typeof auditLog.$inferSelect;

const NEWEST_FIRST = [desc(auditLog.at), desc(auditLog.id)];
const FEW = 500;

/** A few ids are looked up in the column's index. With many, the newest rows soon fill a page. */
async function isAmong(db: Database, column: PgColumn, ids: SQL): Promise<SQL> {
  const { rows } = await db.execute<{ id: string }>(sql`select id from (${ids}) matches limit ${FEW + 1}`);
  return rows.length > FEW
    ? sql`${column} in (${ids})`
    : isAnyOf(
        column,
        rows.map(({ id }) => id),
      );
}

const recordsNamed = (words: string): SQL =>
  sql`select id from ${candidates} where ${matchesFolded(candidates.searchText, words)}`;

/** Students are found through their records, which have an index for it. */
function accountsNamed(words: string): SQL {
  return sql`select user_id as id from ${candidates} where user_id is not null and ${matchesFolded(candidates.searchText, words)}
    union all select ${users.id} from ${users} left join ${organizations} on ${organizations.id} = ${users.organizationId}
    where ${and(ne(users.role, "student"), matchesWords([users.name, users.email, organizations.name], words))}`;
}

async function matching(
  { db }: Scope,
  { q, candidateId, person, actor, action, from, to }: Filters,
): Promise<SQL | undefined> {
  const { timeZone } = await readSettings(db);
  const midnight = (date: string, days = 0): Date =>
    instantAt(Temporal.PlainDate.from(date).add({ days }).toString(), "00:00", timeZone);
  return and(
    candidateId ? eq(auditLog.candidateId, candidateId) : undefined,
    person
      ? or(
          await isAmong(db, auditLog.candidateId, recordsNamed(person)),
          await isAmong(db, auditLog.userId, accountsNamed(person)),
        )
      : undefined,
    actor ? await isAmong(db, auditLog.actorId, accountsNamed(actor)) : undefined,
    action ? eq(auditLog.action, action) : undefined,
    from ? gte(auditLog.at, midnight(from)) : undefined,
    to ? lt(auditLog.at, midnight(to, 1)) : undefined,
    matchesWords([auditLog.action], q),
  );
}

/** The log holds ids only. Names are looked up for the rows at hand, so that an erasure takes them out of it. */
async function named(db: Database, rows: Row[]): Promise<AuditEntry[]> {
  const actors = alias(users, "actors");
  const found = await db
    .select({
      row: auditLog,
      actor: actors.name,
      organization: organizations.name,
      account: users.name,
      reason: selfIdentificationGrants.reason,
      record: sql<string | null>`case when ${candidates.erasedAt} is null then ${candidateName} end`,
    })
    .from(auditLog)
    .leftJoin(actors, eq(actors.id, auditLog.actorId))
    .leftJoin(organizations, eq(organizations.id, auditLog.organizationId))
    .leftJoin(users, eq(users.id, auditLog.userId))
    .leftJoin(candidates, eq(candidates.id, auditLog.candidateId))
    .leftJoin(selfIdentificationGrants, eq(selfIdentificationGrants.id, auditLog.targetId))
    .where(
      inArray(
        auditLog.id,
        rows.map(({ id }) => id),
      ),
    )
    .orderBy(...NEWEST_FIRST);
  return found.map(({ row, actor, organization, account, record, reason }) => ({
    ...row,
    id: String(row.id),
    label: [actionLabel(row.action), reason].filter(Boolean).join(": "),
    actor: actor ?? (row.actorId && "A deleted account"),
    organization,
    person: record ?? account ?? ((row.candidateId ?? row.userId) && "An erased person"),
    onRecord: record !== null,
  }));
}

export const listAuditLog = procedure({
  access: ["privacy.manage"],
  route: "GET /audit-log",
  summary: "Search the audit log, newest first",
})
  .input(auditQuery)
  .output(listOf(auditEntry))
  .handler(async ({ input, context }) => {
    const { db } = context;
    const which = await matching(context, input);
    const page = await fetchPage(db, () => db.select().from(auditLog).where(which).$dynamic(), NEWEST_FIRST, input);
    return { ...page, items: await named(db, page.items) };
  });

export const exportAuditLog = procedure({
  access: ["privacy.manage"],
  route: "GET /audit-log/export",
  summary: "Export the entries that the filters match",
  ...CSV_ROUTE,
})
  .input(auditQuery.omit(withoutPaging))
  .output(download)
  .handler(async ({ input, context }) => {
    const { db } = context;
    await writeAudit(context, "audit_log.exported", {});
    const which = await matching(context, input);
    // Each batch goes on from the last row, because an offset grows slow in a log of millions.
    let older: SQL | undefined;
    return csvExport<AuditEntry>(
      "audit-log",
      {
        time: (row) => row.at,
        action: (row) => row.label,
        code: (row) => row.action,
        actor: (row) => row.actor,
        organization: (row) => row.organization,
        person: (row) => row.person,
        actorId: (row) => row.actorId,
        candidateId: (row) => row.candidateId,
        userId: (row) => row.userId,
        targetId: (row) => row.targetId,
      },
      async ({ pageSize }) => {
        const rows = await db
          .select({ row: auditLog, exactly: sql<string>`${auditLog.at}::text` })
          .from(auditLog)
          .where(and(which, older))
          .orderBy(...NEWEST_FIRST)
          .limit(pageSize);
        const last = rows.at(-1);
        if (last) older = sql`(${auditLog.at}, ${auditLog.id}) < (${last.exactly}::timestamptz, ${last.row.id})`;
        return {
          items: await named(
            db,
            rows.map(({ row }) => row),
          ),
          total: rows.length,
        };
      },
    );
  });

export const listAuditActions = procedure({
  access: ["privacy.manage"],
  route: "GET /audit-log/actions",
  summary: "List the actions that occur in the audit log, with their labels",
})
  .output(z.object({ items: z.array(z.object({ value: z.string(), label: z.string() })) }))
  .handler(async ({ context: { db } }) => {
    // Hops through the index from one action to the next, where DISTINCT would read every row.
    const { rows } = await db.execute<{ action: string }>(sql`
      with recursive seen as (
        select min(action) as action from ${auditLog}
        union all select (select min(action) from ${auditLog} where action > seen.action) from seen where action is not null)
      select action from seen where action is not null`);
    const items = rows.map(({ action }) => ({ value: action, label: actionLabel(action) }));
    return { items: items.sort((a, b) => a.label.localeCompare(b.label, "en")) };
  });
