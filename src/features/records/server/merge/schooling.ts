import { eq, max } from "drizzle-orm";
import { fillSeatsJob } from "~/features/admissions/server/seats";
import { answers, attempts, extraTime } from "~/features/assessments/server/tables";
import { undoStages } from "~/features/candidates/server/stage-history";
import { orders } from "~/features/payments/server/tables";
import { SEATLESS_STATUSES } from "~/features/training/labels";
import { mergeInMoodle } from "~/features/training/server/moodle/sync";
import { programmeById } from "~/features/training/server/programmes";
import { cohorts, enrolments, grades, measures, mentors, mentorships } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { enqueue } from "~/platform/server/jobs/job";
import { rowsOfBoth, type Say } from "./rule";

/** Each of the kept record's rows with each of the other's that it clashes with. */
function clashes<Row>([own, theirs]: [Row[], Row[]], clash: (own: Row, theirs: Row) => boolean): [Row, Row][] {
  return own.flatMap((one) => theirs.filter((other) => clash(one, other)).map((other): [Row, Row] => [one, other]));
}

type Attempt = typeof attempts.$inferSelect;

const isLive = ({ submittedAt, setAsideAt }: Attempt): boolean => !submittedAt && !setAsideAt;

async function lastWorkedOn({ db }: Scope, { id, startedAt }: Attempt): Promise<Date> {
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

type Seat = typeof enrolments.$inferSelect;

const fillsSeat = ({ status }: Seat): boolean => SEATLESS_STATUSES.every((seatless) => seatless !== status);

async function cohortOf({ db }: Scope, { cohortId }: Seat): Promise<string> {
  return onlyRow(await db.select().from(cohorts).where(eq(cohorts.id, cohortId))).name;
}

/** Which cohort a person attends, and how it ended for them, is not for a merge to guess. */
export const rivalSeats: Say = async (scope, pair) => {
  const rows = await rowsOfBoth(scope, enrolments, pair);
  const obstacles = [];
  for (const [own, theirs] of clashes(
    rows,
    (a, b) => a.programmeId === b.programmeId && fillsSeat(a) && fillsSeat(b),
  )) {
    const [here, there] = [await cohortOf(scope, own), await cohortOf(scope, theirs)];
    if (own.cohortId === theirs.cohortId && own.status !== theirs.status) {
      obstacles.push(`Both are in ${here}, with different outcomes. Make them agree first.`);
    } else if (own.cohortId !== theirs.cohortId && own.status === "enrolled" && theirs.status === "enrolled") {
      obstacles.push(
        `One is enrolled in ${here} and the other in ${there}, of the same program. Move or withdraw one of them first.`,
      );
    }
  }
  return obstacles;
};

/** One person counts once in a cohort. */
export const settleSeats: Say = async (scope, pair) => {
  const { db, now } = scope;
  const rows = await rowsOfBoth(scope, enrolments, pair);
  const notes = [];
  for (const [own, theirs] of clashes(
    rows,
    (a, b) => a.cohortId === b.cohortId && a.status === b.status && a.status !== "released",
  )) {
    const endReason = "A second seat of the same person, freed by a merge.";
    await db
      .update(enrolments)
      .set({ status: "released", endedAt: now, endReason })
      .where(eq(enrolments.id, theirs.id));
    await db
      .update(enrolments)
      .set({ seeksWork: own.seeksWork ?? theirs.seeksWork })
      .where(eq(enrolments.id, own.id));
    await db.update(orders).set({ enrolmentId: own.id }).where(eq(orders.enrolmentId, theirs.id));
    await undoStages(scope, pair.other.id, theirs.id);
    await enqueue(scope, fillSeatsJob, own.cohortId);
    notes.push(`Both are in ${await cohortOf(scope, own)}. One seat stays and the other is freed.`);
  }
  return notes;
};

/** The later grade stands, as if it had been entered over the earlier one. A cleared grade gives way to any. */
export const settleGrades: Say = async (scope, pair) => {
  const { db, now } = scope;
  const rows = await rowsOfBoth(scope, grades, pair);
  const notes = [];
  for (const [own, theirs] of clashes(rows, (a, b) => a.measureId === b.measureId && !a.replacedAt && !b.replacedAt)) {
    const theirsStands = theirs.value !== null && (own.value === null || theirs.recordedAt > own.recordedAt);
    const [standing, past] = theirsStands ? [theirs, own] : [own, theirs];
    const replacedAt = standing.recordedAt > past.recordedAt ? standing.recordedAt : now;
    await db.update(grades).set({ replacedAt }).where(eq(grades.id, past.id));
    if (past.value === null || past.value === standing.value) continue;
    const { label } = onlyRow(await db.select().from(measures).where(eq(measures.id, own.measureId)));
    notes.push(`${label}: the later grade, ${standing.value}, stands. ${past.value} stays in the history.`);
  }
  return notes.sort();
};

export const keepOneMentor: Say = async (scope, pair) => {
  const { db } = scope;
  const [[own], [theirs]] = await rowsOfBoth(scope, mentorships, pair);
  if (!own || !theirs) return [];
  const theirsSaysMore = own.mentorId === theirs.mentorId && !own.recommendation;
  const [standing, past] = theirsSaysMore ? [theirs, own] : [own, theirs];
  await db.delete(mentorships).where(eq(mentorships.candidateId, past.candidateId));
  if (past.mentorId === standing.mentorId && [null, standing.recommendation].includes(past.recommendation)) return [];
  const { name } = onlyRow(await db.select().from(mentors).where(eq(mentors.id, past.mentorId)));
  return [
    `The kept record's mentor stays. The other's was ${name}${past.recommendation ? `, who wrote: “${past.recommendation}”` : "."}`,
  ];
};

export const followInMoodle: Say = async (scope, { kept, other }) => {
  await mergeInMoodle(scope, kept, other.id);
  return [];
};
