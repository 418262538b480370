import { vi } from "vitest";
import { FEATURES } from "~/main/features";
import { scopeOf } from "~/platform/server/context";
import { openCohort } from "./classroom";
import { eventRequest } from "./samples";
import type { School } from "./school";
import type { Visitor } from "./visitor";

/** Runs `work` at that instant, as a member of staff or a student who signs in then. */
export async function at<Result>(instant: string | number, work: () => Promise<Result>) {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(instant) });
  return work().finally(() => vi.useRealTimers());
}

export async function runChore(school: School, name: string) {
  await FEATURES.flatMap(({ chores = [] }) => chores).find((chore) => chore.name === name)(scopeOf(school.services));
  await school.runJobs();
}

/** A running cohort whose seats were all given on its first day. */
export async function openClass(school: School, admin: Visitor, name: string, emails: string[], changes = {}) {
  const cohort = await openCohort(school, admin, name, 10, changes);
  const seats = [];
  for (const email of emails) seats.push(await cohort.enrol(email));
  await school.sql("update enrolments set enrolled_at = now() - interval '11 days' where cohort_id = $1", cohort.id);
  const events = async () => (await admin.ok("GET", `cohort-events?cohortId=${cohort.id}&pageSize=100`)).items;
  return {
    ...cohort,
    seats,
    ids: seats.map(({ candidateId }) => candidateId),
    events,
    async hold(date: string, details = {}) {
      const title = `${name} ${date} ${details.startTime ?? ""}`.trim();
      await admin.ok("POST", `${cohort.path}/events`, eventRequest({ title, date, ...details }));
      const { id } = (await events()).find((event) => event.title === title);
      const path = `cohort-events/${id}/attendance`;
      return { id, title, path, mark: (marks: object[], by = admin) => by.ok("PUT", path, { marks }) };
    },
  };
}
