import { eq, max } from "drizzle-orm";
import { programmeById } from "~/features/school/server/programmes";
import type { Scope } from "~/platform/server/context";
import type { Say } from "~/platform/server/merging";
import { clashes, rowsOfBoth } from "~/platform/server/merging";
import type { AttemptRow } from "./access";
import { answers, attempts, extraTime } from "./tables";

const isLive = ({ submittedAt, setAsideAt }: AttemptRow): boolean => !submittedAt && !setAsideAt;

async function lastWorkedOn({ db }: Scope, { id, startedAt }: AttemptRow): Promise<Date> {
  const [last] = await db
    .select({ at: max(answers.savedAt) })
    .from(answers)
    .where(eq(answers.attemptId, id));
  return last?.at ?? startedAt;
}

export const settleAttempts: Say = async (scope, pair) => {
  const { db, now } = scope;
  const rows = await rowsOfBoth(scope, attempts, pair);
  const notes = [];
  for (const [own, theirs] of clashes(rows, (a, b) => isLive(a) && isLive(b) && a.programmeId === b.programmeId)) {
    const idle = (await lastWorkedOn(scope, own)) < (await lastWorkedOn(scope, theirs)) ? own : theirs;
    await db.update(attempts).set({ setAsideAt: now, retakeGrantedAt: now }).where(eq(attempts.id, idle.id));
    const { name } = await programmeById(scope, own.programmeId);
    notes.push(
      `Both have an unfinished ${name} assessment. The one last worked on goes on; the other is set aside with its answers.`,
    );
  }
  return notes;
};

export const keepLongerExtraTime: Say = async (scope, pair) => {
  const [[own], [theirs]] = await rowsOfBoth(scope, extraTime, pair);
  if (!own || !theirs) return [];
  const shorter = own.minutes < theirs.minutes ? own : theirs;
  await scope.db.delete(extraTime).where(eq(extraTime.candidateId, shorter.candidateId));
  return own.minutes === theirs.minutes ? [] : ["Both have extra time for assessments. The longer stands."];
};
