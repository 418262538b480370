import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { MAX_BACKGROUND_ENTRIES, RELOCATE } from "~/features/candidates/background-labels";
import { consentRefusal } from "~/features/candidates/consent-rules";
import { overallGrade } from "~/features/candidates/grade-sheet";
import type { Audience } from "~/features/candidates/labels";
import type { Candidate } from "~/features/candidates/server/access";
import { CONSENT_FIELDS } from "~/features/candidates/server/life/consents";
import type { StoredLife } from "~/features/candidates/server/life/lives";
import { consentIn } from "~/features/candidates/server/life/lives";
import { isAdmitted } from "~/features/candidates/stages";
import { listingRefusal, programmeRefusal, standingOf } from "~/features/candidates/standing";
import { inWords } from "~/features/school/field-kinds";
import type { Field } from "~/features/spreadsheets/columns";
import { labelOf, skillTarget } from "~/features/spreadsheets/columns";
import type { Difference } from "~/features/spreadsheets/schemas";
import { labelIn } from "~/platform/choices";
import { found } from "~/platform/server/errors";
import { fold } from "~/platform/sheet-values";
import { languageName, SOURCE_LANGUAGE } from "~/platform/speech";
import { fail } from "./bad-cells";
import { planSeat, programmeOfCohort } from "./plan-seat";
import type { Planning, RowPerson } from "./planning";
import type { StoredRecord } from "./records";
import { programmeNamed } from "./records";
import { shownValue } from "./report";
import type { Row } from "./rows";

// Works out, without touching the database, what one row changes.

function programmeOf(planning: Planning, row: Row, stored: StoredRecord | undefined): string {
  const { catalogue, chosenProgrammeId } = planning;
  const usual = stored?.candidate.programmeId ?? chosenProgrammeId;
  if (!row.course) return programmeOfCohort(planning, row, usual) ?? usual ?? found(catalogue.programmes).id;
  const choices = catalogue.programmes.map(({ name }) => name).join("; ");
  return (
    programmeNamed(catalogue, row.course)?.id ?? fail(`There is no program “${row.course}”. Write one of: ${choices}.`)
  );
}

/** An overall grade that equals the mean of the skills is not kept as an override. */
function planGrades(
  { catalogue, changes }: Planning,
  { candidateId, programmeId, stored, differs }: RowPerson,
  row: Row,
): void {
  const measures = catalogue.measures.filter((measure) => measure.programmeId === programmeId);
  const current = (measureId: string) => stored?.grades.find((grade) => grade.measureId === measureId);
  function set(measureId: string, value: number | null | undefined, label: string): number | null {
    const before = current(measureId)?.value ?? null;
    if (value === undefined || !differs(label, before, value)) return before;
    changes.grades.push({ candidateId, measureId, value });
    return value;
  }
  const foreign = [...row.grades.keys()].find((skill) => !measures.some(({ label }) => label === skill));
  if (foreign) fail(`Their program does not grade ${foreign}.`);
  const graded = measures
    .filter(({ kind }) => kind !== "overall")
    .map(({ id, kind, label, weight }) => ({
      kind,
      weight,
      value: set(id, row.grades.get(label), labelOf(skillTarget(label))),
    }));
  const skills = graded.filter(({ kind }) => kind === "skill");
  const overallId = measures.find(({ kind }) => kind === "overall")?.id ?? "";
  const override = current(overallId)?.value ?? null;
  const storedSkills = measures
    .filter(({ kind }) => kind === "skill")
    .map(({ id, weight }) => ({ value: current(id)?.value ?? null, weight }));
  const before = overallGrade(override, storedSkills);
  // An export's old mean, left beside an edited skill, must not freeze the overall grade.
  const untouched = row.overall === undefined || row.overall === before;
  const wanted = untouched ? override : row.overall === overallGrade(null, skills) ? null : (row.overall ?? null);
  if (wanted !== override) changes.grades.push({ candidateId, measureId: overallId, value: wanted });

  // From then on it no longer follows the skills, which the preview has to say.
  const freezes = override === null && overallGrade(null, skills) !== null;
  if (!differs(labelOf("overall"), before, overallGrade(wanted, skills)) || freezes)
    differs("Overall grade set by hand", override, wanted);
}

function planEducation({ changes, catalogue }: Planning, { candidateId, stored, differs }: RowPerson, row: Row): void {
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
  const changed = [
    differs(labelOf("institution"), known?.institution, entry.institution),
    differs(
      labelOf("degreeLevel"),
      known?.degreeLevel && labelIn(catalogue.lists.degreeLevels, known.degreeLevel),
      entry.degreeLevel && labelIn(catalogue.lists.degreeLevels, entry.degreeLevel),
    ),
    differs(labelOf("degree"), known?.degree, entry.degree),
    differs(labelOf("educationStart"), known?.start, entry.start),
    differs(labelOf("graduated"), known?.end, entry.end),
  ];
  if (changed.includes(true)) (known ? changes.editedEducation : changes.education).push(entry);
}

/** What is on record in a sensitive field is never read, so the preview cannot give it away. */
function planAnswers({ changes }: Planning, { candidateId, stored, differs }: RowPerson, row: Row): void {
  for (const [field, values] of row.answers) {
    const before = stored?.answers[field.key];
    if (isDeepStrictEqual(before, values)) continue;
    differs(field.label, field.sensitive ? "Not shown" : before && inWords(field, before), inWords(field, values));
    changes.answers.push({ candidateId, field, values });
  }
}

