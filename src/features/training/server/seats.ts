import { randomUUID } from "node:crypto";
import { and, eq, inArray, isNotNull, isNull, ne } from "drizzle-orm";
import { asOneChange, noteChange } from "~/features/candidates/server/life/changes";
import { setListed, undoListing } from "~/features/candidates/server/life/listing";
import { recordStages, setProgrammes, undoStages } from "~/features/candidates/server/life/stages";
import { holdPeople } from "~/features/candidates/server/locks";
import type { SeatStatus } from "~/features/candidates/stages";
import { SEAT_STAGES } from "~/features/candidates/stages";
import type { CohortRow } from "~/features/school/server/cohorts";
import { chosenCohort, lockCohorts } from "~/features/school/server/cohorts";
import { cohorts } from "~/features/school/server/tables";
import type { ENDINGS } from "~/features/training/labels";
import { endingRefusal, fillsSeat, seatRefusal } from "~/features/training/seat-rules";
import { candidateIdsOf, groupedBy, idsOf, perCandidate } from "~/platform/grouping";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { insertRows, isAnyOf, updateRows } from "~/platform/server/database/bulk";
import { updateRow } from "~/platform/server/database/rows";
import { conflict, found } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { announce } from "~/platform/server/news";
import { readSettings } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import type { Enrolment } from "./enrolments";
import { countSeatsTaken, enrolmentsOf, movedFrom } from "./enrolments";
import { enrolments } from "./tables";

// The only writers of `enrolments`.

declare module "~/platform/server/events" {
  interface Events {
    studentsWithdrew: { candidateIds: string[] };
    /** Not for a seat that is entered as history. */
    studentsGraduated: { enrolmentIds: string[] };
  }
}

export interface SeatEnding {
  status: keyof typeof ENDINGS;
  at: Date;
  reason?: string | null | undefined;
  refund?: Enrolment["refund"] | undefined;
}

export interface NewSeat extends Pick<Enrolment, "candidateId" | "cohortId" | "seeksWork"> {
  id: string;
  at?: Date | undefined;
  movedFromId?: string;
  /** For a seat that is history already. */
  ending?: SeatEnding | undefined;
}

const causeOf = ({ id, candidateId, programmeId, cohortId }: Enrolment) => ({
  candidateId,
  programmeId,
  cohortId,
  causeId: id,
});

const newsOf = (seats: Enrolment[], now?: Enrolment["status"]) =>
  seats.map(({ id, candidateId, cohortId, status }) => ({
    enrollmentId: id,
    candidateId,
    cohortId,
    status: now ?? status,
  }));

const RUNNING = { status: "enrolled", endedAt: null, endReason: null, refund: null } as const;

function endedBy({
  status,
  at,
  reason,
  refund,
}: SeatEnding): Pick<Enrolment, keyof typeof RUNNING> & { status: SeatStatus } {
  return { status, endedAt: at, endReason: reason || null, refund: (status === "withdrawn" && refund) || null };
}

/** Locks the people and then the cohorts, and refuses unless all of these fit. Returns them with their programmes. */
async function checkRoom<Wanted extends Pick<Enrolment, "id" | "candidateId" | "cohortId"> & { status: SeatStatus }>(
  scope: TransactionScope,
  wanted: Wanted[],
): Promise<(Wanted & { programmeId: string })[]> {
  await holdPeople(scope, candidateIdsOf(wanted));
  const locked = await lockCohorts(scope, isAnyOf(cohorts.id, [...new Set(wanted.map(({ cohortId }) => cohortId))]));
  const taken = await countSeatsTaken(scope, idsOf(locked));
  const stored = perCandidate(await enrolmentsOf(scope, candidateIdsOf(wanted)));
  const granted = new Map<string, (Wanted & { programmeId: string })[]>();
  return wanted.map((seat) => {
    const { id, candidateId, cohortId } = seat;
    const cohort = found(locked.filter((row) => row.id === cohortId));
    const kept = stored(candidateId).filter((row) => row.id === id && fillsSeat(row)).length;
    const others = (taken.get(cohortId) ?? 0) - kept;
    const earlier = granted.get(candidateId) ?? [];
    const theirs = [...stored(candidateId).filter((row) => row.id !== id), ...earlier];
    const refused = seatRefusal(cohort, cohort.capacity - others, theirs, seat.status);
    if (refused) throw conflict(refused, "cohortId");
    const placed = { ...seat, programmeId: cohort.programmeId };
    taken.set(cohortId, others + Number(fillsSeat(seat)));
    granted.set(candidateId, [...earlier, placed]);
    return placed;
  });
}

