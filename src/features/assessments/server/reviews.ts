import { and, desc, eq, getTableColumns, lte, type SQL, sql } from "drizzle-orm";
import type * as z from "zod";
import { journeyWithin } from "~/features/accounts/server/reach";
import {
  type AttemptSummary,
  attemptQuery,
  attemptReview,
  attemptSummary,
  disputeInput,
  handScoreInput,
} from "~/features/assessments/admin-schemas";
import { ATTEMPT_STATES, TRACKS } from "~/features/assessments/labels";
import { taskScore, totalScore } from "~/features/assessments/marking";
import { candidates } from "~/features/candidates/server/tables";
import { ASSESSMENT_PATHS } from "~/features/candidates/track-paths";
import { programmeById } from "~/features/school/server/programmes";
import { programmes } from "~/features/school/server/tables";
import { byId, DONE, done } from "~/platform/fields";
import { type List, type ListQuery, listOf, withoutPaging } from "~/platform/lists";
import { t } from "~/platform/macros";
import type { Actor, ActorScope, ActorTransaction, Scope } from "~/platform/server/context";
import { longScope } from "~/platform/server/context";
import { fetchPage, matchesFolded } from "~/platform/server/database/listing";
import { updateRow } from "~/platform/server/database/rows";
import { mergeEdit } from "~/platform/server/edits";
import { conflict, found, notFound } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { enqueue } from "~/platform/server/jobs/job";
import { queueMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import type { AttemptRow } from "./access";
import { type LockedAttempt, lockAttempt } from "./access";
import { disputeSettledLetter, retakeLetter } from "./mail";
import { markCodeJob, partialScores, setAside, settle } from "./results";
import { answers, attempts, isDisputed } from "./tables";
import { readVersion } from "./versions";

const state: SQL<AttemptSummary["state"]> = sql`case when ${attempts.setAsideAt} is not null then 'set_aside'
  when ${attempts.submittedAt} is null then 'open' when ${attempts.passed} then 'passed'
  when not ${attempts.passed} then 'failed' else 'scoring' end`;

type FoundAttempt = AttemptSummary & { versionId: string; email: string | null };

const inReach = (actor: Actor): SQL => journeyWithin(actor, attempts.candidateId, attempts.programmeId);

async function findAttempts(
  { db, actor }: ActorScope,
  matching: SQL | undefined,
  paging: ListQuery,
): Promise<List<FoundAttempt>> {
  const select = () =>
    db
      .select({
        ...getTableColumns(attempts),
        first: candidates.first,
        last: candidates.last,
        email: candidates.email,
        state,
        disputed: isDisputed,
      })
      .from(attempts)
      .innerJoin(candidates, eq(candidates.id, attempts.candidateId))
      .innerJoin(programmes, eq(programmes.id, attempts.programmeId))
      .where(and(matching, inReach(actor)))
      .$dynamic();
  const page = await fetchPage(db, select, [desc(attempts.startedAt), desc(attempts.id)], paging);
  const partial = await partialScores(
    db,
    page.items.filter((row) => row.state === "scoring"),
  );
  const items = [];
  for (const row of page.items)
    items.push({ ...(await readVersion(db, row.versionId)), ...row, soFar: partial.get(row.id) ?? null });
  return { ...page, items };
}

function attemptFilter(query: Omit<z.output<typeof attemptQuery>, "page" | "pageSize">): SQL | undefined {
  return and(
    query.candidateId ? eq(attempts.candidateId, query.candidateId) : undefined,
    query.course ? eq(programmes.code, query.course) : undefined,
    query.state && eq(state, query.state),
    query.disputed ? isDisputed : undefined,
    matchesFolded(candidates.searchText, query.q),
  );
}

export const listAttempts = procedure({
  access: ["admissions.read"],
  route: "GET /attempt-reviews",
  summary: "List attempts, latest first",
})
  .input(attemptQuery)
  .output(listOf(attemptSummary))
  .handler(({ input, context }) => findAttempts(context, attemptFilter(input), input));

export const exportAttempts = procedure({
  access: ["admissions.read"],
  route: "GET /attempt-reviews/export",
  summary: "Export every attempt that the filters match",
  audit: "attempts.exported",
  ...CSV_ROUTE,
})
  .input(attemptQuery.omit(withoutPaging))
  .output(download)
  .handler(({ input, context: { services, now, actor } }) =>
    csvExport<FoundAttempt>(
      "attempts",
      {
        first: (row) => row.first,
        last: (row) => row.last,
        email: (row) => row.email,
        assessment: (row) => row.title,
        track: (row) => TRACKS[row.track],
        result: (row) => ATTEMPT_STATES[row.state],
        score: (row) => row.score,
        "out of": (row) => row.outOf,
        "pass mark": (row) => row.passMark,
        started: (row) => row.startedAt,
        "handed in": (row) => row.submittedAt,
        "public answer key": (row) => row.publicKey,
      },
      (paging) =>
        findAttempts(
          { ...longScope(services, now), actor },
          and(attemptFilter(input), lte(attempts.startedAt, now)),
          paging,
        ),
    ),
  );

export const reviewAttempt = procedure({
  access: ["admissions.decide"],
  route: "GET /attempt-reviews/{id}",
  summary: "Read an attempt with its keys and test results",
  audit: "attempt.reviewed",
})
  .input(byId)
  .output(attemptReview)
  .handler(async ({ input: { id }, context }) => {
    const attempt = found((await findAttempts(context, eq(attempts.id, id), { page: 1, pageSize: 2 })).items);
    context.about({ candidateId: attempt.candidateId, targetId: id });
    const version = await readVersion(context.db, attempt.versionId);
    const { questions, countsCode } = version;
    const saved = await context.db.select().from(answers).where(eq(answers.attemptId, id));
    const reviewed = questions.map((question, index) => {
      const given = saved.find(({ questionId }) => questionId === question.id);
      return {
        ...{ number: index + 1, question, answer: given?.answer ?? null, tests: given?.tests ?? null },
        score: question.kind === "code" ? taskScore(given) : null,
        scoredByHand: typeof given?.handScore === "number",
      };
    });
    const total = totalScore(version, saved) ?? 0;
    const wouldPassWith = attempt.state === "failed" && total >= version.passMark ? total : null;
    return { ...attempt, countsCode, wouldPassWith, answers: reviewed };
  });

async function lockHandedIn(scope: ActorTransaction, id: string): Promise<LockedAttempt> {
  const locked = await lockAttempt(scope, and(eq(attempts.id, id), inReach(scope.actor)));
  if (!locked) throw notFound();
  if (!locked.attempt.submittedAt) throw conflict(t`This attempt has not been handed in yet.`);
  return locked;
}

export const scoreByHand = procedure({
  access: ["admissions.decide"],
  route: "PUT /attempt-reviews/{id}/answers/{questionId}/score",
  summary: "Score a coding task by hand, in place of its tests",
  audit: "task.scored",
})
  .input(handScoreInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id, questionId } = input;
    const locked = await lockHandedIn(context, id);
    context.about({ candidateId: locked.candidate.id, targetId: id });
    const isCode = sql`${answers.answer} ? 'code'`;
    const task = and(eq(answers.attemptId, id), eq(answers.questionId, questionId), isCode);
    const { handScore } = found(await context.db.select().from(answers).where(task));
    const { score = null } = mergeEdit(input, { score: handScore });
    await context.db.update(answers).set({ handScore: score }).where(task);
    await settle(context, locked);
    return DONE;
  });

