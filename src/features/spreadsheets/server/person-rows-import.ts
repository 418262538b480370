// What imports have in common whose rows are each about somebody on record.
import { sql } from "drizzle-orm";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import type { NamedColumns } from "~/features/spreadsheets/named-columns";
import type { RowPlace } from "~/features/spreadsheets/row-places";
import { rowName } from "~/features/spreadsheets/row-places";
import type { Difference, ImportReport, SheetInput } from "~/features/spreadsheets/schemas";
import { idsOf } from "~/platform/grouping";
import type { ActorScope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { type DateOrder, orderShownBy } from "~/platform/sheet-values";
import { attempt, fail } from "./bad-cells";
import { readCells } from "./cells";
import { findOwners } from "./matching";
import type { Among } from "./outside-ids";
import { allOrNothing, BATCH, note, PREVIEW_ROWS, type Progress, shownValue } from "./report";
import { openSheet } from "./sheet";

type Readers = Record<string, (cell: string, order: DateOrder | undefined) => unknown>;

/** An empty cell says nothing, and so changes nothing. */
export type RowOf<Read extends Readers> = { [Field in keyof Read]?: ReturnType<Read[Field]> } & { email: string };

interface Planned {
  outcome: "created" | "updated" | "unchanged";
  differences: Difference[];
  /** For the preview, where the row's own cells would not do. */
  values?: Record<string, string>;
}

export interface Batch<Row> {
  /** Fails for a row that cannot be taken. A sentence says why it is skipped. */
  plan(row: Row, candidateId: string, place: RowPlace): Planned | string;
  write(): Promise<unknown>;
}

interface PersonImport<Read extends Readers> {
  columns: NamedColumns<keyof Read & string>;
  readers: Read;
  dates?: (keyof Read & string)[];
  names?: (keyof Read & string)[];
  /** What is wrong with the sheet's choice of columns. */
  faults(has: (field: keyof Read) => boolean): string[];
  columnFault?(target: keyof Read | "", heading: string): string | undefined;
  /** Puts a cell's value into the row, where that is more than setting its own field. */
  take?(row: RowOf<Read>, field: keyof Read, value: unknown): void;
  among?: Among;
  /** For a row that is passed over, whomever it is about. */
  saysNothing?(row: RowOf<Read>): boolean;
  example: string;
  action: string;
  /** Before anybody is locked. */
  begin?(scope: TransactionScope): Promise<void>;
  openBatch(scope: TransactionScope, candidateIds: string[], rows: RowOf<Read>[]): Promise<Batch<RowOf<Read>>>;
}

export async function importPersonRows<Read extends Readers>(
  outer: ActorScope,
  kind: PersonImport<Read>,
  { file, ...options }: SheetInput,
  progress: Progress = () => {},
): Promise<ImportReport> {
  type Field = keyof Read & string;
  const { columns, readers, dates = [], names = [], faults, action, among, begin, openBatch } = kind;
  const { take: put = (row, field, value) => void Object.assign(row, { [field]: value }) } = kind;
  const { labelOf } = columns;
  const read = (target: Field | "", cell: string, order?: DateOrder) => readers[target]?.(cell, order);
  const shown = (row: RowOf<Read>): Record<string, string> =>
    Object.fromEntries(Object.entries(row).map(([field, value]) => [labelOf(field), shownValue(value)]));
  const sheet = await openSheet<Field | "">(
    Buffer.from(await file.arrayBuffer()),
    { ...kind, ...columns, dates, names, read: (target, cell) => read(target, cell, orderShownBy(cell) ?? "dayFirst") },
    options,
  );
  sheet.faults.push(...faults((field) => sheet.columns.some(({ target }) => target === field)));
  const { dryRun } = options;
  return allOrNothing(outer, { sheet, among, dryRun, action, actorId: outer.actor.id }, async (scope, report) => {
    if (!dryRun) await begin?.(scope);
    const known = among && new Set(await among.read(scope));
    for (let from = 0; from < sheet.rows.length; from += BATCH) {
      progress(from, sheet.rows.length);
      const lines = sheet.rows.slice(from, from + BATCH).map((line) => {
        const row = {} as RowOf<Read>;
        const take = (target: Field, cell: string): void => put(row, target, read(target, cell, sheet.dateOrder));
        return { place: line.place, row, causes: readCells<Field>(sheet, line, { labelOf, take }) };
      });
      const owners = await findOwners(
        scope,
        lines.flatMap(({ row }) => row.email ?? []),
        !dryRun,
      );
      const ids = idsOf([...owners.values()]).filter((id) => known?.has(id) ?? true);
      const people = await scope.db
        .select({ id: candidates.id, name: candidateName, email: sql<string>`${candidates.email}` })
        .from(candidates)
        .where(isAnyOf(candidates.id, ids));
      const byId = new Map(people.map((person) => [person.id, person]));
      const batch = await openBatch(
        scope,
        ids,
        lines.map(({ row }) => row),
      );

      function take(place: RowPlace, row: RowOf<Read>): void {
        const { id, name, email } =
          byId.get(owners.get(row.email)?.id ?? "") ??
          fail(`Nobody ${among?.where ?? "on record"} has the address ${row.email}.`);
        const planned = batch.plan(row, id, place);

        if (typeof planned === "string") {
          note(report, { ...place, message: planned, blocks: false });
          return;
        }
        if (email !== row.email)
          note(report, { ...place, message: `${row.email} is an earlier address of ${name}.`, blocks: false });
        const { outcome, differences, values } = planned;
        report[outcome]++;
        if (report.preview.length < PREVIEW_ROWS) report.preview.push({ ...place, values: values ?? shown(row) });
        if (dryRun && outcome !== "unchanged" && differences.length > 0)
          report.changes.push({ ...place, name, email, isNew: false, differences });
      }

      for (const { place, row, causes } of lines) {
        if (causes.length === 0 && !kind.saysNothing?.(row)) attempt(causes, "", () => take(place, row));
        if (causes.length > 0) note(report, { ...place, message: causes.join(" "), blocks: true });
      }
      if (!dryRun && !report.blocked) await batch.write();
    }
  });
}

/** Tells a row that repeats an earlier one, and fails for one that contradicts it. */
export function repeatFinder(same: string): (subject: string, says: unknown, place: RowPlace) => string | undefined {
  const seen = new Map<string, { place: RowPlace; says: string }>();
  return (subject, given, place) => {
    const [earlier, says] = [seen.get(subject), JSON.stringify(given)];
    if (!earlier) return void seen.set(subject, { place, says });
    return earlier.says === says
      ? `This is a repeat of row ${rowName(earlier.place)}, so it is skipped.`
      : fail(`Row ${rowName(earlier.place)} has the same ${same}, but says something else. Keep one.`);
  };
}
