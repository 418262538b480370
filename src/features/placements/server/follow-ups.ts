import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import { type LockedCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { lockCandidate, lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { byFollowUp, type Employment, followUpSwitch, notedAnswerInput } from "~/features/placements/job-schemas";
import { FOLLOW_UP_DAYS } from "~/features/placements/labels";
import { cohorts } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";
import { DAY_MS, MINUTE_MS } from "~/platform/durations";
import { DONE, done } from "~/platform/fields";
import { msg, t } from "~/platform/macros";
import type { ActorTransaction } from "~/platform/server/context";
import { inTransaction, type Scope } from "~/platform/server/context";
import { conflict, notFound } from "~/platform/server/errors";
import { ask } from "~/platform/server/events";
import { issueLink, type LinkKind } from "~/platform/server/links";
import { queueMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import { worded } from "~/platform/words";
import { followUps } from "./tables";

declare module "~/platform/server/events" {
  interface Questions {
    /** Somebody who has died or is ill, say, and is not to be asked about work. */
    isLeftInPeace(person: { candidateId: string }): boolean;
  }
}

export const FOLLOW_UP_LINK: LinkKind = { path: "/follow-up", validMs: 60 * DAY_MS };

/** Later than this a follow-up is not sent by itself, so importing past cohorts does not mail them all. */
const SENT_WITHIN_DAYS = 30;

const SENT_PER_HOUR = 200;

const SINCE: Record<number, string> = worded({ 90: msg`three months`, 180: msg`six months`, 365: msg`a year` });

type Key = Pick<typeof followUps.$inferSelect, "candidateId" | "cohortId" | "day">;

const KEY = [followUps.candidateId, followUps.cohortId, followUps.day];

/** Each graduation beside each of its follow-ups that has come due, as `due`. `late` is by how many days. */
async function dueFollowUps({ db, now }: Scope): Promise<SQL> {
  const { timeZone } = await readSettings(db);
  return sql`(
    select * from (
      select candidate_id, cohort_id, day, seeks_work,
        ${dateIn(now, timeZone)}::date - (ended_at at time zone ${timeZone})::date - day as late
      from ${enrolments}, unnest(${sql.param(FOLLOW_UP_DAYS)}::int[]) day
      where status = 'graduated') every
    where late >= 0) due`;
}

export async function followUpsOf(scope: Scope, candidateId: string): Promise<Employment["followUps"]> {
  const { db } = scope;
  const { rows } = await db.execute<{ cohortId: string; cohort: string; day: number; latest: boolean }>(sql`
    select cohort_id as "cohortId", name as cohort, day, day = max(day) over (partition by cohort_id) as latest
    from ${await dueFollowUps(scope)} join ${cohorts} on ${cohorts.id} = cohort_id
    where candidate_id = ${candidateId}
    group by ${cohorts.id}, cohort_id, day
    order by ends_on desc, day desc`);
  const stored = await db.select().from(followUps).where(eq(followUps.candidateId, candidateId));
  return rows.map(({ latest, ...due }) => {
    const row = stored.find(({ cohortId, day }) => cohortId === due.cohortId && day === due.day);
    const blank = { sentAt: null, answer: null, answeredAt: null, source: null };
    return { ...blank, ...row, ...due, canSend: latest && !row?.answer };
  });
}

async function mailFollowUp(scope: Scope, candidate: LockedCandidate, id: string, day: number): Promise<void> {
  const url = await issueLink(scope, FOLLOW_UP_LINK, { candidateId: candidate.id, targetId: id });
  await queueMail(
    scope,
    { topic: "hiring.read", to: candidate.email, candidateId: candidate.id },
    ({ schoolName }) => ({
      subject: t`How is work going, ${candidate.first}?`,
      blocks: [
        t`Hello ${{ first: candidate.first }},`,
        t`It has been ${{ period: SINCE[day] ?? "" }} or more since you graduated from ${schoolName}. Whether or not you have found a job, your answer tells future students what they can expect.`,
        { label: t`Answer in one minute`, url },
        t`You do not need to sign in, and the link works for 60 days. We publish only a cohort's totals, never your name or your pay.`,
      ],
    }),
  );
}

/** Those who said at the start that they would not seek a job are in no figure, and are left in peace. */
export async function sendDueFollowUps(outer: Scope): Promise<void> {
  if (!(await readSettings(outer.db)).mailFollowUps) return;
  const { rows } = await outer.db.execute<Key>(sql`
    select candidate_id as "candidateId", cohort_id as "cohortId", day
    from ${await dueFollowUps(outer)} join ${candidates} on ${candidates.id} = candidate_id
    where late <= ${SENT_WITHIN_DAYS} and seeks_work is not false and email_confirmed_at is not null
      and not exists (select from ${followUps} known
        where (known.candidate_id, known.cohort_id, known.day) = (due.candidate_id, due.cohort_id, due.day))
    order by late desc limit ${SENT_PER_HOUR}`);
  for (const key of rows) {
    await inTransaction(outer, async (scope) => {
      const [candidate] = await lockCandidates(scope, eq(candidates.id, key.candidateId));
      if (!candidate) return;
      const spared = (await ask(scope, "isLeftInPeace", key)).includes(true);
      const [claimed] = await scope.db
        .insert(followUps)
        .values({ ...key, sentAt: spared ? null : scope.now })
        .onConflictDoNothing()
        .returning();
      if (claimed && !spared) await mailFollowUp(scope, candidate, claimed.id, key.day);
    });
  }
}

async function lockFollowUp(
  scope: ActorTransaction,
  { id, cohortId, day }: { id: string; cohortId: string; day: number },
): Promise<{ candidate: LockedCandidate; key: Key; due: Employment["followUps"][number] }> {
  const candidate = await lockCandidate(scope, visibleCandidate(scope.actor, id));
  const due = (await followUpsOf(scope, id)).find((one) => one.cohortId === cohortId && one.day === day);
  if (!due) throw notFound(`They did not graduate from that cohort ${day} or more days ago.`);
  return { candidate, key: { candidateId: id, cohortId, day }, due };
}

export const sendFollowUp = procedure({
  access: ["hiring.manage"],
  route: "POST /candidates/{id}/follow-ups",
  summary: "Mail a graduate their latest follow-up, for the first time or again",
  audit: "follow_up.sent",
})
  .input(byFollowUp)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db, now } = context;
    const { candidate, key, due } = await lockFollowUp(context, input);
    context.about({ candidateId: candidate.id });
    if (!due.canSend) throw conflict(due.answer ? "This has been answered." : "A later follow-up has come due.");
    if (!candidate.emailConfirmedAt) throw conflict("Their email address has not been confirmed.");
    if (due.sentAt && +now - +due.sentAt < MINUTE_MS) return DONE;
    const sent = await db
      .insert(followUps)
      .values({ ...key, sentAt: now })
      .onConflictDoUpdate({ target: KEY, set: { sentAt: now } })
      .returning();
    for (const { id, day } of sent) await mailFollowUp(context, candidate, id, day);
    return DONE;
  });

