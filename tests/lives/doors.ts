import { randomUUID } from "node:crypto";
import { parse } from "csv-parse/sync";
import { dayAt } from "~tests/support/classroom";
import { cohortRequest, formOf } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";

/** The demo school, and the ways in which its admin reaches a person. Call it at the top of the file. */
export async function openDoors() {
  const school = await openSchool("demo", { RATE_LIMITS: "off" });
  const admin = await school.as("admin");
  const caseOf = async (email: string) =>
    (await admin.ok("GET", `admission-cases?q=${email}`)).items.find((item) => item.email === email);
  return {
    school,
    admin,
    caseOf,
    stageOf: async (email: string) => (await school.recordOf(email)).stage,
    seatsOf: async (id: string) => (await admin.ok("GET", `candidates/${id}/enrolments`)).items,
    roster: async (cohortId: string) => (await admin.ok("GET", `cohorts/${cohortId}/roster`)).items,
    sheet: (lines: string[], options = {}) =>
      admin.ok("POST", "candidates/import", formOf({ file: new File([lines.join("\n")], "sheet.csv"), ...options })),
    exported: async (id: string) =>
      parse((await admin.send("GET", `candidates/export?ids=${id}`)).bytes, { bom: true, columns: true })[0],
    /** Of six weeks, beginning so many days from now. */
    async newCohort(capacity: number, startsIn = 30, changes = {}) {
      const dates = { startsOn: dayAt(startsIn), endsOn: dayAt(startsIn + 41) };
      const request = cohortRequest(randomUUID().slice(0, 8), { capacity, ...dates, ...changes });
      return { ...request, ...(await admin.ok("POST", "cohorts", request)) };
    },
    seat: (id: string, cohortId: string) => admin.ok("POST", `candidates/${id}/enrolments`, { cohortId }),
    withdraw: (enrolmentId: string) =>
      admin.ok("POST", "enrolment-endings", { enrolmentIds: [enrolmentId], status: "withdrawn" }),
    async decide(emails: string[], outcome: string, cohortId?: string) {
      const caseIds = await Promise.all(emails.map(async (email) => (await caseOf(email)).id));
      return admin.ok("POST", "admission-decisions", { caseIds, outcome, cohortId });
    },
    async merge(keptId: string, otherId: string) {
      const path = `candidates/${keptId}/merges/${otherId}`;
      await admin.ok("POST", path, { version: (await admin.ok("GET", path)).version });
    },
  };
}
