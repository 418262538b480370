import { randomBytes, randomUUID } from "node:crypto";
import { eq, lte } from "drizzle-orm";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { quarterEnd, quarterStart } from "~/features/funders/quarters";
import { askAboutWorkJob } from "~/features/funders/server/asking";
import { askEmployer } from "~/features/funders/server/employers";
import { jobProofs, workQuestions } from "~/features/funders/server/tables";
import { cohorts } from "~/features/school/server/tables";
import { webhookDeliveries, webhookEndpoints } from "~/features/webhooks/server/tables";
import { idsOf } from "~/platform/grouping";
import type { TransactionScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { seal } from "~/platform/server/sealing";
import { demoClients } from "./clients";
import type { Draft } from "./draft";

async function addWebhookLog({ db, services }: TransactionScope, draft: Draft): Promise<void> {
  const events = ["application.submitted", "placement.created"];
  const sealedSecret = seal(services.secret, `whsec_${randomBytes(32).toString("base64")}`);
  const row = { url: "https://crm.example/fictitious/hooks", events, sealedSecret, stoppedBecause: "staff" } as const;
  const { id: endpointId } = onlyRow(await db.insert(webhookEndpoints).values(row).returning());
  for (const [day, outcome, state] of [
    [-2, "No answer", "failed"],
    [-1, "HTTP 200", "delivered"],
  ] as const)
    await db
      .insert(webhookDeliveries)
      .values({ endpointId, type: "test", data: {}, attempts: 1, outcome, state, createdAt: draft.moment(day) });
}

export async function addFunders(scope: TransactionScope, draft: Draft): Promise<void> {
  const { db } = scope;
  const clientOf = await demoClients(scope);
  const { funders, funderReport } = clientOf(DEMO_ACCOUNTS.admin, 0);
  const today = draft.date(0);
  const dates = { startsOn: quarterStart(today, -7), endsOn: quarterEnd(quarterStart(today, 2)) };
  const { id: funderId } = await funders.saveFunder({ name: "Tamarack County Workforce Board" });
  const { id: grantId } = await funders.saveGrant({
    ...{ ...dates, funderId, name: "Pathways to Tech", reportDueOn: draft.date(21) },
    ...{ served: 200, completed: 75, skillGains: 70, employedQ2: 70, employedQ4: 72, medianEarnings: 12_000 },
  });
  for (const { id: cohortId } of await db.select().from(cohorts).where(lte(cohorts.startsOn, today)))
    await funders.chargeToGrant({ grantId, cohortId });
  const foundation = await funders.saveFunder({ name: "Larkspur Family Foundation" });
  const barriers = await funders.saveGrant({ ...dates, funderId: foundation.id, name: "Getting to Class", served: 10 });
  const { items: help } = await funders.listChargeables({ grantId: barriers.id, kind: "help" });
  await funders.chargeToGrant({ grantId: barriers.id, kind: "help", ids: idsOf(help) });
  await funders.setFunderLink({ id: funderId, enabled: true });
  await funderReport.sendFunderReport({ grantId, from: dates.startsOn, to: quarterEnd(quarterStart(today, -1)) });

  const gap = async (group: "unknown_q2" | "unproven") =>
    (await funderReport.listParticipants({ grantId, group })).items;
  for (const { person, q2 } of (await gap("unknown_q2")).slice(0, 1)) {
    if (!person) continue;
    await db.insert(workQuestions).values({ candidateId: person.id, quarter: q2?.quarter, dueAt: scope.now });
    await askAboutWorkJob.run(scope, person.id);
  }
  for (const [place, { person, jobs }] of (await gap("unproven")).slice(0, 2).entries()) {
    if (!person) continue;
    const [id, employerEmail] = [randomUUID(), place === 0 ? "office@employer.example" : "payroll@employer.example"];
    const answer = place === 0 ? ({ verdict: "confirmed", signedBy: "Payroll office" } as const) : {};
    await db
      .insert(jobProofs)
      .values({ id, candidateId: person.id, placementId: jobs[0]?.id, employerEmail, givenAt: scope.now, ...answer });
    await askEmployer(scope, await lockCandidate(scope, eq(candidates.id, person.id)), id, employerEmail);
  }
  await addWebhookLog(scope, draft);
}
