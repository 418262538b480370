import { setImmediate as breathe } from "node:timers/promises";
import { count, eq } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { noteSeatsGiven } from "~/features/admissions/server/seats";
import { DEGREE_LEVELS, RELOCATE } from "~/features/candidates/labels";
import { candidates } from "~/features/candidates/server/tables";
import { SOURCES } from "~/features/site/labels";
import { labelOf, skillTarget, type Target } from "~/features/spreadsheets/columns";
import type { ImportInput, ImportReport } from "~/features/spreadsheets/schemas";
import { ENROLMENT_STATUSES } from "~/features/training/labels";
import { takesSeat } from "~/features/training/server/cohorts";
import { syncWithMoodle } from "~/features/training/server/moodle/sync";
import { findProgramme } from "~/features/training/server/programmes";
import { cohorts, enrolments } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { publish } from "~/platform/server/events";
import { enqueueEach } from "~/platform/server/jobs/job";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { attempt, fail } from "./cells";
import { Changes } from "./changes";
import { inviteImportedJob } from "./invitations";
import { type Planning, planRow } from "./plan";
import { type Catalogue, programmeNamed, readCatalogue, readRecords } from "./records";
import { allOrNothing, BATCH, note, PREVIEW_ROWS, type Progress, shownValue } from "./report";
import { candidateLayout, type Row, readRow } from "./rows";
import { openSheet, type Sheet } from "./sheet";

type Options = Omit<ImportInput, "file"> & { actorId: string | null };

/** Under the labels that the rest of the product uses, and with the name first. */
function previewOf({ grades, name: _, first, last, ...fields }: Row, catalogue: Catalogue): Record<string, string> {
  const { course, relocate, hearAbout, degreeLevel, status } = fields;
  const labelled = {
    ...{ first, last, ...fields },
    ...(course && { course: programmeNamed(catalogue, course)?.name ?? course }),
    ...(relocate && { relocate: RELOCATE[relocate] }),
    ...(hearAbout && { hearAbout: SOURCES[hearAbout] }),
    ...(degreeLevel && { degreeLevel: DEGREE_LEVELS[degreeLevel] }),
    ...(status && { status: ENROLMENT_STATUSES[status] }),
    ...Object.fromEntries([...grades].map(([skill, value]) => [skillTarget(skill), value])),
  };
  const given = Object.entries(labelled).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([target, value]) => [labelOf(target as Target), shownValue(value)]));
}

/** `seen` holds the row in which each address first stood. */
function readBatch(
  sheet: Sheet<Target>,
  from: number,
  report: ImportReport,
  seen: Map<string, number>,
): { number: number; row: Row }[] {
  return sheet.rows.slice(from, from + BATCH).flatMap(({ number, cells }) => {
    const row = readRow(sheet, cells);
    if (Array.isArray(row)) {
      note(report, { row: number, message: row.join(" "), blocks: true });
      return [];
    }
    const earlier = seen.get(row.email);
    if (earlier) {
      note(report, {
        row: number,
        message: `${row.email} is a repeat of row ${earlier}, so this row is skipped.`,
        blocks: false,
      });
      return [];
    }
    seen.set(row.email, number);
    return [{ number, row }];
  });
}

async function startPlanning(
  scope: Scope,
  catalogue: Catalogue,
  { course, actorId }: Options,
): Promise<Omit<Planning, "changes">> {
  const { db, now } = scope;
  const taken = await db
    .select({ id: enrolments.cohortId, seats: count() })
    .from(enrolments)
    .where(takesSeat)
    .groupBy(enrolments.cohortId);
  return {
    ...{ catalogue, actorId, now, fittedCohortIds: new Set<string>(), noons: new Map<string, Date>() },
    defaultProgrammeId: (await findProgramme(scope, course || (catalogue.programmes[0]?.code ?? ""))).id,
    seatsTaken: new Map(taken.map(({ id, seats }) => [id, seats])),
    today: await schoolToday(scope),
    timeZone: (await readSettings(db)).timeZone,
  };
}

/** After the first error it only checks, so that one run names them all. */
async function applyRows(
  scope: Scope,
  sheet: Sheet<Target>,
  catalogue: Catalogue,
  options: Options,
  report: ImportReport,
  progress: Progress,
): Promise<void> {
  const { db } = scope;
  const shared = await startPlanning(scope, catalogue, options);
  const seen = new Map<string, number>();
  for (let from = 0; from < sheet.rows.length; from += BATCH) {
    progress(from, sheet.rows.length);
    const batch = readBatch(sheet, from, report, seen);
    const addresses = batch.map(({ row }) => row.email);
    const records = await readRecords(db, isAnyOf(candidates.email, addresses), !options.dryRun);
    const accounts = await db.select({ email: users.email }).from(users).where(isAnyOf(users.email, addresses));
    const taken = new Set(accounts.map(({ email }) => email));
    const stored = new Map(records.map((record) => [record.candidate.email, record]));
    const planning = { ...shared, changes: new Changes() };
    const uninvited: string[] = [];
    for (const { number, row } of batch) {
      if (report.preview.length < PREVIEW_ROWS) report.preview.push({ row: number, values: previewOf(row, catalogue) });
      const causes: string[] = [];
      attempt(causes, "", () => {
        const record = stored.get(row.email);
        if (!record && taken.has(row.email))
          fail(
            `${row.email} is the account of an admin, instructor or partner. Use another address, or remove the row.`,
          );
        const { id, outcome } = planRow(planning, row, record, (message) =>
          note(report, { row: number, message, blocks: false }),
        );
        report[outcome]++;
        if (options.invite && !record?.candidate.userId) uninvited.push(id);
      });
      for (const message of causes) note(report, { row: number, message, blocks: true });
    }
    await breathe();
    if (options.dryRun || report.blocked) continue;
    await planning.changes.write(db, planning.now);
    await noteSeatsGiven(scope, planning.changes.enrolments, options.actorId);
    for (const ending of planning.changes.endings) await publish(scope, "enrolmentChanged", ending);
    await syncWithMoodle(scope, planning.changes.renamedOrSeated);
    await enqueueEach(scope, inviteImportedJob, uninvited);
  }
  if (options.dryRun || report.blocked) return;
  for (const id of shared.fittedCohortIds)
    await db
      .update(cohorts)
      .set({ capacity: Math.max(1, shared.seatsTaken.get(id) ?? 0) })
      .where(eq(cohorts.id, id));
}

/** All or nothing. */
export async function runImport(
  scope: Scope,
  bytes: Buffer,
  options: Options,
  progress: Progress = () => {},
): Promise<ImportReport> {
  const { skills } = await readCatalogue(scope.db);
  const sheet = await openSheet(bytes, candidateLayout(skills), options);
  return allOrNothing(scope, { ...options, sheet, skills, action: "candidates.imported" }, async (inner, report) =>
    applyRows(inner, sheet, await readCatalogue(inner.db), options, report, progress),
  );
}
