import { and, desc, eq, isNull, sql } from "drizzle-orm";
import type * as z from "zod";
import { ALREADY_TAKEN } from "~/features/assessments/labels";
import { barsNewAttempt } from "~/features/assessments/retry";
import { type Attempt, attempt, attemptInput, currentAttempt } from "~/features/assessments/schemas";
import { followInterest } from "~/features/candidates/server/life/stages";
import { matchCandidate } from "~/features/candidates/server/record";
import { findOffered, programmeById } from "~/features/school/server/programmes";
import { byId, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { knownBrowser } from "~/platform/server/browser-identity";
import type { RequestTransaction } from "~/platform/server/context";
import { inTransaction, type Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { placeholders, prepared } from "~/platform/server/database/prepared";
import { insertReturning } from "~/platform/server/database/rows";
import { conflict, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { CLASS_SIZE, classroomLimit, enforceLimit } from "~/platform/server/rate-limit";
import { readSettings } from "~/platform/server/settings";
import { hashToken } from "~/platform/server/tokens";
import { turnstile } from "~/platform/server/turnstile";
import { type AttemptRow, findOwnAttempt, grantAttempt, ownAttempt, ranOut } from "./access";
import { setDeadline } from "./clock";
import { handIn } from "./results";
import { mailResumeLink } from "./resume-links";
import { answers, attemptBrowsers, attempts } from "./tables";
import { offeredVersions, readVersion } from "./versions";

/** The same order on every load of one attempt, and another in the next attempt. */
function shuffled<Option extends { id: string }>(options: Option[], attemptId: string): Option[] {
  const ranked = options.map((option) => ({ option, rank: hashToken(`${attemptId} ${option.id}`) }));
  return ranked.sort((a, b) => (a.rank < b.rank ? -1 : 1)).map(({ option }) => option);
}

const readAnswers = prepared((db) =>
  db
    .select()
    .from(answers)
    .where(eq(answers.attemptId, sql.placeholder("id"))),
);

const readTries = prepared((db) => {
  const { candidateId, programmeId } = placeholders("candidateId", "programmeId");
  return db
    .select()
    .from(attempts)
    .where(
      and(eq(attempts.candidateId, candidateId), eq(attempts.programmeId, programmeId), isNull(attempts.setAsideAt)),
    );
});

const readHeld = prepared((db) =>
  db
    .select({ row: attempts, name: attemptBrowsers.name })
    .from(attemptBrowsers)
    .innerJoin(attempts, eq(attempts.id, attemptBrowsers.attemptId))
    .where(and(eq(attemptBrowsers.browserHash, sql.placeholder("browserHash")), isNull(attempts.setAsideAt)))
    .orderBy(desc(attemptBrowsers.openedAt)),
);

/** The output schema drops keys and hidden tests. */
async function presentAttempt(scope: Scope, row: AttemptRow): Promise<Attempt> {
  const { db, now } = scope;
  const { title, path, questions } = await readVersion(db, row.versionId);
  const given = await readAnswers(db, { id: row.id });
  return {
    ...{ ...row, title, path, now },
    course: (await programmeById(scope, row.programmeId)).code,
    // It is over even if the job that marks it has not run yet.
    submittedAt: row.submittedAt ?? (ranOut(row, now) ? row.deadline : null),
    questions: questions.map((question, index) => {
      const saved = given.find(({ questionId }) => questionId === question.id);
      const progress = {
        number: index + 1,
        ...(saved && { answer: saved.answer, revision: saved.revision ?? undefined }),
      };
      return question.kind === "choice"
        ? { ...question, ...progress, options: shuffled(question.options, row.id) }
        : { ...question, ...progress };
    }),
  };
}

/** Undefined when the address may not start here. It returns rather than throws, so that a mailed link is committed. */
async function openAttempt(
  scope: RequestTransaction,
  input: z.output<typeof attemptInput>,
): Promise<AttemptRow | undefined> {
  const { db, now } = scope;
  const { first, last, email, track } = input;
  const { id: programmeId } = await findOffered(scope, input.course);
  const offered = (await offeredVersions(db, track)).find((one) => one.programmeId === programmeId);
  if (!offered) throw invalid("course", t`This program has no assessment.`);
  const { candidate, trusted, browserHash } = await matchCandidate(scope, { first, last, email, programmeId });
  const tries = await readTries(db, { candidateId: candidate.id, programmeId });
  const earlier = [];
  for (const attempt of tries)
    earlier.push(!attempt.submittedAt && ranOut(attempt, now) ? await handIn(scope, { attempt, candidate }) : attempt);

  const live = earlier.find(({ submittedAt }) => !submittedAt);
  if (live && (await db.$count(attempts, ownAttempt(scope, live.id))) === 0) {
    await mailResumeLink(scope, live, email);
    return undefined;
  }
  const { retryWaitDays } = await readSettings(db);
  if (!live && earlier.some((tried) => barsNewAttempt(tried, retryWaitDays, now))) return undefined;

  const fresh = { candidateId: candidate.id, programmeId, versionId: offered.versionId, track, startedAt: now };
  const opened = live ?? (await setDeadline(scope, onlyRow(await insertReturning(db, attempts, fresh))));
  await grantAttempt(scope, opened.id, browserHash, input);
  if (trusted) await followInterest(scope, candidate, programmeId);
  if (!live) await mailResumeLink(scope, opened, email);
  return opened;
}

/** Answers that are being saved go before people who have yet to begin. */
const starting = turnstile({ atOnce: 3, roomFor: CLASS_SIZE, patienceMs: 2000 });

export const startAttempt = procedure({
  access: "anyone",
  route: "POST /attempts",
  summary: "Start an assessment, and receive the cookie that owns it",
})
  .input(attemptInput)
  .output(attempt)
  .handler(({ input, context: arrived }) =>
    starting(async () => {
      // The wait is not taken from their time.
      const context = { ...arrived, now: new Date() };
      // Counted only now, or being asked to wait would use up a class's tries.
      await enforceLimit(context, classroomLimit("attempts"), context.actor?.id ?? context.clientAddress);
      const opened = await inTransaction(context, (scope) => openAttempt(scope, input));
      if (!opened) throw conflict(ALREADY_TAKEN, "email");
      return presentAttempt(context, opened);
    }),
  );

export const getAttempt = procedure({
  access: "anyone",
  route: "GET /attempts/{id}",
  summary: "Read one's own attempt",
  pool: "exams",
  passive: true,
})
  .input(byId)
  .output(attempt)
  .handler(async ({ input, context }) => presentAttempt(context, await findOwnAttempt(context, input.id)));

export const getCurrentAttempt = procedure({
  access: "anyone",
  route: "GET /current-attempt",
  summary: "Read the attempt that this browser opened last",
  pool: "exams",
})
  .output(currentAttempt)
  .handler(async ({ context }) => {
    const { db, now } = context;
    const held = await readHeld(db, { browserHash: knownBrowser(context) ?? "" });
    const open = [];
    for (const { row, name } of held) {
      if (!row.submittedAt && !ranOut(row, now))
        open.push({ ...(await readVersion(db, row.versionId)), id: row.id, name });
    }
    const shared = new Set(held.map(({ row }) => row.candidateId)).size > 1;
    return { attempt: held[0] ? await presentAttempt(context, held[0].row) : null, open, shared };
  });

export const leaveAttempt = procedure({
  access: "anyone",
  route: "DELETE /attempts/{id}/browser",
  summary: "Close an attempt in this browser. It goes on, and its mailed link opens it again",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    const here = eq(attemptBrowsers.browserHash, knownBrowser(context) ?? "");
    await context.db.delete(attemptBrowsers).where(and(here, eq(attemptBrowsers.attemptId, input.id)));
    return DONE;
  });