export const rerunTests = procedure({
  access: ["admissions.decide"],
  route: "POST /attempt-reviews/{id}/tests",
  summary: "Run an attempt's hidden tests again, for example once a sandbox is installed",
  audit: "attempt.rerun",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    context.about({ candidateId: (await lockHandedIn(context, id)).candidate.id, targetId: id });
    await context.db.update(answers).set({ tests: null, testScore: null }).where(eq(answers.attemptId, id));
    await enqueue(context, markCodeJob, id);
    return DONE;
  });

async function startUrl(scope: Scope, { programmeId, track }: AttemptRow): Promise<string> {
  const { code } = await programmeById(scope, programmeId);
  return `${scope.services.config.publicUrl}${ASSESSMENT_PATHS[track]}?course=${encodeURIComponent(code)}`;
}

export const settleDispute = procedure({
  access: ["admissions.decide"],
  route: "PUT /attempt-reviews/{id}/dispute",
  summary: "Uphold a result that its address's owner has disowned, or set it aside; they are told",
  audit: "attempt.dispute_settled",
})
  .input(disputeInput)
  .output(done)
  .handler(async ({ input: { id, ruling }, context }) => {
    const { attempt, candidate } = await lockHandedIn(context, id);
    context.about({ candidateId: candidate.id, targetId: id });
    if (!attempt.disownedAt) throw conflict(t`Nobody has disputed this attempt.`);
    if (ruling === "set_aside" ? attempt.setAsideAt : attempt.upheldAt && !attempt.setAsideAt) return DONE;
    if (attempt.setAsideAt || attempt.upheldAt) throw conflict(t`Somebody has decided on this dispute meanwhile.`);
    if (ruling === "set_aside") await setAside(context, attempt);
    else await updateRow(context.db, attempts, id, { upheldAt: context.now });
    const { title } = await readVersion(context.db, attempt.versionId);
    const url = ruling === "set_aside" && !attempt.retakeGrantedAt ? await startUrl(context, attempt) : undefined;
    await queueMail(context, { topic: "admissions.read", to: candidate.email, candidateId: candidate.id }, () =>
      disputeSettledLetter(candidate.first, title, ruling === "upheld", url),
    );
    if (ruling === "upheld") await publish(context, "attemptSettled", { candidate, programmeId: attempt.programmeId });
    return DONE;
  });

export const grantRetake = procedure({
  access: ["admissions.decide"],
  route: "POST /attempt-reviews/{id}/retake",
  summary: "Let the person start afresh at once; an attempt under way is set aside",
  audit: "retake.granted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { db, now } = context;
    const locked = await lockAttempt(context, and(eq(attempts.id, id), inReach(context.actor)));
    if (!locked) throw notFound();
    const { attempt, candidate } = locked;
    context.about({ candidateId: candidate.id, targetId: id });
    if (attempt.retakeGrantedAt) return DONE;
    const tries = and(eq(attempts.candidateId, candidate.id), eq(attempts.programmeId, attempt.programmeId));
    // An earlier pass or fail would otherwise still bar the way.
    await db
      .update(attempts)
      .set({ retakeGrantedAt: sql`coalesce(${attempts.retakeGrantedAt}, ${now})` })
      .where(and(tries, sql`${attempts.startedAt} <= ${attempt.startedAt}`));
    if (!attempt.submittedAt) await setAside(context, attempt);
    const url = await startUrl(context, attempt);
    await queueMail(
      context,
      { topic: "admissions.read", to: candidate.email, candidateId: candidate.id },
      ({ schoolName }) => retakeLetter(schoolName, candidate.first, url),
    );
    return DONE;
  });
