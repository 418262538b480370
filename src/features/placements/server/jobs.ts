import { desc, eq } from "drizzle-orm";
import { findCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { undoListing } from "~/features/candidates/server/life/listing";
import { dropStages } from "~/features/candidates/server/life/stages";
import { lockCandidate } from "~/features/candidates/server/locks";
import { jobParts } from "~/features/placements/job-parts";
import {
  byPlacement,
  correctionInput,
  employment,
  jobEndInput,
  placementInput,
} from "~/features/placements/job-schemas";
import { byId, DONE, done } from "~/platform/fields";
import type { AuditDetails } from "~/platform/server/audit";
import type { ActorTransaction, Scope } from "~/platform/server/context";
import { mergeEdit } from "~/platform/server/edits";
import { conflict, found, invalid } from "~/platform/server/errors";
import { refuseIfHeld } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { followUpsOf } from "./follow-ups";
import { announceJobs, dateFault, isSameJob, type Job, jobsDiffer, newJob, saveJobs, termsFrom } from "./reported-jobs";
import { placements } from "./tables";

/** Latest first. */
export function jobsOf({ db }: Scope, candidateId: string): Promise<Job[]> {
  return db
    .select()
    .from(placements)
    .where(eq(placements.candidateId, candidateId))
    .orderBy(desc(placements.startsOn), desc(placements.recordedAt));
}

async function lockJob(scope: ActorTransaction & { about(details: AuditDetails): void }, id: string): Promise<Job> {
  const read = async () => found(await scope.db.select().from(placements).where(eq(placements.id, id)));
  const { id: candidateId } = await lockCandidate(scope, visibleCandidate(scope.actor, (await read()).candidateId));
  scope.about({ candidateId, targetId: id });
  return read();
}

/** The company and the candidate are told when such a job ends, which is the offer's business. */
function withoutOffer(job: Job): Job {
  if (job.offerId) throw conflict("This job came from an offer. End or reinstate the hire there.");
  return job;
}

async function checkDates(scope: Scope, job: Job, field: "startsOn" | "endedOn"): Promise<void> {
  const fault = dateFault(job, await schoolToday(scope));
  if (fault) throw invalid(field, fault);
}

const twice = (): Error => conflict("A job with this employer and start date is already on record.", "startsOn");

export const getEmployment = procedure({
  access: ["hiring.read"],
  route: "GET /candidates/{id}/employment",
  summary: "A person's jobs, and the follow-ups that have come due since they graduated",
})
  .input(byId)
  .output(employment)
  .handler(async ({ input, context }) => {
    const { id } = await findCandidate(context, input.id);
    return { jobs: await jobsOf(context, id), followUps: await followUpsOf(context, id) };
  });

export const addJob = procedure({
  access: ["hiring.manage"],
  route: "POST /candidates/{id}/placements",
  summary: "Record a job that did not come from an offer made here; a repeat changes nothing",
  audit: "placement.added",
})
  .input(placementInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    const { id: candidateId } = await lockCandidate(context, visibleCandidate(context.actor, input.id));
    const job = { ...newJob(context, candidateId, "admin", termsFrom(input)), evidence: input.evidence || null };
    await checkDates(context, job, "startsOn");
    const twin = (await jobsOf(context, candidateId)).find((other) => isSameJob(job, other));
    if (twin && jobsDiffer(twin, { ...job, id: twin.id })) throw twice();
    if (!twin) await saveJobs(context, [job], []);
    const { id } = twin ?? job;
    context.about({ candidateId, targetId: id });
    return { id };
  });

export const correctJob = procedure({
  access: ["hiring.manage"],
  route: "PUT /placements/{placementId}",
  summary: "Correct a job's facts; an offer that it came from stays as it was made",
  audit: "placement.corrected",
})
  .input(correctionInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const stored = await lockJob(context, input.placementId);
    const edit = mergeEdit(input, jobParts(stored), { role: "job title", startsOn: "start date", inField: "field" });
    const job = { ...stored, ...termsFrom(edit, stored), evidence: edit.evidence || null };
    await checkDates(context, job, "startsOn");
    const others = (await jobsOf(context, job.candidateId)).filter(({ id }) => id !== job.id);
    if (!isSameJob(job, stored) && others.some((other) => isSameJob(job, other))) throw twice();
    await saveJobs(context, [], [job]);
    return DONE;
  });

export const endJob = procedure({
  access: ["hiring.manage"],
  route: "PUT /placements/{placementId}/ending",
  summary: "Record that a job without an offer ended or never started",
  audit: "placement.ended",
})
  .input(jobEndInput)
  .output(done)
  .handler(async ({ input: { placementId, ending, endedOn, reason }, context }) => {
    const job = { ...withoutOffer(await lockJob(context, placementId)), ending, endedOn, endReason: reason };
    await checkDates(context, job, "endedOn");
    await saveJobs(context, [], [job]);

    return DONE;
  });

export const reinstateJob = procedure({
  access: ["hiring.manage"],
  route: "DELETE /placements/{placementId}/ending",
  summary: "Take back the end of a job without an offer",
  audit: "placement.reinstated",
})
  .input(byPlacement)
  .output(done)
  .handler(async ({ input, context }) => {
    const job = withoutOffer(await lockJob(context, input.placementId));
    await saveJobs(context, [], [{ ...job, ending: null, endedOn: null, endReason: null }]);
    return DONE;
  });

export const deleteJob = procedure({
  access: ["hiring.manage"],
  route: "DELETE /placements/{placementId}",
  summary: "Delete a job that was recorded by mistake",
  audit: "placement.deleted",
})
  .input(byPlacement)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id, candidateId } = withoutOffer(await lockJob(context, input.placementId));
    await refuseIfHeld(context, { candidateId });
    await context.db.delete(placements).where(eq(placements.id, id));
    await announceJobs(context, "deleted", [{ id, candidateId }]);
    await dropStages(context, [{ candidateId, causeId: id }], ["hired"]);
    await undoListing(context, [{ candidateId, causeId: id }]);
    return DONE;
  });
