import { and, eq } from "drizzle-orm";
import { journeyWithin } from "~/features/accounts/server/reach";
import { findVisibleCase } from "~/features/admissions/server/access";
import type { Case } from "~/features/admissions/server/case-key";
import { rowsOfCase } from "~/features/admissions/server/case-key";
import { caseOfLink, lockCase } from "~/features/admissions/server/status-link";
import { admissionCases, stepDocuments } from "~/features/admissions/server/tables";
import { documentVerdict } from "~/features/admissions/steps/case-schemas";
import { documentInput } from "~/features/admissions/steps/status-schemas";
import { documentFor } from "~/features/admissions/steps/waits";
import { checkAnswerFile } from "~/features/candidates/server/field-answers";
import { noteChange } from "~/features/candidates/server/life/changes";
import { byId, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import type { ActorScope, Scope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { insertRow, updateRow } from "~/platform/server/database/rows";
import { conflict, found, invalid } from "~/platform/server/errors";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { deleteFiles, keepFile, stageFile } from "~/platform/server/files/stored-files";
import { isUnderHold } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import type { RateLimit } from "~/platform/server/rate-limit";
import { classroomLimit, enforceLimit } from "~/platform/server/rate-limit";
import { files } from "~/platform/server/tables";
import { noteStep, refuseUnlessUnderway } from "./case-steps";
import { readPlan } from "./plans";
import { reopenStep, workOf } from "./work";

/** Each is a file of up to 10 MB. */
const PER_APPLICANT: RateLimit = { name: "step-documents", max: 40, minutes: 60 };

async function askedItem(scope: Scope, standing: Case, itemId: string): Promise<{ stepId: string; label: string }> {
  const step = (await readPlan(scope, standing.programmeId)).steps.find(({ id }) => id === standing.stepId);
  const item = step?.kind === "documents" && step.documents.find(({ id }) => id === itemId);
  if (!item || documentFor((await workOf(scope, standing)).documents, step.id, itemId)?.state === "accepted")
    throw conflict(t`We do not need this document now.`);
  return { stepId: step.id, label: item.label };
}

export const uploadStepDocument = procedure({
  access: "anyone",
  route: "POST /application-status/{token}/documents",
  summary: "Upload a document that one's present step asks for, in place of any that is not accepted (multipart)",
  limit: classroomLimit("step-uploads"),
})
  .input(documentInput)
  .output(done)
  .handler(async ({ input: { token, itemId, file }, context }) => {
    const read = await caseOfLink(context, token);
    await askedItem(context, read, itemId);
    await enforceLimit(context, PER_APPLICANT, read.candidateId);
    const staged = await stageFile(context, await checkAnswerFile(file, "file"));
    await inTransaction(context, async (scope) => {
      const { standing } = await lockCase(scope, () => caseOfLink(scope, token));
      const [{ candidateId, programmeId }, item] = [standing, await askedItem(scope, standing, itemId)];
      const earlier = documentFor((await workOf(scope, standing)).documents, item.stepId, itemId);
      // It may be somebody else's papers, sent by mistake.
      if (earlier?.fileId && !(await isUnderHold(scope, { candidateId })))
        await deleteFiles(scope, eq(files.id, earlier.fileId));
      const fileId = await keepFile(scope, staged, { candidateId });
      await insertRow(scope.db, stepDocuments, {
        candidateId,
        programmeId,
        ...item,
        itemId,
        fileId,
        sentAt: scope.now,
      });
      await noteChange(scope, "admission", [candidateId]);
    });
    return DONE;
  });

async function findDocument({ db, actor }: ActorScope, id: string): Promise<typeof stepDocuments.$inferSelect> {
  const visible = journeyWithin(actor, stepDocuments.candidateId, stepDocuments.programmeId);
  return found(
    await db
      .select()
      .from(stepDocuments)
      .where(and(eq(stepDocuments.id, id), visible)),
  );
}

export const downloadStepDocument = procedure({
  access: ["admissions.decide"],
  route: "GET /admission-documents/{id}/file",
  summary: "Download a document that an applicant has sent",
  audit: "admission_document.read",
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input, context }) => {
    const { candidateId, fileId } = await findDocument(context, input.id);
    context.about({ candidateId, targetId: input.id });
    return downloadFile(context, fileId);
  });

export const checkStepDocument = procedure({
  access: ["admissions.decide"],
  route: "PUT /admission-documents/{id}",
  summary: "Accept an applicant's document, or ask for it again with a reason",
  audit: "admission_document.checked",
})
  .input(documentVerdict)
  .output(done)
  .handler(async ({ input: { id, state, reason }, context }) => {
    const locked = await lockCase(context, async () =>
      findVisibleCase(context, rowsOfCase(admissionCases, await findDocument(context, id))),
    );
    const [{ standing }, sent] = [locked, await findDocument(context, id)];
    context.about({ candidateId: sent.candidateId, targetId: id });
    if (state === "returned" && !reason) throw invalid("reason", "Please tell them what is wrong with it.");
    if (documentFor((await workOf(context, standing)).documents, sent.stepId, sent.itemId)?.id !== id)
      throw conflict("They have sent another file meanwhile. Please look at that one.");
    if (sent.state === state) return DONE;
    refuseUnlessUnderway(standing);
    const verdict = {
      state,
      reason: state === "returned" ? reason : null,
      checkedBy: context.actor.id,
      checkedAt: context.now,
    };
    await updateRow(context.db, stepDocuments, id, verdict);
    if (state === "returned") await reopenStep(context, standing, sent.stepId, "done");
    await noteStep(context, locked);
    return DONE;
  });
