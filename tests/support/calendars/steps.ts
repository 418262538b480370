import { randomUUID } from "node:crypto";
import type { School } from "~tests/support/school";
import { inquire, invitePartner, makeAvailable } from "~tests/support/steps";
import type { Visitor } from "~tests/support/visitor";

export async function calendarSteps(school: School) {
  const admin = await school.as("admin");
  /** One pass can end early, when it finds the calendars' lane still locked by the job that has just finished. */
  async function runJobs() {
    const waiting = "select from graphile_worker.jobs where locked_at is not null or (attempts = 0 and run_at <= $1)";
    do await school.runJobs();
    while ((await school.sql(waiting, new Date())).length > 0);
  }
  return {
    admin,
    runJobs,
    async newEmployer(name: string) {
      const email = `${name}@example.com`;
      return Object.assign(await invitePartner(school, admin, email, { organizationName: name }), { email });
    },
    /** A new candidate is asked to an interview, and the jobs run. */
    async ask(employer: Visitor, changes = {}) {
      const email = `${randomUUID()}@example.com`;
      const candidateId = await makeAvailable(school, admin, email);
      const { interviewId, path } = await inquire(school, employer, email, changes);
      await runJobs();
      const read = () => school.visitor().ok("GET", path);
      const tryBooking = (start: string) => school.visitor().send("POST", path, { start });
      async function book(start: string) {
        await school.visitor().ok("POST", path, { start });
        await runJobs();
      }
      return { email, candidateId, interviewId, read, tryBooking, book, slots: (await read()).slots };
    },
    /** Makes the request, and runs the jobs that follow from it. */
    async settle(who: Visitor, method: string, path: string, body?: unknown) {
      const reply = await who.ok(method, path, body);
      await runJobs();
      return reply;
    },
    failureOf: async (who: Visitor) => (await who.ok("GET", "me/calendar/trouble")).failure,
    warningsTo: async (email: string) =>
      (await school.mailTo(email)).filter(({ subject }) => subject.includes("calendar connection")),
  };
}
