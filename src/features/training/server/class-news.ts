import { and, eq, isNotNull, notExists } from "drizzle-orm";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { signInLink } from "~/features/accounts/paths";
import type { Candidate } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { zoneOfCohort } from "~/features/school/server/campuses";
import { chosenCohort } from "~/features/school/server/cohorts";
import { idsOf } from "~/platform/grouping";
import { plural, t } from "~/platform/macros";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { queueMail } from "~/platform/server/mail/outbox";
import { formatInstant } from "~/platform/time";
import { written } from "~/platform/words";
import { notCanceled } from "./attendance/hours";
import type { EventRow } from "./tables";
import { attendanceMarks, cohortEvents, enrolments } from "./tables";

// Tells a class of changes to its timetable.

const LISTED = 8;

/** Of the sessions that are still to come, in one mail. `before` is how a changed one was. */
export async function tellClass(
  scope: Scope,
  cohortId: string,
  changes: { before: EventRow; after?: EventRow }[],
): Promise<void> {
  const toCome = changes.filter(({ before, after }) => before.end > scope.now || (after && after.end > scope.now));
  const [first] = toCome;
  if (!first) return;
  const [cohort, timeZone] = [await chosenCohort(scope, cohortId), await zoneOfCohort(scope, cohortId)];
  const { title } = first.after ?? first.before;
  for (const { id: candidateId, email, first: name } of await enrolledIn(scope, cohortId)) {
    await queueMail(scope, { topic: "people.read", to: email ?? "", candidateId }, () => {
      const lines = toCome.slice(0, LISTED).map(({ before, after }) => {
        const [what, was] = [before.title, formatInstant(before.start, timeZone)];
        if (!after) return t`${what} on ${was} is canceled.`;
        const now = [
          after.title,
          `${formatInstant(after.start, timeZone)} – ${formatInstant(after.end, timeZone, "time")}`,
          after.place,
        ]
          .filter(Boolean)
          .join(" · ");
        return t`${what} on ${was} is now: ${now}`;
      });
      const [more, cohortName] = [toCome.length - lines.length, written(cohort.name)];
      return {
        subject: first.after ? t`Changed: ${title}` : t`Canceled: ${title}`,
        blocks: [
          t`Hello ${{ first: name }},`,
          t`The timetable of ${cohortName} has changed.`,
          ...lines,
          ...(more > 0 ? [plural(more, { one: "So has # later session.", other: "So have # later sessions." })] : []),
          { label: t`Open your dashboard`, url: signInLink(scope.services.config.publicUrl, LANDING_PAGES.student) },
        ],
      };
    });
  }
}

async function enrolledIn({ db }: Scope, cohortId: string): Promise<Pick<Candidate, "id" | "first" | "email">[]> {
  return db
    .select({ id: candidates.id, first: candidates.first, email: candidates.email })
    .from(enrolments)
    .innerJoin(candidates, eq(candidates.id, enrolments.candidateId))
    .where(and(eq(enrolments.cohortId, cohortId), eq(enrolments.status, "enrolled"), isNotNull(candidates.email)));
}

/** One that has marks is kept, with their corrections. */
export async function cancelEvents(scope: TransactionScope, events: EventRow[], tell: boolean): Promise<void> {
  const { db, now } = scope;
  const chosen = and(isAnyOf(cohortEvents.id, idsOf(events)), notCanceled);
  const ended = await db.update(cohortEvents).set({ canceledAt: now }).where(chosen).returning();
  const marked = db.select().from(attendanceMarks).where(eq(attendanceMarks.eventId, cohortEvents.id));
  await db.delete(cohortEvents).where(and(isAnyOf(cohortEvents.id, idsOf(ended)), notExists(marked)));
  for (const cohortId of new Set(tell ? ended.map((event) => event.cohortId) : []))
    await tellClass(
      scope,
      cohortId,
      ended
        .filter((event) => event.cohortId === cohortId)
        .sort((a, b) => +a.start - +b.start)
        .map((before) => ({ before })),
    );
}
