import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { and, desc, eq, inArray, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { caseOf, WAITING_STATES } from "~/features/admissions/case-rules";
import { attempts } from "~/features/assessments/server/tables";
import { hasAssessment } from "~/features/assessments/server/versions";
import { noteChange } from "~/features/candidates/server/life/changes";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { currentSeatId, enrolments } from "~/features/training/server/tables";
import { idsOf } from "~/platform/grouping";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { insertRows, isAnyOf, updateRows } from "~/platform/server/database/bulk";
import { placeholders, prepared, preparedForIds } from "~/platform/server/database/prepared";
import type { Events } from "~/platform/server/events";
import { admissionCases, applications, decisions } from "./tables";

export type Case = typeof admissionCases.$inferSelect;

export interface CaseKey {
  candidateId: string;
  programmeId: string;
}

export function rowsOfCase(
  table: Record<keyof CaseKey, PgColumn>,
  { candidateId, programmeId }: Record<keyof CaseKey, string | Placeholder | PgColumn>,
): SQL | undefined {
  return and(eq(table.candidateId, candidateId), eq(table.programmeId, programmeId));
}

const ANY_CASE = placeholders("candidateId", "programmeId");

const readDecision = prepared((db) =>
  db.select().from(decisions).where(rowsOfCase(decisions, ANY_CASE)).orderBy(desc(decisions.position)).limit(1),
);

export async function latestDecision({ db }: Scope, key: CaseKey): Promise<typeof decisions.$inferSelect | undefined> {
  return (await readDecision(db, { ...key }))[0];
}

export async function findCase({ db }: Scope, key: CaseKey): Promise<Case | undefined> {
  return (await db.select().from(admissionCases).where(rowsOfCase(admissionCases, key)))[0];
}

const THEIRS = sql`candidate_id = keys.candidate_id and programme_id = keys.programme_id`;

const TURNED_AWAY_AT = sql`(select max(decided_at) from ${decisions} where ${THEIRS} and outcome in ('rejected', 'declined'))`;

/** Within the latest try, one that its owner stands behind outranks a later one that anybody may have sent. */
const APPLICATION = sql`(select id from ${applications} where ${THEIRS} and not too_early
  order by submitted_at <= ${TURNED_AWAY_AT}, merged_at is null, submitted_at desc, id limit 1)`;

const ATTEMPT = sql`(select id from ${attempts} where ${THEIRS} and submitted_at is not null and set_aside_at is null
  order by submitted_at desc, id limit 1)`;

const DECISION = sql`(select id from ${decisions} where ${THEIRS} order by position desc limit 1)`;

const readFacts = preparedForIds((db, among) => {
  const keysIn = [applications, attempts, decisions, admissionCases].map(
    (table) => sql`select candidate_id, programme_id from ${table} where ${among(table.candidateId)}`,
  );
  const key = { candidateId: sql<string>`keys.candidate_id`, programmeId: sql<string>`keys.programme_id` };
  return db
    .select({
      assessed: hasAssessment(key.programmeId),
      ...{ key, decision: decisions, seat: enrolments, stored: admissionCases },
      application: { id: applications.id, submittedAt: applications.submittedAt },
      attempt: { id: attempts.id, submittedAt: attempts.submittedAt, passed: attempts.passed },
    })
    .from(sql`(${sql.join(keysIn, sql` union `)}) keys`)
    .leftJoin(applications, eq(applications.id, APPLICATION))
    .leftJoin(attempts, eq(attempts.id, ATTEMPT))
    .leftJoin(decisions, eq(decisions.id, DECISION))
    .leftJoin(enrolments, eq(enrolments.id, currentSeatId(key.candidateId, key.programmeId)))
    .leftJoin(
      admissionCases,
      and(eq(admissionCases.candidateId, key.candidateId), eq(admissionCases.programmeId, key.programmeId)),
    );
});

/** Works the queue's rows out afresh from the dated rows. */
export async function copyCases({ db }: TransactionScope, { ids }: Events["peopleChanged"]): Promise<void> {
  const [added, changed, gone]: [Case[], Case[], string[]] = [[], [], []];
  for (const { key, assessed, application, attempt, decision, seat, stored } of await readFacts(db, ids)) {
    const standing = caseOf({
      assessed,
      ...{ application: application ?? undefined, decision: decision ?? undefined, seat: seat ?? undefined },
      attempt: attempt?.submittedAt ? { submittedAt: attempt.submittedAt, passed: attempt.passed } : undefined,
    });
    const row = standing && {
      ...{ id: stored?.id ?? randomUUID(), ...key, ...standing },
      ...{ applicationId: application?.id ?? null, attemptId: attempt?.id ?? null },
      turn: (standing.state === "reserved" && decision?.position) || null,
    };
    if (!row) gone.push(...(stored ? [stored.id] : []));
    else if (!isDeepStrictEqual(row, stored)) (stored ? changed : added).push(row);
  }
  if (gone.length > 0) await db.delete(admissionCases).where(isAnyOf(admissionCases.id, gone));
  await updateRows(db, admissionCases, ["id"], changed);
  await insertRows(db, admissionCases, added);
}

/** Before an application is deleted, within a change that will work the case out afresh. */
export async function unlinkApplication({ db }: TransactionScope, id: string): Promise<void> {
  await db.update(admissionCases).set({ applicationId: null }).where(eq(admissionCases.applicationId, id));
}

/** Whoever has applied and is not decided on now waits for another step. */
export async function followAssessment(
  scope: TransactionScope,
  { programmeId }: Events["assessmentAssigned"],
): Promise<void> {
  const undecided = and(
    eq(admissionCases.programmeId, programmeId),
    inArray(admissionCases.state, [...WAITING_STATES, "failed"]),
  );
  const waiting = scope.db.select({ id: admissionCases.candidateId }).from(admissionCases).where(undecided);
  await noteChange(scope, "admission", idsOf(await lockCandidates(scope, inArray(candidates.id, waiting))));
}
