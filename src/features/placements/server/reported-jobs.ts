import { randomUUID } from "node:crypto";
import { and, isNotNull } from "drizzle-orm";
import { asOneChange } from "~/features/candidates/server/life/changes";
import { setListed, undoListing } from "~/features/candidates/server/life/listing";
import type { Cause } from "~/features/candidates/server/life/stages";
import { dropStages, recordStages } from "~/features/candidates/server/life/stages";
import { holdPeople } from "~/features/candidates/server/locks";
import type { JobInput } from "~/features/placements/job-schemas";
import type { Pay } from "~/features/placements/pay";
import { enrolmentsOf } from "~/features/training/server/enrolments";
import { DAY_MS } from "~/platform/durations";
import { candidateIdsOf, idsOf, perCandidate } from "~/platform/grouping";
import { t } from "~/platform/macros";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { insertRows, isAnyOf, updateRows } from "~/platform/server/database/bulk";
import { announce } from "~/platform/server/news";
import { readSettings } from "~/platform/server/settings";
import { fold } from "~/platform/sheet-values";
import { formatDate } from "~/platform/time";
import { noonOf } from "~/platform/zoned-time";
import { checkedPay } from "./pay";
import { placements } from "./tables";

export type Job = typeof placements.$inferSelect;

type Terms = Pick<Job, "employerName" | "role" | "employmentType" | "inField" | "startsOn" | keyof Pay>;

export function termsFrom(
  { employerName, role, employmentType, inField, startsOn, ...pay }: JobInput,
  stored?: Pay,
): Terms {
  return { employerName, role, employmentType, inField: inField === "yes", startsOn, ...checkedPay(pay, stored) };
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
  if (endedOn && endedOn > today) return t`The last day is still to come. Record it once it has happened.`;
  if (ending === "ended" && endedOn && endedOn < startsOn)
    return t`A job cannot end before its start date, ${formatDate(startsOn)}.`;
  return undefined;
}

/** What is wrong with a job's dates, if anything. */
export function dateFault(job: Job, today: string): string | undefined {
  if (Date.parse(job.startsOn) > Date.parse(today) + 2 * 365 * DAY_MS)
    return t`The start date is more than two years away. Please check the year.`;
  if (Date.parse(job.startsOn) < Date.parse(today) - 50 * 365 * DAY_MS)
    return t`The start date is more than fifty years ago. Please check the year.`;
  return endFault(job, today);
}

export function announceJobs(
  scope: TransactionScope,
  what: "created" | "updated" | "deleted",
  jobs: Pick<Job, "id" | "candidateId">[],
): Promise<void> {
  return announce(
    scope,
    `placement.${what}`,
    jobs.map(({ id, candidateId }) => ({ placementId: id, candidateId })),
  );
}

const causeOf = ({ id, offerId, candidateId }: Job): Cause => ({ candidateId, causeId: offerId ?? id });

/** A job counts as a hire if it is in the field. It belongs to the last seat taken before it. */
async function restateHires(scope: TransactionScope, jobs: Job[]): Promise<void> {
  const { timeZone } = await readSettings(scope.db);
  const seatsOf = perCandidate(await enrolmentsOf(scope, candidateIdsOf(jobs)));
  await dropStages(scope, jobs.map(causeOf), ["hired"]);
  const hires = jobs
    .filter(({ inField, ending }) => inField && ending !== "never_started")
    .map((job) => {
      const at = new Date(Math.min(+noonOf(job.startsOn, timeZone), +scope.now));
      const { programmeId, cohortId } = seatsOf(job.candidateId).findLast(({ enrolledAt }) => enrolledAt <= at) ?? {};
      return {
        ...causeOf(job),
        stage: "hired" as const,
        at,
        programmeId,
        cohortId,
        undoneAt: job.ending ? scope.now : null,
      };
    });
  await recordStages(scope, hires);
}

/**
 * Every write of a job that no offer accounts for. A full-time job in the field takes its holder off the employers'
 * list, and one that never started puts them back.
 */
export function saveJobs(
  scope: TransactionScope,
  added: Job[],
  changed: Job[],
  { relists = true } = {},
): Promise<void> {
  return asOneChange(scope, async () => {
    const { db } = scope;
    const all = [...added, ...changed];
    if (all.length === 0) return;
    await holdPeople(scope, candidateIdsOf(all));
    const wereOver = await db
      .select({ id: placements.id })
      .from(placements)
      .where(and(isAnyOf(placements.id, idsOf(changed)), isNotNull(placements.ending)));
    await insertRows(db, placements, added);
    await updateRows(db, placements, ["id"], changed);
    await announceJobs(scope, "created", added);
    await announceJobs(scope, "updated", changed);
    await restateHires(
      scope,
      all.filter(({ offerId }) => !offerId),
    );
    if (relists) await undoListing(scope, changed.filter(({ ending }) => ending === "never_started").map(causeOf));
    // A correction does not overrule an admin who has put the person back on the list.
    const fresh = new Set(idsOf([...added, ...wereOver]));
    const taken = all.filter(
      ({ id, ending, inField, employmentType }) =>
        fresh.has(id) && !ending && inField && employmentType === "full_time",
    );
    await setListed(
      scope,
      taken.map((job) => ({ ...causeOf(job), listed: false })),
    );
  });
}
