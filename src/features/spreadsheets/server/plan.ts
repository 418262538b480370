import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { overallGrade } from "~/features/candidates/grade-sheet";
import { AUDIENCES, type Audience, MAX_BACKGROUND_ENTRIES } from "~/features/candidates/labels";
import { currentStage, type StageEvent } from "~/features/candidates/stages";
import { fold } from "~/platform/sheet-values";
import { fail } from "./cells";
import type { Changes } from "./changes";
import { planSeat } from "./plan-seat";
import type { Catalogue, StoredRecord } from "./records";
import { programmeNamed } from "./records";
import type { Row } from "./rows";

// Works out, without touching the database, what one row changes.

export interface Planning {
  catalogue: Catalogue;
  changes: Changes;
  defaultProgrammeId: string;
  /** By cohort, counting this import's too. */
  seatsTaken: Map<string, number>;
  /** Those whose capacity becomes the number of their seats. */
  fittedCohortIds: Set<string>;
  actorId: string | null;
  now: Date;
  today: string;
  timeZone: string;
  /** Midday of each date met so far, which is slow to work out. */
  noons: Map<string, Date>;
}

export interface Person {
  candidateId: string;
  programmeId: string;
  stored: StoredRecord | undefined;
  reach(stage: StageEvent, when?: { at: Date; causeId: string; cohortId: string }): void;
  /** Tells of something that was passed over. */
  remark(message: string): void;
}

function programmeOf({ catalogue, defaultProgrammeId }: Planning, row: Row, stored: StoredRecord | undefined): string {
  if (!row.course) return stored?.candidate.programmeId ?? defaultProgrammeId;
  const named = programmeNamed(catalogue, row.course);
  if (!named)
    fail(
      `There is no program “${row.course}”. Write one of: ${catalogue.programmes.map(({ name }) => name).join("; ")}.`,
    );
  const running = stored?.enrolments.some(
    ({ status, programmeId }) => status === "enrolled" && programmeId === stored.candidate.programmeId,
  );
  if (running && named.id !== stored?.candidate.programmeId) fail("They are enrolled in a cohort of another program.");
  return named.id;
}

/** Returns the overall grade. One that equals the mean of the skills is not kept as an override. */
function planGrades(
  { catalogue, changes, actorId, now }: Planning,
  { candidateId, programmeId, stored }: Person,
  row: Row,
): number | null {
  const measures = catalogue.measures.filter((measure) => measure.programmeId === programmeId);
  const current = (measureId: string) => stored?.grades.find((grade) => grade.measureId === measureId);
  function set(measureId: string, value: number | null | undefined): number | null {
    const before = current(measureId);
    if (value === undefined || value === (before?.value ?? null)) return before?.value ?? null;
    if (before) changes.replacedGrades.push({ id: before.id, replacedAt: now });
    changes.grades.push({ candidateId, measureId, value, recordedBy: actorId, recordedAt: now });
    return value;
  }
  const foreign = [...row.grades.keys()].find((skill) => !measures.some(({ label }) => label === skill));
  if (foreign) fail(`Their program does not grade ${foreign}.`);
  const graded = measures
    .filter(({ kind }) => kind !== "overall")
    .map(({ id, kind, label }) => ({ kind, value: set(id, row.grades.get(label)) }));
  const skills = graded.filter(({ kind }) => kind === "skill").map(({ value }) => value);
  const overallId = measures.find(({ kind }) => kind === "overall")?.id ?? "";
  const override = current(overallId)?.value ?? null;
  // An export's old mean, left beside an edited skill, must not freeze the overall grade.
  const untouched =
    row.overall === undefined ||
    (stored?.candidate.programmeId === programmeId && row.overall === stored.candidate.overallGrade);
  const wanted = untouched ? override : row.overall === overallGrade(null, skills) ? null : row.overall;
  return overallGrade(set(overallId, wanted), skills);
}

