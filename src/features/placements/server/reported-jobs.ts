import { randomUUID } from "node:crypto";
import { restateHires } from "~/features/candidates/server/reported-hires";
import type { JobInput } from "~/features/placements/job-schemas";
import type { Scope } from "~/platform/server/context";
import { insertRows, updateRows } from "~/platform/server/database/bulk";
import { readSettings } from "~/platform/server/settings";
import { fold } from "~/platform/sheet-values";
import { DAY_MS, formatDate } from "~/platform/time";
import { noonOf } from "~/platform/zoned-time";
import { placements } from "./tables";

export type Job = typeof placements.$inferSelect;

type Terms = Pick<Job, "employerName" | "role" | "employmentType" | "inField" | "startsOn" | "yearlyPayCents">;

export function termsFrom({ employerName, role, employmentType, inField, startsOn, yearlyPay }: JobInput): Terms {
  const yearlyPayCents = yearlyPay === undefined ? null : yearlyPay * 100;
  return { employerName, role, employmentType, inField: inField === "yes", startsOn, yearlyPayCents };
}

export function newJob({ now }: Scope, candidateId: string, source: Job["source"], terms: Terms): Job {
  const blank = { offerId: null, evidence: null, ending: null, endedOn: null, endReason: null };
  return { id: randomUUID(), candidateId, source, recordedAt: now, ...blank, ...terms };
}

type JobKey = Pick<Job, "employerName" | "startsOn">;

/** One person's jobs are told apart by employer and start date. */
export function isSameJob(one: JobKey, other: JobKey): boolean {
  return one.startsOn === other.startsOn && fold(one.employerName ?? "") === fold(other.employerName ?? "");
}

export function jobsDiffer(one: Job, other: Job): boolean {
  return (Object.keys(one) as (keyof Job)[]).some((key) => key !== "recordedAt" && one[key] !== other[key]);
}

/** What is wrong with a job's last day, if anything. */
export function endFault({ startsOn, ending, endedOn }: Job, today: string): string | undefined {
  if (endedOn && endedOn > today) return "The last day is still to come. Record it once it has happened.";
  if (ending === "ended" && endedOn && endedOn < startsOn)
    return `A job cannot end before its start date, ${formatDate(startsOn)}.`;
  return undefined;
}

/** What is wrong with a job's dates, if anything. */
export function dateFault(job: Job, today: string): string | undefined {
  if (Date.parse(job.startsOn) > Date.parse(today) + 2 * 365 * DAY_MS)
    return "The start date is more than two years away. Please check the year.";
  if (Date.parse(job.startsOn) < Date.parse(today) - 50 * 365 * DAY_MS)
    return "The start date is more than fifty years ago. Please check the year.";
  return endFault(job, today);
}

/** Every write of a job that no offer accounts for, with its stage event. The candidates must be locked. */
export async function saveJobs(scope: Scope, added: Job[], changed: Job[]): Promise<void> {
  const { db, now } = scope;
  await insertRows(db, placements, added);
  await updateRows(db, placements, ["id"], changed);
  const { timeZone } = await readSettings(db);
  const fresh = new Set(added);
  const hires = [...added, ...changed]
    .filter(({ offerId }) => !offerId)
    .map((job) => ({
      candidateId: job.candidateId,
      causeId: job.id,
      at:
        job.inField && job.ending !== "never_started"
          ? new Date(Math.min(+noonOf(job.startsOn, timeZone), +now))
          : null,
      ended: job.ending === "ended",
      // A correction does not overrule an admin who has put the person back on the list.
      delists: fresh.has(job) && !job.ending && job.employmentType === "full_time",
    }));
  if (hires.length > 0) await restateHires(scope, hires);
}
