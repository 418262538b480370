import { and, eq, notExists } from "drizzle-orm";
import { notes } from "~/features/desk/server/tables";
import { announcementCopies } from "~/features/messages/server/tables";
import { recordMarks } from "~/features/training/server/attendance/marking";
import { attendanceMarks, cohortEvents, enrolments } from "~/features/training/server/tables";
import { Draft } from "~/main/demo/draft";
import { HOUR_MS } from "~/platform/durations";
import { inTransaction, type Scope } from "~/platform/server/context";
import type { Intake, Setting } from "./setting";
import { WELCOME } from "./setting";

// What gathers around people in a school's daily work.

const SESSIONS_PER_COHORT = 4;

export function addCorrespondence(
  draft: Draft,
  { adminId }: Setting,
  { start, welcomeId }: Intake,
  candidateId: string,
): void {
  const createdAt = draft.moment(start);
  draft.add(announcementCopies, { ...WELCOME, announcementId: welcomeId, candidateId, state: "mailed", createdAt });
  for (let left = draft.between(0, 2); left > 0; left--) {
    const text = "A fictitious note: called today, and all is well.";
    draft.add(notes, {
      candidateId,
      authorId: adminId,
      text,
      visibility: "staff",
      createdAt: draft.moment(start + 7 * left),
    });
  }
}

async function sessionsOf(
  { db, now }: Scope,
  { cohortId, start }: Intake,
): Promise<(typeof cohortEvents.$inferSelect)[]> {
  const held = await db.select().from(cohortEvents).where(eq(cohortEvents.cohortId, cohortId));
  if (held.length > 0) return held;
  const sessions = Array.from({ length: SESSIONS_PER_COHORT }, (_, week) => {
    const at = new Draft(now).moment(start + 7 * week);
    const times = { start: at, end: new Date(+at + 3 * HOUR_MS), remindedAt: at };
    return { ...times, cohortId, kind: "lecture", title: `Week ${week + 1}`, takesRegister: true } as const;
  });
  return db.insert(cohortEvents).values(sessions).returning();
}

/** Marks whoever has no mark yet. Nobody is absent, or they would be asked why. */
export async function takeRegisters(scope: Scope, { intakes, adminId }: Setting): Promise<void> {
  const { db } = scope;
  for (const intake of intakes) {
    for (const event of await sessionsOf(scope, intake)) {
      const theirs = and(
        eq(attendanceMarks.eventId, event.id),
        eq(attendanceMarks.candidateId, enrolments.candidateId),
      );
      const unmarked = await db
        .select({ candidateId: enrolments.candidateId })
        .from(enrolments)
        .where(
          and(eq(enrolments.cohortId, intake.cohortId), notExists(db.select().from(attendanceMarks).where(theirs))),
        );
      const marks = unmarked.map(({ candidateId }, index) => ({
        candidateId,
        status: index % 9 ? ("present" as const) : ("late" as const),
      }));
      await inTransaction({ ...scope, now: event.end }, (one) =>
        recordMarks(one, event, marks, { via: "register", markedBy: adminId }),
      );
    }
  }
}
