// A former student's answers, by their link.
import { randomUUID } from "node:crypto";
import { eq, type SQL, sql } from "drizzle-orm";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { BAD_STUB, type WorkAnswer, workAnswer, workQuestion } from "~/features/funders/gap-schemas";
import { quarterEnd } from "~/features/funders/quarters";
import { jobsOf } from "~/features/placements/server/jobs";
import { checkedPay } from "~/features/placements/server/pay";
import {
  dateFault,
  endFault,
  isSameJob,
  type Job,
  jobsDiffer,
  newJob,
  saveJobs,
  termsFrom,
} from "~/features/placements/server/reported-jobs";
import { byToken, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { writeAudit } from "~/platform/server/audit";
import { inTransaction, type Scope, type TransactionScope } from "~/platform/server/context";
import { insertRow, updateRow } from "~/platform/server/database/rows";
import { conflict, found, invalid } from "~/platform/server/errors";
import { keepFile, type StagedFile, stageFile } from "~/platform/server/files/stored-files";
import { checkPaper } from "~/platform/server/files/uploads";
import { readLink } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit } from "~/platform/server/rate-limit";
import { schoolToday } from "~/platform/server/settings";
import { formatDate } from "~/platform/time";
import { noteNoWork, openQuestions, settleQuestions, WORK_LINK } from "./asking";
import { askEmployer } from "./employers";
import { jobProofs, workQuestions } from "./tables";

async function whoseLink(scope: Scope, token: string): Promise<SQL> {
  const { candidateId } = await readLink(scope, WORK_LINK, token);
  return candidateId ? eq(candidates.id, candidateId) : sql`false`;
}

export const getWorkQuestion = procedure({
  access: "anyone",
  route: "GET /work-questions/{token}",
  summary: "See what a former student is asked next about their work",
})
  .input(byToken)
  .output(workQuestion)
  .handler(async ({ input, context }) => {
    const { id: candidateId, first } = found(
      await context.db
        .select()
        .from(candidates)
        .where(await whoseLink(context, input.token)),
    );
    const [question] = await openQuestions(context, candidateId);
    if (!question) return { first, next: null };
    const { id, quarter, placementId } = question;
    if (quarter) return { first, next: { about: "quarter", id, from: quarter, to: quarterEnd(quarter) } };
    const job = found((await jobsOf(context, candidateId)).filter((one) => one.id === placementId));
    return {
      first,
      next: { about: "job", id, employerName: job.employerName ?? "", hasPay: job.yearlyPayCents !== null },
    };
  });

/** @english */
const endedOn = (lastDay: string | undefined): Partial<Job> =>
  lastDay ? { ending: "ended", endedOn: lastDay, endReason: "Reported by the former student." } : {};

async function addWork(
  scope: TransactionScope,
  candidateId: string,
  quarter: string,
  answer: Extract<WorkAnswer, { answer: "worked" }>,
): Promise<void> {
  const today = await schoolToday(scope);
  const job = { ...newJob(scope, candidateId, "graduate", termsFrom(answer)), ...endedOn(answer.lastDay) };
  const fault = dateFault(job, today);
  if (fault) throw invalid(endFault(job, today) ? "lastDay" : "startsOn", fault);
  const [from, to] = [formatDate(quarter), formatDate(quarterEnd(quarter))];
  const outside = t`We are asking about ${from} to ${to}. If you had no job then, please answer No.`;
  if (job.startsOn > quarterEnd(quarter) || job.startsOn > today) throw invalid("startsOn", outside);
  if (job.endedOn && job.endedOn < quarter) throw invalid("lastDay", outside);
  if ((await jobsOf(scope, candidateId)).some((other) => isSameJob(job, other)))
    throw conflict(
      t`We have this job on record with other dates. Please contact the school to correct it.`,
      "employerName",
    );
  await saveJobs(scope, [job], []);
  // Shown at once, and not sent.
  await insertRow(scope.db, workQuestions, { candidateId, placementId: job.id });
}

async function addProof(
  scope: TransactionScope,
  person: LockedCandidate,
  stored: Job,
  answer: Exclude<WorkAnswer, { answer: "worked" | "no_work" }>,
  stub: StagedFile | undefined,
): Promise<void> {
  const job = {
    ...stored,
    ...(stored.yearlyPayCents === null && checkedPay(answer)),
    ...(!stored.ending && endedOn(answer.lastDay)),
  };
  const fault = endFault(job, await schoolToday(scope));
  if (fault) throw invalid("lastDay", fault);
  if (jobsDiffer(job, stored)) await saveJobs(scope, [], [job]);
  const proof = { id: randomUUID(), candidateId: person.id, placementId: job.id, givenAt: scope.now };
  if (stub)
    await insertRow(scope.db, jobProofs, { ...proof, fileId: await keepFile(scope, stub, { candidateId: person.id }) });
  if (answer.answer !== "employer") return;
  const { employerEmail } = answer;
  if (employerEmail === person.email)
    throw invalid("employerEmail", t`Please give your employer's address, not your own.`);
  await insertRow(scope.db, jobProofs, { ...proof, employerEmail });
  await askEmployer(scope, person, proof.id, employerEmail);
}

export const answerWorkQuestion = procedure({
  access: "anyone",
  route: "POST /work-questions/{token}",
  summary: "Answer a question about work; only the first answer counts (multipart for a pay stub)",
  limit: classroomLimit("work-question"),
})
  .input(workAnswer)
  .output(done)
  .handler(async ({ input, context }) => {
    await whoseLink(context, input.token);
    const stub =
      input.answer === "stub" ? await stageFile(context, await checkPaper(input.file, "file", BAD_STUB)) : undefined;
    return inTransaction(context, async (scope) => {
      const person = await lockCandidate(scope, await whoseLink(scope, input.token));
      const question = (await openQuestions(scope, person.id)).find(({ id }) => id === input.questionId);
      if (!question) throw conflict(t`We have your answer to this already. Please load the page again.`);
      const job = (await jobsOf(scope, person.id)).find(({ id }) => id === question.placementId);
      const wrongQuestion = invalid("answer", t`Please choose an answer.`);
      if (input.answer === "no_work" || input.answer === "worked") {
        if (!question.quarter) throw wrongQuestion;
        await (input.answer === "worked"
          ? addWork(scope, person.id, question.quarter, input)
          : noteNoWork(scope, person.id, question.quarter));
      } else if (job) await addProof(scope, person, job, input, stub);
      else throw wrongQuestion;
      await updateRow(scope.db, workQuestions, question.id, {
        answeredAt: scope.now,
        refused: input.answer === "no_proof",
      });
      await settleQuestions(scope, person.id);
      await writeAudit(scope, "work_question.answered", { candidateId: person.id, targetId: question.id });
      return DONE;
    });
  });

export async function workErrand(scope: Scope, candidateId: string): Promise<string | undefined> {
  return (await openQuestions(scope, candidateId)).length > 0 ? t`Tell us how work is going` : undefined;
}
