import { eq } from "drizzle-orm";
import { cohorts, measures } from "~/features/school/server/tables";
import { MINUTE_MS } from "~/platform/durations";
import { entry } from "~/platform/history";
import type { HistorySource } from "~/platform/server/table-rules";
import { enrolments, grades } from "./tables";

const ENROLMENT_VERBS: Record<typeof enrolments.$inferSelect.status, string> = {
  enrolled: "Enrolled in",
  graduated: "Graduated from",
  not_completed: "Did not complete",
  deferred: "Deferred from",
  withdrawn: "Withdrew from",
  released: "Gave up the seat in",
};

/** The gradebook saves cell by cell. What was entered within this long is one line, until a grade is corrected. */
const SITTING_MS = 10 * MINUTE_MS;

export const trained: HistorySource = {
  turn: "training",
  needs: "people.read",
  async read(db, { candidateId: id }) {
    const rows = await db
      .select({ seat: enrolments, cohort: cohorts.name })
      .from(enrolments)
      .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
      .where(eq(enrolments.candidateId, id));
    return rows.flatMap(({ seat, cohort }) => [
      ...entry(seat.enrolledAt, "training", `${ENROLMENT_VERBS.enrolled} ${cohort}`),
      ...entry(seat.endedAt, "training", `${ENROLMENT_VERBS[seat.status]} ${cohort}`, seat.endReason),
    ]);
  },
};

export const graded: HistorySource = {
  turn: "training",
  needs: "cohorts.read",
  async read(db, { candidateId: id }) {
    const rows = await db
      .select({ at: grades.recordedAt, value: grades.value, label: measures.label })
      .from(grades)
      .innerJoin(measures, eq(measures.id, grades.measureId))
      .where(eq(grades.candidateId, id))
      .orderBy(grades.recordedAt, measures.position);
    const sittings: { at: Date; saved: typeof rows }[] = [];
    for (const time of new Set(rows.map(({ at }) => +at))) {
      const saved = rows.filter(({ at }) => +at === time);
      const last = sittings.at(-1);
      const corrects = last?.saved.some((earlier) => saved.some(({ label }) => label === earlier.label));
      if (last && !corrects && time - +last.at < SITTING_MS) last.saved.push(...saved);
      else sittings.push({ at: new Date(time), saved });
    }
    return sittings.flatMap(({ at, saved }) =>
      entry(
        at,
        "training",
        "Grades entered",
        saved.map(({ label, value }) => `${label} ${value ?? "cleared"}`).join(" · "),
      ),
    );
  },
};
