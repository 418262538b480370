// Sessions that are over and still have somebody unmarked: the mail about them, and the list on their instructors' home.
import { and, between, eq, inArray, isNotNull, isNull, lt, type SQL, sql } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import { cohortWithin, holds } from "~/features/accounts/server/reach";
import { readStaff } from "~/features/accounts/server/staff";
import { users } from "~/features/accounts/server/tables";
import { hasJoined } from "~/features/accounts/server/users";
import { zoneOfCohort } from "~/features/school/server/campuses";
import { chosenCohort } from "~/features/school/server/cohorts";
import { cohorts } from "~/features/school/server/tables";
import { registerPath } from "~/features/training/labels";
import type { TrainingAttention } from "~/features/training/roster-schemas";
import { attendanceMarks, cohortEvents, cohortInstructors, type EventRow } from "~/features/training/server/tables";
import { DAY_MS, HOUR_MS } from "~/platform/durations";
import { idsOf } from "~/platform/grouping";
import { may } from "~/platform/permissions";
import { type ActorScope, inTransaction, type Scope, type TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { queueEnglishMail } from "~/platform/server/mail/outbox";
import { formatInstant } from "~/platform/time";
import { notCanceled } from "./hours";
import { type ClassMember, membersOf, wasExpected } from "./marking";

const GRACE_MS = 2 * HOUR_MS;

const ASKED_FOR_MS = 7 * DAY_MS;

const endedLately = (now: Date): SQL | undefined =>
  and(sql`${cohortEvents.takesRegister}`, notCanceled, between(cohortEvents.end, new Date(+now - ASKED_FOR_MS), now));

type OpenRegister = EventRow & { begun: boolean; unmarked: number };

async function findOpenRegisters(scope: Scope, which: SQL): Promise<OpenRegister[]> {
  const { db, now } = scope;
  const events = await db
    .select()
    .from(cohortEvents)
    .where(and(which, endedLately(now)))
    .orderBy(cohortEvents.start, cohortEvents.id);
  if (events.length === 0) return [];
  const { eventId, candidateId, status, replacedAt } = attendanceMarks;
  const marks = await db
    .select({ eventId, candidateId })
    .from(attendanceMarks)
    .where(and(isAnyOf(eventId, idsOf(events)), isNotNull(status), isNull(replacedAt)));
  const marked = new Set(marks.map((mark) => mark.eventId + mark.candidateId));
  const begun = new Set(marks.map((mark) => mark.eventId));
  const classes = new Map<string, ClassMember[]>();
  for (const id of new Set(events.map(({ cohortId }) => cohortId))) classes.set(id, await membersOf(scope, id));
  return events.flatMap((event) => {
    const expected = classes.get(event.cohortId)?.filter((one) => wasExpected(one, event)) ?? [];
    const unmarked = expected.filter((one) => !marked.has(event.id + one.candidateId)).length;
    return unmarked > 0 ? { ...event, begun: begun.has(event.id), unmarked } : [];
  });
}

/** Of the cohorts that the caller teaches, oldest first. */
export async function ownOpenRegisters(scope: ActorScope): Promise<TrainingAttention["registers"]> {
  const { db, actor } = scope;
  if (!may(actor, "cohorts.teach")) return [];
  const taught = await db
    .select({ id: cohorts.id, name: cohorts.name })
    .from(cohortInstructors)
    .innerJoin(cohorts, eq(cohorts.id, cohortInstructors.cohortId))
    .where(and(eq(cohortInstructors.userId, actor.id), cohortWithin(actor, cohorts.id)));
  if (taught.length === 0) return [];
  const names = new Map(taught.map(({ id, name }) => [id, name]));
  const open = await findOpenRegisters(scope, isAnyOf(cohortEvents.cohortId, idsOf(taught)));
  return open.map((event) => ({ ...event, cohort: names.get(event.cohortId) ?? "" }));
}

async function chase(scope: TransactionScope, id: string): Promise<void> {
  const claimed = await scope.db
    .update(cohortEvents)
    .set({ remindedAt: scope.now })
    .where(and(eq(cohortEvents.id, id), isNull(cohortEvents.remindedAt)))
    .returning({ id: cohortEvents.id });
  const [event] = claimed.length > 0 ? await findOpenRegisters(scope, eq(cohortEvents.id, id)) : [];
  if (!event) return;
  const [{ name }, timeZone] = [await chosenCohort(scope, event.cohortId), await zoneOfCohort(scope, event.cohortId)];
  const teaching = inArray(
    users.id,
    scope.db
      .select({ id: cohortInstructors.userId })
      .from(cohortInstructors)
      .where(eq(cohortInstructors.cohortId, event.cohortId)),
  );
  const instructors = await readStaff(scope, teaching);
  for (const one of instructors.length > 0 ? instructors : await readStaff(scope, hasJoined)) {
    if (
      !may(one, instructors.length > 0 ? "cohorts.teach" : "cohorts.manage") ||
      !(await holds(scope, cohortWithin(one, event.cohortId)))
    )
      continue;
    await queueEnglishMail(scope, { to: one.email, userId: one.id }, () => ({
      subject: `The register of ${name} is ${event.begun ? "not finished" : "missing"}`,
      blocks: [
        `${event.title}, ${formatInstant(event.start, timeZone)}. Not marked: ${event.unmarked}. The session does not count for them until they are.`,
        { label: "Take the register", url: signInLink(scope.services.config.publicUrl, registerPath(event)) },
      ],
    }));
  }
}

/** Once for each session. */
export async function chaseRegisters(scope: Scope): Promise<void> {
  const { takesRegister, remindedAt, end } = cohortEvents;
  const due = await scope.db
    .select({ id: cohortEvents.id })
    .from(cohortEvents)
    .where(and(sql`${takesRegister}`, isNull(remindedAt), lt(end, new Date(+scope.now - GRACE_MS))));
  for (const { id } of due) await inTransaction(scope, (inner) => chase(inner, id));
}
