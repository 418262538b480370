import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import { NO_PAY, type Pay, pay, payFault, payFrom } from "~/features/placements/pay";
import { payParts } from "~/features/placements/pay-parts";
import { dateFault, isSameJob, type Job, jobsDiffer, newJob } from "~/features/placements/server/reported-jobs";
import type { followUps } from "~/features/placements/server/tables";
import type { PlacementField } from "~/features/spreadsheets/placement-columns";
import { placementLabel } from "~/features/spreadsheets/placement-columns";
import type { Difference } from "~/features/spreadsheets/schemas";
import { DAY_MS } from "~/platform/durations";
import type { Scope } from "~/platform/server/context";
import { fail } from "./bad-cells";
import type { PlacementRow } from "./placement-rows";
import { shownValue } from "./report";

type Answer = Pick<typeof followUps.$inferSelect, "candidateId" | "cohortId" | "day" | "answer">;

/** What is on record of the person whom a row names. */
export interface Worker {
  id: string;
  jobs: Job[];
  answers: Answer[];
  /** Their latest. */
  graduation: { cohortId: string; on: string } | undefined;
}

export interface Step {
  outcome: "created" | "updated" | "unchanged";
  job?: Job;
  answer?: Answer;
  /** The job as it is on record. */
  stored?: Job;
}

function endOf({ neverStarted, endedOn }: PlacementRow, job: Job, today: string): Partial<Job> {
  if (neverStarted) return { ending: "never_started", endedOn: endedOn ?? job.endedOn ?? today };
  if (endedOn) return { ending: neverStarted === undefined ? (job.ending ?? "ended") : "ended", endedOn };
  return {};
}

/** A row that gives only a new rate, or only new hours, keeps the other. */
function payOfRow(row: PlacementRow, stored: Pay): Pay {
  const was = payParts(stored);
  const byTheHour = row.hourlyPay !== undefined || (row.weeklyHours !== undefined && row.pay === undefined);
  if (!byTheHour && row.pay === undefined) return pay.parse(stored);
  const given = byTheHour
    ? { yearlyPay: row.pay, hourlyPay: row.hourlyPay ?? was.hourlyPay, weeklyHours: row.weeklyHours ?? was.weeklyHours }
    : { yearlyPay: row.pay };
  // Hours beside no rate say nothing about pay.
  if (byTheHour && given.hourlyPay === undefined) return pay.parse(stored);
  const fault = payFault(given);
  return fault ? fail(fault[1]) : payFrom(given, stored);
}

function planJob(scope: Scope, worker: Worker, row: PlacementRow, today: string): Step {
  const employerName = row.employer ?? fail("Name the employer.");
  const startsOn = row.startsOn ?? fail("Give the start date.");
  const stored = worker.jobs.find((job) => isSameJob(job, { employerName, startsOn }));
  // Both decide whether and where the job counts, so neither is guessed.
  const terms = {
    employmentType: row.type ?? stored?.employmentType ?? fail("Give the employment type, such as full-time."),
    inField: row.inField ?? stored?.inField ?? fail("Say whether the job is in the field: yes or no."),
    role: row.role ?? stored?.role ?? "",
    ...payOfRow(row, stored ?? NO_PAY),
  };
  const base = stored ?? newJob(scope, worker.id, "import", { ...terms, employerName, startsOn });
  const job = { ...base, ...terms, ...endOf(row, base, today), evidence: row.evidence ?? base.evidence };
  const fault = dateFault(job, today);
  if (fault) fail(fault);
  if (job.offerId && (job.ending !== base.ending || job.endedOn !== base.endedOn))
    fail("This job came from an offer made here. End the hire on the candidate's page.");
  if (!stored) return { outcome: "created", job };
  return jobsDiffer(stored, job) ? { outcome: "updated", job, stored } : { outcome: "unchanged" };
}

/** It stands as the answer to the follow-up that the outcomes go by. What the graduate answered themselves is kept. */
function planSeeking({ id, graduation, answers }: Worker, today: string): Step {
  const { cohortId, on } = graduation ?? fail("They have not graduated, so their search is in no figure.");
  const day = Date.parse(today) - Date.parse(on) >= 180 * DAY_MS ? 180 : 90;
  const answered = answers.some((given) => given.cohortId === cohortId && given.day === day && given.answer);
  return answered
    ? { outcome: "unchanged" }
    : { outcome: "created", answer: { candidateId: id, cohortId, day, answer: "seeking" } };
}

export function planPlacement(scope: Scope, worker: Worker, row: PlacementRow, today: string): Step {
  const { email: _, seeking, inField, neverStarted, evidence: __, externalId: ___, ...facts } = row;
  if (Object.keys(facts).length > 0 || inField || neverStarted) return planJob(scope, worker, row, today);
  return seeking ? planSeeking(worker, today) : { outcome: "unchanged" };
}

function shownJob(job: Job): Partial<Record<PlacementField, unknown>> {
  return {
    ...{ startsOn: job.startsOn, role: job.role, type: EMPLOYMENT_TYPES[job.employmentType], inField: job.inField },
    ...{ pay: job.yearlyPayCents && job.yearlyPayCents / 100, evidence: job.evidence },
    ...{ hourlyPay: job.hourlyPayCents && job.hourlyPayCents / 100, weeklyHours: job.weeklyHours },
    ...{ endedOn: job.endedOn, neverStarted: job.ending === "never_started" || null },
  };
}

/** For the preview, old beside new. */
export function differencesOf({ job, stored, answer }: Step): Difference[] {
  if (!job) return answer ? [{ label: placementLabel("seeking"), from: "", to: shownValue(true) }] : [];
  if (!stored) return [{ label: "Job", from: "", to: `${job.employerName}, from ${job.startsOn}` }];
  const [before, after] = [shownJob(stored), shownJob(job)];
  return (Object.keys(after) as PlacementField[]).flatMap((field) => {
    const [from, to] = [shownValue(before[field]), shownValue(after[field])];
    return from === to ? [] : { label: `${placementLabel(field)} at ${job.employerName}`, from, to };
  });
}
