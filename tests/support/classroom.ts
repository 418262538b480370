import { DAY_MS } from "~/platform/durations";
import { dateIn } from "~/platform/time";
import { cohortRequest } from "./samples";
import type { School } from "./school";
import { apply, confirm } from "./steps";
import type { Visitor } from "./visitor";

/** The date at the school, so many days from now. */
export const dayAt = (days: number) => dateIn(new Date(Date.now() + days * DAY_MS), "America/New_York");

/** A six-week cohort that began `age` days ago, and ways to fill it. */
export async function openCohort(school: School, admin: Visitor, name: string, age = 10, changes = {}) {
  const request = cohortRequest(name, { startsOn: dayAt(-age), endsOn: dayAt(41 - age), ...changes });
  const { id } = await admin.ok("POST", "cohorts", request);
  const path = `cohorts/${id}`;
  const { measures } = await admin.ok("GET", `${path}/roster`);
  return {
    id,
    path,
    request,
    measures,
    roster: async (query = "") => (await admin.ok("GET", `${path}/roster?${query}`)).items,
    async enrol(email: string, answers = {}) {
      const { id: candidateId } = await apply(school, email, answers);
      await confirm(school, email);
      const seat = await admin.ok("POST", `candidates/${candidateId}/enrolments`, { cohortId: id });
      return { candidateId, enrolmentId: seat.id };
    },
    /** Grades by the label of their measure. */
    grade(candidateId: string, values: Record<string, number | null>, by = admin) {
      const changes = Object.entries(values).map(([label, value]) => ({
        candidateId,
        measureId: measures.find((measure) => measure.label === label).id,
        value,
      }));
      return by.ok("PATCH", `${path}/grades`, { changes });
    },
  };
}
