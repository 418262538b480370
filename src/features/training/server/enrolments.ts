import { and, eq } from "drizzle-orm";
import type { Candidate } from "~/features/candidates/server/access";
import { switchProgramme } from "~/features/candidates/server/stage-history";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { conflict, invalid } from "~/platform/server/errors";
import type { CohortRow } from "./access";
import { closeEarlierGrades } from "./closed-grades";
import { takesSeat } from "./cohorts";
import { refreshOverallGrades } from "./grades";
import { syncWithMoodle } from "./moodle/sync";
import { cohorts, enrolments } from "./tables";

export type Enrolment = typeof enrolments.$inferSelect;

declare module "~/platform/server/events" {
  interface Events {
    cohortEdited: { cohortId: string };
    /** It has ended, or its ending was undone. The candidate is locked. */
    enrolmentChanged: Pick<Enrolment, "candidateId" | "programmeId" | "cohortId" | "status">;
  }
}

/** Keeps two admins from giving away the last seat twice. */
export async function lockCohort({ db }: Scope, id: string): Promise<CohortRow> {
  const [cohort] = await db.select().from(cohorts).where(eq(cohorts.id, id)).for("no key update");
  if (!cohort) throw invalid("cohortId", "Please choose a cohort.");
  return cohort;
}

export async function freeSeats({ db }: Scope, { id, capacity }: CohortRow): Promise<number> {
  return capacity - (await db.$count(enrolments, and(eq(enrolments.cohortId, id), takesSeat)));
}

/** The id of the person's enrolment in the cohort, if they have a seat there. */
export async function heldSeat({ db }: Scope, candidateId: string, cohortId: string): Promise<string | undefined> {
  const [held] = await db
    .select()
    .from(enrolments)
    .where(and(eq(enrolments.candidateId, candidateId), eq(enrolments.cohortId, cohortId), takesSeat));
  return held?.id;
}

/** Refuses unless the person can be enrolled in the cohort, which must be locked. */
export async function checkRoom(
  scope: Scope,
  candidateId: string,
  cohort: CohortRow,
  { keptSeat = false } = {},
): Promise<void> {
  const running = and(
    eq(enrolments.candidateId, candidateId),
    eq(enrolments.programmeId, cohort.programmeId),
    eq(enrolments.status, "enrolled"),
  );
  if (await scope.db.$count(enrolments, running))
    throw conflict("This person is already in another cohort of this program.", "cohortId");
  if (!keptSeat && (await freeSeats(scope, cohort)) <= 0) throw conflict(`${cohort.name} is full.`, "cohortId");
}

/** `candidate` and `cohort` must be locked. The caller records the stage events, which depend on how the seat came about. */
export async function takeSeat(
  scope: Scope,
  candidate: Candidate,
  cohort: CohortRow,
  seeksWork: boolean | null,
): Promise<string> {
  const { db, now } = scope;
  const { id: cohortId, programmeId } = cohort;
  await checkRoom(scope, candidate.id, cohort);
  await closeEarlierGrades(db, now, programmeId, [candidate.id]);
  const { id } = onlyRow(
    await db
      .insert(enrolments)
      .values({ candidateId: candidate.id, programmeId, cohortId, seeksWork, enrolledAt: now })
      .returning(),
  );
  await switchProgramme(scope, candidate, programmeId);
  await refreshOverallGrades(scope, [candidate.id]);
  await syncWithMoodle(scope, [candidate.id]);
  return id;
}

export async function giveUpSeat(scope: Scope, enrolmentId: string, endReason: string): Promise<void> {
  const { candidateId } = onlyRow(
    await scope.db
      .update(enrolments)
      .set({ status: "released", endedAt: scope.now, endReason })
      .where(eq(enrolments.id, enrolmentId))
      .returning(),
  );
  await syncWithMoodle(scope, [candidateId]);
}
