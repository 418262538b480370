import { and, eq, inArray, isNotNull, isNull, lt, notInArray, sql } from "drizzle-orm";
import { groupOfAnswer } from "~/features/candidates/demographics";
import { demographics } from "~/features/candidates/server/tables";
import { cohorts } from "~/features/school/server/tables";
import { answerLabels, NO_ANSWER_LABEL } from "~/features/talent/answer-labels";
import { addCounts, byQuestion, isReadyToPublish, maskCounts, totalOf } from "~/features/talent/masking";
import { notReleased } from "~/features/training/server/enrolments";
import { enrolments } from "~/features/training/server/tables";
import { inTransaction, type Scope } from "~/platform/server/context";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { cohortTallies, publishedTotals } from "./tables";

/** Enrolment has closed once the cohort has started and its last day for a refund has passed. */
const closesOn = sql`greatest(${cohorts.startsOn}, ${cohorts.lastRefundOn})`;

const yearOf = (date: string): number => Number(date.slice(0, 4));

async function tallyClosedCohorts({ db }: Scope, today: string): Promise<void> {
  const tallied = db.select({ id: cohortTallies.cohortId }).from(cohortTallies);
  const closed = await db
    .select()
    .from(cohorts)
    .where(and(lt(closesOn, today), notInArray(cohorts.id, tallied)));
  for (const { id: cohortId, programmeId, startsOn } of closed) {
    const members = await db
      .selectDistinctOn([enrolments.candidateId], {
        diversity: demographics.ethnicity,
        veteran: demographics.veteran,
        gender: demographics.gender,
      })
      .from(enrolments)
      .leftJoin(demographics, eq(demographics.candidateId, enrolments.candidateId))
      .where(and(eq(enrolments.cohortId, cohortId), notReleased));
    // A past cohort that was entered by hand gets its people afterwards.
    if (members.length === 0) continue;
    const { lists } = await readSettings(db);
    const tally = byQuestion((question) => {
      const labels = new Map(Object.entries(answerLabels(lists, question)));
      return addCounts(
        members.map((member) => ({ [labels.get(groupOfAnswer(member[question])) ?? NO_ANSWER_LABEL]: 1 })),
      );
    });
    await db.insert(cohortTallies).values({ cohortId, programmeId, year: yearOf(startsOn), tally });
  }
}

async function publishWaitingTallies({ db }: Scope, today: string): Promise<void> {
  const waiting = await db.select().from(cohortTallies).where(isNotNull(cohortTallies.tally));
  const pools = await db
    .selectDistinct({ programmeId: cohortTallies.programmeId, year: cohortTallies.year })
    .from(cohortTallies)
    .where(isNotNull(cohortTallies.tally));
  const open = await db
    .select({ programmeId: cohorts.programmeId, startsOn: cohorts.startsOn })
    .from(cohorts)
    .leftJoin(cohortTallies, eq(cohortTallies.cohortId, cohorts.id))
    .where(and(isNull(cohortTallies.cohortId), sql`${closesOn} >= ${today}`));
  for (const { programmeId, year } of pools) {
    const batch = waiting.filter((row) => row.programmeId === programmeId && row.year === year);
    const sum = byQuestion((question) => addCounts(batch.map(({ tally }) => tally?.[question] ?? {})));
    const people = totalOf(sum.gender);
    const moreToCome = open.some((cohort) => cohort.programmeId === programmeId && yearOf(cohort.startsOn) === year);
    if (!isReadyToPublish(people, year < yearOf(today) && !moreToCome)) continue;
    const shown = byQuestion((question) => maskCounts(sum[question]));
    await db.insert(publishedTotals).values({ programmeId, year, people, shown });
    const ids = batch.map(({ cohortId }) => cohortId);
    await db.update(cohortTallies).set({ tally: null }).where(inArray(cohortTallies.cohortId, ids));
  }
}

/**
 * Each cohort is counted once and published in one batch, which is masked by itself and never changes. Every figure
 * that partners see is a sum of such batches, so comparing two views or two days yields only a masked batch.
 */
export async function freezeCohortTotals(outer: Scope): Promise<void> {
  await inTransaction(outer, async (scope) => {
    await scope.db.execute(sql`lock table ${cohortTallies} in exclusive mode`);
    const today = await schoolToday(scope);
    await tallyClosedCohorts(scope, today);
    await publishWaitingTallies(scope, today);
  });
}
