import { randomUUID } from "node:crypto";
import { and, eq, gt, gte, isNull, lt, lte, notInArray, or } from "drizzle-orm";
import { holdOffLeavings } from "~/features/accounts/server/deactivation";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { lockCandidate, lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { absenceAnswer, absenceQuestion } from "~/features/coaching/schemas";
import { tasks } from "~/features/desk/server/tables";
import { openTask } from "~/features/desk/server/tasks";
import { zoneOfCohort } from "~/features/school/server/campuses";
import { readMarks } from "~/features/training/server/attendance/hours";
import type { Enrolment } from "~/features/training/server/enrolments";
import { attendanceMarks, cohortEvents, enrolments } from "~/features/training/server/tables";
import { DAY_MS, MINUTE_MS } from "~/platform/durations";
import { byToken, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { uses } from "~/platform/parts";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { updateRow } from "~/platform/server/database/rows";
import { conflict, found } from "~/platform/server/errors";
import type { Events } from "~/platform/server/events";
import type { Job } from "~/platform/server/jobs/job";
import { enqueueEach } from "~/platform/server/jobs/job";
import type { LinkKind } from "~/platform/server/links";
import { issueLink, readLinkTarget } from "~/platform/server/links";
import { queueMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { dateIn, formatDate } from "~/platform/time";
import { coachOnDuty } from "./coaches";
import { absenceQuestions } from "./tables";
// From an absence to a coach's task.

export const ABSENCE_LINK: LinkKind = { path: "/absence", validMs: 30 * DAY_MS };

/** A register that is filled in later asks nobody. Nor is anybody asked again while a question this young is open. */
const FRESH_DAYS = 7;

/** Silence counts after a day, from somebody who has missed two days within two weeks. */
const SILENCE = { afterMs: DAY_MS, days: 2, withinDays: 14 };

/** Everybody who can open the record sees it, so it says nothing of the answer. @english */
const TASK_TITLE = "Check in after an absence";

type Question = typeof absenceQuestions.$inferSelect;

const daysAgo = ({ now }: Scope, days: number): Date => new Date(+now - days * DAY_MS);

const enrolledSeats = ({ db }: Scope, candidateId: string): Promise<Enrolment[]> =>
  db
    .select()
    .from(enrolments)
    .where(and(eq(enrolments.candidateId, candidateId), eq(enrolments.status, "enrolled")));

/** As their marks stand now, in the cohorts that they are still in, the latest last. An import asks nobody. */
async function missedDays(
  scope: Scope,
  candidateId: string,
  withinDays: number,
): Promise<Pick<Question, "day" | "programmeId">[]> {
  const missed = new Map<string, string>();
  for (const { cohortId, programmeId } of await enrolledSeats(scope, candidateId)) {
    const timeZone = await zoneOfCohort(scope, cohortId);
    const theirs = and(
      eq(attendanceMarks.candidateId, candidateId),
      eq(attendanceMarks.status, "absent"),
      eq(attendanceMarks.via, "register"),
      eq(cohortEvents.cohortId, cohortId),
    );
    const over = and(gt(cohortEvents.start, daysAgo(scope, withinDays)), lte(cohortEvents.end, scope.now));
    for (const { start } of await readMarks(scope, and(theirs, over))) missed.set(dateIn(start, timeZone), programmeId);
  }
  return [...missed].map(([day, programmeId]) => ({ day, programmeId })).sort((a, b) => a.day.localeCompare(b.day));
}

/** A question that has not been answered goes with the absence that it is about. */
async function withdrawMistaken(scope: TransactionScope, candidateId: string): Promise<void> {
  const open = and(
    eq(absenceQuestions.candidateId, candidateId),
    isNull(absenceQuestions.answeredAt),
    isNull(absenceQuestions.raisedAt),
  );
  const days = [];
  for (const { start, cohortId } of await readMarks(
    scope,
    and(eq(attendanceMarks.candidateId, candidateId), eq(attendanceMarks.status, "absent")),
  ))
    days.push(dateIn(start, await zoneOfCohort(scope, cohortId)));
  await scope.db.delete(absenceQuestions).where(and(open, notInArray(absenceQuestions.day, days)));
}

async function askStudent(scope: TransactionScope, candidateId: string): Promise<void> {
  const [person] = await lockCandidates(scope, eq(candidates.id, candidateId));
  await withdrawMistaken(scope, candidateId);
  const missed = person && (await missedDays(scope, candidateId, FRESH_DAYS)).at(-1);
  if (!person || !missed) return;
  const stillOpen = and(isNull(absenceQuestions.answeredAt), gt(absenceQuestions.askedAt, daysAgo(scope, FRESH_DAYS)));
  if (
    await scope.db.$count(
      absenceQuestions,
      and(eq(absenceQuestions.candidateId, candidateId), or(gte(absenceQuestions.day, missed.day), stillOpen)),
    )
  )
    return;
  const id = randomUUID();
  await scope.db.insert(absenceQuestions).values({ id, candidateId, ...missed, askedAt: scope.now });
  const url = await issueLink(scope, ABSENCE_LINK, { candidateId, targetId: id });
  await queueMail(scope, { topic: "notes.coaching", to: person.email, candidateId }, () => {
    const [{ first }, day] = [person, formatDate(missed.day, "day")];
    return {
      subject: t`We missed you in class`,
      blocks: [
        t`Hello ${first},`,
        t`We missed you on ${day}, and hope that you are all right. If something got in the way, we may be able to help.`,
        { label: t`Tell us what got in the way`, url },
        t`It takes a moment, and only the school's coaches read your answer.`,
      ],
    };
  });
}

export const askAboutAbsenceJob: Job = {
  name: "ask-about-absence",
  label: "Asking a student about an absence",
  run: (outer, candidateId) => inTransaction(outer, (scope) => askStudent(scope, candidateId)),
};

/** Not before the session is over, since they may still come, nor before a slip of the finger has been put right. */
export async function noteAbsences(
  scope: TransactionScope,
  { event, candidateIds }: Events["absencesMarked"],
): Promise<void> {
  if (event.start < daysAgo(scope, FRESH_DAYS) || !uses(await readSettings(scope.db), "coaching")) return;
  return enqueueEach(scope, askAboutAbsenceJob, candidateIds, new Date(Math.max(+event.end, +scope.now + MINUTE_MS)));
}

/** One task at a time for a person. Where the school has nobody to give it to, the chore tries again. */
async function raise(scope: TransactionScope, person: LockedCandidate, questionId: string): Promise<void> {
  const { db, now } = scope;
  const [open] = await db
    .select({ id: tasks.id })
    .from(absenceQuestions)
    .innerJoin(tasks, eq(tasks.id, absenceQuestions.taskId))
    .where(and(eq(absenceQuestions.candidateId, person.id), isNull(tasks.doneAt)));
  const taskId = open?.id ?? randomUUID();
  if (!open) {
    const coach = await coachOnDuty(scope, person);
    if (!coach) return;
    await openTask(scope, {
      id: taskId,
      title: TASK_TITLE,
      candidateId: person.id,
      assigneeId: coach.id,
      forCoaches: true,
    });
  }
  await updateRow(db, absenceQuestions, questionId, { taskId, raisedAt: now });
}

export async function followSilence(outer: Scope): Promise<void> {
  const { raisedAt, askedAt } = absenceQuestions;
  const waiting = and(
    isNull(raisedAt),
    lt(askedAt, new Date(+outer.now - SILENCE.afterMs)),
    gt(askedAt, daysAgo(outer, SILENCE.withinDays)),
  );
  for (const { id, candidateId } of await outer.db.select().from(absenceQuestions).where(waiting))
    await inTransaction(outer, async (scope) => {
      await holdOffLeavings(scope);
      const [person] = await lockCandidates(scope, eq(candidates.id, candidateId));
      const [question] = await scope.db
        .select()
        .from(absenceQuestions)
        .where(and(eq(absenceQuestions.id, id), waiting));
      if (
        person &&
        question &&
        (question.answeredAt || (await missedDays(scope, candidateId, SILENCE.withinDays)).length >= SILENCE.days)
      )
        await raise(scope, person, id);
    });
}

async function questionOf(scope: Scope, token: string): Promise<Question> {
  return found(
    await scope.db
      .select()
      .from(absenceQuestions)
      .where(eq(absenceQuestions.id, await readLinkTarget(scope, ABSENCE_LINK, token))),
  );
}

export const getAbsenceQuestion = procedure({
  access: "anyone",
  route: "GET /absences/{token}",
  summary: "Read which day a student is asked about. It never shows their answer",
})
  .input(byToken)
  .output(absenceQuestion)
  .handler(async ({ input, context }) => {
    const { candidateId, day, answeredAt } = await questionOf(context, input.token);
    const { first } = onlyRow(await context.db.select().from(candidates).where(eq(candidates.id, candidateId)));
    return { first, day, answered: answeredAt !== null };
  });

export const answerAbsenceQuestion = procedure({
  access: "anyone",
  route: "POST /absences/{token}",
  summary: "Say what got in the way, once. It opens a task for a coach",
  audit: "absence.answered",
})
  .input(absenceAnswer)
  .output(done)
  .handler(async ({ input: { token, barrier, words = null }, context }) => {
    await holdOffLeavings(context);
    const person = await lockCandidate(context, eq(candidates.id, (await questionOf(context, token)).candidateId));
    const question = await questionOf(context, token);
    context.about({ candidateId: person.id });
    if (question.answeredAt && (question.barrier !== barrier || question.words !== words))
      throw conflict(t`We have your answer already. To add to it, please write to your coach.`);
    if (question.answeredAt) return DONE;
    await updateRow(context.db, absenceQuestions, question.id, {
      barrier,
      words,
      answeredAt: context.now,
      raisedAt: null,
    });
    await raise(context, person, question.id);
    return DONE;
  });

export async function absenceErrand({ db }: Scope, id: string): Promise<string | undefined> {
  const isOpen = await db.$count(
    absenceQuestions,
    and(eq(absenceQuestions.id, id), isNull(absenceQuestions.answeredAt)),
  );
  return isOpen ? t`Tell us what got in the way` : undefined;
}
