import { and, eq, inArray } from "drizzle-orm";
import { UNDERWAY } from "~/features/admissions/case-rules";
import { PLACEHOLDERS } from "~/features/admissions/decision-mails";
import { blocksOf } from "~/features/admissions/form";
import { seatIfDue } from "~/features/admissions/server/automatic-seats";
import type { Case } from "~/features/admissions/server/case-key";
import { followAssessment, lockUndecided } from "~/features/admissions/server/cases";
import { latestForm } from "~/features/admissions/server/forms";
import { admissionCases, admissionPlans, stepVisits } from "~/features/admissions/server/tables";
import { isBuiltInStep } from "~/features/admissions/steps/kinds";
import { stepsInForce } from "~/features/admissions/steps/plan";
import type { Plan, RuleQuestion, Step } from "~/features/admissions/steps/plan-schemas";
import { byCourse, editablePlan, planInput } from "~/features/admissions/steps/plan-schemas";
import { attempts } from "~/features/assessments/server/tables";
import { isAssessed } from "~/features/assessments/server/versions";
import { noteChange } from "~/features/candidates/server/life/changes";
import { findProgramme } from "~/features/school/server/programmes";
import { MINUTE_MS } from "~/platform/durations";
import { isSamePart } from "~/platform/edits";
import { DONE, done } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { insertRows } from "~/platform/server/database/bulk";
import { upsertRow } from "~/platform/server/database/rows";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { invalid } from "~/platform/server/errors";
import type { Job } from "~/platform/server/jobs/job";
import { enqueue } from "~/platform/server/jobs/job";
import { procedure } from "~/platform/server/procedure";
import { unknownPlaceholder } from "~/platform/text-marks";
import { readPlan, staffFor } from "./plans";
import { explanationsOf, findingsOf, problemWith, readRuleQuestions } from "./rules";
import { newVisit } from "./work";

async function questionsFor(scope: Scope, programmeId: string): Promise<RuleQuestion[]> {
  const forms = [
    await latestForm(scope, { programmeId, track: "standard" }),
    await latestForm(scope, { programmeId, track: "bootcamp" }),
  ];
  const asked = forms.flatMap((form) => blocksOf(form?.pages ?? []).map(({ key }) => key));
  return (await readRuleQuestions(scope)).filter(({ key }) => asked.includes(key));
}

export const getPlan = procedure({
  access: ["admissions.setup"],
  route: "GET /programmes/{course}/admission-plan",
  summary: "Read a program's steps, rubric, rules of eligibility and offer of a seat",
})
  .input(byCourse)
  .output(editablePlan)
  .handler(async ({ input: { course }, context }) => {
    const { id: programmeId, name: courseName } = await findProgramme(context, course);
    return {
      ...{ course, courseName, plan: await readPlan(context, programmeId) },
      ...{ questions: await questionsFor(context, programmeId), staff: await staffFor(context, { programmeId }) },
    };
  });

async function checkPlan(scope: Scope, programmeId: string, plan: Plan, before: Plan): Promise<void> {
  for (const [index, step] of plan.steps.entries()) {
    const refuse = (why: string): never => {
      throw invalid("steps", `Step ${index + 1}: ${why}`);
    };
    const earlier = before.steps.find(({ id }) => id === step.id);
    if (earlier && earlier.kind !== step.kind) refuse("A step cannot change its kind. Add another instead.");
    if (step.kind === "review" && plan.rubric.length === 0)
      throw invalid("rubric", "A review needs at least one criterion.");
    if (isSamePart(step, earlier) || (step.kind !== "review" && step.kind !== "interview")) continue;
    const able = (await staffFor(scope, { programmeId }, step.staffIds)).length;
    if (able < (step.kind === "review" ? step.reviewers : 1))
      refuse(
        `Too few of the staff can do it: ${able}. Choose more, or give somebody the permission to interview and score.`,
      );
  }
  const questions = await questionsFor(scope, programmeId);
  for (const [index, rule] of plan.rules.entries()) {
    const problem =
      !before.rules.some((known) => isSamePart(known, rule)) &&
      ((await problemWith(scope, rule, questions)) ??
        (rule.effect === "stop" && !rule.explanation && "Write what an applicant who is stopped is told."));
    if (problem) throw invalid("rules", `Rule ${index + 1}: ${problem}`);
  }
  const unknown = unknownPlaceholder(plan.agreement ?? "", PLACEHOLDERS);
  if (unknown)
    throw invalid("agreement", `${unknown} is not known. Use ${PLACEHOLDERS.map((name) => `{${name}}`).join(", ")}.`);
}

