import type { SQL } from "drizzle-orm";
import { and, eq, getTableColumns, sql } from "drizzle-orm";
import { organizations } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { offers, placements } from "~/features/placements/server/tables";
import { candidateIdsOf, groupedBy, idsOf, perCandidate } from "~/platform/grouping";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { fold } from "~/platform/sheet-values";
import { type JobApplicationRow, postings } from "./tables";

/** A condition on `candidates`: they have left the school, or have a job that ends a listing and were not put back on the list. */
export const isOffTheMarket: SQL<boolean> = sql`(${candidates}.stage in ('withdrew', 'rejected') or not ${candidates}.available and exists (
  select from ${placements} job where job.candidate_id = ${candidates}.id and job.ending is null
    and (job.offer_id is not null or job.in_field and job.employment_type = 'full_time')))`;

/** The ids of those that led to a job: by an offer, or by a placement that names the company. */
export async function hiresAmong({ db }: Scope, applications: JobApplicationRow[]): Promise<Set<string>> {
  const jobs = await db
    .select({
      ...getTableColumns(placements),
      organizationId: offers.organizationId,
      requirementId: offers.requirementId,
    })
    .from(placements)
    .leftJoin(offers, eq(offers.id, placements.offerId))
    .where(
      and(
        isAnyOf(placements.candidateId, candidateIdsOf(applications)),
        sql`${placements.ending} is distinct from 'never_started'`,
      ),
    );
  if (jobs.length === 0) return new Set();
  const posted = await db
    .select({
      id: postings.id,
      requirementId: postings.requirementId,
      name: organizations.name,
      otherNames: organizations.otherNames,
    })
    .from(postings)
    .innerJoin(organizations, eq(organizations.id, postings.organizationId))
    .where(
      isAnyOf(
        postings.id,
        applications.map(({ postingId }) => postingId),
      ),
    );
  const [postingOf, applicationsOf] = [groupedBy(posted, ({ id }) => id), perCandidate(applications)];
  const hires = jobs.flatMap((job) => {
    const there = applicationsOf(job.candidateId).filter(({ postingId, organizationId, appliedAt }) => {
      const names = postingOf(postingId).flatMap(({ name, otherNames }) => [name, ...otherNames].map(fold));
      return (
        job.recordedAt >= appliedAt &&
        (job.organizationId ? job.organizationId === organizationId : names.includes(fold(job.employerName ?? "")))
      );
    });
    // Of several applications to that company, the one that the offer names, or that has the job's title.
    const named = there.filter(({ postingId, title }) =>
      job.requirementId ? postingOf(postingId)[0]?.requirementId === job.requirementId : fold(title) === fold(job.role),
    );
    return named.length > 0 ? named : there;
  });
  return new Set(idsOf(hires));
}
