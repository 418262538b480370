import { and, eq } from "drizzle-orm";
import type { Candidate } from "~/features/candidates/server/access";
import { switchProgramme } from "~/features/candidates/server/stage-history";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { conflict, invalid } from "~/platform/server/errors";
import { takesSeat } from "./cohorts";
import { refreshOverallGrade } from "./grades";
import { cohorts, enrolments } from "./tables";

interface Seat {
  enrolmentId: string;
  cohort: typeof cohorts.$inferSelect;
  /** False when the person already had this seat. */
  isNew: boolean;
}

/** `candidate` must be locked. The caller records the stage events, which depend on how the seat came about. */
export async function takeSeat(scope: Scope, candidate: Candidate, cohortId: string): Promise<Seat> {
  const { db, now } = scope;
  // The lock keeps two admins from giving away the last seat twice.
  const [cohort] = await db.select().from(cohorts).where(eq(cohorts.id, cohortId)).for("no key update");
  if (!cohort) throw invalid("cohortId", "Please choose a cohort.");
  const { programmeId } = cohort;
  const held = await db
    .select()
    .from(enrolments)
    .where(and(eq(enrolments.candidateId, candidate.id), eq(enrolments.programmeId, programmeId), takesSeat));
  const same = held.find((enrolment) => enrolment.cohortId === cohortId);
  if (same) return { enrolmentId: same.id, cohort, isNew: false };
  if (held.some(({ status }) => status === "enrolled")) {
    throw conflict("This person is already in another cohort of this program.", "cohortId");
  }
  if ((await db.$count(enrolments, and(eq(enrolments.cohortId, cohortId), takesSeat))) >= cohort.capacity) {
    throw conflict(`${cohort.name} is full.`, "cohortId");
  }
  const { id } = onlyRow(
    await db
      .insert(enrolments)
      .values({ candidateId: candidate.id, programmeId, cohortId, enrolledAt: now })
      .returning(),
  );
  await switchProgramme(scope, candidate, programmeId);
  await refreshOverallGrade(scope, candidate.id, programmeId);
  return { enrolmentId: id, cohort, isNew: true };
}
