import { eq, sql } from "drizzle-orm";
import { retryFrom } from "~/features/assessments/retry";
import { answerInput } from "~/features/assessments/schemas";
import { type Candidate, lockCandidate } from "~/features/candidates/server/access";
import { inviteStudent } from "~/features/candidates/server/record";
import { recordStage } from "~/features/candidates/server/stage-history";
import { candidates } from "~/features/candidates/server/tables";
import { byId, DONE, done } from "~/platform/fields";
import { inTransaction, type Scope } from "~/platform/server/context";
import { conflict, found, invalid } from "~/platform/server/errors";
import { queueMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { formatInstant } from "~/platform/time";
import { type AttemptRow, ownAttempt } from "./access";
import { failedLetter, passedLetter } from "./mail";
import { answers, attempts } from "./tables";
import { readVersion } from "./versions";

export const saveAnswer = procedure({
  access: "anyone",
  route: "PUT /attempts/{id}/answers/{questionId}",
  summary: "Save one answer",
})
  .input(answerInput)
  .output(done)
  .handler(({ input: { id, questionId, optionId, revision }, context }) =>
    inTransaction(context, async (scope) => {
      const { db, now } = scope;
      // Marking waits for this lock, so an acknowledged answer is always counted.
      const attempt = found(await db.select().from(attempts).where(ownAttempt(scope, id)).for("share"));
      if (attempt.submittedAt) throw conflict("This assessment has already been submitted.");
      const { questions } = await readVersion(db, attempt.versionId);
      const { options } = found(questions.filter((question) => question.id === questionId));
      if (!options.some((option) => option.id === optionId))
        throw invalid("optionId", "Please choose one of the options.");
      const saved = { answer: { optionId }, revision, savedAt: now };
      await db
        .insert(answers)
        .values({ attemptId: id, questionId, ...saved })
        .onConflictDoUpdate({
          target: [answers.attemptId, answers.questionId],
          set: saved,
          setWhere: sql`(excluded.revision < ${answers.revision}) is not true`,
        });
      return DONE;
    }),
  );

async function mark(scope: Scope, attempt: AttemptRow, candidate: Candidate & { email: string }): Promise<void> {
  const { db, now } = scope;
  const { title, passMark, questions } = await readVersion(db, attempt.versionId);
  const given = await db.select().from(answers).where(eq(answers.attemptId, attempt.id));
  const chosen = new Map(given.map(({ questionId, answer }) => [questionId, answer.optionId]));
  const score = questions.filter(({ id, rightOptionId }) => chosen.get(id) === rightOptionId).length;
  const passed = score >= passMark;
  await db.update(attempts).set({ submittedAt: now, score, passed }).where(eq(attempts.id, attempt.id));
  await recordStage(scope, candidate.id, "assessed", { causeId: attempt.id, programmeId: attempt.programmeId });

  const result = { first: candidate.first, title, score, outOf: questions.length, passMark };
  const invitationUrl = passed ? await inviteStudent(scope, candidate) : undefined;
  await queueMail(
    scope,
    { to: candidate.email, candidateId: candidate.id },
    ({ schoolName, retryWaitDays, timeZone }) =>
      passed
        ? passedLetter(schoolName, result, invitationUrl)
        : failedLetter(schoolName, result, formatInstant(retryFrom(now, retryWaitDays), timeZone)),
  );
}

export const submitAttempt = procedure({
  access: "anyone",
  route: "POST /attempts/{id}/submit",
  summary: "Hand in an attempt; safe to repeat. The result goes by mail",
})
  .input(byId)
  .output(done)
  .handler(({ input, context }) =>
    inTransaction(context, async (scope) => {
      const own = () => scope.db.select().from(attempts).where(ownAttempt(scope, input.id));
      // The record before the attempt, as everywhere, so that two requests cannot wait for each other.
      const candidate = await lockCandidate(scope, eq(candidates.id, found(await own()).candidateId));
      const attempt = found(await own().for("update"));
      if (!attempt.submittedAt) await mark(scope, attempt, candidate);
      return DONE;
    }),
  );
