import { and, eq, notLike, or } from "drizzle-orm";
import { organizations, users } from "~/features/accounts/server/tables";
import { answers, attempts } from "~/features/assessments/server/tables";
import { readVersion } from "~/features/assessments/server/versions";
import { interviews } from "~/features/interviews/server/tables";
import { actionLabel } from "~/features/privacy/labels";
import { type Person, rowsOf } from "~/features/privacy/server/person";
import { readPad } from "~/features/room/server/pad";
import { codePads } from "~/features/room/server/tables";
import { savedCandidates } from "~/features/talent/server/tables";
import type { Scope } from "~/platform/server/context";
import { auditLog } from "~/platform/server/tables";

// For the tables whose rows say nothing until they are joined or decoded.

/** What they answered, in words. Marks of single answers and the hidden tests would give the key away. */
export async function readAnswers({ db }: Scope, { candidateId }: Person): Promise<object[]> {
  const rows = await db
    .select({ given: answers, versionId: attempts.versionId })
    .from(answers)
    .innerJoin(attempts, eq(attempts.id, answers.attemptId))
    .where(eq(attempts.candidateId, candidateId))
    .orderBy(attempts.startedAt, answers.savedAt);
  const readable = [];
  for (const { given, versionId } of rows) {
    const { attemptId, answer, savedAt } = given;
    const { title, questions } = await readVersion(db, versionId);
    const question = questions.find(({ id }) => id === given.questionId);
    const options = question?.kind === "choice" ? question.options : [];
    const said = "optionId" in answer ? options.find(({ id }) => id === answer.optionId)?.text : answer;
    readable.push({ attemptId, assessment: title, question: question?.prompt, answer: said, savedAt });
  }
  return readable;
}

export async function readPads(scope: Scope, { candidateId }: Person): Promise<object[]> {
  const pads = await scope.db
    .select({ interviewId: interviews.id })
    .from(codePads)
    .innerJoin(interviews, eq(interviews.id, codePads.interviewId))
    .where(eq(interviews.candidateId, candidateId));
  const readable = [];
  for (const pad of pads) readable.push({ ...pad, ...(await readPad(scope, pad.interviewId)) });
  return readable;
}

export function readSaves({ db }: Scope, { candidateId }: Person): Promise<object[]> {
  return db
    .select({ organization: organizations.name, savedAt: savedCandidates.savedAt })
    .from(savedCandidates)
    .innerJoin(users, eq(users.id, savedCandidates.userId))
    .innerJoin(organizations, eq(organizations.id, users.organizationId))
    .where(eq(savedCandidates.candidateId, candidateId));
}

export async function readActivity({ db }: Scope, person: Person): Promise<object[]> {
  const rows = await db
    .select({ at: auditLog.at, action: auditLog.action, actorId: auditLog.actorId, organization: organizations.name })
    .from(auditLog)
    .leftJoin(organizations, eq(organizations.id, auditLog.organizationId))
    .where(
      and(
        or(rowsOf(auditLog, person), person.userId ? eq(auditLog.actorId, person.userId) : undefined),
        notLike(auditLog.action, "legal_hold.%"),
      ),
    )
    .orderBy(auditLog.id);
  return rows.map(({ at, action, actorId, organization }) => ({
    at,
    action: actionLabel(action),
    by: organization ?? (actorId && (actorId === person.userId ? "You" : "The school")),
  }));
}
