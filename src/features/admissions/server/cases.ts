import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { and, desc, eq, inArray, sql } from "drizzle-orm";
import { caseOf, stateBeneathHold, UNDECIDED } from "~/features/admissions/case-rules";
import { attempts } from "~/features/assessments/server/tables";
import { hasAssessment } from "~/features/assessments/server/versions";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { noteChange } from "~/features/candidates/server/life/changes";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { currentSeatId, enrolments } from "~/features/training/server/tables";
import { idsOf } from "~/platform/grouping";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { insertRows, isAnyOf, updateRows } from "~/platform/server/database/bulk";
import { placeholders, prepared, preparedForIds } from "~/platform/server/database/prepared";
import type { Events } from "~/platform/server/events";
import { enqueueEach } from "~/platform/server/jobs/job";
import type { Case, CaseKey } from "./case-key";
import { rowsOfCase } from "./case-key";
import { followOffer, reviveOffer } from "./offers/offers";
import { nudgeJob } from "./steps/nudges";
import type { Draft } from "./steps/progress";
import { followSteps } from "./steps/progress";
import { admissionCases, admissionPlans, applications, decisions, findings, seatOffers } from "./tables";

const ANY_CASE = placeholders("candidateId", "programmeId");

const readDecision = prepared((db) =>
  db.select().from(decisions).where(rowsOfCase(decisions, ANY_CASE)).orderBy(desc(decisions.position)).limit(1),
);

export async function latestDecision({ db }: Scope, key: CaseKey): Promise<typeof decisions.$inferSelect | undefined> {
  return (await readDecision(db, { ...key }))[0];
}

const THEIRS = sql`candidate_id = keys.candidate_id and programme_id = keys.programme_id`;

const TURNED_AWAY_AT = sql`(select max(decided_at) from ${decisions} where ${THEIRS} and outcome in ('rejected', 'declined'))`;

/** Within the latest try, one that its owner stands behind outranks a later one that anybody may have sent. */
const APPLICATION = sql`(select id from ${applications} where ${THEIRS} and not too_early
  order by submitted_at <= ${TURNED_AWAY_AT}, merged_at is null, submitted_at desc, id limit 1)`;

const ATTEMPT = sql`(select id from ${attempts} where ${THEIRS} and submitted_at is not null and set_aside_at is null
  order by submitted_at desc, id limit 1)`;

const DECISION = sql`(select id from ${decisions} where ${THEIRS} order by position desc limit 1)`;

const TRIED_FROM = sql`(select max(decided_at) from ${decisions}
  where ${THEIRS} and outcome in ('rejected', 'declined') and decided_at < ${applications.submittedAt})`;

const STOPPED = sql<boolean>`exists (select from ${findings}
  where application_id = ${applications.id} and effect = 'stop' and overruled_at is null)`;

const OFFER = sql`(select id from ${seatOffers} where ${THEIRS} and ended_at is null
  order by accepted_at is null, made_at desc, id limit 1)`;

const readFacts = preparedForIds((db, among) => {
  const keysIn = [applications, attempts, decisions, admissionCases].map(
    (table) => sql`select candidate_id, programme_id from ${table} where ${among(table.candidateId)}`,
  );
  const key = { candidateId: sql<string>`keys.candidate_id`, programmeId: sql<string>`keys.programme_id` };
  return db
    .select({
      assessed: hasAssessment(key.programmeId),
      planned: sql<boolean>`exists (select from ${admissionPlans} where programme_id = keys.programme_id)`,
      triedFrom: sql`${TRIED_FROM}`.mapWith(decisions.decidedAt),
      stopped: STOPPED,
      offer: { id: seatOffers.id, acceptedAt: seatOffers.acceptedAt, lastDay: seatOffers.lastDay },
      ...{ key, decision: decisions, seat: enrolments, stored: admissionCases },
      application: { id: applications.id, submittedAt: applications.submittedAt },
      attempt: { id: attempts.id, submittedAt: attempts.submittedAt, passed: attempts.passed },
    })
    .from(sql`(${sql.join(keysIn, sql` union `)}) keys`)
    .leftJoin(applications, eq(applications.id, APPLICATION))
    .leftJoin(attempts, eq(attempts.id, ATTEMPT))
    .leftJoin(decisions, eq(decisions.id, DECISION))
    .leftJoin(seatOffers, eq(seatOffers.id, OFFER))
    .leftJoin(enrolments, eq(enrolments.id, currentSeatId(key.candidateId, key.programmeId)))
    .leftJoin(
      admissionCases,
      and(eq(admissionCases.candidateId, key.candidateId), eq(admissionCases.programmeId, key.programmeId)),
    );
});

