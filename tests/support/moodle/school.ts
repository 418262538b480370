import { afterAll, afterEach } from "vitest";
import { inTransaction, type Scope, scopeOf } from "~/platform/server/context";
import { startWorker } from "~/platform/server/jobs/worker";
import { cohortRequest, formOf } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { startMoodle } from "./server";

const JOBS = "graphile_worker._private_jobs";

/** The demo school with a Moodle and an empty cohort. Call it at the top of the file. */
export async function openSchoolWithMoodle() {
  const moodle = await startMoodle();
  const school = await openSchool("demo", { ...moodle.settings, MOODLE_TIMEOUT: "3", RATE_LIMITS: "off" });
  const admin = await school.as("admin");
  const cohort = await admin.ok("POST", "cohorts", cohortRequest("Moodle cohort", { capacity: 500 }));
  await school.sql(`delete from ${JOBS}`);
  afterAll(moodle.stop);
  afterEach(async () => {
    Object.assign(moodle, {
      outage: undefined,
      token: moodle.settings.MOODLE_TOKEN,
      tokenExpired: false,
      policyAccepted: true,
    });
    moodle.site.mailWorks = true;
    moodle.missing.clear();
    moodle.site.denied.clear();
    await school.sql(`delete from ${JOBS}`);
  });

  /** Gives every job one try in the real worker. A job that has failed gets another only if `retry` is set. */
  async function work({ retry = false } = {}) {
    const waiting = `select from ${JOBS} where locked_at is not null or (attempts = 0 and run_at <= now())`;
    if (retry) await school.sql(`update ${JOBS} set attempts = 0, run_at = now() where last_error is not null`);
    await school.sql(`update ${JOBS} set max_attempts = 1`);
    const worker = await startWorker(school.services, school.databaseUrl);
    while ((await school.sql(waiting)).length > 0) await new Promise((resolve) => setTimeout(resolve, 20));
    await worker.stop();
  }

  async function importRows(...rows: string[]) {
    const file = new File([["first,last,email,cohort", ...rows].join("\n")], "people.csv");
    await admin.ok("POST", "candidates/import", formOf({ file }));
  }

  return {
    ...{ moodle, site: moodle.site, school, admin, cohortId: cohort.id, work, importRows },
    failures: async () =>
      (await admin.ok("GET", "failed-jobs")).items.map(({ cause }) => cause.replace("MoodleError ", "")),
    transact: (change: (scope: Scope) => Promise<unknown>) => inTransaction(scopeOf(school.services), change),
    /** Imports somebody into the cohort, and returns their id. */
    async seat(email: string, first = "Sam", last = "Okoro") {
      await importRows(`${first},${last},${email},Moodle cohort`);
      return (await school.recordOf(email)).id;
    },
  };
}
