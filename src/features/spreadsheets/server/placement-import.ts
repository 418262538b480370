import { and, eq, sql } from "drizzle-orm";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import { saveAnswers } from "~/features/placements/server/follow-ups";
import { saveJobs } from "~/features/placements/server/reported-jobs";
import { followUps, placements } from "~/features/placements/server/tables";
import { type PlacementField, placementLabel } from "~/features/spreadsheets/placement-columns";
import type { RowPlace } from "~/features/spreadsheets/row-places";
import { rowName } from "~/features/spreadsheets/row-places";
import type { ImportReport, SheetInput } from "~/features/spreadsheets/schemas";
import { enrolments } from "~/features/training/server/tables";
import { idsOf } from "~/platform/grouping";
import type { ActorScope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { fold } from "~/platform/sheet-values";
import { attempt, fail } from "./bad-cells";
import { findOwners } from "./matching";
import { differencesOf, planPlacement, type Step, type Worker } from "./placement-plan";
import { type PlacementRow, placementLayout, readPlacementRow } from "./placement-rows";
import { allOrNothing, BATCH, note, PREVIEW_ROWS, type Progress, shownValue } from "./report";
import { openSheet, type Sheet } from "./sheet";

type ReadRow = { place: RowPlace; row: PlacementRow };

/** By address. */
async function readWorkers(scope: TransactionScope, emails: string[], lock: boolean): Promise<Map<string, Worker>> {
  const { db } = scope;
  const { timeZone } = await readSettings(db);
  const owners = await findOwners(scope, emails, lock);
  const ids = idsOf([...owners.values()]);
  const people = await db
    .select({ id: candidates.id, name: candidateName, email: sql<string>`${candidates.email}` })
    .from(candidates)
    .where(isAnyOf(candidates.id, ids));
  const workers = new Map<string, Worker>(
    people.map((person) => [person.id, { ...person, jobs: [], answers: [], graduation: undefined }]),
  );
  for (const job of await db.select().from(placements).where(isAnyOf(placements.candidateId, ids)))
    workers.get(job.candidateId)?.jobs.push(job);
  for (const answer of await db.select().from(followUps).where(isAnyOf(followUps.candidateId, ids)))
    workers.get(answer.candidateId)?.answers.push(answer);
  const { candidateId, cohortId, endedAt, status } = enrolments;
  const graduations = await db
    .select({ candidateId, cohortId, on: sql<string>`(${endedAt} at time zone ${timeZone})::date::text` })
    .from(enrolments)
    .where(and(isAnyOf(candidateId, ids), eq(status, "graduated")))
    .orderBy(endedAt);
  for (const graduation of graduations) Object.assign(workers.get(graduation.candidateId) ?? {}, { graduation });
  return new Map([...owners].map(([address, { id }]) => [address, workers.get(id) as Worker]));
}

function previewOf(row: PlacementRow): Record<string, string> {
  const values = Object.entries({ ...row, ...(row.type && { type: EMPLOYMENT_TYPES[row.type] }) });
  return Object.fromEntries(
    values.map(([field, value]) => [placementLabel(field as PlacementField), shownValue(value)]),
  );
}

/** A person may have a row per job. The same job twice is passed over if the rows agree, and refused if not. */
function readLines(
  sheet: Sheet<PlacementField | "">,
  from: number,
  report: ImportReport,
  seen: Map<string, ReadRow>,
  currency: string,
): ReadRow[] {
  return sheet.rows.slice(from, from + BATCH).flatMap((line) => {
    const { place } = line;
    const row = readPlacementRow(sheet, line, currency);
    if (Array.isArray(row)) {
      note(report, { ...place, message: row.join(" "), blocks: true });
      return [];
    }
    const key = [row.email, fold(row.employer ?? ""), row.startsOn].join(" ");
    const earlier = seen.get(key);
    if (earlier) {
      const blocks = JSON.stringify(earlier.row) !== JSON.stringify(row);
      const message = blocks
        ? `Row ${rowName(earlier.place)} has the same person, employer and start date, but says something else. Keep one.`
        : `This is a repeat of row ${rowName(earlier.place)}, so it is skipped.`;
      note(report, { ...place, message, blocks });
      return [];
    }
    seen.set(key, { place, row });
    if (report.preview.length < PREVIEW_ROWS) report.preview.push({ ...place, values: previewOf(row) });
    return [{ place, row }];
  });
}

async function write(scope: TransactionScope, steps: Step[]): Promise<void> {
  const jobs = (wanted: Step["outcome"]) => steps.flatMap(({ outcome, job }) => (outcome === wanted && job) || []);
  await saveJobs(scope, jobs("created"), jobs("updated"));
  const answers = steps.flatMap(({ answer }) => answer ?? []);
  await saveAnswers(scope, "import", answers);
}

/** After the first error it only checks, so that one run names them all. */
export async function runPlacementImport(
  outer: ActorScope,
  { file, ...options }: SheetInput,
  progress: Progress = () => {},
): Promise<ImportReport> {
  const { currency } = await readSettings(outer.db);
  const sheet = await openSheet(Buffer.from(await file.arrayBuffer()), placementLayout(currency), options);
  if (!sheet.columns.some(({ target }) => target === "employer" || target === "seeking"))
    sheet.faults.push("No column names the employer, or says who is still seeking.");
  const { dryRun } = options;
  const run = { sheet, dryRun, actorId: outer.actor.id, action: "placements.imported" };
  return allOrNothing(outer, run, async (scope, report) => {
    const today = await schoolToday(scope);

    const seen = new Map<string, ReadRow>();
    const planned = new Set<string>();
    for (let from = 0; from < sheet.rows.length; from += BATCH) {
      progress(from, sheet.rows.length);
      const lines = readLines(sheet, from, report, seen, currency);
      const emails = lines.map(({ row }) => row.email);
      const workers = await readWorkers(scope, emails, !dryRun);
      const steps: Step[] = [];
      for (const { place, row } of lines) {
        const causes: string[] = [];
        attempt(causes, "", () => {
          const worker = workers.get(row.email) ?? fail(`Nobody on record has the address ${row.email}.`);
          const step = planPlacement(scope, worker, row, today);
          const { name, email } = worker;
          // Two addresses of one person may each have a row.
          const key = step.job ? [fold(step.job.employerName ?? ""), step.job.startsOn] : ["seeking"];
          const subject = [worker.id, ...key].join(" ");
          if (step.job && planned.has(subject))
            fail("Another row has the same person, employer and start date. Keep one.");
          if (email !== row.email)
            note(report, { ...place, message: `${row.email} is an earlier address of ${name}.`, blocks: false });
          if (step.outcome === "unchanged" || planned.has(subject)) return void steps.push({ outcome: "unchanged" });
          planned.add(subject);
          steps.push(step);
          if (dryRun) report.changes.push({ ...place, name, email, isNew: false, differences: differencesOf(step) });
        });
        for (const message of causes) note(report, { ...place, message, blocks: true });
      }
      for (const { outcome } of steps) report[outcome]++;
      if (!dryRun && !report.blocked) await write(scope, steps);
    }
  });
}
