import { setImmediate as breathe } from "node:timers/promises";
import { count, eq, sql } from "drizzle-orm";
import { noteSeatsGiven } from "~/features/admissions/server/seats";
import { candidates } from "~/features/candidates/server/tables";
import { labelOf, skillTarget, type Target } from "~/features/spreadsheets/columns";
import type { ImportInput, ImportReport, RowProblem } from "~/features/spreadsheets/schemas";
import { takesSeat } from "~/features/training/server/cohorts";
import { syncWithMoodle } from "~/features/training/server/moodle/sync";
import { findProgramme } from "~/features/training/server/programmes";
import { cohorts, enrolments } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { conflict } from "~/platform/server/errors";
import { enqueueEach } from "~/platform/server/jobs/job";
import { describeError } from "~/platform/server/logger";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { auditLog } from "~/platform/server/tables";
import { Changes } from "./changes";
import { inviteImportedJob } from "./invitations";
import { type Planning, planRow } from "./plan";
import { type Catalogue, readCatalogue, readRecords } from "./records";
import { type Row, readRow, Unreadable } from "./rows";
import { openSheet, type Sheet } from "./sheet";

const BATCH = 1000;

const LISTED_ERRORS = 1000;

const PREVIEW_ROWS = 10;

/** A unique key that somebody else took meanwhile, and a deadlock. */
const COLLISIONS = ["23505", "40P01"];

export type Progress = (done: number, total: number) => void;

type Options = Omit<ImportInput, "file"> & { actorId: string | null };

function previewOf({ grades, name: _, ...fields }: Row): Record<string, string> {
  const named = [
    ...Object.entries(fields),
    ...[...grades].map(([skill, value]) => [skillTarget(skill), value] as const),
  ];
  const shown = (value: unknown): string =>
    typeof value === "boolean" ? (value ? "Yes" : "No") : [value].flat().join(", ");
  return Object.fromEntries(named.map(([target, value]) => [labelOf(target as Target), shown(value)]));
}

function note(report: ImportReport, problem: RowProblem): void {
  report.blocked ||= problem.blocks;
  // Remarks must not crowd out the errors that explain a refusal.
  if (report.errors.length < (problem.blocks ? LISTED_ERRORS : LISTED_ERRORS / 2)) report.errors.push(problem);
  report.errorCount++;
}

/** `seen` holds the row in which each address first stood. */
function readBatch(
  sheet: Sheet,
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
    if (report.preview.length < PREVIEW_ROWS) report.preview.push({ row: number, values: previewOf(row) });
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
    ...{ catalogue, actorId, now, newCohortIds: new Set<string>(), noons: new Map<string, Date>() },
    defaultProgrammeId: (await findProgramme(scope, course || (catalogue.programmes[0]?.code ?? ""))).id,
    seatsTaken: new Map(taken.map(({ id, seats }) => [id, seats])),
    today: await schoolToday(scope),
    timeZone: (await readSettings(db)).timeZone,
  };
}

/** After the first error it only checks, so that one run names them all. */
async function applyRows(
  scope: Scope,
  sheet: Sheet,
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
    const records = await readRecords(
      db,
      isAnyOf(
        candidates.email,
        batch.map(({ row }) => row.email),
      ),
      !options.dryRun,
    );
    const stored = new Map(records.map((record) => [record.candidate.email, record]));
    const planning = { ...shared, changes: new Changes() };
    const uninvited: string[] = [];
    for (const { number, row } of batch) {
      try {
        const record = stored.get(row.email);
        const { id, outcome } = planRow(planning, row, record, (message) =>
          note(report, { row: number, message, blocks: false }),
        );
        report[outcome]++;
        if (options.invite && !record?.candidate.userId) uninvited.push(id);
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        note(report, { row: number, message: error.message, blocks: true });
      }
    }
    await breathe();
    if (options.dryRun || report.blocked) continue;
    await planning.changes.write(db, planning.now);
    await noteSeatsGiven(scope, planning.changes.enrolments, options.actorId);
    await syncWithMoodle(scope, planning.changes.renamedOrSeated);
    await enqueueEach(scope, inviteImportedJob, uninvited);
  }
  if (options.dryRun || report.blocked) return;
  for (const id of shared.newCohortIds)
    await db
      .update(cohorts)
      .set({ capacity: Math.max(1, shared.seatsTaken.get(id) ?? 0) })
      .where(eq(cohorts.id, id));
}

class Blocked extends Error {}

/** All or nothing. */
export async function runImport(
  scope: Scope,
  bytes: Buffer,
  options: Options,
  progress: Progress = () => {},
): Promise<ImportReport> {
  const { skills } = await readCatalogue(scope.db);
  const sheet = await openSheet(bytes, skills, options);
  const nothing = { imported: false, created: 0, updated: 0, unchanged: 0 };
  const report: ImportReport = {
    ...nothing,
    errors: [],
    errorCount: 0,
    blocked: false,
    columns: sheet.columns,
    skills,
    preview: [],
  };
  for (const message of sheet.faults) note(report, { row: sheet.headerRow, message, blocks: true });
  if (report.blocked) return report;
  try {
    await scope.db.transaction(async (db) => {
      // One at a time, so that the same file sent twice finds the people of its first run.
      if (!options.dryRun) await db.execute(sql`select pg_advisory_xact_lock(hashtext('foothold import'))`);
      await applyRows({ ...scope, db }, sheet, await readCatalogue(db), options, report, progress);
      if (report.blocked) throw new Blocked();
      if (!options.dryRun)
        await db.insert(auditLog).values({ action: "candidates.imported", actorId: options.actorId, at: scope.now });
    });
  } catch (error) {
    if (COLLISIONS.includes(String(describeError(error).cause?.code))) {
      throw conflict(
        "Somebody changed one of these people during the import, so nothing was imported. Please try again.",
      );
    }
    if (!(error instanceof Blocked)) throw error;
  }
  report.errors.sort((a, b) => a.row - b.row);
  return report.blocked ? { ...report, ...nothing } : { ...report, imported: !options.dryRun };
}
