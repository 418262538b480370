import { randomUUID } from "node:crypto";
import type { SeatStatus } from "~/features/candidates/stages";
import type { CurrentSeat } from "~/features/candidates/standing";
import { programmeRefusal } from "~/features/candidates/standing";
import type { CohortRow } from "~/features/school/server/cohorts";
import { labelOf } from "~/features/spreadsheets/columns";
import { ENROLMENT_STATUSES } from "~/features/training/labels";
import { currentAmong, endingRefusal, fillsSeat, seatRefusal } from "~/features/training/seat-rules";
import type { KeptSeat } from "~/features/training/server/enrolments";
import type { SeatEnding } from "~/features/training/server/seats";
import { fold } from "~/platform/sheet-values";
import { noonOf } from "~/platform/zoned-time";
import { fail } from "./bad-cells";
import type { Planning, RowPerson } from "./planning";
import type { Row } from "./rows";

/** Never later than now. */
function instantOf(date: string, { timeZone, now, noons }: Planning): Date {
  const noon = noons.get(date) ?? noonOf(date, timeZone);
  noons.set(date, noon);
  return noon < now ? noon : now;
}

const campusOf = ({ catalogue }: Planning, row: Row): string | null =>
  catalogue.campuses.find(({ name }) => name === row.campus)?.id ?? null;

function addCohort(planning: Planning, name: string, programmeId: string, row: Row): CohortRow {
  const { cohortStart: startsOn, cohortEnd: endsOn } = row;
  if (!startsOn || !endsOn) fail(`The program has no cohort “${name}”. To add it, give its first and last day.`);
  const lastRefundOn = row.lastRefund ?? startsOn;
  if (startsOn > endsOn || lastRefundOn > endsOn)
    fail("The cohort's first day and last refund date must not be after its last day.");
  const cohort = {
    id: randomUUID(),
    programmeId,
    name,
    startsOn,
    endsOn,
    lastRefundOn,
    capacity: 1,
    campusId: campusOf(planning, row),
  };
  planning.catalogue.cohorts.push(cohort);
  planning.changes.cohorts.push(cohort);
  planning.fittedCohortIds.add(cohort.id);
  return cohort;
}

function datesAgree({ startsOn, endsOn, lastRefundOn }: CohortRow, row: Row): boolean {
  return (
    (row.cohortStart ?? startsOn) === startsOn &&
    (row.cohortEnd ?? endsOn) === endsOn &&
    (row.lastRefund ?? lastRefundOn) === lastRefundOn
  );
}

/** A row that names a cohort of the school's has named its programme too. `usual` decides between namesakes. */
export function programmeOfCohort({ catalogue }: Planning, row: Row, usual: string | undefined): string | undefined {
  const name = row.cohort && fold(row.cohort);
  const namesakes = name ? catalogue.cohorts.filter((cohort) => fold(cohort.name) === name) : [];
  const fitting = namesakes.filter((cohort) => datesAgree(cohort, row));
  const programmeIds = new Set(
    (fitting.length > 0 || usual ? fitting : namesakes).map(({ programmeId }) => programmeId),
  );
  if (usual && programmeIds.has(usual)) return usual;
  if (programmeIds.size <= 1) return [...programmeIds][0];
  const names = catalogue.programmes.filter(({ id }) => programmeIds.has(id)).map((programme) => programme.name);
  return fail(`More than one program has a cohort “${row.cohort}”. Name theirs: ${names.join("; ")}.`);
}

function cohortOf(planning: Planning, name: string, programmeId: string, row: Row): CohortRow {
  const ofProgramme = planning.catalogue.cohorts.filter((cohort) => cohort.programmeId === programmeId);
  const cohort =
    ofProgramme.find((known) => known.name === name) ??
    ofProgramme.find((known) => fold(known.name) === fold(name)) ??
    addCohort(planning, name, programmeId, row);
  const { startsOn, endsOn, lastRefundOn } = cohort;
  if (!datesAgree(cohort, row)) {
    fail(
      `“${cohort.name}” runs from ${startsOn} to ${endsOn}, with refunds until ${lastRefundOn}. This row says otherwise.`,
    );
  }
  return cohort;
}

/** The day decides whether somebody who left counts against the graduation rate, so it is never guessed. */
function endingOf(planning: Planning, status: SeatStatus, cohort: CohortRow, row: Row): SeatEnding | undefined {
  if (status === "enrolled") return undefined;
  const day = row.leftOn ?? (status === "graduated" || status === "not_completed" ? cohort.endsOn : undefined);
  if (!day) fail("Give the day on which they left the cohort, in a column headed “Left on”.");
  if (day > planning.today) fail(`They cannot have left the cohort on ${day}, which is still to come.`);
  return { status, at: instantOf(day, planning) };
}