/** Grades belong to a person and a programme, so that they carry over. A cohort that they have left keeps its own view. */
async function closeEarlierGrades(
  { db, now }: Scope,
  seats: Pick<Enrolment, "candidateId" | "programmeId">[],
): Promise<void> {
  const ended = and(ne(enrolments.status, "enrolled"), isNull(enrolments.gradesClosedAt));
  for (const programmeId of new Set(seats.map((seat) => seat.programmeId))) {
    const people = candidateIdsOf(seats.filter((seat) => seat.programmeId === programmeId));
    await db
      .update(enrolments)
      .set({ gradesClosedAt: now })
      .where(and(isAnyOf(enrolments.candidateId, people), eq(enrolments.programmeId, programmeId), ended));
  }
}

export function takeSeats(scope: TransactionScope, wanted: NewSeat[]): Promise<void> {
  return asOneChange(scope, async () => {
    if (wanted.length === 0) return;
    const seats = await checkRoom(
      scope,
      wanted.map(({ id, candidateId, cohortId, seeksWork, at = scope.now, movedFromId = null, ending }) => ({
        ...{ id, candidateId, cohortId, seeksWork, movedFromId, enrolledAt: at, gradesClosedAt: null },
        ...(ending ? endedBy(ending) : RUNNING),
      })),
    );
    await closeEarlierGrades(scope, seats);
    await insertRows(scope.db, enrolments, seats);
    await announce(scope, "enrollment.created", newsOf(seats));
    await recordStages(
      scope,
      seats.flatMap((seat) => [
        { ...causeOf(seat), stage: "enrolled" as const, at: seat.enrolledAt },
        ...(seat.endedAt ? [{ ...causeOf(seat), stage: SEAT_STAGES[seat.status], at: seat.endedAt }] : []),
      ]),
    );
    const running = seats.filter(({ endedAt }) => !endedAt);
    await setProgrammes(
      scope,
      running.map(({ candidateId: id, programmeId }) => ({ id, programmeId })),
    );
    await noteChange(scope, "seats", candidateIdsOf(seats));
  });
}

/** As they stand once their people are locked. */
async function lockSeats(scope: TransactionScope, ids: string[]): Promise<(Enrolment & { cohort: CohortRow })[]> {
  if (ids.length === 0) return [];
  const read = () =>
    scope.db
      .select()
      .from(enrolments)
      .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
      .where(isAnyOf(enrolments.id, ids));
  await holdPeople(
    scope,
    (await read()).map((row) => row.enrolments.candidateId),
  );
  return (await read()).map((row) => ({ ...row.enrolments, cohort: row.cohorts }));
}

/** Withdrawing also takes the person off the employers' list, and cancels their interviews. */
export function endSeats(scope: TransactionScope, endings: (SeatEnding & { id: string })[]): Promise<void> {
  return asOneChange(scope, async () => {
    if (endings.length === 0) return;
    const { timeZone } = await readSettings(scope.db);
    const stored = groupedBy(await lockSeats(scope, idsOf(endings)), ({ id }) => id);
    const seats = endings.map((ending) => {
      const seat = found(stored(ending.id));
      const refused = endingRefusal(seat, seat.cohort, ending, timeZone);
      if (refused) throw conflict(refused);
      return { ...seat, ...endedBy(ending), at: ending.at };
    });
    const withdrawn = seats.filter(({ status }) => status === "withdrawn");
    await setListed(
      scope,
      withdrawn.map(({ id, candidateId }) => ({ candidateId, causeId: id, listed: false })),
    );
    await updateRows(
      scope.db,
      enrolments,
      ["id"],
      endings.map((ending) => ({ id: ending.id, ...endedBy(ending) })),
    );
    await recordStages(
      scope,
      seats.map((seat) => ({ ...causeOf(seat), stage: SEAT_STAGES[seat.status], at: seat.at })),
    );
    await announce(scope, "enrollment.updated", newsOf(seats));
    await publish(scope, "studentsWithdrew", { candidateIds: candidateIdsOf(withdrawn) });
    await publish(scope, "studentsGraduated", {
      enrolmentIds: idsOf(seats.filter(({ status }) => status === "graduated")),
    });
    const freed = seats.filter((seat) => !fillsSeat(seat)).map(({ cohortId }) => cohortId);
    await noteChange(scope, "seats", candidateIdsOf(seats), freed);
  });
}

