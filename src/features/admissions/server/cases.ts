import { and, desc, eq, isNotNull, isNull, type SQL } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { caseOf } from "~/features/admissions/case-rules";
import { attempts } from "~/features/assessments/server/tables";
import { enrolments } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { admissionCases, applications, decisions } from "./tables";

export type Case = typeof admissionCases.$inferSelect;

export interface CaseKey {
  candidateId: string;
  programmeId: string;
}

export function rowsOfCase(
  table: Record<keyof CaseKey, PgColumn>,
  { candidateId, programmeId }: CaseKey,
): SQL | undefined {
  return and(eq(table.candidateId, candidateId), eq(table.programmeId, programmeId));
}

export async function latestDecision({ db }: Scope, key: CaseKey): Promise<typeof decisions.$inferSelect | undefined> {
  const [latest] = await db
    .select()
    .from(decisions)
    .where(rowsOfCase(decisions, key))
    .orderBy(desc(decisions.position))
    .limit(1);
  return latest;
}

/** An admission is used up by leaving the cohort, which lets the person apply again. Deferring only gives up the seat. */
async function standingDecision(scope: Scope, key: CaseKey): ReturnType<typeof latestDecision> {
  const decision = await latestDecision(scope, key);
  if (decision?.outcome !== "admitted" || !decision.cohortId) return decision;
  const [seat] = await scope.db
    .select()
    .from(enrolments)
    .where(and(rowsOfCase(enrolments, key), eq(enrolments.cohortId, decision.cohortId)))
    .orderBy(desc(enrolments.enrolledAt))
    .limit(1);
  if (seat?.status === "deferred") return { ...decision, cohortId: null };
  const left = (seat?.status === "withdrawn" || seat?.status === "not_completed") && seat.endedAt;
  return left ? { ...decision, outcome: "declined", decidedAt: left } : decision;
}

export async function followEnrolment(scope: Scope, { candidateId, programmeId }: CaseKey): Promise<void> {
  await refreshCase(scope, candidateId, programmeId);
}

/** Works the queue's row out afresh from the dated rows. Call it with the candidate locked, after any of them changes. */
export async function refreshCase(scope: Scope, candidateId: string, programmeId: string): Promise<Case | undefined> {
  const { db } = scope;
  const key = { candidateId, programmeId };
  // One that its owner stands behind outranks a later one that anybody may have sent.
  const [application] = await db
    .select()
    .from(applications)
    .where(and(rowsOfCase(applications, key), eq(applications.tooEarly, false)))
    .orderBy(isNull(applications.mergedAt), desc(applications.submittedAt))
    .limit(1);
  const [attempt] = await db
    .select()
    .from(attempts)
    .where(and(rowsOfCase(attempts, key), isNotNull(attempts.submittedAt), isNull(attempts.setAsideAt)))
    .orderBy(desc(attempts.submittedAt))
    .limit(1);
  const decision = await standingDecision(scope, key);
  const handedIn = attempt?.submittedAt ? { submittedAt: attempt.submittedAt, passed: attempt.passed } : undefined;
  const standing = caseOf({ application, attempt: handedIn, decision });
  if (!standing) return void (await db.delete(admissionCases).where(rowsOfCase(admissionCases, key)));
  const row = {
    ...standing,
    applicationId: application?.id ?? null,
    attemptId: attempt?.id ?? null,
    cohortId: standing.state === decision?.outcome ? decision.cohortId : null,
  };
  const target = [admissionCases.candidateId, admissionCases.programmeId];
  const [refreshed] = await db
    .insert(admissionCases)
    .values({ ...key, ...row })
    .onConflictDoUpdate({ target, set: row })
    .returning();
  return refreshed;
}
