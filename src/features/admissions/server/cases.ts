import { and, desc, eq, isNotNull, isNull, type Placeholder, type SQL } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { caseOf } from "~/features/admissions/case-rules";
import { attempts } from "~/features/assessments/server/tables";
import { enrolments } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { placeholders, prepared } from "~/platform/server/database/prepared";
import { upsertRow } from "~/platform/server/database/rows";
import { admissionCases, applications, decisions } from "./tables";

export type Case = typeof admissionCases.$inferSelect;

export interface CaseKey {
  candidateId: string;
  programmeId: string;
}

export function rowsOfCase(
  table: Record<keyof CaseKey, PgColumn>,
  { candidateId, programmeId }: Record<keyof CaseKey, string | Placeholder>,
): SQL | undefined {
  return and(eq(table.candidateId, candidateId), eq(table.programmeId, programmeId));
}

const ANY_CASE = placeholders("candidateId", "programmeId");

const readDecision = prepared((db) =>
  db.select().from(decisions).where(rowsOfCase(decisions, ANY_CASE)).orderBy(desc(decisions.position)).limit(1),
);

/** One that its owner stands behind outranks a later one that anybody may have sent. */
const readApplication = prepared((db) =>
  db
    .select({ id: applications.id, submittedAt: applications.submittedAt })
    .from(applications)
    .where(and(rowsOfCase(applications, ANY_CASE), eq(applications.tooEarly, false)))
    .orderBy(isNull(applications.mergedAt), desc(applications.submittedAt))
    .limit(1),
);

const readAttempt = prepared((db) =>
  db
    .select({ id: attempts.id, submittedAt: attempts.submittedAt, passed: attempts.passed })
    .from(attempts)
    .where(and(rowsOfCase(attempts, ANY_CASE), isNotNull(attempts.submittedAt), isNull(attempts.setAsideAt)))
    .orderBy(desc(attempts.submittedAt))
    .limit(1),
);

export async function latestDecision({ db }: Scope, key: CaseKey): Promise<typeof decisions.$inferSelect | undefined> {
  return (await readDecision(db, { ...key }))[0];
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
  const [application] = await readApplication(db, key);
  const [attempt] = await readAttempt(db, key);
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
  return upsertRow(db, admissionCases, [admissionCases.candidateId, admissionCases.programmeId], { ...key, ...row });
}
