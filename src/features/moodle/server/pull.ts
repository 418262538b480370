import { and, eq, getTableColumns, isNotNull, sql } from "drizzle-orm";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { measureValues } from "~/features/moodle/grade-rules";
import { programmes } from "~/features/school/server/tables";
import { recordGrades } from "~/features/training/server/grades";
import type { TransactionScope } from "~/platform/server/context";
import { inTransaction, type Scope } from "~/platform/server/context";
import { insertRows, isAnyOf, updateRows } from "~/platform/server/database/bulk";
import { enqueue, type Job } from "~/platform/server/jobs/job";
import { isAccountOf, type MoodleScope } from "./accounts";
import { isOutage, MoodleError } from "./client";
import { findUsers, type GradeReport, readGradeReport } from "./functions";
import { storeItems } from "./items";
import { MOODLE_JOB, resumeSyncs, syncWithMoodle } from "./sync";
import { moodleAccounts, moodleEnrolments, moodleGrades, moodleItems, moodlePulls } from "./tables";

type Pulled = typeof moodleGrades.$inferSelect;

interface Roster {
  /** Whose grades to take, by Moodle's id. */
  students: Map<number, string>;
  strangers: number[];
  absent: number;
  /** Those who may be shut out though they belong, or the other way round. */
  doubtful: string[];
}

async function matchStudents(scope: MoodleScope, courseId: number, report: GradeReport): Promise<Roster> {
  const reported = new Set(report.map(({ userid }) => userid));
  const accounts = await scope.db
    .select({ ...getTableColumns(moodleAccounts), suspended: moodleEnrolments.suspended })
    .from(moodleAccounts)
    .leftJoin(
      moodleEnrolments,
      and(eq(moodleEnrolments.accountId, moodleAccounts.id), eq(moodleEnrolments.courseId, courseId)),
    )
    .where(isNotNull(moodleAccounts.moodleUserId));
  const present = new Map(
    accounts.flatMap((account) =>
      account.moodleUserId !== null && reported.has(account.moodleUserId) ? [[account.moodleUserId, account]] : [],
    ),
  );
  const users = await findUsers(scope.moodle, "id", [...present.keys()]);
  if (users.length < present.size) throw new MoodleError("hidden");
  const students = new Map<number, string>();
  const strangers = new Set(reported);
  const doubtful: string[] = [];
  for (const user of users) {
    const account = present.get(user.id);
    if (!account || !isAccountOf(scope, account, user)) continue;
    strangers.delete(user.id);
    if (!account.failure && (account.suspended ? !user.suspended : account.suspended === false && user.suspended))
      doubtful.push(account.candidateId);
    if (!account.spare && !account.suspended) students.set(user.id, account.candidateId);
  }
  const absent = accounts.filter(
    ({ suspended, moodleUserId }) => suspended === false && !reported.has(moodleUserId ?? 0),
  );
  return { students, doubtful, strangers: [...strangers], absent: absent.length };
}

/** Writes the values that have changed in Moodle since the last pull, and returns how many grades that changed. */
async function recordPulled(scope: TransactionScope, pulled: Pulled[]): Promise<number> {
  const { db } = scope;
  const peopleOf = (rows: Pulled[]): string[] => [...new Set(rows.map(({ candidateId }) => candidateId))];
  const cellOf = ({ candidateId, measureId }: Pulled): string => `${candidateId} ${measureId}`;
  const earlier = await db
    .select()
    .from(moodleGrades)
    .where(isAnyOf(moodleGrades.candidateId, peopleOf(pulled)));
  const before = new Map(earlier.map((row) => [cellOf(row), row.value]));
  const differing = pulled.filter((row) => row.value !== before.get(cellOf(row)));
  const unerased = new Set(
    (await lockCandidates(scope, isAnyOf(candidates.id, peopleOf(differing)))).map(({ id }) => id),
  );
  const news = differing.filter(({ candidateId }) => unerased.has(candidateId));
  await updateRows(db, moodleGrades, ["candidateId", "measureId"], news);
  await insertRows(
    db,
    moodleGrades,
    news.filter((row) => !before.has(cellOf(row))),
  );
  return recordGrades(scope, news, { via: "moodle" });
}

async function notePull({ db }: Scope, pull: typeof moodlePulls.$inferInsert): Promise<void> {
  await db.insert(moodlePulls).values(pull).onConflictDoUpdate({ target: moodlePulls.programmeId, set: pull });
}

async function pullCourse(outer: MoodleScope, programmeId: string, courseId: number): Promise<void> {
  const report = await readGradeReport(outer.moodle, courseId);
  const { students, strangers, absent, doubtful } = await matchStudents(outer, courseId, report);
  await inTransaction(outer, async (scope) => {
    const stillItsCourse = and(eq(programmes.id, programmeId), eq(programmes.moodleCourseId, courseId));
    if ((await scope.db.$count(programmes, stillItsCourse)) === 0) return;
    const mapping = await storeItems(scope, programmeId, courseId, report);
    const pulled = report.flatMap(({ userid, gradeitems }) => {
      const candidateId = students.get(userid);
      if (!candidateId) return [];
      return [...measureValues(gradeitems, mapping)].map(([measureId, value]) => ({ candidateId, measureId, value }));
    });
    const changed = await recordPulled(scope, pulled);
    if (doubtful.length > 0) await syncWithMoodle(scope, doubtful);
    await notePull(scope, {
      programmeId,
      pulledAt: scope.now,
      students: students.size,
      changed,
      strangers,
      absent,
      failure: null,
    });
  });
}

/** A programme whose course cannot be read does not keep the others from theirs. */
export const moodlePullJob: Job = {
  name: "pull-moodle-grades",
  label: "Pulling grades from Moodle",
  ...MOODLE_JOB,
  async run(scope) {
    const { moodle } = scope.services.config;
    if (!moodle) return;
    const failures: MoodleError[] = [];
    const all = await scope.db.select().from(programmes).orderBy(programmes.position);
    for (const { id, moodleCourseId } of all) {
      try {
        if (moodleCourseId) await pullCourse({ ...scope, moodle }, id, moodleCourseId);
        else await scope.db.delete(moodleItems).where(eq(moodleItems.programmeId, id));
      } catch (error) {
        if (!(error instanceof MoodleError)) throw error;
        await notePull(scope, { programmeId: id, failure: error.code });
        failures.push(error);
      }
    }
    if (!failures.some(isOutage)) await resumeSyncs(scope);
    if (failures[0]) throw failures[0];
  },
};

/** Takes the place of a pull that is waiting or has failed, so that they never pile up. */
export async function requestMoodlePull(scope: Scope): Promise<void> {
  if (!scope.services.config.moodle) return;
  await scope.db.execute(sql`
    select graphile_worker.complete_jobs(array(
      select id from graphile_worker.jobs where task_identifier = ${moodlePullJob.name} and locked_at is null))`);
  await enqueue(scope, moodlePullJob, "");
}