/** Makes the guards that follow see the seat. */
function foresee({ life }: RowPerson, seat: CurrentSeat, others: CurrentSeat[]): void {
  const current = currentAmong([seat, ...others.filter(({ programmeId }) => programmeId === seat.programmeId)]) ?? seat;
  life.seats = [...life.seats.filter(({ programmeId }) => programmeId !== seat.programmeId), current];
}

function planHeldSeat(planning: Planning, person: RowPerson, held: KeptSeat, cohort: CohortRow, row: Row): void {
  const { changes, timeZone } = planning;
  // Intent is frozen at enrolment. A sheet can only supply one that is missing.
  const seeksWork = held.seeksWork ?? row.seeksWork ?? null;
  if (person.differs(labelOf("seeksWork"), held.seeksWork, seeksWork)) changes.intents.push({ id: held.id, seeksWork });
  const { status = held.status } = row;
  if (status === held.status) return;
  const completes = held.status === "enrolled" && (status === "graduated" || status === "not_completed");
  const ending = completes ? endingOf(planning, status, cohort, row) : undefined;
  if (!ending) {
    fail(
      `They are on record as ${ENROLMENT_STATUSES[held.status]} in this cohort. A sheet can only mark the enrolled as graduated or not completed.`,
    );
  }
  const refused = endingRefusal(held, cohort, ending, timeZone);
  if (refused) fail(refused);
  changes.endings.push({ id: held.id, ...ending });
  person.differs(`Status in ${cohort.name}`, ENROLMENT_STATUSES[held.status], ENROLMENT_STATUSES[status]);
  foresee(
    person,
    { ...held, status, endedAt: ending.at },
    person.stored?.enrolments.filter((seat) => seat !== held) ?? [],
  );
}

function planNewSeat(planning: Planning, person: RowPerson, cohort: CohortRow, row: Row): void {
  const { changes, seatsTaken, fittedCohortIds, today } = planning;
  const { candidateId, programmeId, stored } = person;
  const status = row.status ?? (cohort.endsOn >= today ? "enrolled" : undefined);
  if (!status) fail(`“${cohort.name}” is over. Give their status in it, such as graduated.`);
  // Capacity says nothing about a cohort that is over, or that this sheet is making.
  if (cohort.endsOn < today) fittedCohortIds.add(cohort.id);
  const taken = seatsTaken.get(cohort.id) ?? 0;
  const theirs = stored?.enrolments ?? [];
  const refused =
    (status === "enrolled" && programmeRefusal(person.life, programmeId)) ||
    seatRefusal(cohort, fittedCohortIds.has(cohort.id) ? 1 : cohort.capacity - taken, theirs, status);
  if (refused) fail(refused);
  const ending = endingOf(planning, status, cohort, row);
  const started = instantOf(cohort.startsOn, planning);
  const at = ending && ending.at < started ? ending.at : started;
  seatsTaken.set(cohort.id, taken + Number(fillsSeat({ status })));
  changes.seats.push({
    id: randomUUID(),
    candidateId,
    cohortId: cohort.id,
    seeksWork: row.seeksWork ?? null,
    at,
    ending,
  });
  person.differs(`Status in ${cohort.name}`, null, ENROLMENT_STATUSES[status]);
  foresee(person, { programmeId, status, enrolledAt: at, endedAt: ending?.at ?? null }, theirs);
}

export function planSeat(planning: Planning, person: RowPerson, row: Row): void {
  if (!row.cohort) {
    if (row.status || row.leftOn || row.seeksWork !== undefined)
      fail("A status, a leaving date and job-seeking intent belong to a cohort. Name it.");
    return;
  }
  const cohort = cohortOf(planning, row.cohort, person.programmeId, row);
  if (row.campus && campusOf(planning, row) !== cohort.campusId)
    person.remark(
      `${cohort.name} is not at that campus. A sheet gives a campus only to a new cohort, by its first row.`,
    );
  const held = currentAmong(person.stored?.enrolments.filter(({ cohortId }) => cohortId === cohort.id) ?? []);
  if (held) planHeldSeat(planning, person, held, cohort, row);
  else if ((row.status ?? "enrolled") === "enrolled" && person.stored?.releasedFrom.includes(cohort.id))
    person.remark(`Their seat in ${cohort.name} was declined, taken back or moved, and a sheet does not give it back.`);
  else planNewSeat(planning, person, cohort, row);
}
