import { setImmediate as breathe } from "node:timers/promises";
import { lockAccounts } from "~/features/accounts/server/account-writes";
import type { AddressOwner } from "~/features/candidates/server/addresses";
import { lockCohorts } from "~/features/school/server/cohorts";
import { findProgramme } from "~/features/school/server/programmes";
import { cohorts } from "~/features/school/server/tables";
import type { Target } from "~/features/spreadsheets/columns";
import type { RowPlace } from "~/features/spreadsheets/row-places";
import { rowName } from "~/features/spreadsheets/row-places";
import type { ImportInput, ImportReport } from "~/features/spreadsheets/schemas";
import { countSeatsTaken } from "~/features/training/server/enrolments";
import { idsOf } from "~/platform/grouping";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { found } from "~/platform/server/errors";
import { refuseFile } from "~/platform/server/files/table";
import { enqueueEach } from "~/platform/server/jobs/job";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { fold } from "~/platform/sheet-values";
import { attempt } from "./bad-cells";
import { email } from "./cells";
import { Changes } from "./changes";
import { inviteImportedJob } from "./invitations";
import { findOwners } from "./matching";
import { planBatch } from "./plan-batch";
import type { Planning } from "./planning";
import { readCatalogue } from "./records";
import { allOrNothing, BATCH, note, type Progress } from "./report";
import type { CandidateLayout } from "./rows";
import { candidateLayout, type Row } from "./rows";
import { openSheet, type Sheet } from "./sheet";

type Options = Omit<ImportInput, "file"> & { actorId: string | null };

/** `seen` holds the row in which each address first stood. */
function readBatch(
  sheet: Sheet<Target>,
  { readRow }: CandidateLayout,
  from: number,
  report: ImportReport,
  seen: Map<string, RowPlace>,
): { place: RowPlace; row: Row }[] {
  return sheet.rows.slice(from, from + BATCH).flatMap((line) => {
    const { place } = line;
    const row = readRow(sheet, line);
    if (Array.isArray(row)) {
      note(report, { ...place, message: row.join(" "), blocks: true });
      return [];
    }
    const earlier = seen.get(row.email);
    if (earlier) {
      note(report, {
        ...place,
        message: `${row.email} is a repeat of row ${rowName(earlier)}, so this row is skipped.${earlier.tab === place.tab ? "" : " To add its values, import its tab by itself afterwards."}`,
        blocks: false,
      });
      return [];
    }
    seen.set(row.email, place);
    return [{ place, row }];
  });
}

function cellsOf({ columns, rows }: Sheet<Target>, wanted: Target): string[] {
  const index = columns.findIndex(({ target }) => target === wanted);
  return [...new Set(rows.flatMap(({ cells }) => cells[index] || []))];
}

/** Locks all whom the sheet names, their accounts and its cohorts, in that order. */
async function prepare(
  scope: TransactionScope,
  sheet: Sheet<Target>,
  { course, actorId, dryRun }: Options,
): Promise<{ owners: Map<string, AddressOwner>; shared: Omit<Planning, "changes"> }> {
  const { db, now } = scope;
  const addresses: string[] = [];
  for (const cell of cellsOf(sheet, "email")) attempt([], "", () => addresses.push(email(cell)));
  const owners = await findOwners(scope, addresses, !dryRun);
  const names = new Set(cellsOf(sheet, "cohort").map(fold));
  const named = idsOf((await readCatalogue(db)).cohorts.filter(({ name }) => names.has(fold(name))));
  if (!dryRun) {
    await lockAccounts(
      scope,
      [...owners.values()].flatMap(({ userId }) => userId ?? []),
    );
    await lockCohorts(scope, isAnyOf(cohorts.id, named));
  }
  const shared = {
    ...{ actorId, now, fittedCohortIds: new Set<string>(), noons: new Map<string, Date>() },
    catalogue: await readCatalogue(db),
    chosenProgrammeId: course ? (await findProgramme(scope, course)).id : undefined,
    seatsTaken: await countSeatsTaken(scope, named),
    today: await schoolToday(scope),
    timeZone: (await readSettings(db)).timeZone,
  };
  return { owners, shared };
}

/** After the first error it only checks, so that one run names them all. */
async function applyRows(
  scope: TransactionScope,
  sheet: Sheet<Target>,
  layout: CandidateLayout,
  options: Options,
  report: ImportReport,
  progress: Progress,
): Promise<void> {
  const { owners, shared } = await prepare(scope, sheet, options);
  const spokenFor = new Set(idsOf([...owners.values()].filter(({ formerlyOf }) => !formerlyOf)));
  const seen = new Map<string, RowPlace>();
  for (let from = 0; from < sheet.rows.length; from += BATCH) {
    progress(from, sheet.rows.length);
    const changes = new Changes();
    const batch = readBatch(sheet, layout, from, report, seen);
    const uninvited = await planBatch(scope, { ...shared, changes }, batch, { options, report, owners, spokenFor });
    for (const { programmeId, ...cohort } of changes.cohorts) {
      report.newCohorts.push({
        ...cohort,
        courseName: found(shared.catalogue.programmes.filter(({ id }) => id === programmeId)).name,
      });
    }
    await breathe();
    if (options.dryRun || report.blocked) continue;
    const grown = [...new Set(changes.seats.map(({ cohortId }) => cohortId))].filter((id) =>
      shared.fittedCohortIds.has(id),
    );
    await changes.write(
      scope,
      grown.map((id) => [id, shared.seatsTaken.get(id) ?? 0]),
      options.actorId,
    );
    await enqueueEach(scope, inviteImportedJob, uninvited);
  }
}

/** All or nothing. */
export async function runImport(
  scope: Scope,
  bytes: Buffer,
  options: Options,
  progress: Progress = () => {},
): Promise<ImportReport> {
  const catalogue = await readCatalogue(scope.db);
  if (catalogue.programmes.every(({ archived }) => archived))
    throw refuseFile("Everybody belongs to a program, and the school offers none. Add one first.");
  const layout = candidateLayout(catalogue);
  const sheet = await openSheet(bytes, layout, options);
  const own = { skills: catalogue.skills, fields: catalogue.fields.filter(({ retired }) => !retired) };
  return allOrNothing(scope, { ...options, sheet, ...own, action: "candidates.imported" }, (inner, report) =>
    applyRows(inner, sheet, layout, options, report, progress),
  );
}