function planListing(
  { changes }: Planning,
  { candidateId, stored, life, differs, remark }: RowPerson,
  wanted: boolean | undefined,
): void {
  const standing = standingOf(life);
  const refused = wanted && listingRefusal(standing);
  if (refused) remark(refused);
  const listed = refused ? false : (wanted ?? standing.listed);
  if (listed !== standing.listed) changes.listings.push({ candidateId, listed });
  differs(labelOf("available"), stored?.candidate.available ?? false, listed);
}

function planConsent(
  { changes }: Planning,
  { candidateId, life, differs, remark }: RowPerson,
  audience: Audience,
  row: Row,
): void {
  const field = CONSENT_FIELDS[audience];
  const [granted, before] = [row[field], consentIn(life, audience)];
  if (granted === undefined) return;
  const refused = granted && consentRefusal(before, audience);
  if (refused) remark(refused);
  else if (differs(labelOf(field), before.granted, granted))
    changes.consents.push({ candidateId, audience, granted, via: "admin" });
}

/** As after an edit by hand, the audit log names who changed a name. */
function planEdit(
  { changes, catalogue, actorId, now }: Planning,
  { differs }: RowPerson,
  before: Candidate,
  row: Row,
): void {
  const { id, userId } = before;
  const taken = <Value>(
    field: Field,
    from: Value | null,
    to: Value | undefined,
    shown = (value: Value): unknown => value,
  ): Value | undefined =>
    to !== undefined && differs(labelOf(field), from === null ? null : shown(from), shown(to)) ? to : undefined;
  const edit = {
    first: taken("first", before.first, row.first),
    last: taken("last", before.last, row.last),
    phone: taken("phone", before.phone, row.phone),
    externalId: taken("externalId", before.externalId, row.externalId),
    location: taken("location", before.location, row.location),
    relocate: taken("relocate", before.relocate, row.relocate, (code) => RELOCATE[code]),
    language: taken("mailLanguage", before.language, row.mailLanguage, (tag) => languageName(tag, SOURCE_LANGUAGE)),
    source: taken("hearAbout", before.source, row.hearAbout, (code) => labelIn(catalogue.lists.sources, code)),
    skills: taken("skills", before.skills, row.skills),
  };
  if (Object.values(edit).some((value) => value !== undefined)) changes.edits.push({ id, userId, ...edit });
  if (edit.first || edit.last)
    changes.audits.push({ action: "candidate.renamed_by_import", candidateId: id, actorId, at: now });
}

/** A row about an earlier cohort of another programme leaves somebody who is admitted where they are. */
function planProgramme({ changes, catalogue }: Planning, person: RowPerson, before: Candidate, row: Row): void {
  const { candidateId: id, programmeId, life, differs } = person;
  const refused = programmeRefusal(life, programmeId);
  if (refused && !row.cohort) fail(refused);
  if (refused || (!row.course && isAdmitted(before.stage))) life.programmeId = before.programmeId;
  else if (programmeId !== before.programmeId) changes.programmes.push({ id, programmeId });
  const nameOf = (wanted: string) => catalogue.programmes.find((programme) => programme.id === wanted)?.name;
  differs(labelOf("course"), nameOf(before.programmeId), nameOf(standingOf(life).programmeId));
}

function planNewRecord({ changes, now }: Planning, { candidateId: id, programmeId }: RowPerson, row: Row): void {
  const {
    email,
    first,
    last,
    phone = null,
    location = null,
    relocate = null,
    mailLanguage: language = null,
    hearAbout: source = null,
    skills = [],
    externalId = null,
  } = row;
  if (!first || !last) fail("This person is new, so the row needs their first and last name.");
  // An address that an admin entered counts as confirmed.
  const dates = { emailConfirmedAt: now, createdAt: now };
  changes.records.push({
    id,
    email,
    first,
    last,
    programmeId,
    phone,
    location,
    relocate,
    language,
    source,
    skills,
    externalId,
    ...dates,
  });
}

export function planRow(
  planning: Planning,
  row: Row,
  known: { stored: StoredRecord; life: StoredLife } | undefined,
  remark: RowPerson["remark"],
): { id: string; differences: Difference[] } {
  const { stored } = known ?? {};
  const [id, programmeId] = [stored?.candidate.id ?? randomUUID(), programmeOf(planning, row, stored)];
  const differences: Difference[] = [];
  function differs(label: string, from: unknown, to: unknown): boolean {
    if (isDeepStrictEqual(from ?? null, to ?? null)) return false;
    if (stored) differences.push({ label, from: shownValue(from), to: shownValue(to) });
    return true;
  }
  const life = { id, steps: [], seats: [], consents: [], ...known?.life, programmeId };
  const person = { candidateId: id, programmeId, stored, life, differs, remark };
  if (stored) planEdit(planning, person, stored.candidate, row);
  else planNewRecord(planning, person, row);
  planEducation(planning, person, row);
  planAnswers(planning, person, row);
  planSeat(planning, person, row);
  if (stored) planProgramme(planning, person, stored.candidate, row);
  planGrades(planning, person, row);
  planListing(planning, person, row.available);
  planConsent(planning, person, "employers", row);
  planConsent(planning, person, "university", row);
  return { id, differences };
}
