import { randomUUID } from "node:crypto";
import { ledgerOf } from "~tests/support/ledger";
import { admin, adminOnly, anyone, type Row, school } from "./cast";

const ledger = ledgerOf(school);
const cohortId = await ledger.cohort("Long ago", "2018-10-01", "2018-10-08", "2019-01-01");

async function graduate() {
  const name = randomUUID();
  const id = await ledger.person(name);
  await ledger.seat(id, cohortId, "graduated", "2019-01-01T17:00Z", true);
  return { id, cohortId, day: 365, email: `${name}@example.com` };
}

// Fewer than five cannot be published.
const [worker, asked] = await Promise.all(Array.from({ length: 5 }, graduate));
await admin.ok("POST", `candidates/${asked.id}/follow-ups`, asked);
const token = await school.token(asked.email, "follow-up");

const JOB = {
  employerName: "Acme",
  role: "Tester",
  employmentType: "contract",
  inField: "yes",
  startsOn: "2019-03-01",
};
const placementId = await ledger.job(worker.id, "2019-02-01");

function sheet() {
  const form = new FormData();
  form.set("file", new File([`email,still seeking\n${worker.email},no`], "jobs.csv"));
  return form;
}

export const OUTCOME_ROWS: Record<string, Row> = {
  "reportFrame.getFilterChoices": adminOnly(),
  "funnel.getFunnel": adminOnly(),
  "funnel.exportFunnel": adminOnly(),
  "fairness.getFairness": adminOnly(),
  "fairness.exportFairness": adminOnly(),
  "entranceTest.getEntranceTest": adminOnly(),
  "entranceTest.exportEntranceTest": adminOnly(),
  "skillGaps.getSkillGaps": adminOnly(),
  "skillGaps.exportSkillGaps": adminOnly(),
  "outcomes.getOutcomes": adminOnly(),
  "outcomes.exportOutcomes": adminOnly(),
  "outcomes.listOutcomePeople": adminOnly(),
  "outcomes.exportOutcomePeople": adminOnly(),
  "outcomes.publishOutcomes": adminOnly(() => ({ cohortId })),
  "outcomes.withdrawOutcomes": adminOnly(() => ({ cohortId })),
  "outcomes.listPublishedOutcomes": anyone(),
  "employment.getEmployment": adminOnly(() => ({ id: worker.id })),
  "employment.addJob": adminOnly(() => ({ id: worker.id, ...JOB })),
  "employment.correctJob": adminOnly(() => ({ placementId, ...JOB, startsOn: "2019-02-01" })),
  "employment.endJob": adminOnly(() => ({ placementId, ending: "ended", endedOn: "2019-05-01", reason: "Moved" })),
  "employment.reinstateJob": adminOnly(() => ({ placementId })),
  "employment.deleteJob": adminOnly(async () => ({
    placementId: (await admin.ok("POST", `candidates/${worker.id}/placements`, { ...JOB, startsOn: "2018-01-01" })).id,
  })),
  "employment.importPlacements": adminOnly(sheet),
  "employment.importPlacementsWithProgress": adminOnly(sheet),
  "employment.getFollowUp": anyone(() => ({ token })),
  "employment.answerFollowUp": anyone(() => ({ token, situation: "seeking" })),
  "employment.sendFollowUp": adminOnly(() => worker),
  "employment.noteAnswer": adminOnly(() => ({ ...worker, answer: "seeking" })),
  "employment.getFollowUpSetting": adminOnly(),
  "employment.saveFollowUpSetting": adminOnly(() => ({ enabled: true })),
};
