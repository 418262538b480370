import { randomUUID } from "node:crypto";
import type { StageEvent } from "~/features/candidates/stages";
import { ENDING_STAGES, ENROLMENT_STATUSES } from "~/features/training/labels";
import type { CohortRow } from "~/features/training/server/access";
import { fold } from "~/platform/sheet-values";
import { noonOf } from "~/platform/zoned-time";
import { fail } from "./cells";
import type { Person, Planning } from "./plan";
import type { Row } from "./rows";

type Status = keyof typeof ENROLMENT_STATUSES;

const STAGE_OF: Partial<Record<Status, StageEvent>> = ENDING_STAGES;

/** Never later than now. */
function instantOf(date: string, { timeZone, now, noons }: Planning): Date {
  const noon = noons.get(date) ?? noonOf(date, timeZone);
  noons.set(date, noon);
  return noon < now ? noon : now;
}

function addCohort(planning: Planning, name: string, programmeId: string, row: Row): CohortRow {
  const { cohortStart: startsOn, cohortEnd: endsOn } = row;
  if (!startsOn || !endsOn) fail(`The program has no cohort “${name}”. To add it, give its first and last day.`);
  const lastRefundOn = row.lastRefund ?? startsOn;
  if (startsOn > endsOn || lastRefundOn > endsOn)
    fail("The cohort's first day and last refund date must not be after its last day.");
  const cohort = { id: randomUUID(), programmeId, name, startsOn, endsOn, lastRefundOn, capacity: 0 };
  planning.catalogue.cohorts.push(cohort);
  planning.changes.cohorts.push(cohort);
  planning.fittedCohortIds.add(cohort.id);
  return cohort;
}

function cohortOf(planning: Planning, name: string, programmeId: string, row: Row): CohortRow {
  const ofProgramme = planning.catalogue.cohorts.filter((cohort) => cohort.programmeId === programmeId);
  const cohort =
    ofProgramme.find((known) => known.name === name) ??
    ofProgramme.find((known) => fold(known.name) === fold(name)) ??
    addCohort(planning, name, programmeId, row);
  const { startsOn, endsOn, lastRefundOn } = cohort;
  if (
    (row.cohortStart ?? startsOn) !== startsOn ||
    (row.cohortEnd ?? endsOn) !== endsOn ||
    (row.lastRefund ?? lastRefundOn) !== lastRefundOn
  ) {
    fail(
      `“${cohort.name}” runs from ${startsOn} to ${endsOn}, with refunds until ${lastRefundOn}. This row says otherwise.`,
    );
  }
  return cohort;
}

/** The day decides whether somebody who left counts against the graduation rate, so it is never guessed. */
function endOf(planning: Planning, status: Status, cohort: CohortRow, row: Row): Date | null {
  if (status === "enrolled") return null;
  const day = row.leftOn ?? (status === "graduated" || status === "not_completed" ? cohort.endsOn : undefined);
  if (!day) fail("Give the day on which they left the cohort, in a column headed “Left on”.");
  if (day > planning.today) fail(`They cannot have left the cohort on ${day}, which is still to come.`);
  return instantOf(day, planning);
}

function takeSeat({ seatsTaken, fittedCohortIds, today }: Planning, cohort: CohortRow): void {
  const taken = (seatsTaken.get(cohort.id) ?? 0) + 1;
  // Capacity says nothing about a cohort that is over, or that this sheet is making.
  if (taken > cohort.capacity && !fittedCohortIds.has(cohort.id)) {
    if (cohort.endsOn >= today) fail(`“${cohort.name}” is full.`);
    fittedCohortIds.add(cohort.id);
  }
  seatsTaken.set(cohort.id, taken);
}

export function planSeat(planning: Planning, person: Person, row: Row): void {
  const { changes } = planning;
  const { candidateId, programmeId, stored } = person;
  if (!row.cohort) {
    if (row.status || row.leftOn || row.seeksWork !== undefined)
      fail("A status, a leaving date and job-seeking intent belong to a cohort. Name it.");
    return;
  }
  const cohort = cohortOf(planning, row.cohort, programmeId, row);
  const held = stored?.enrolments.findLast(({ cohortId }) => cohortId === cohort.id);
  const heldStatus = held?.status === "released" ? undefined : held?.status;
  const status = row.status ?? heldStatus ?? (cohort.endsOn >= planning.today ? "enrolled" : undefined);
  if (!status) fail(`“${cohort.name}” is over. Give their status in it, such as graduated.`);
  const id = held?.id ?? randomUUID();
  const reach = (stage: StageEvent | undefined, at: Date | null): void =>
    void (stage && at && person.reach(stage, { at, causeId: id, cohortId: cohort.id }));

  if (held && heldStatus) {
    // Intent is frozen at enrolment. A sheet can only supply one that is missing.
    const seeksWork = held.seeksWork ?? row.seeksWork ?? null;
    if (status === held.status && seeksWork === held.seeksWork) return;
    const completes = held.status === "enrolled" && (status === "graduated" || status === "not_completed");
    if (status !== held.status && !completes) {
      fail(
        `They are on record as ${ENROLMENT_STATUSES[heldStatus]} in this cohort. A sheet can only mark the enrolled as graduated or not completed.`,
      );
    }
    const endedAt = completes ? endOf(planning, status, cohort, row) : held.endedAt;
    changes.editedEnrolments.push({ ...held, status, seeksWork, endedAt });
    if (!completes) return;
    changes.endings.push({ ...held, status });
    reach(STAGE_OF[status], endedAt);
    return;
  }
  if (stored?.enrolments.some((seat) => seat.programmeId === programmeId && seat.status === "enrolled")) {
    fail("They are enrolled in another cohort of this program.");
  }
  const endedAt = endOf(planning, status, cohort, row);
  const started = instantOf(cohort.startsOn, planning);
  const enrolledAt = endedAt && endedAt < started ? endedAt : started;
  if (status !== "withdrawn" && status !== "deferred") takeSeat(planning, cohort);
  changes.enrolments.push({
    id,
    candidateId,
    programmeId,
    cohortId: cohort.id,
    status,
    seeksWork: row.seeksWork ?? null,
    enrolledAt,
    endedAt,
  });
  reach("enrolled", enrolledAt);
  reach(STAGE_OF[status], endedAt);
}