export const noteAnswer = procedure({
  access: ["hiring.manage"],
  route: "PUT /candidates/{id}/follow-ups",
  summary: "Record that a graduate said, some other way, that they had no job",
  audit: "follow_up.noted",
})
  .input(notedAnswerInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { key } = await lockFollowUp(context, input);
    context.about({ candidateId: key.candidateId });
    await saveAnswers(context, "admin", [{ ...key, answer: input.answer }]);
    return DONE;
  });

type Answer = Key & Pick<typeof followUps.$inferSelect, "answer">;

export async function saveAnswers({ db, now }: Scope, source: "admin" | "import", answers: Answer[]): Promise<void> {
  if (answers.length === 0) return;
  await db
    .insert(followUps)
    .values(answers.map((answer) => ({ ...answer, source, answeredAt: now })))
    .onConflictDoUpdate({ target: KEY, set: { answer: sql`excluded.answer`, source, answeredAt: now } });
}

export const getFollowUpSetting = procedure({
  access: ["reports.read"],
  route: "GET /follow-up-setting",
  summary: "Whether follow-ups are mailed by themselves",
})
  .output(followUpSwitch)
  .handler(async ({ context }) => ({ enabled: (await readSettings(context.db)).mailFollowUps }));

export const saveFollowUpSetting = procedure({
  access: ["school.manage"],
  route: "PUT /follow-up-setting",
  summary: "Start or stop mailing follow-ups at 90, 180 and 365 days",
  audit: "settings.follow_ups",
})
  .input(followUpSwitch)
  .output(done)
  .handler(async ({ input, context }) => {
    await saveSettings(context.db, { mailFollowUps: input.enabled });
    return DONE;
  });

export async function followUpErrand({ db }: Scope, id: string): Promise<string | undefined> {
  const unanswered = await db.$count(followUps, and(eq(followUps.id, id), isNull(followUps.answer)));
  return unanswered ? t`Tell us how work is going` : undefined;
}