/** The step that they are in, and undefined after the last. A hold hides that from the case's state. */
async function placeOf(scope: Scope, standing: Case, steps: Step[]): Promise<string | undefined> {
  const { stepId, state, applicationId, attemptId } = standing;
  if (stepId || state !== "held") return stepId ?? (state === "ready" ? undefined : "assessment");
  if (!applicationId || explanationsOf(await findingsOf(scope, standing)).length > 0) return "form";
  const passed =
    attemptId && (await scope.db.$count(attempts, and(eq(attempts.id, attemptId), eq(attempts.passed, true))));
  return passed || !idsOf(steps).includes("assessment") ? undefined : "assessment";
}

/** Nobody is sent back to a step that was not there when they passed its place. */
async function excuseThosePast(
  scope: TransactionScope,
  programmeId: string,
  steps: Step[],
  before: Step[],
): Promise<void> {
  const added = steps.filter((step) => !isBuiltInStep(step) && !idsOf(before).includes(step.id));
  const underway = await scope.db
    .select()
    .from(admissionCases)
    .where(and(eq(admissionCases.programmeId, programmeId), inArray(admissionCases.state, UNDERWAY)));
  const places = new Map<string, string | undefined>();
  for (const standing of underway) places.set(standing.id, await placeOf(scope, standing, before));
  const excused = underway.flatMap((standing) => {
    const current = places.get(standing.id);
    const done = idsOf(current ? before.slice(0, idsOf(before).indexOf(current) + 1) : []);
    const place = current ? steps.findLastIndex(({ id }) => done.includes(id)) : steps.length;
    return added
      .filter((step) => steps.indexOf(step) < place)
      .map((step) => ({ ...newVisit(scope, standing, step), passedAt: scope.now, how: "predated" as const }));
  });
  await insertRows(scope.db, stepVisits, excused);
}

/** For an application that came in while the plan was being saved. */
export const followPlanJob: Job = {
  name: "follow-plan",
  label: "Moving applicants to a program's changed steps",
  run: (outer, programmeId) => inTransaction(outer, (scope) => followAssessment(scope, { programmeId })),
};

export const savePlan = procedure({
  access: ["admissions.setup"],
  route: "PUT /programmes/{course}/admission-plan",
  summary: "Set a program's steps, rubric, rules and offer; those who are underway move to the new steps",
  audit: "admission_plan.saved",
})
  .input(planInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id: programmeId } = await findProgramme(context, input.course);
    context.about({ targetId: programmeId });
    await lockForEdit(context, `plan ${programmeId}`);
    const before = await readPlan(context, programmeId);
    const {
      course: _,
      askEverybody,
      ...sent
    } = mergeEdit(input, { offerDays: undefined, agreement: undefined, ...before }, { offerDays: "days to accept" });
    const assessed = await isAssessed(context, programmeId);
    const plan = { ...sent, steps: stepsInForce(sent.steps, assessed) };
    await checkPlan(context, programmeId, plan, before);
    const people = await lockUndecided(context, programmeId);
    await upsertRow(context.db, admissionPlans, [admissionPlans.programmeId], { programmeId, plan });
    if (!askEverybody) await excuseThosePast(context, programmeId, plan.steps, before.steps);
    const stepping = await context.db
      .select()
      .from(admissionCases)
      .where(and(eq(admissionCases.programmeId, programmeId), eq(admissionCases.state, "in_step")))
      .orderBy(admissionCases.since);
    await noteChange(context, "admission", idsOf(people));
    const locked = new Map(people.map((person) => [person.id, person]));
    for (const candidate of stepping.flatMap(({ candidateId }) => locked.get(candidateId) ?? []))
      await seatIfDue(context, { candidate, programmeId });
    await enqueue(context, followPlanJob, programmeId, new Date(+context.now + MINUTE_MS));
    return DONE;
  });
