import { and, isNull, not, sql } from "drizzle-orm";
import { UNDERWAY } from "~/features/admissions/case-rules";
import type { CaseState } from "~/features/admissions/labels";
import type { Case } from "~/features/admissions/server/case-key";
import { stepReviews, stepVisits } from "~/features/admissions/server/tables";
import { isBuiltInStep } from "~/features/admissions/steps/kinds";
import type { Step } from "~/features/admissions/steps/plan-schemas";
import type { Wait } from "~/features/admissions/steps/waits";
import { latestOf, waitAt } from "~/features/admissions/steps/waits";
import { idsOf } from "~/platform/grouping";
import type { TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { insertRow, updateRow } from "~/platform/server/database/rows";
import { assignInTurn } from "./assigning";
import { readPlans } from "./plans";
import type { StoredWork } from "./work";
import { newVisit, readWork, visitTo } from "./work";
// Moves cases along their steps. It is part of working a case out, so it runs after every change to a person.

/** A case as the form, the assessment and the decisions leave it. */
export interface Draft {
  row: Case;
  /** The same as its state, unless it is on hold. */
  beneath: CaseState;
}

const ASSESSMENT_WAITS: Partial<Record<CaseState, Wait>> = {
  unassessed: { on: "applicant" },
  scoring: { on: "school" },
};

async function advance(
  scope: TransactionScope,
  { row, beneath }: Draft,
  steps: Step[],
  work: StoredWork,
): Promise<void> {
  const { db, now } = scope;
  const { visits } = work;
  const lastMove = (): (Date | null)[] =>
    visits.flatMap(({ how, reachedAt, passedAt }) => (how === "predated" ? [] : [reachedAt, passedAt]));
  for (const step of steps.slice(1)) {
    const known = visitTo(visits, step.id);
    const isAssessment = step.kind === "assessment";
    if (known?.passedAt && !isAssessment) continue;
    const wait = isAssessment ? ASSESSMENT_WAITS[beneath] : waitAt(step, work);
    const visit = known ?? newVisit(scope, row, step);
    const passing = wait ? { passedAt: null, how: null } : { passedAt: visit.passedAt ?? now, how: "done" as const };
    const hasChanged = visit.passedAt !== passing.passedAt;
    Object.assign(visit, passing);
    if (!known) {
      visits.push(visit);
      await insertRow(db, stepVisits, visit);
    } else if (hasChanged) await updateRow(db, stepVisits, visit.id, passing);
    if (!wait) continue;

    if (step.kind === "review") await assignInTurn(scope, row, step, work.reviews);
    Object.assign(row, { stepId: step.id, waitingOn: wait.on, meetingAt: wait.meetingAt ?? null });
    if (row.state === "held") return;
    row.since = latestOf([...lastMove(), wait.since, beneath === "scoring" && isAssessment ? row.since : null]) ?? now;
    if (!isAssessment) row.state = "in_step";
    return;
  }
  if (row.state !== "held") row.since = latestOf([row.since, ...lastMove()]) ?? row.since;
}

/** Fills in each row's step, and whom it waits for. */
export async function followSteps(scope: TransactionScope, drafts: Draft[]): Promise<void> {
  if (drafts.length === 0) return;
  const rows = drafts.map(({ row }) => row);
  const [plans, workOf] = [await readPlans(scope, rows), await readWork(scope, rows)];
  const wanted: string[] = [];
  for (const draft of drafts) {
    const { row, beneath } = draft;
    const [steps = [], work] = [plans.get(row.programmeId)?.steps, workOf(row)];
    if (steps.every(isBuiltInStep)) continue;
    const failed = beneath === "failed" && row.applicationId && steps.find(({ kind }) => kind === "assessment");
    // For the funnel, where the fail came before the form.
    if (failed && !visitTo(work.visits, failed.id)) await insertRow(scope.db, stepVisits, newVisit(scope, row, failed));
    if (!UNDERWAY.includes(row.state) || !UNDERWAY.includes(beneath)) continue;
    await advance(scope, draft, steps, work);
    const toDo = idsOf(steps.filter(({ id }) => !visitTo(work.visits, id)?.passedAt));
    wanted.push(...idsOf(work.reviews.filter(({ stepId }) => toDo.includes(stepId))));
  }
  // Nobody is left with a review that no longer matters.
  const { id, candidateId, programmeId, scoredAt } = stepReviews;
  const ofThese = sql`(${candidateId}, ${programmeId}) in (select * from unnest(
    ${sql.param(rows.map((row) => row.candidateId))}::uuid[], ${sql.param(rows.map((row) => row.programmeId))}::uuid[]))`;
  await scope.db.delete(stepReviews).where(and(ofThese, isNull(scoredAt), not(isAnyOf(id, wanted))));
}
