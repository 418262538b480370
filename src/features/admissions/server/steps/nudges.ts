import { and, eq, gt, ne, not, sql } from "drizzle-orm";
import type { Case, CaseKey } from "~/features/admissions/server/case-key";
import { rowsOfCase } from "~/features/admissions/server/case-key";
import { tellApplicant } from "~/features/admissions/server/status-link";
import { admissionCases, applications, stepNudges } from "~/features/admissions/server/tables";
import { OFFER_STEP } from "~/features/admissions/steps/kinds";
import { assessmentIsNext, requestOf, titleOf } from "~/features/admissions/steps/plan";
import { documentFor, dueNudge, latestOf, REMINDER_DAYS, waitAt } from "~/features/admissions/steps/waits";
import { holdPeople } from "~/features/candidates/server/locks";
import { programmes } from "~/features/school/server/tables";
import { DAY_MS } from "~/platform/durations";
import { idsOf } from "~/platform/grouping";
import { t } from "~/platform/macros";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { ask } from "~/platform/server/events";
import type { Job } from "~/platform/server/jobs/job";
import { enqueueEach } from "~/platform/server/jobs/job";
import { written } from "~/platform/words";
import { readPlan } from "./plans";
import { workOf } from "./work";

/** After this nobody is written to, even if there has been nothing to book. */
const GIVEN_UP_MS = 90 * DAY_MS;

/** A mail that says in passing that it is their turn calls this too. */
export async function markTold(
  { db }: Scope,
  { candidateId, programmeId, stepId }: CaseKey & Pick<Case, "stepId">,
  dueAt: Date,
): Promise<void> {
  if (!stepId) return;
  const row = { candidateId, programmeId, stepId, dueAt };
  await db.insert(stepNudges).values(row).onConflictDoNothing();
}

async function nudge(scope: TransactionScope, id: string): Promise<void> {
  const read = async () => (await scope.db.select().from(admissionCases).where(eq(admissionCases.id, id)))[0];
  await holdPeople(scope, [(await read())?.candidateId ?? []].flat());
  const standing = await read();
  if (standing?.waitingOn !== "applicant" || !standing.applicationId) return;
  const { steps } = await readPlan(scope, standing.programmeId);
  const step = steps.find((one) => one.id === standing.stepId);
  // That one has the receipt, and a reminder of its own.
  if (!step || (step.kind === "assessment" && assessmentIsNext(steps))) return;
  const { visits, documents, meetings } = await workOf(scope, standing);
  const returned = step.documents.flatMap(({ id: itemId }) => {
    const sent = documentFor(documents, step.id, itemId);
    return sent?.state === "returned" ? sent : [];
  });
  // A held case is dated by its hold.
  const since =
    standing.state === "held"
      ? (latestOf([
          ...visits.map(({ reachedAt }) => reachedAt),
          waitAt(step, { documents, meetings, reviews: [] })?.since,
        ]) ?? standing.since)
      : standing.since;
  const dueAt = dueNudge(since, scope.now);
  const { submittedAt } = onlyRow(
    await scope.db.select().from(applications).where(eq(applications.id, standing.applicationId)),
  );
  const told = and(rowsOfCase(stepNudges, standing), eq(stepNudges.stepId, step.id), eq(stepNudges.dueAt, dueAt));
  if (+dueAt === +submittedAt || (await scope.db.$count(stepNudges, told)) > 0) return;
  // With nothing to book, the word waits until there is.
  if ((await ask(scope, "canBook", { ...standing, step })).includes(false)) return;
  await markTold(scope, standing, dueAt);
  await tellApplicant(scope, standing, ({ school, program }) => {
    const title = titleOf(step);
    return {
      subject:
        dueAt > since ? t`Your application to ${school} is waiting for you` : t`Your next step at ${school}: ${title}`,
      says: [
        t`The next step in your application to ${program} is yours: ${title}.`,
        written(step.instructions) ?? "",
        ...returned.map(
          ({ label, reason }) => t`We need “${{ document: written(label) }}” again: ${{ reason: reason ?? "" }}`,
        ),
      ],
      button: requestOf(step),
    };
  });
}

/** Tells an applicant that it is their turn, or reminds them. */
export const nudgeJob: Job = {
  name: "nudge-applicant",
  label: "Telling applicants of their next step",
  run: (scope, id) => inTransaction(scope, (inner) => nudge(inner, id)),
};

export async function nudgeStalled(scope: Scope): Promise<void> {
  const { stepId, since, waitingOn, programmeId } = admissionCases;
  const hadTheLast = sql`exists (select from ${stepNudges} where ${and(
    rowsOfCase(stepNudges, admissionCases),
    eq(stepNudges.stepId, stepId),
    sql`${stepNudges.dueAt} >= ${since} + ${`${Math.max(...REMINDER_DAYS) * 24} hours`}::interval`,
  )})`;
  const stalled = await scope.db
    .select({ id: admissionCases.id })
    .from(admissionCases)
    .innerJoin(programmes, eq(programmes.id, programmeId))
    .where(
      and(
        eq(waitingOn, "applicant"),
        ne(stepId, OFFER_STEP),
        not(programmes.archived),
        gt(since, new Date(+scope.now - GIVEN_UP_MS)),
        not(hadTheLast),
      ),
    );
  if (stalled.length > 0) await enqueueEach(scope, nudgeJob, idsOf(stalled));
}
