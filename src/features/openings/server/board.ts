import type { SQL } from "drizzle-orm";
import { and, desc, eq, gte, isNull, or, sql } from "drizzle-orm";
import type { Candidate } from "~/features/candidates/server/access";
import { visibleCandidates } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates, isTrainee } from "~/features/candidates/server/tables";
import { cancelUpcoming } from "~/features/interviews/server/cancellations";
import { processBetween, processesOf } from "~/features/interviews/server/processes";
import { interviews } from "~/features/interviews/server/tables";
import { applicationState, mayApplyAfter } from "~/features/openings/application-rules";
import { type BoardJob, boardJob, boardQuery, byApplication, jobApplicationInput } from "~/features/openings/schemas";
import { judgeOf, wantedBy } from "~/features/talent/server/judging";
import { byId, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import { t } from "~/platform/macros";
import type { ActorScope, Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { onlyRow } from "~/platform/server/database/connection";
import { matchesWords } from "~/platform/server/database/listing";
import { conflict, found, notFound } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { endApplications } from "./closing";
import { isOffTheMarket } from "./hires";
import { mailNewApplicant } from "./mail";
import type { PostingDetails } from "./posting-details";
import { findPosting, holdCompany, postingCompany, postingState, selectPostings } from "./posting-details";
import type { JobApplicationRow } from "./tables";
import { jobApplications, leads, postings } from "./tables";

/** The student's own record, if the board is for them. */
async function findTrainee({ db, actor }: ActorScope): Promise<Candidate | undefined> {
  return (
    await db
      .select()
      .from(candidates)
      .where(and(visibleCandidates(actor), isTrainee))
  )[0];
}

/** One that goes on comes first, and then the latest. */
function applicationsOf({ db }: Scope, candidateId: string): Promise<JobApplicationRow[]> {
  return db
    .select()
    .from(jobApplications)
    .where(eq(jobApplications.candidateId, candidateId))
    .orderBy(desc(jobApplications.endedAt));
}

const isOnTheMarket = async ({ db }: Scope, id: string): Promise<boolean> =>
  (await db.$count(candidates, and(eq(candidates.id, id), isOffTheMarket))) === 0;

/** With the reasons that the company gets for them. */
async function judgedFor(scope: Scope, person: Candidate, jobs: PostingDetails[]): Promise<BoardJob[]> {
  const { db } = scope;
  const wanted = await wantedBy(scope, jobs);
  const judge = await judgeOf(
    scope,
    [person.id],
    wanted.flatMap(({ skills }) => skills),
  );
  const theirs = await applicationsOf(scope, person.id);
  const isLooking = await isOnTheMarket(scope, person.id);
  const noted = await db.select().from(leads).where(eq(leads.candidateId, person.id));
  const processOf = await processesOf(scope, theirs);
  return wanted.map((job) => {
    const earlier = theirs.find(({ postingId }) => postingId === job.id);
    return {
      ...job,
      skills: job.skills.map(({ name }) => name),
      match: found(judge(person.id, job)),
      application: earlier ? applicationState(earlier, processOf(earlier), scope.now, "student") : null,
      noted: noted.some(({ postingId }) => postingId === job.id),
      canApply: job.state === "open" && !job.url && isLooking && mayApplyAfter(earlier),
    };
  });
}

export const listBoard = procedure({
  access: ["student"],
  route: "GET /me/jobs",
  summary: "The open jobs, ranked for the student, with the reasons",
})
  .input(boardQuery)
  .output(listOf(boardJob))
  .handler(async ({ input: { q, workplace, employmentType, page, pageSize }, context }) => {
    const [person, today] = [await findTrainee(context), await schoolToday(context)];
    if (!person) return { items: [], total: 0 };
    const matching = and(
      eq(postingState(today), "open"),
      workplace && eq(postings.workplace, workplace),
      employmentType && eq(postings.employmentType, employmentType),
      matchesWords([postings.title, postingCompany, postings.location, postings.skills], q),
    );
    const open = await selectPostings(context.db, today, matching).orderBy(desc(postings.postedAt), postings.id);
    const ranked = (await judgedFor(context, person, open)).sort((a, b) => b.match.score - a.match.score);
    return { items: ranked.slice((page - 1) * pageSize, page * pageSize), total: ranked.length };
  });

export const getBoardJob = procedure({
  access: ["student"],
  route: "GET /me/jobs/{id}",
  summary: "Read an open job, or a closed one that the student applied for",
})
  .input(byId)
  .output(boardJob)
  .handler(async ({ input, context }) => {
    const person = found(await context.db.select().from(candidates).where(visibleCandidates(context.actor)));
    const stored = await findPosting(context, eq(postings.id, input.id));
    const job = found(await judgedFor(context, person, [stored]));
    const isOnBoard = job.state === "open" && (await findTrainee(context));
    // Words that the school has yet to approve reach no applicant either.
    if (!isOnBoard && (!job.application || stored.held)) throw notFound(t`This job is no longer on the board.`);
    return job;
  });

export const applyForJob = procedure({
  access: ["student"],
  route: "PUT /me/jobs/{id}/application",
  summary: "Apply with one's profile, which that company alone can then open. A repeat changes nothing",
  limit: { name: "job-applications", max: 60, minutes: 60 },
  audit: "job.applied_for",
})
  .input(jobApplicationInput)
  .output(byId)
  .handler(async ({ input: { id: postingId, note }, context }) => {
    const { db, actor, now } = context;
    const person = await lockCandidate(context, and(visibleCandidates(actor), isTrainee));
    context.about({ candidateId: person.id, targetId: postingId });
    const { organizationId } = await findPosting(context, eq(postings.id, postingId));
    if (organizationId) await holdCompany(context, organizationId);
    // So that it cannot close between this check and the insert.
    await db.select({ id: postings.id }).from(postings).where(eq(postings.id, postingId)).for("share");
    const job = await findPosting(context, eq(postings.id, postingId));
    const earlier = (await applicationsOf(context, person.id)).find((one) => one.postingId === postingId);
    if (earlier && !earlier.endedAt) return earlier;
    if (job.state !== "open") throw conflict(t`This job is no longer on the board.`);
    if (job.url || !job.organizationId) throw conflict(t`Please apply for this job on the company's own site.`);
    if (!mayApplyAfter(earlier)) throw conflict(t`The company has already answered your application for this job.`);
    const party = { candidateId: person.id, organizationId: job.organizationId };
    if (!(await isOnTheMarket(context, person.id)) || (await processBetween(context, party)).state === "hired")
      throw conflict(t`You have a job on record. If you are looking again, please tell the school first.`);
    await mailNewApplicant(context, job, person);
    const row = { ...party, postingId, title: job.title, note: note || null, appliedAt: now };
    return onlyRow(await db.insert(jobApplications).values(row).returning());
  });

/** Those since they first applied there, unless they are for a requirement that they did not apply for. */
function roundsThatFollowed(applied: JobApplicationRow[], organizationId: string): SQL | undefined {
  const wanted = sql`(select requirement_id from ${postings} where ${isAnyOf(
    postings.id,
    applied.map(({ postingId }) => postingId),
  )})`;
  return and(
    eq(interviews.organizationId, organizationId),
    gte(interviews.createdAt, new Date(Math.min(...applied.map(({ appliedAt }) => +appliedAt)))),
    or(isNull(interviews.requirementId), sql`${interviews.requirementId} in ${wanted}`),
  );
}

export const withdrawJobApplication = procedure({
  access: ["student"],
  route: "POST /job-applications/{applicationId}/withdrawal",
  summary: "Withdraw an application. Interviews to come that followed from it are canceled",
  audit: "job.application_withdrawn",
})
  .input(byApplication)
  .output(done)
  .handler(async ({ input, context }) => {
    const { actor } = context;
    const { id: candidateId } = await lockCandidate(context, visibleCandidates(actor));
    const theirs = await applicationsOf(context, candidateId);
    const { id, organizationId, appliedAt, endedAt } = found(theirs.filter((one) => one.id === input.applicationId));
    context.about({ candidateId, targetId: id });
    if (endedAt) return DONE;
    await endApplications(context, [id], "withdrawn");
    const beside = theirs.filter(
      (one) => one.organizationId === organizationId && (!one.endedAt || one.endedAt >= appliedAt),
    );
    if (beside.every((one) => one.id === id || one.endedAt))
      await cancelUpcoming(context, candidateId, "candidate", roundsThatFollowed(beside, organizationId));
    return DONE;
  });
