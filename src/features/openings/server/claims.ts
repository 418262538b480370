import type { SQL } from "drizzle-orm";
import { and, asc, eq, getTableColumns } from "drizzle-orm";
import type { z } from "zod";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { visibleCandidate, visibleCandidates } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { byClaim, claim, claimConfirmationInput, claimDismissalInput } from "~/features/openings/search-schemas";
import { jobInput } from "~/features/placements/job-schemas";
import { pay } from "~/features/placements/pay";
import { jobsOf } from "~/features/placements/server/jobs";
import { dateFault, isSameJob, newJob, saveJobs, termsFrom } from "~/features/placements/server/reported-jobs";
import { byId, DONE, done } from "~/platform/fields";
import { listOf, listQuery } from "~/platform/lists";
import { t } from "~/platform/macros";
import type { AuditDetails } from "~/platform/server/audit";
import type { ActorTransaction, Scope } from "~/platform/server/context";
import type { Database } from "~/platform/server/database/connection";
import { fetchPage } from "~/platform/server/database/listing";
import { insertRow, updateRow } from "~/platform/server/database/rows";
import { conflict, found, invalid } from "~/platform/server/errors";
import { refuseIfHeld } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { mailClaim, mailClaimDecision } from "./mail";
import { jobClaims } from "./tables";

export function selectClaims(db: Database, which: SQL | undefined) {
  return db
    .select({ ...getTableColumns(jobClaims), candidate: { id: candidates.id, name: candidateName } })
    .from(jobClaims)
    .innerJoin(candidates, eq(candidates.id, jobClaims.candidateId))
    .where(which)
    .$dynamic();
}

export const listWaitingClaims = procedure({
  access: ["hiring.read"],
  route: "GET /job-claims",
  summary: "The jobs that students say they got, and that wait to be confirmed, oldest first",
})
  .input(listQuery.omit({ q: true }))
  .output(listOf(claim))
  .handler(({ input, context: { db, actor } }) =>
    fetchPage(
      db,
      () => selectClaims(db, and(eq(jobClaims.state, "waiting"), visibleCandidates(actor))),
      [asc(jobClaims.claimedAt), asc(jobClaims.id)],
      input,
    ),
  );

async function checkedJob(
  scope: Scope,
  candidateId: string,
  given: z.output<typeof jobInput>,
): Promise<ReturnType<typeof newJob>> {
  const job = newJob(scope, candidateId, "graduate", termsFrom(given));
  const fault = dateFault(job, await schoolToday(scope));
  if (fault) throw invalid("startsOn", fault);
  return job;
}

export const claimJob = procedure({
  access: ["student"],
  route: "POST /me/job-claims",
  summary: "Say that one got a job, for the school to confirm. The same employer and start date again correct it",
  limit: { name: "job-claims", max: 20, minutes: 60 },
  audit: "job.claimed",
})
  .input(jobInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    const { db, actor, now } = context;
    const person = await lockCandidate(context, visibleCandidates(actor));
    const { id, ...job } = await checkedJob(context, person.id, input);
    if ((await jobsOf(context, person.id)).some((other) => !other.ending && isSameJob(job, other)))
      throw conflict(t`We already have this job on record.`, "employerName");
    const waiting = await db
      .select()
      .from(jobClaims)
      .where(and(eq(jobClaims.candidateId, person.id), eq(jobClaims.state, "waiting")));
    const twin = waiting.find((other) => isSameJob(job, other));
    const row = { ...job, employerName: input.employerName };
    context.about({ candidateId: person.id, targetId: twin?.id ?? id });
    await (twin
      ? updateRow(db, jobClaims, twin.id, { ...row, revision: twin.revision + 1 })
      : insertRow(db, jobClaims, { ...row, id, claimedAt: now }));
    if (!twin) await mailClaim(context, person, input.employerName);
    return twin ?? { id };
  });

async function lockClaim(
  scope: ActorTransaction & { about(details: AuditDetails): void },
  id: string,
): Promise<{ stored: typeof jobClaims.$inferSelect; person: LockedCandidate }> {
  const read = async () => found(await scope.db.select().from(jobClaims).where(eq(jobClaims.id, id)));
  const person = await lockCandidate(scope, visibleCandidate(scope.actor, (await read()).candidateId));
  scope.about({ candidateId: person.id, targetId: id });
  return { stored: await read(), person };
}

export const confirmClaim = procedure({
  access: ["hiring.manage"],
  route: "POST /job-claims/{claimId}/confirmation",
  summary: "Make it a placement, with these facts. One that is on record by now is not added twice",
  audit: "placement.added",
})
  .input(claimConfirmationInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { stored, person } = await lockClaim(context, input.claimId);
    if (stored.state === "confirmed") return DONE;
    if (stored.state === "dismissed")
      throw conflict("A colleague has dismissed this. If the job is real, add it to their record.");
    if ((input.revision ?? stored.revision) !== stored.revision)
      throw conflict("The student has changed this since you opened it. Please load the page again.");
    const job = { ...(await checkedJob(context, person.id, input)), evidence: input.evidence || null };
    const twin = (await jobsOf(context, person.id)).find((other) => isSameJob(job, other));
    if (twin?.ending) throw conflict("This job is on record as over. Reinstate it there, and then confirm this.");
    // One that is on record gains what it lacks.
    const filled = twin && {
      ...twin,
      ...pay.parse(twin.yearlyPayCents === null ? job : twin),
      role: twin.role || job.role,
      evidence: twin.evidence ?? job.evidence,
    };
    await (filled ? saveJobs(context, [], [filled]) : saveJobs(context, [job], []));
    const confirmed = { ...termsFrom(input), employerName: input.employerName };
    await updateRow(context.db, jobClaims, stored.id, {
      ...confirmed,
      state: "confirmed",
      placementId: (twin ?? job).id,
    });
    await mailClaimDecision(context, person, input.employerName);
    return DONE;
  });

export const dismissClaim = procedure({
  access: ["hiring.manage"],
  route: "POST /job-claims/{claimId}/dismissal",
  summary: "Say why it is no placement. The student is mailed",
  audit: "job.claim_dismissed",
})
  .input(claimDismissalInput)
  .output(done)
  .handler(async ({ input: { claimId, reason }, context }) => {
    const { stored, person } = await lockClaim(context, claimId);
    if (stored.state === "dismissed") return DONE;
    if (stored.state === "confirmed")
      throw conflict("A colleague has confirmed this. End or delete the job on their record instead.");
    await updateRow(context.db, jobClaims, claimId, { state: "dismissed", dismissedBecause: reason });
    await mailClaimDecision(context, person, stored.employerName, reason);
    return DONE;
  });

export const withdrawClaim = procedure({
  access: ["student"],
  route: "DELETE /job-claims/{claimId}",
  summary: "Take back a job that is not confirmed",
  audit: "job.claim_withdrawn",
})
  .input(byClaim)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id, state, candidateId } = (await lockClaim(context, input.claimId)).stored;
    if (state === "confirmed")
      throw conflict(t`The school has confirmed this job. If it is wrong, please tell the school.`);
    await refuseIfHeld(context, { candidateId });
    await context.db.delete(jobClaims).where(eq(jobClaims.id, id));
    return DONE;
  });
