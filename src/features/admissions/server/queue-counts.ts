import { and, count, eq, isNotNull, lt, lte, sql } from "drizzle-orm";
import { programmeWithin } from "~/features/accounts/server/reach";
import { firstDayInTime } from "~/features/admissions/case-rules";
import { CASE_STATES } from "~/features/admissions/labels";
import type { CaseCounts } from "~/features/admissions/queue-schemas";
import { caseCounts } from "~/features/admissions/queue-schemas";
import { isBuiltInStep, OFFER_STEP, OFFER_TITLE } from "~/features/admissions/steps/kinds";
import { titleOf } from "~/features/admissions/steps/plan";
import { programmes } from "~/features/school/server/tables";
import type { ActorScope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { instantAt } from "~/platform/zoned-time";
import { visibleCases } from "./access";
import { readPlans } from "./steps/plans";
import { admissionCases as cases } from "./tables";

/** Every step after the form, of the programmes that have more than it and an assessment, and their open offers. */
async function countSteps(scope: ActorScope): Promise<CaseCounts["steps"]> {
  const { db, now, actor } = scope;
  const planned = await db
    .select({
      programmeId: programmes.id,
      course: programmes.code,
      courseName: programmes.name,
      archived: programmes.archived,
    })
    .from(programmes)
    .where(programmeWithin(actor, programmes.id))
    .orderBy(programmes.position);
  const onSchool = sql<number>`(count(*) filter (where ${cases.waitingOn} = 'school' or ${lte(cases.meetingAt, now)}))::int`;
  const counted = await db
    .select({ programmeId: cases.programmeId, stepId: cases.stepId, total: count(), onSchool })
    .from(cases)
    .where(and(isNotNull(cases.stepId), visibleCases(actor)))
    .groupBy(cases.programmeId, cases.stepId);
  const plans = await readPlans(scope, planned);
  return planned.flatMap(({ programmeId, archived, ...programme }) => {
    const { steps = [] } = plans.get(programmeId) ?? {};
    const lists = [
      ...(steps.every(isBuiltInStep) ? [] : steps.slice(1)).map((step) => ({ stepId: step.id, title: titleOf(step) })),
      { stepId: OFFER_STEP, title: OFFER_TITLE },
    ];
    return lists.flatMap((list) => {
      const { total = 0, onSchool = 0 } =
        counted.find((row) => row.programmeId === programmeId && row.stepId === list.stepId) ?? {};
      return total > 0 || (!archived && list.stepId !== OFFER_STEP) ? { ...programme, ...list, total, onSchool } : [];
    });
  });
}

export const countCases = procedure({
  access: ["admissions.read"],
  route: "GET /admission-counts",
  summary: "Count the admissions queue by state",
})
  .output(caseCounts)
  .handler(async ({ context }) => {
    const { db, now, actor } = context;
    const { timeZone, answerDays } = await readSettings(db);
    const rows = await db
      .select({ state: cases.state, total: count() })
      .from(cases)
      .where(visibleCases(actor))
      .groupBy(cases.state);
    const totals = Object.keys(CASE_STATES).map((state) => [
      state,
      rows.find((row) => row.state === state)?.total ?? 0,
    ]);
    const inTimeFrom = instantAt(firstDayInTime(now, timeZone, answerDays.to), "00:00", timeZone);
    return {
      states: Object.fromEntries(totals),
      steps: await countSteps(context),
      overdue: await db.$count(cases, and(eq(cases.state, "ready"), lt(cases.since, inTimeFrom), visibleCases(actor))),
    };
  });