/** Undoes an ending or a release, and what that did to the listing. The seats keep their dates, and must still be free. */
export function reopenSeats(scope: TransactionScope, ids: string[]): Promise<void> {
  return asOneChange(scope, async () => {
    const seats = await lockSeats(scope, ids);
    await checkRoom(
      scope,
      seats.map((seat) => ({ ...seat, ...RUNNING })),
    );
    await scope.db
      .update(enrolments)
      .set({ ...RUNNING, gradesClosedAt: null })
      .where(isAnyOf(enrolments.id, ids));
    await closeEarlierGrades(scope, seats);
    await announce(scope, "enrollment.updated", newsOf(seats, "enrolled"));
    await undoListing(scope, seats.map(causeOf));
    await undoStages(scope, seats.map(causeOf), ["graduated", "not_completed", "deferred", "withdrew"]);
    const released = seats.filter(({ status }) => status === "released");
    await recordStages(
      scope,
      released.map((seat) => ({ ...causeOf(seat), stage: "enrolled", at: seat.enrolledAt })),
    );
    await noteChange(scope, "seats", candidateIdsOf(seats));
  });
}

/** For a seat that was declined, taken back, swapped or held twice: the person was never of that cohort by it. */
export function releaseSeats(scope: TransactionScope, ids: string[], endReason: string): Promise<void> {
  return asOneChange(scope, async () => {
    const seats = await lockSeats(scope, ids);
    if (seats.length === 0) return;
    await scope.db
      .update(enrolments)
      .set({ status: "released", endedAt: scope.now, endReason })
      .where(isAnyOf(enrolments.id, ids));
    await announce(scope, "enrollment.updated", newsOf(seats, "released"));
    await undoStages(scope, seats.map(causeOf), Object.values(SEAT_STAGES));
    await noteChange(
      scope,
      "seats",
      candidateIdsOf(seats),
      seats.map(({ cohortId }) => cohortId),
    );
  });
}

/** The seat that an Undo of the move into this one would give back. */
export async function originOf({ db }: Scope, seat: Enrolment): Promise<Enrolment | undefined> {
  const moved = db
    .select({ id: enrolments.movedFromId })
    .from(enrolments)
    .where(and(eq(enrolments.id, seat.id), isNotNull(movedFrom)));
  return (await db.select().from(enrolments).where(inArray(enrolments.id, moved)))[0];
}

/** `origin` is that of `seat`. Somebody who was moved out of a deferral is deferred again. */
export function undoMove(scope: TransactionScope, seat: Enrolment, origin: Enrolment): Promise<void> {
  return asOneChange(scope, async () => {
    await releaseSeats(scope, [seat.id], "The move was undone.");
    if (origin.status === "released") await reopenSeats(scope, [origin.id]);
    else await updateRow(scope.db, enrolments, origin.id, { gradesClosedAt: null });
  });
}

/** Whoever held a seat on its cohort's last refund date counts in that cohort's graduation rate. */
async function countsInRate(scope: Scope, { cohortId, enrolledAt }: Enrolment): Promise<boolean> {
  const [{ lastRefundOn }, { timeZone }] = [await chosenCohort(scope, cohortId), await readSettings(scope.db)];
  return dateIn(enrolledAt, timeZone) <= lastRefundOn && lastRefundOn < dateIn(scope.now, timeZone);
}

/** Returns the id of their seat in `cohort`. Moving somebody back is an Undo, unless that would change a rate. */
export function moveSeat(scope: TransactionScope, seat: Enrolment, cohort: CohortRow): Promise<string> {
  return asOneChange(scope, async () => {
    const origin = await originOf(scope, seat);
    if (origin?.cohortId === cohort.id && origin.status === "released" && !(await countsInRate(scope, seat)))
      return undoMove(scope, seat, origin).then(() => origin.id);
    if (seat.status === "enrolled") await releaseSeats(scope, [seat.id], `Moved to ${cohort.name}.`);
    const { candidateId, seeksWork } = seat;
    const id = randomUUID();
    await takeSeats(scope, [{ id, candidateId, seeksWork, cohortId: cohort.id, movedFromId: seat.id }]);
    return id;
  });
}

/** The notes on a seat that no other row follows from. */
export function annotateSeats(
  { db }: TransactionScope,
  notes: ({ id: string } & Partial<Pick<Enrolment, "seeksWork" | "refund">>)[],
): Promise<void> {
  return updateRows(db, enrolments, ["id"], notes);
}
