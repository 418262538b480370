// Staff's decisions on pay stubs and employers' answers.
import { and, asc, eq, isNotNull, isNull, lt, or } from "drizzle-orm";
import { lockCandidate, lockCandidates } from "~/features/candidates/server/locks";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { proof } from "~/features/funders/gap-schemas";
import { EMPLOYER_DAYS } from "~/features/funders/labels";
import { saveJobs } from "~/features/placements/server/reported-jobs";
import { placements } from "~/features/placements/server/tables";
import { DAY_MS } from "~/platform/durations";
import { id as anId, byId, DONE, done } from "~/platform/fields";
import { listOf, listQuery } from "~/platform/lists";
import type { AuditDetails } from "~/platform/server/audit";
import { inTransaction, type Scope, type TransactionScope } from "~/platform/server/context";
import { fetchPage } from "~/platform/server/database/listing";
import { updateRow } from "~/platform/server/database/rows";
import { conflict, found } from "~/platform/server/errors";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { deleteFiles } from "~/platform/server/files/stored-files";
import { isUnderHold } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { files } from "~/platform/server/tables";
import { formatDate } from "~/platform/time";
import { asShown } from "./employers";
import { PROOF_WAITS } from "./known-work";
import { jobProofs } from "./tables";

type ProofRow = typeof jobProofs.$inferSelect;

export const listProofs = procedure({
  access: ["funders.manage"],
  route: "GET /job-proofs",
  summary:
    "List the pay stubs and employers' answers that wait for staff, oldest first, or those that were accepted for a person",
})
  .input(listQuery.omit({ q: true }).extend({ acceptedFor: anId.optional() }))
  .output(listOf(proof))
  .handler(async ({ input, context: { db } }) => {
    const matching = input.acceptedFor
      ? and(eq(jobProofs.candidateId, input.acceptedFor), isNotNull(jobProofs.acceptedAt))
      : and(PROOF_WAITS, or(isNotNull(jobProofs.fileId), isNotNull(jobProofs.verdict)));
    const select = () =>
      db
        .select({ row: jobProofs, job: placements, name: candidateName })
        .from(jobProofs)
        .innerJoin(placements, eq(placements.id, jobProofs.placementId))
        .innerJoin(candidates, eq(candidates.id, jobProofs.candidateId))
        .where(matching)
        .$dynamic();
    const page = await fetchPage(db, select, [asc(jobProofs.givenAt), asc(jobProofs.id)], input);
    const items = page.items.map(({ row, job, name }) => ({
      ...{ ...row, job, candidate: { id: row.candidateId, name } },
      fileUrl: row.fileId && `/api/v1/job-proofs/${row.id}/file`,
    }));
    return { ...page, items };
  });

const findProof = async ({ db }: Scope, id: string): Promise<ProofRow> =>
  found(await db.select().from(jobProofs).where(eq(jobProofs.id, id)));

async function lockProof(
  scope: TransactionScope & { about(details: AuditDetails): void },
  id: string,
): Promise<ProofRow> {
  const person = await lockCandidate(scope, eq(candidates.id, (await findProof(scope, id)).candidateId));
  scope.about({ candidateId: person.id, targetId: id });
  return findProof(scope, id);
}

export const acceptProof = procedure({
  access: ["funders.manage"],
  route: "POST /job-proofs/{id}/acceptance",
  summary: "Accept a proof, which becomes the evidence of its job",
  audit: "job_proof.accepted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { placementId, acceptedAt, declinedAt, fileId, verdict, signedBy, employerEmail, jobShown } = await lockProof(
      context,
      id,
    );
    if (acceptedAt) return DONE;
    if (declinedAt) throw conflict("This proof has been declined.");
    if (!placementId) throw conflict("Its job has been deleted.");
    if (!fileId && verdict !== "confirmed") throw conflict("The employer has not confirmed this job.");
    const job = found(await context.db.select().from(placements).where(eq(placements.id, placementId)));
    if (jobShown && jobShown !== asShown(job))
      throw conflict(`The job has changed since. The employer confirmed: ${jobShown}.`);
    const what = fileId ? "Pay stub" : `Confirmed by ${signedBy} (${employerEmail})`;
    const evidence = [job.evidence, `${what}, accepted on ${formatDate(await schoolToday(context))}.`]
      .filter(Boolean)
      .join(" ");
    await saveJobs(context, [], [{ ...job, evidence: evidence.slice(0, 1000) }], { relists: false });
    await updateRow(context.db, jobProofs, id, { acceptedAt: context.now });
    return DONE;
  });

export const declineProof = procedure({
  access: ["funders.manage"],
  route: "POST /job-proofs/{id}/refusal",
  summary: "Decline a proof. Its job lacks one again, and the person can be asked anew",
  audit: "job_proof.declined",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const row = await lockProof(context, id);
    if (row.acceptedAt) throw conflict("This proof has been accepted. Correct the job's evidence on their record.");
    if (!row.declinedAt) await updateRow(context.db, jobProofs, id, { declinedAt: context.now });
    return DONE;
  });

export const downloadStub = procedure({
  access: ["funders.manage"],
  route: "GET /job-proofs/{id}/file",
  summary: "Open a pay stub",
  audit: "job_proof.opened",
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input: { id }, context }) => {
    const { candidateId, fileId } = await findProof(context, id);
    context.about({ candidateId, targetId: id });
    return downloadFile(context, fileId);
  });

/** Gives up on silent employers, and deletes the proofs of jobs that have been deleted. */
export async function tendProofs(outer: Scope): Promise<void> {
  const { employerEmail, verdict, givenAt } = jobProofs;
  const silent = and(
    PROOF_WAITS,
    isNotNull(employerEmail),
    isNull(verdict),
    lt(givenAt, new Date(+outer.now - EMPLOYER_DAYS * DAY_MS)),
  );
  await outer.db.update(jobProofs).set({ declinedAt: outer.now }).where(silent);
  for (const { id, candidateId, fileId } of await outer.db
    .select()
    .from(jobProofs)
    .where(isNull(jobProofs.placementId)))
    await inTransaction(outer, async (scope) => {
      await lockCandidates(scope, eq(candidates.id, candidateId));
      if (await isUnderHold(scope, { candidateId })) return;
      await scope.db.delete(jobProofs).where(eq(jobProofs.id, id));
      if (fileId) await deleteFiles(scope, eq(files.id, fileId));
    });
}
