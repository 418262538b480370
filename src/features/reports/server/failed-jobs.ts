import { sql } from "drizzle-orm";
import * as z from "zod";
import { failedJobs, retryInput } from "~/features/reports/schemas";
import { listOf } from "~/platform/lists";
import { procedure } from "~/platform/server/procedure";

/** A retry sets the count of tries to zero, which takes a job off the list until it fails again. */
const FAILED = sql`last_error is not null and attempts > 0 and locked_at is null`;

export const listFailedJobs = procedure({
  access: ["admin"],
  route: "GET /failed-jobs",
  summary: "List background jobs whose last try failed, grouped by kind and cause",
})
  .output(listOf(failedJobs))
  .handler(async ({ context: { db } }) => {
    const { rows } = await db.execute(sql`
      select task_identifier as kind, last_error as cause, count(*)::int as count,
        count(*) filter (where attempts >= max_attempts)::int as "givenUp",
        to_json(min(run_at) filter (where attempts < max_attempts)) as "nextTry"
      from graphile_worker.jobs where ${FAILED}
      group by kind, cause order by kind, cause`);
    const items = z.array(failedJobs.extend({ nextTry: z.coerce.date().nullable() })).parse(rows);
    return { items, total: items.length };
  });

export const retryFailedJobs = procedure({
  access: ["admin"],
  route: "POST /failed-jobs/retry",
  summary: "Try the failed jobs of one kind again now, with a full count of tries",
  audit: "jobs.retried",
})
  .input(retryInput)
  .output(z.object({ retried: z.int() }))
  .handler(async ({ input, context: { db } }) => {
    const { rows } = await db.execute(sql`
      select id from graphile_worker.reschedule_jobs(
        array(select id from graphile_worker.jobs where task_identifier = ${input.kind} and ${FAILED}),
        run_at => now(), attempts => 0)`);
    return { retried: rows.length };
  });
