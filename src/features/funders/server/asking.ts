// From a gap to a question, its repeats, and a coach's task.
import { randomUUID } from "node:crypto";
import { and, eq, inArray, isNotNull, isNull, lte, not, or, sql } from "drizzle-orm";
import { holdOffLeavings } from "~/features/accounts/server/deactivation";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { findCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { holdPeople, lockCandidate, lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { coachOnDuty } from "~/features/coaching/server/coaches";
import { tasks } from "~/features/desk/server/tables";
import { closeTasks, openTask } from "~/features/desk/server/tasks";
import { askingInput, quarterInput, workGaps } from "~/features/funders/gap-schemas";
import { ASKING } from "~/features/funders/labels";
import { quarterStart } from "~/features/funders/quarters";
import { howMany } from "~/features/funders/schemas";
import { agreedNumbers } from "~/features/messages/server/text-consent";
import { queueText } from "~/features/messages/server/texts";
import { placements } from "~/features/placements/server/tables";
import { readFigures } from "~/features/reports/server/read-figures";
import { DAY_MS } from "~/platform/durations";
import { byId, DONE, done } from "~/platform/fields";
import { candidateIdsOf, idsOf } from "~/platform/grouping";
import { t } from "~/platform/macros";
import { inTransaction, type Scope, type TransactionScope } from "~/platform/server/context";
import { recordsOf } from "~/platform/server/database/bulk";
import { upsertRow } from "~/platform/server/database/rows";
import { conflict, invalid } from "~/platform/server/errors";
import { refuseIfHeld } from "~/platform/server/holds";
import { enqueueEach, type Job } from "~/platform/server/jobs/job";
import { speaking } from "~/platform/server/language/speaking";
import { issueLink, type LinkKind } from "~/platform/server/links";
import { queueMail, speechFor } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { ownUrl } from "~/platform/speech";
import { dateIn } from "~/platform/time";
import { NOT_ASKED, OPEN_GAPS } from "./figures";
import { heldIn, JOB_IS_PROVEN, PROOF_WAITS, saidNoWork } from "./known-work";
import { participantsOf } from "./participants";
import { exclusions, jobProofs, quartersWithoutWork, workQuestions } from "./tables";

/** It is a person's, and shows whatever they have yet to answer. */
export const WORK_LINK: LinkKind = { path: "/your-work", validMs: 60 * DAY_MS };

export type Question = typeof workQuestions.$inferSelect;

/** Those that are neither answered nor settled some other way. Quarters come first, the oldest leading. */
export async function openQuestions({ db, now }: Scope, candidateId: string): Promise<Question[]> {
  const { timeZone } = await readSettings(db);
  const today = dateIn(now, timeZone);
  const [quarter, jobId] = [sql`${workQuestions}.quarter`, sql`${workQuestions}.placement_id`];
  const settled = sql`(exists (select from ${exclusions} where candidate_id = ${candidateId})
    or exists (select from (${saidNoWork(timeZone, today)}) said where candidate_id = ${candidateId} and said.quarter = ${quarter})
    or exists (select from ${jobProofs} where placement_id = ${jobId} and ${PROOF_WAITS})
    or exists (select from ${placements} job where candidate_id = ${candidateId} and (${heldIn(quarter, today)}
      or (job.id = ${jobId} and (${JOB_IS_PROVEN} or job.ending = 'never_started')))))`;
  return db
    .select()
    .from(workQuestions)
    .where(and(eq(workQuestions.candidateId, candidateId), isNull(workQuestions.answeredAt), not(settled)))
    .orderBy(workQuestions.quarter, workQuestions.id);
}

/** False for somebody whom we have no way to reach. */
async function sendQuestion(scope: Scope, person: LockedCandidate, { by, sends }: Question): Promise<boolean> {
  const { id: candidateId, first, email } = person;
  const number = by === "text" && (await agreedNumbers(scope, [person])).get(candidateId);
  if (!number && !person.emailConfirmedAt) return false;
  const url = await issueLink(scope, WORK_LINK, { candidateId, targetId: candidateId });
  const envelope = { to: email, candidateId };
  if (number) {
    const { schoolName } = await readSettings(scope.db);
    const body = speaking(await speechFor(scope, envelope), () => {
      const link = ownUrl(scope.services.config.publicUrl, url);
      return t`${schoolName}: Hello ${first}, could you answer a short question about your work? ${link} Reply STOP to end texts.`;
    });
    await queueText(scope, { id: randomUUID(), candidateId, number, body });
    return true;
  }
  await queueMail(scope, { ...envelope, topic: "hiring.read", bulk: true }, ({ schoolName }) => ({
    subject: sends === 0 ? t`A short question about your work` : t`A reminder: a short question about your work`,
    blocks: [
      t`Hello ${first},`,
      t`Those who pay for training at ${schoolName} ask us how people are doing afterwards. Whether or not you are working, your answer helps keep the doors open for the next students.`,
      { label: t`Answer in one minute`, url },
      t`You do not need to sign in. Once you have answered, we stop asking.`,
    ],
  }));
  return true;
}

/** @english */
const TASK_TITLE = "Ask about their work, for the funder's report";

/** Returns the task. Where the school has nobody to give it to, the question stays due. */
async function handToCoach(scope: TransactionScope, person: LockedCandidate): Promise<string | undefined> {
  const [id, coach] = [randomUUID(), await coachOnDuty(scope, person)];
  if (coach)
    await openTask(scope, { id, title: TASK_TITLE, candidateId: person.id, assigneeId: coach.id, forCoaches: false });
  return coach && id;
}

/** Stops the repeats and the tasks of what is settled, and returns the rest. The person must be locked. */
export async function settleQuestions(scope: TransactionScope, candidateId: string): Promise<Question[]> {
  const open = await openQuestions(scope, candidateId);
  const settled = and(eq(workQuestions.candidateId, candidateId), not(inArray(workQuestions.id, idsOf(open))));
  const taskIds = (await scope.db.select().from(workQuestions).where(settled)).flatMap(({ taskId }) => taskId ?? []);
  await closeTasks(
    scope,
    taskIds.filter((id) => !open.some(({ taskId }) => taskId === id)),
  );
  await scope.db.update(workQuestions).set({ dueAt: null, raisedAt: null, taskId: null }).where(settled);
  return open;
}

/** All of a person's questions go in one message, and keep step from then on. */
async function chase(scope: TransactionScope, candidateId: string): Promise<void> {
  const { db, now } = scope;
  await holdOffLeavings(scope);
  const [person] = await lockCandidates(scope, eq(candidates.id, candidateId));
  if (!person) return;
  const open = await settleQuestions(scope, candidateId);
  const running = open.filter(({ dueAt }) => dueAt).sort((a, b) => a.sends - b.sends);
  const [newest] = running;
  if (!newest || !running.some(({ dueAt }) => dueAt && dueAt <= now)) return;
  const those = inArray(workQuestions.id, idsOf(running));
  if (newest.sends < ASKING.times && (await sendQuestion(scope, person, newest))) {
    await db
      .update(workQuestions)
      .set({ sends: newest.sends + 1, dueAt: new Date(+now + ASKING.daysApart * DAY_MS) })
      .where(those);
    return;
  }
  const taskId = await handToCoach(scope, person);
  if (taskId) await db.update(workQuestions).set({ dueAt: null, raisedAt: now, taskId }).where(those);
}

export const askAboutWorkJob: Job = {
  name: "ask-about-work",
  label: "Asking former students about their work",
  lane: "work-questions",
  slow: true,
  run: (outer, candidateId) => inTransaction(outer, (scope) => chase(scope, candidateId)),
};

/** It also looks at those who are with a coach, since a job may have been added for them. */
export async function repeatWorkQuestions(scope: Scope): Promise<void> {
  const due = await scope.db
    .selectDistinct({ candidateId: workQuestions.candidateId })
    .from(workQuestions)
    .leftJoin(tasks, and(eq(tasks.id, workQuestions.taskId), isNull(tasks.doneAt)))
    .where(or(lte(workQuestions.dueAt, scope.now), isNotNull(tasks.id)));
  await enqueueEach(scope, askAboutWorkJob, candidateIdsOf(due));
}

export const askAboutGaps = procedure({
  access: ["funders.manage"],
  pool: "long",
  route: "POST /reports/funder/questions",
  summary:
    "Ask the people whose status or proof is missing from a report. Those who are being asked already are left out",
  audit: "funder_report.gaps_asked",
})
  .input(askingInput)
  .output(howMany)
  .handler(async ({ input, context }) => {
    const gaps = await readFigures<Pick<Question, "candidateId" | "quarter" | "placementId">>(
      context,
      sql`${(await participantsOf(context, input)).clause}
      select gaps.candidate_id as "candidateId", gaps.quarter::text, gaps.placement_id as "placementId" from ${OPEN_GAPS} and ${NOT_ASKED}`,
    );
    await holdPeople(context, candidateIdsOf(gaps));
    const { rows } = await context.db.execute<{ candidateId: string }>(sql`
      insert into ${workQuestions} as question (candidate_id, quarter, placement_id, by, due_at)
      select candidate_id, quarter, placement_id, ${input.by}, ${context.now}
      from ${recordsOf(workQuestions, gaps, ["candidateId", "quarter", "placementId"])} gap
      where candidate_id in (select id from ${candidates} where erased_at is null)
        and (placement_id is null or placement_id in (select id from ${placements}))
      on conflict on constraint asked_once do update
        set by = excluded.by, due_at = excluded.due_at, sends = 0, answered_at = null where ${NOT_ASKED}
      returning candidate_id as "candidateId"`);
    await enqueueEach(context, askAboutWorkJob, candidateIdsOf(rows));
    return { count: candidateIdsOf(rows).length };
  });

export async function noteNoWork({ db, now }: TransactionScope, candidateId: string, day: string): Promise<void> {
  await upsertRow(db, quartersWithoutWork, [quartersWithoutWork.candidateId, quartersWithoutWork.quarter], {
    candidateId,
    quarter: quarterStart(day),
    at: now,
  });
}

export const noteQuarterWithoutWork = procedure({
  access: ["hiring.manage"],
  route: "PUT /candidates/{id}/quarters-without-work/{quarter}",
  summary: "Record that somebody said that they had no paid work in a calendar quarter",
  audit: "work_status.noted",
})
  .input(quarterInput)
  .output(done)
  .handler(async ({ input: { id, quarter }, context }) => {
    const { id: candidateId } = await lockCandidate(context, visibleCandidate(context.actor, id));
    context.about({ candidateId });
    if (quarterStart(quarter) > (await schoolToday(context))) throw invalid("quarter", "This quarter has not begun.");
    await noteNoWork(context, candidateId, quarter);
    await settleQuestions(context, candidateId);
    return DONE;
  });

export const forgetQuarterWithoutWork = procedure({
  access: ["hiring.manage"],
  route: "DELETE /candidates/{id}/quarters-without-work/{quarter}",
  summary: "Take back that somebody had no work in a quarter",
  audit: "work_status.taken_back",
})
  .input(quarterInput)
  .output(done)
  .handler(async ({ input: { id, quarter: day }, context }) => {
    const [{ db }, quarter] = [context, quarterStart(day)];
    const { id: candidateId } = await lockCandidate(context, visibleCandidate(context.actor, id));
    context.about({ candidateId });
    await refuseIfHeld(context, { candidateId });
    const { rowCount } = await db
      .delete(quartersWithoutWork)
      .where(and(eq(quartersWithoutWork.candidateId, id), eq(quartersWithoutWork.quarter, quarter)));
    if (!rowCount)
      throw conflict("This was not noted here. If it comes from a follow-up, add their job on their record.");

    return DONE;
  });

export const getWorkGaps = procedure({
  access: ["hiring.read"],
  route: "GET /candidates/{id}/work-questions",
  summary: "What somebody has been asked for a funder's report, and has not answered",
})
  .input(byId)
  .output(workGaps)
  .handler(async ({ input, context }) => ({
    items: await openQuestions(context, (await findCandidate(context, input.id)).id),
  }));
