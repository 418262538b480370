import { randomUUID } from "node:crypto";
import { and, eq, gt, ne } from "drizzle-orm";
import type { CaseState } from "~/features/admissions/labels";
import type { Case, CaseKey } from "~/features/admissions/server/case-key";
import { rowsOfCase } from "~/features/admissions/server/case-key";
import { stepDocuments, stepReviews, stepVisits } from "~/features/admissions/server/tables";
import type { CaseStep } from "~/features/admissions/steps/case-schemas";
import { titleOf } from "~/features/admissions/steps/plan";
import type { Step } from "~/features/admissions/steps/plan-schemas";
import type { StepMeeting, Work } from "~/features/admissions/steps/waits";
import { candidateIdsOf } from "~/platform/grouping";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { ask } from "~/platform/server/events";
import { inEnglish } from "~/platform/server/language/speaking";

declare module "~/platform/server/events" {
  interface Questions {
    /** These people's interviews and places in sessions, oldest first. */
    stepMeetings(of: { candidateIds: string[] }): (StepMeeting & CaseKey)[];
    /** Whether there is a time or a place that they could take. */
    canBook(of: CaseKey & { step: Step }): boolean;
  }
}

export type Visit = typeof stepVisits.$inferSelect;

export interface StoredWork extends Work {
  visits: Visit[];
  documents: (typeof stepDocuments.$inferSelect)[];
  reviews: (typeof stepReviews.$inferSelect)[];
}

export type Try = CaseKey & { triedFrom: Date | null };

function byCase<Row extends CaseKey>(rows: Row[], began: (row: Row) => Date): (of: Try) => Row[] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) groups.set(row.candidateId, [...(groups.get(row.candidateId) ?? []), row]);
  return ({ candidateId, programmeId, triedFrom }) =>
    (groups.get(candidateId) ?? []).filter((row) => row.programmeId === programmeId && +began(row) > +(triedFrom ?? 0));
}

/** Reads for all at once, and hands out each case's present try. */
export async function readWork(scope: Scope, cases: CaseKey[]): Promise<(of: Try) => StoredWork> {
  const [{ db }, candidateIds] = [scope, candidateIdsOf(cases)];
  const visits = byCase(
    await db
      .select()
      .from(stepVisits)
      .where(isAnyOf(stepVisits.candidateId, candidateIds))
      .orderBy(stepVisits.reachedAt, stepVisits.id),
    (row) => row.reachedAt,
  );
  const documents = byCase(
    await db
      .select()
      .from(stepDocuments)
      .where(isAnyOf(stepDocuments.candidateId, candidateIds))
      .orderBy(stepDocuments.position),
    (row) => row.sentAt,
  );
  const reviews = byCase(
    await db
      .select()
      .from(stepReviews)
      .where(isAnyOf(stepReviews.candidateId, candidateIds))
      .orderBy(stepReviews.position),
    (row) => row.assignedAt,
  );
  const meetings = byCase((await ask(scope, "stepMeetings", { candidateIds })).flat(), (row) => row.bookedAt);
  return (of) => ({ visits: visits(of), documents: documents(of), reviews: reviews(of), meetings: meetings(of) });
}

export async function workOf(scope: Scope, standing: Try): Promise<StoredWork> {
  return (await readWork(scope, [standing]))(standing);
}

/** After a merge there may be two. */
export function visitTo(visits: Visit[], stepId: string): Visit | undefined {
  const own = visits.filter((visit) => visit.stepId === stepId);
  return own.find(({ passedAt }) => passedAt) ?? own[0];
}

export function newVisit({ now }: Scope, { candidateId, programmeId }: CaseKey, step: Step): Visit {
  return {
    ...{
      id: randomUUID(),
      candidateId,
      programmeId,
      stepId: step.id,
      kind: step.kind,
      title: inEnglish(() => titleOf(step)),
    },
    ...{ reachedAt: now, passedAt: null, how: null, skippedBy: null, reason: null },
  };
}

/** For when what a step was passed by is taken back. The caller notes the change. */
export async function reopenStep({ db }: Scope, standing: Try, stepId: string, how: "done" | "skipped"): Promise<void> {
  await db
    .update(stepVisits)
    .set({ passedAt: null, how: null, skippedBy: null, reason: null })
    .where(
      and(
        rowsOfCase(stepVisits, standing),
        eq(stepVisits.stepId, stepId),
        how === "done" ? eq(stepVisits.how, how) : ne(stepVisits.how, "done"),
        standing.triedFrom ? gt(stepVisits.reachedAt, standing.triedFrom) : undefined,
      ),
    );
}

const WITHOUT_STEP_ID: Partial<Record<CaseState, string>> = {
  unapplied: "form",
  unassessed: "assessment",
  scoring: "assessment",
};

/** By the steps' ids. */
export function progressOf(standing: Case, steps: Step[], visits: Visit[]): Map<string, CaseStep["progress"]> {
  const { state, stepId, applicationId, attemptId } = standing;
  const current = stepId ?? WITHOUT_STEP_ID[state];
  const isDone = { form: applicationId, assessment: attemptId && !["failed", "scoring", "unassessed"].includes(state) };
  return new Map(
    steps.map(({ id, kind }) => {
      const recorded = visitTo(visits, id);
      const derived = (kind === "form" || kind === "assessment") && isDone[kind] && !recorded;
      return [id, id === current ? "current" : derived ? "done" : (recorded?.how ?? "ahead")];
    }),
  );
}