function planEducation({ changes }: Planning, { candidateId, stored }: Person, row: Row): void {
  const { institution, degreeLevel, degree, educationStart, graduated } = row;
  if (!(institution || degreeLevel || degree || educationStart || graduated)) return;
  const entries = stored?.education ?? [];
  const known = institution ? entries.find((entry) => fold(entry.institution) === fold(institution)) : entries[0];
  const name = institution ?? known?.institution;
  if (!name) fail("It has a degree or college dates, but names no college or university.");
  if (!known && entries.length >= MAX_BACKGROUND_ENTRIES)
    fail(`Their record already lists ${MAX_BACKGROUND_ENTRIES} other colleges.`);
  const entry = {
    candidateId,
    position: known?.position ?? (entries.at(-1)?.position ?? -1) + 1,
    institution: name,
    degreeLevel: degreeLevel ?? known?.degreeLevel ?? null,
    degree: degree ?? known?.degree ?? null,
    start: educationStart ?? known?.start ?? null,
    end: graduated ?? known?.end ?? null,
  };
  if (entry.start && entry.end && entry.start > entry.end)
    fail("They would have graduated from college before they started.");
  if (!isDeepStrictEqual(entry, known)) (known ? changes.editedEducation : changes.education).push(entry);
}

/** A sheet may be old, so it never overrules a person's own no. */
function planConsent(
  { changes, now }: Planning,
  person: Person,
  audience: Audience,
  granted: boolean | undefined,
  before = false,
): boolean {
  if (granted === undefined || granted === before) return before;
  const latest = person.stored?.consents.findLast((consent) => consent.audience === audience);
  if (granted && latest && latest.via !== "admin") {
    person.remark(`They have themselves said no to being shown to ${AUDIENCES[audience]}, and that stands.`);
    return before;
  }
  changes.consents.push({ candidateId: person.candidateId, audience, granted, via: "admin", at: now });
  return granted;
}

/** As after an edit by hand, the student's account follows the record, and the audit log names who changed it. */
function planRenaming(
  { changes, actorId, now }: Planning,
  before: StoredRecord["candidate"],
  { first, last, phone }: Pick<StoredRecord["candidate"], "first" | "last" | "phone">,
): void {
  const renamed = first !== before.first || last !== before.last;
  if (renamed) changes.audits.push({ action: "candidate.renamed_by_import", candidateId: before.id, actorId, at: now });
  if (before.userId && (renamed || phone !== before.phone))
    changes.editedAccounts.push({ id: before.userId, first, last, phone });
}

export function planRow(
  planning: Planning,
  row: Row,
  stored: StoredRecord | undefined,
  remark: Person["remark"],
): { id: string; outcome: "created" | "updated" | "unchanged" } {
  const { changes, now } = planning;
  const before = stored?.candidate;
  const [first, last] = [row.first ?? before?.first, row.last ?? before?.last];
  if (!first || !last) fail("This person is new, so the row needs their first and last name.");
  const [id, programmeId, sizeBefore] = [before?.id ?? randomUUID(), programmeOf(planning, row, stored), changes.size];
  const source = row.hearAbout ?? before?.source ?? null;
  const history = (stored?.events ?? []).filter((event) => event.programmeId === programmeId);
  const stages = history.map(({ stage }) => stage);
  let cohortId = history.at(-1)?.cohortId ?? null;
  const reach: Person["reach"] = (stage, when) => {
    stages.push(stage);
    cohortId = when?.cohortId ?? cohortId;
    changes.events.push({
      candidateId: id,
      programmeId,
      stage,
      source,
      cohortId,
      causeId: when?.causeId ?? null,
      at: when?.at ?? now,
    });
  };
  const person = { candidateId: id, programmeId, stored, reach, remark };

  planEducation(planning, person, row);
  planSeat(planning, person, row);
  const available = row.available ?? before?.available ?? false;
  if (available !== (before?.available ?? false)) reach(available ? "available" : "unavailable");
  const after = {
    ...{ id, first, last, programmeId, source, available, stage: currentStage(stages) },
    phone: row.phone ?? before?.phone ?? null,
    location: row.location ?? before?.location ?? null,
    relocate: row.relocate ?? before?.relocate ?? null,
    skills: row.skills ?? before?.skills ?? [],
    overallGrade: planGrades(planning, person, row),
    sharedWithEmployers: planConsent(planning, person, "employers", row.showToEmployers, before?.sharedWithEmployers),
    sharedWithUniversity: planConsent(
      planning,
      person,
      "university",
      row.showToUniversity,
      before?.sharedWithUniversity,
    ),
  };
  if (before) planRenaming(planning, before, after);
  // An address that an admin entered counts as confirmed.
  if (!before) changes.candidates.push({ ...after, email: row.email, emailConfirmedAt: now, createdAt: now });
  else if (!isDeepStrictEqual({ ...before, ...after }, before)) changes.editedCandidates.push(after);
  return { id, outcome: !before ? "created" : changes.size > sizeBefore ? "updated" : "unchanged" };
}
