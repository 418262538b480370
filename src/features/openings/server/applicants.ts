import { and, eq, getTableColumns, sql } from "drizzle-orm";
import { personWithin } from "~/features/accounts/server/reach";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { visibleCandidates } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { standIn } from "~/features/candidates/stand-in";
import { processBetween, processesOf } from "~/features/interviews/server/processes";
import { applicationState, mayTurnDown } from "~/features/openings/application-rules";
import {
  applicantQuery,
  byApplication,
  type JobApplicant,
  jobApplicant,
  turningDownInput,
} from "~/features/openings/schemas";
import { withoutName } from "~/features/talent/name-hiding";
import { nameIsShownTo } from "~/features/talent/server/hidden-names";
import { judgeOf, wantedBy } from "~/features/talent/server/judging";
import { summarize } from "~/features/talent/server/summaries";
import { DONE, done } from "~/platform/fields";
import { candidateIdsOf } from "~/platform/grouping";
import { listOf } from "~/platform/lists";
import { fullName } from "~/platform/names";
import type { AuditDetails } from "~/platform/server/audit";
import type { ActorTransaction, Scope } from "~/platform/server/context";
import { isKeptFrom, organizationOf } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { conflict, found } from "~/platform/server/errors";
import type { Answered, Asked } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { endApplications, isLive } from "./closing";
import { mailApplicationAnswer, mailInterest } from "./mail";
import type { PostingDetails } from "./posting-details";
import { findPosting, readablePostings } from "./posting-details";
import type { JobApplicationRow } from "./tables";
import { jobApplications, postings } from "./tables";

export const listApplicants = procedure({
  access: ["hiring.read", "employer"],
  route: "GET /jobs/{id}/applicants",
  summary: "A job's applicants with the reasons of their match: those who wait first, and of those the best",
})
  .input(applicantQuery)
  .output(listOf(jobApplicant))
  .handler(async ({ input: { id, page, pageSize }, context }) => {
    const { db, actor } = context;
    const job = await findPosting(context, and(eq(postings.id, id), readablePostings(actor)));
    const all = await db
      .select({
        ...getTableColumns(jobApplications),
        first: candidates.first,
        last: candidates.last,
        visible: sql<boolean>`${visibleCandidates(actor, "one")}`,
      })
      .from(jobApplications)
      .innerJoin(candidates, eq(candidates.id, jobApplications.candidateId))
      .where(and(eq(jobApplications.postingId, id), personWithin(actor, candidates.id)))
      .orderBy(sql`${isLive}`, jobApplications.appliedAt, jobApplications.id);
    // Whoever applied again is listed once.
    const rows = [...new Map(all.map((row) => [row.candidateId, row])).values()];
    const wanted = found(await wantedBy(context, [job]));
    // The reasons tell of grades.
    const judged = isKeptFrom(actor, "cohorts.read") ? [] : rows.filter(({ visible }) => visible);
    const judge = await judgeOf(context, candidateIdsOf(judged), wanted.skills);
    const processOf = await processesOf(context, rows);
    const turn = ({ state, endedAt }: { state: string; endedAt: Date | null }): number =>
      state === "waiting" ? 0 : endedAt ? 2 : 1;
    const shown = rows
      .map((row) => ({
        ...row,
        state: applicationState(row, processOf(row), context.now),
        canTurnDown: mayTurnDown(row, processOf(row)),
        match: judge(row.candidateId, wanted)[0] ?? null,
      }))
      .sort((a, b) => turn(a) - turn(b) || (b.match?.score ?? 0) - (a.match?.score ?? 0))
      .slice((page - 1) * pageSize, page * pageSize);
    const summaries = await summarize(
      db,
      actor,
      shown.flatMap(({ visible, candidateId }) => (visible ? { id: candidateId } : [])),
    );
    const items = shown.map((row): JobApplicant => {
      const candidate = summaries.find((one) => one.id === row.candidateId) ?? null;
      const named = candidate ?? (row.state === "hired" ? row : null);
      return {
        ...row,
        candidate,
        name: named && fullName(named),
        note: candidate && row.note && (candidate.nameHidden ? withoutName(row.note, row) : row.note),
      };
    });
    return { items, total: rows.length };
  });

async function lockApplication(
  scope: ActorTransaction & { about(details: AuditDetails): void },
  id: string,
): Promise<{ application: JobApplicationRow; job: PostingDetails; person: LockedCandidate }> {
  const { db, actor } = scope;
  const which = and(eq(jobApplications.id, id), personWithin(actor, jobApplications.candidateId));
  const read = async () => found(await db.select().from(jobApplications).where(which));
  const { postingId, candidateId } = await read();
  const job = await findPosting(scope, and(eq(postings.id, postingId), readablePostings(actor)));
  const person = await lockCandidate(scope, eq(candidates.id, candidateId));
  scope.about({ candidateId, targetId: id });
  return { application: await read(), job, person };
}

export const turnDownApplicant = procedure({
  access: ["hiring.manage", "employer"],
  route: "POST /job-applications/{applicationId}/refusal",
  summary: "Tell an applicant no, unless an interview, a pending decision or an offer is open",
  audit: "job.applicant_turned_down",
})
  .input(turningDownInput)
  .output(done)
  .handler(async ({ input: { applicationId, note }, context }) => {
    const { application, job, person } = await lockApplication(context, applicationId);
    if (application.endedAt) return DONE;
    if (!mayTurnDown(application, await processBetween(context, application)))
      throw conflict("An interview, a pending decision or an offer is open. Please decide there.");
    await endApplications(context, [applicationId], "turned_down", note || null);
    await mailApplicationAnswer(context, person, { ...job, title: application.title }, "turned_down", note || null);
    return DONE;
  });

export const noteInvitation = procedure({
  access: ["hiring.manage"],
  route: "POST /job-applications/{applicationId}/invitation",
  summary:
    "Record that a company without a login wants to talk. The applicant is told, and the job's closing leaves them be",
  audit: "job.applicant_invited",
})
  .input(byApplication)
  .output(done)
  .handler(async ({ input: { applicationId }, context }) => {
    const { application, job, person } = await lockApplication(context, applicationId);
    if (application.endedAt) throw conflict("This application has ended.");
    if (job.hasLogin) throw conflict("This company can sign in. Arrange an interview instead.");
    if (applicationState(application, await processBetween(context, application), context.now) !== "waiting")
      return DONE;
    await updateRow(context.db, jobApplications, applicationId, { invitedAt: context.now });
    await mailInterest(context, person, job.company, application.title);
    return DONE;
  });

export async function applicantsAt(
  { db }: Scope,
  { viewer }: Asked<"applicantsAt">,
): Promise<Answered<"applicantsAt">> {
  const { id, first, last } = candidates;
  const rows = await db
    .select({ id, first, last, named: sql<boolean>`${nameIsShownTo(viewer)}`, requirementId: postings.requirementId })
    .from(jobApplications)
    .innerJoin(postings, eq(postings.id, jobApplications.postingId))
    .innerJoin(candidates, eq(id, jobApplications.candidateId))
    .where(and(eq(jobApplications.organizationId, organizationOf(viewer)), isLive, visibleCandidates(viewer, "one")))
    .orderBy(jobApplications.appliedAt);
  return rows.map((row) => ({
    id: row.id,
    requirementId: row.requirementId,
    name: fullName(row.named ? row : standIn(row.id)),
  }));
}
