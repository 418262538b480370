import { and, eq, gt, or, type SQL, sql } from "drizzle-orm";
import { personOf } from "~/features/candidates/server/addresses";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import type { RetentionPeriods } from "~/features/privacy/schemas";
import { retentionPeriods } from "~/features/privacy/schemas";
import { inTransaction, type Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { enqueue, type Job } from "~/platform/server/jobs/job";
import { readSettings, saveSettings, schoolToday } from "~/platform/server/settings";
import { auditLog } from "~/platform/server/tables";
import { erasePerson } from "./erasure";
import { type DueRows, duePeople, dueRows, PEOPLE } from "./retention-rules";

const PEOPLE_PER_BATCH = 200;
const ROWS_PER_BATCH = 2000;
const LANE = { slow: true, lane: "retention" } as const;

/** None on the day that they were saved, which leaves time to undo a slip. Every batch asks anew. */
async function periodsInForce(scope: Scope): Promise<RetentionPeriods> {
  const { retentionMonths, retentionSavedOn } = await readSettings(scope.db);
  return retentionSavedOn < (await schoolToday(scope)) ? retentionPeriods.parse(retentionMonths) : {};
}

async function dueNow(scope: Scope): Promise<SQL> {
  const [periods, today] = [await periodsInForce(scope), await schoolToday(scope)];
  const due = PEOPLE.map((kind) => {
    const months = periods[kind];
    return months ? duePeople(scope, kind, months, today) : undefined;
  });
  return or(...due) ?? sql`false`;
}

export const expirePersonJob: Job = {
  name: "expire-person",
  label: "Erasing somebody whose retention period is over",
  ...LANE,
  run: (outer, id) =>
    inTransaction(outer, async (scope) => {
      const [candidate] = await lockCandidates(scope, eq(candidates.id, id));
      // Asked after the lock, so that it sees whatever they did while this waited.
      if (!candidate || !(await scope.db.$count(candidates, and(eq(candidates.id, id), await dueNow(scope))))) return;
      await erasePerson(scope, personOf(candidate));
      await scope.db
        .insert(auditLog)
        .values({ action: "candidate.erased_by_retention", candidateId: id, at: scope.now });
    }),
};

/** Looks at the next few records after the id that it is given, then queues itself for the rest. */
export const expirePeopleJob: Job = {
  name: "expire-people",
  label: "Applying retention periods to people",
  ...LANE,
  async run(scope, after) {
    const select = () => scope.db.select({ id: candidates.id }).from(candidates);
    const batch = await select()
      .where(after ? gt(candidates.id, after) : undefined)
      .orderBy(candidates.id)
      .limit(PEOPLE_PER_BATCH);
    const ids = batch.map(({ id }) => id);
    for (const { id } of await select().where(and(isAnyOf(candidates.id, ids), await dueNow(scope)))) {
      // One that fails gets a job of its own, which is retried and shows under System health.
      await expirePersonJob.run(scope, id).catch(() => enqueue(scope, expirePersonJob, id));
    }
    const last = ids[PEOPLE_PER_BATCH - 1];
    if (last) await enqueue(scope, expirePeopleJob, last);
  },
};

/** Whether the batch was full. */
async function deleteBatch(scope: Scope, { table, id, which, remove }: DueRows): Promise<boolean> {
  const rows = await scope.db.select({ id }).from(table).where(which).limit(ROWS_PER_BATCH);
  const batch = isAnyOf(
    id,
    rows.map((row) => String(row.id)),
  );
  await (remove ? remove(scope, batch) : scope.db.delete(table).where(batch));
  return rows.length === ROWS_PER_BATCH;
}

export const expireRowsJob: Job = {
  name: "expire-rows",
  label: "Deleting old messages, mail and audit entries",
  ...LANE,
  run: (outer) =>
    inTransaction(outer, async (scope) => {
      const periods = await periodsInForce(scope);
      let more = false;
      for (const kind of ["inbox", "mail", "audit"] as const) {
        const months = periods[kind];
        for (const due of months ? dueRows(scope, kind, months) : []) {
          if (await deleteBatch(scope, due)) more = true;
        }
      }
      if (more) await enqueue(scope, expireRowsJob, "");
    }),
};

/** An hourly chore that acts once a day, so that a server which was off at midnight still catches up. */
export function startRetention(outer: Scope): Promise<void> {
  return inTransaction(outer, async (scope) => {
    const [periods, today] = [await periodsInForce(scope), await schoolToday(scope)];
    if (!Object.values(periods).some(Boolean) || (await readSettings(scope.db)).retentionAppliedOn === today) return;
    await saveSettings(scope.db, { retentionAppliedOn: today });
    if (PEOPLE.some((kind) => periods[kind])) await enqueue(scope, expirePeopleJob, "");
    await enqueue(scope, expireRowsJob, "");
  });
}
