import { sql } from "drizzle-orm";
import * as z from "zod";
import { failedJobs, retryInput } from "~/features/reports/schemas";
import { listOf } from "~/platform/lists";
import { jobsOfAll } from "~/platform/server/feature";
import { procedure } from "~/platform/server/procedure";

const CAUSES: [RegExp, string][] = [
  [/\b(ECONNREFUSED|ECONNRESET|ECONNECTION|ESOCKET)$/, "The other server refused or dropped the connection."],
  [/\b(ENOTFOUND|EAI_AGAIN|EDNS)$/, "The other server's name could not be found."],
  [/\bETIMEDOUT$/, "The other server did not answer in time."],
  [/\bEAUTH$/, "The mail server refused the user name or password in SMTP_URL."],
  [/\b(EENVELOPE|EMESSAGE)$/, "The mail server turned the message away. It may be busy, or object to MAIL_FROM."],
  [/\bENOSPC$/, "The disk is full."],
  [/\b(EACCES|EPERM|EROFS)$/, "A file could not be read or written. Check the data folder's permissions."],
];

/** A failure is stored as its type and code alone, because its message may quote personal data. */
function explainCause(cause: string): string {
  return CAUSES.find(([code]) => code.test(cause))?.[1] ?? "The server's log has the details.";
}

/** A retry sets the count of tries to zero, which takes a job off the list until it fails again. */
const FAILED = sql`last_error is not null and attempts > 0 and locked_at is null`;

export const listFailedJobs = procedure({
  access: ["system.manage"],
  route: "GET /failed-jobs",
  summary: "List background jobs whose last try failed, grouped by kind and cause",
})
  .output(listOf(failedJobs))
  .handler(async ({ context: { db, services } }) => {
    const { rows } = await db.execute(sql`
      select task_identifier as kind, last_error as cause, count(*)::int as count,
        count(*) filter (where attempts >= max_attempts)::int as "givenUp",
        to_json(min(run_at) filter (where attempts < max_attempts)) as "nextTry"
      from graphile_worker.jobs where ${FAILED}
      group by kind, cause order by kind, cause`);
    const stored = failedJobs.omit({ label: true, explanation: true }).extend({ nextTry: z.coerce.date().nullable() });
    const items = z
      .array(stored)
      .parse(rows)
      .map((row) => {
        const job = jobsOfAll(services.features).find(({ name }) => name === row.kind);
        return {
          ...row,
          label: job?.label ?? row.kind,
          explanation: job?.explain?.(row.cause) ?? explainCause(row.cause),
        };
      });
    return { items, total: items.length };
  });

export const retryFailedJobs = procedure({
  access: ["system.manage"],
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
