import { eq } from "drizzle-orm";
import { holds, journeyWithin } from "~/features/accounts/server/reach";
import type { Colleague } from "~/features/accounts/server/staff";
import { readStaff } from "~/features/accounts/server/staff";
import { hasJoined } from "~/features/accounts/server/users";
import type { CaseKey } from "~/features/admissions/server/case-key";
import { admissionPlans } from "~/features/admissions/server/tables";
import { PLAN_TEXTS, stepsInForce } from "~/features/admissions/steps/plan";
import type { Plan, Step } from "~/features/admissions/steps/plan-schemas";
import { hasAssessment } from "~/features/assessments/server/versions";
import { programmes } from "~/features/school/server/tables";
import type { PlaceOfTexts } from "~/features/school/server/text-versions";
import { idsOf } from "~/platform/grouping";
import { may } from "~/platform/permissions";
import type { Scope } from "~/platform/server/context";
import { placeholders, prepared } from "~/platform/server/database/prepared";
import { found } from "~/platform/server/errors";
import { textsAt } from "~/platform/words";

const NO_PLAN: Plan = { steps: [], rubric: [], rules: [] };

const readStored = prepared((db) =>
  db
    .select({ plan: admissionPlans.plan, assessed: hasAssessment(programmes.id) })
    .from(programmes)
    .leftJoin(admissionPlans, eq(admissionPlans.programmeId, programmes.id))
    .where(eq(programmes.id, placeholders("programmeId").programmeId)),
);

export async function readPlan({ db }: Scope, programmeId: string): Promise<Plan> {
  const { plan, assessed } = found(await readStored(db, { programmeId }));
  return { ...(plan ?? NO_PLAN), steps: stepsInForce(plan?.steps ?? [], assessed) };
}

/** For a list of cases, which are of few programmes. */
export async function readPlans(scope: Scope, of: { programmeId: string }[]): Promise<Map<string, Plan>> {
  const plans = new Map<string, Plan>();
  for (const { programmeId } of of)
    if (!plans.has(programmeId)) plans.set(programmeId, await readPlan(scope, programmeId));
  return plans;
}

export async function textsOfPlans({ db }: Scope): Promise<PlaceOfTexts[]> {
  const stored = await db
    .select()
    .from(admissionPlans)
    .innerJoin(programmes, eq(programmes.id, admissionPlans.programmeId));
  return stored.map((row) => ({
    name: `Admission steps: ${row.programmes.name}`,
    texts: textsAt(row.admission_plans.plan, PLAN_TEXTS),
  }));
}

/** Those who may interview or review for a programme, or one person in it. A step may name some of them. */
export async function staffFor(
  scope: Scope,
  { programmeId, candidateId = null }: { programmeId: string; candidateId?: string | null },
  named: string[] = [],
): Promise<Colleague[]> {
  const able: Colleague[] = [];
  for (const one of await readStaff(scope, hasJoined)) {
    const isWanted = may(one, "admissions.review") && (named.length === 0 || named.includes(one.id));
    if (isWanted && (await holds(scope, journeyWithin(one, candidateId, programmeId)))) able.push(one);
  }
  return able;
}

/** Once all whom a step names have left, it falls to anybody who may, as its editor then says. */
export async function staffOfStep(scope: Scope, key: CaseKey, { staffIds }: Step): Promise<Colleague[]> {
  const anybodyLeft = idsOf(await staffFor(scope, { programmeId: key.programmeId })).some((id) =>
    staffIds.includes(id),
  );
  return staffFor(scope, key, anybodyLeft ? staffIds : []);
}
