import { sql } from "drizzle-orm";
import type { OwnColumns } from "~/features/spreadsheets/columns";
import type { ImportReport, RowProblem } from "~/features/spreadsheets/schemas";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { conflict } from "~/platform/server/errors";
import { describeError } from "~/platform/server/logger";
import { auditLog } from "~/platform/server/tables";
import type { Among } from "./outside-ids";
import { matchOutsideIds } from "./outside-ids";
import type { Sheet } from "./sheet";

export const BATCH = 1000;

export const PREVIEW_ROWS = 10;

const LISTED_ERRORS = 1000;

/** A unique key that somebody else took meanwhile, and a deadlock. */
const COLLISIONS = ["23505", "40P01"];

export type Progress = (done: number, total: number) => void;

export function shownValue(value: unknown): string {
  return typeof value === "boolean" ? (value ? "Yes" : "No") : [value].flat().join(", ");
}

export function note(report: ImportReport, problem: RowProblem): void {
  report.blocked ||= problem.blocks;
  // Remarks must not crowd out the errors that explain a refusal.
  if (report.errors.length < (problem.blocks ? LISTED_ERRORS : LISTED_ERRORS / 2)) report.errors.push(problem);
  report.errorCount++;
}

class Blocked extends Error {}

interface Run {
  sheet: Sheet<string>;
  skills?: string[];
  fields?: OwnColumns["fields"];
  among?: Among | undefined;
  dryRun: boolean;
  actorId: string | null;
  /** Its name in the audit log. */
  action: string;
}

/** Runs `apply` in one transaction, which is rolled back if it notes anything that blocks. */
export async function allOrNothing(
  scope: Scope,
  { sheet, skills = [], fields = [], among, dryRun, actorId, action }: Run,
  apply: (scope: TransactionScope, report: ImportReport) => Promise<void>,
): Promise<ImportReport> {
  const nothing = { imported: false, created: 0, updated: 0, unchanged: 0 };
  const report: ImportReport = {
    ...{ ...nothing, errors: [], errorCount: 0, blocked: false },
    ...{
      headerRow: sheet.headerRow,
      columns: sheet.columns,
      tabs: sheet.tabs,
      encoding: sheet.encoding,
      skills,
      fields,
      preview: [],
    },
    ...{ changes: [], newCohorts: [], heldBack: 0 },
  };
  for (const message of sheet.faults) note(report, { row: sheet.headerRow, message, blocks: true });
  for (const remark of sheet.remarks) note(report, { ...remark, blocks: false });
  if (report.blocked) return report;
  try {
    await inTransaction(scope, async (inner) => {
      const { db } = inner;
      // One at a time, so that the same file sent twice finds the rows of its first run.
      if (!dryRun) await db.execute(sql`select pg_advisory_xact_lock(hashtext('foothold import'))`);
      for (const problem of await matchOutsideIds(inner, sheet, among)) note(report, problem);
      await apply(inner, report);
      if (report.blocked) throw new Blocked();
      if (!dryRun) await db.insert(auditLog).values({ action, actorId, at: scope.now });
    });
  } catch (error) {
    if (COLLISIONS.includes(String(describeError(error).cause?.code))) {
      throw conflict(
        "Somebody changed one of these people during the import, so nothing was imported. Please try again.",
      );
    }
    if (!(error instanceof Blocked)) throw error;
  }
  const position = ({ tab }: RowProblem): number => sheet.tabs.findIndex(({ name }) => name === tab);
  report.errors.sort((a, b) => position(a) - position(b) || a.row - b.row);
  return report.blocked ? { ...report, ...nothing } : { ...report, imported: !dryRun };
}