/** Works the queue's rows out afresh from the dated rows. */
export async function copyCases(scope: TransactionScope, { ids }: Events["peopleChanged"]): Promise<void> {
  const { db } = scope;
  const [drafts, gone]: [(Draft & { planned: boolean; stored: Case | null })[], string[]] = [[], []];
  for (const { key, stored, planned, offer, triedFrom, ...dated } of await readFacts(db, ids)) {
    const { application, attempt, decision, seat } = dated;
    const facts = {
      ...{ ...dated, application: application ?? undefined, decision: decision ?? undefined, seat: seat ?? undefined },
      attempt: attempt?.submittedAt ? { submittedAt: attempt.submittedAt, passed: attempt.passed } : undefined,
    };
    const standing = caseOf(facts);
    if (!standing) {
      gone.push(...(stored ? [stored.id] : []));
      continue;
    }
    const row: Case = {
      ...{ id: stored?.id ?? randomUUID(), ...key, ...standing },
      ...{ applicationId: application?.id ?? null, attemptId: attempt?.id ?? null },
      turn: (standing.state === "reserved" && decision?.position) || null,
      ...{ stepId: null, waitingOn: null, meetingAt: null, triedFrom },
    };
    const isBack = row.state === "admitted" && stored?.state === "declined" && decision?.outcome === "admitted";
    const live = offer ?? (isBack ? await reviveOffer(scope, key, decision.decidedAt) : undefined);
    if (live) await followOffer(scope, row, live);
    drafts.push({ row, stored, planned, beneath: stateBeneathHold(facts, triedFrom ?? undefined) });
  }
  await followSteps(
    scope,
    drafts.filter(({ planned }) => planned),
  );

  const changed = drafts.filter(({ row, stored }) => !isDeepStrictEqual(row, stored));
  if (gone.length > 0) await db.delete(admissionCases).where(isAnyOf(admissionCases.id, gone));
  await updateRows(
    db,
    admissionCases,
    ["id"],
    changed.flatMap(({ row, stored }) => (stored ? row : [])),
  );
  await insertRows(
    db,
    admissionCases,
    changed.flatMap(({ row, stored }) => (stored ? [] : row)),
  );
  const turns = changed.flatMap(({ row }) => (row.waitingOn === "applicant" ? row.id : []));
  if (turns.length > 0) await enqueueEach(scope, nudgeJob, turns);
}

/** Before an application is deleted, within a change that will work the case out afresh. */
export async function unlinkApplication({ db }: TransactionScope, id: string): Promise<void> {
  await db.update(admissionCases).set({ applicationId: null }).where(eq(admissionCases.applicationId, id));
}

export function lockUndecided(scope: TransactionScope, programmeId: string): Promise<LockedCandidate[]> {
  const undecided = and(eq(admissionCases.programmeId, programmeId), inArray(admissionCases.state, UNDECIDED));
  const waiting = scope.db.select({ id: admissionCases.candidateId }).from(admissionCases).where(undecided);
  return lockCandidates(scope, inArray(candidates.id, waiting));
}

/** Whoever has applied and is not decided on now waits for another step. */
export async function followAssessment(
  scope: TransactionScope,
  { programmeId }: Events["assessmentAssigned"],
): Promise<void> {
  await noteChange(scope, "admission", idsOf(await lockUndecided(scope, programmeId)));
}
