import { eq } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import { recordPath } from "~/features/candidates/paths";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { undoStages } from "~/features/candidates/server/life/stages";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import {
  type FollowUpReply,
  followUpQuestion,
  followUpReceipt,
  followUpReply,
} from "~/features/placements/job-schemas";
import { cohorts, programmes } from "~/features/school/server/tables";
import { byToken } from "~/platform/fields";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { conflict, found, invalid } from "~/platform/server/errors";
import { readLinkTarget } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit } from "~/platform/server/rate-limit";
import { schoolToday } from "~/platform/server/settings";
import { FOLLOW_UP_LINK } from "./follow-ups";
import { jobsOf } from "./jobs";
import { lapseOffer } from "./lapses";
import { checkedPay } from "./pay";
import { dateFault, isSameJob, type Job, newJob, saveJobs, termsFrom } from "./reported-jobs";
import { followUps } from "./tables";

type Change = Exclude<FollowUpReply, { situation: "same_job" }>;

async function openFollowUp(
  scope: Scope,
  token: string,
): Promise<{ followUp: typeof followUps.$inferSelect; first: string; courseName: string }> {
  return found(
    await scope.db
      .select({ followUp: followUps, first: candidates.first, courseName: programmes.name })
      .from(followUps)
      .innerJoin(candidates, eq(candidates.id, followUps.candidateId))
      .innerJoin(cohorts, eq(cohorts.id, followUps.cohortId))
      .innerJoin(programmes, eq(programmes.id, cohorts.programmeId))
      .where(eq(followUps.id, await readLinkTarget(scope, FOLLOW_UP_LINK, token))),
  );
}

/** The one that the graduate is asked about: of those that stand, the latest, and in the field if there is one. */
function knownJob(jobs: Job[]): Job | undefined {
  const standing = jobs.filter(({ ending }) => !ending);
  return standing.find(({ inField }) => inField) ?? standing[0];
}

/** The job on record as the reply ends it. A new job need not end it, since somebody can have two. */
function endedJob(job: Job, { situation, leftOn, neverStarted }: Change, today: string): Job | undefined {
  if (!leftOn && !neverStarted) {
    if (situation === "new_job") return undefined;
    throw invalid("leftOn", t`Please enter your last day there, or say that you never started.`);
  }
  const end = neverStarted
    ? ({ ending: "never_started", endedOn: today } as const)
    : ({ ending: "ended", endedOn: leftOn ?? today } as const);
  const ended = { ...job, ...end, endReason: /* @english */ "Reported by the graduate in a follow-up." };
  const fault = dateFault(ended, today);
  if (fault) throw invalid("leftOn", fault);
  return ended;
}

/** A hire made here holds an opening, so somebody should know that it is free again. */
async function reportEndedHire(scope: TransactionScope, candidate: LockedCandidate, offerId: string): Promise<void> {
  await undoStages(scope, [{ candidateId: candidate.id, causeId: offerId }], ["hired"]);
  await lapseOffer(scope, { id: offerId, candidateId: candidate.id });
  const url = signInLink(scope.services.config.publicUrl, recordPath(candidate.id));
  await mailStaff(scope, "hiring.manage", { candidateId: candidate.id }, () => ({
    subject: `${fullName(candidate)} is no longer in their job`,
    blocks: [
      "They said so in a follow-up. The hire is on record as over, and its position is open again. The company has not been told.",
      { label: "Open their record", url },
    ],
  }));
}

async function applyChange(
  scope: TransactionScope,
  candidate: LockedCandidate,
  jobs: Job[],
  reply: Change,
): Promise<void> {
  const today = await schoolToday(scope);
  const known = knownJob(jobs);
  const ended = known && endedJob(known, reply, today);
  const added = reply.situation === "new_job" ? [newJob(scope, candidate.id, "graduate", termsFrom(reply))] : [];
  for (const job of added) {
    const fault = dateFault(job, today);
    if (fault) throw invalid("startsOn", fault);
    if (jobs.some((other) => !other.ending && isSameJob(job, other)))
      throw conflict(t`We already have this job on record. Please choose the first answer above.`, "employerName");
  }
  await saveJobs(scope, added, ended ? [ended] : [], { relists: reply.situation === "seeking" });
  if (ended?.offerId) await reportEndedHire(scope, candidate, ended.offerId);
}

export const getFollowUp = procedure({
  access: "anyone",
  route: "GET /follow-ups/{token}",
  summary: "See what a mailed follow-up asks",
})
  .input(byToken)
  .output(followUpQuestion)
  .handler(async ({ input, context }) => {
    const { followUp, first, courseName } = await openFollowUp(context, input.token);
    const answered = followUp.answer !== null;
    const job = answered ? undefined : knownJob(await jobsOf(context, followUp.candidateId));
    const shown = job && { employerName: job.employerName ?? "", role: job.role, hasPay: job.yearlyPayCents !== null };
    return { first, courseName, answered, knownJob: shown ?? null };
  });

export const answerFollowUp = procedure({
  access: "anyone",
  route: "POST /follow-ups/{token}",
  summary: "Answer a mailed follow-up; only the first answer counts",
  limit: classroomLimit("follow-up"),
  audit: "follow_up.answered",
})
  .input(followUpReply)
  .output(followUpReceipt)
  .handler(async ({ input, context }) => {
    const { id, candidateId } = (await openFollowUp(context, input.token)).followUp;
    const candidate = await lockCandidate(context, eq(candidates.id, candidateId));
    context.about({ candidateId, targetId: id });
    if ((await openFollowUp(context, input.token)).followUp.answer) return { recorded: false };
    const jobs = await jobsOf(context, candidateId);
    const known = knownJob(jobs);
    if (input.situation !== "same_job") await applyChange(context, candidate, jobs, input);
    else if (!known) throw invalid("situation", t`We have no job on record for you. Please tell us about it.`);
    else if (known.yearlyPayCents === null) await saveJobs(context, [], [{ ...known, ...checkedPay(input) }]);
    const answer = input.situation === "same_job" || input.situation === "new_job" ? "employed" : input.situation;
    await context.db
      .update(followUps)
      .set({ answer, answeredAt: context.now, source: "graduate" })
      .where(eq(followUps.id, id));
    return { recorded: true };
  });
