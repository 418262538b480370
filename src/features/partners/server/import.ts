import { setImmediate } from "node:timers/promises";
import { eventIterator } from "@orpc/server";
import { holdOffLeavings } from "~/features/accounts/server/deactivation";
import type { ContactField } from "~/features/partners/columns";
import { contactLabel } from "~/features/partners/columns";
import type { ImportReport, SheetInput } from "~/features/spreadsheets/schemas";
import { importEvent, importReport, sheetInput } from "~/features/spreadsheets/schemas";
import { attempt } from "~/features/spreadsheets/server/bad-cells";
import { withProgress } from "~/features/spreadsheets/server/progress-events";
import type { Progress } from "~/features/spreadsheets/server/report";
import { allOrNothing, BATCH, note, PREVIEW_ROWS } from "~/features/spreadsheets/server/report";
import { openSheet } from "~/features/spreadsheets/server/sheet";
import type { ActorScope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import { lockPartners } from "./contacts";
import { openBook, planRow, writeBook } from "./import-plan";
import { CONTACT_LAYOUT, readContactRow } from "./sheet-rows";

/** After the first error it only checks, so that one run names them all. */
async function runContactImport(
  outer: ActorScope,
  { file, ...options }: SheetInput,
  progress: Progress = () => {},
): Promise<ImportReport> {
  const sheet = await openSheet(Buffer.from(await file.arrayBuffer()), CONTACT_LAYOUT, options);
  if (!sheet.columns.some(({ target }) => target === "organization"))
    sheet.faults.push("No column names the company or university.");
  const { dryRun } = options;
  return allOrNothing(
    outer,
    { sheet, dryRun, actorId: outer.actor.id, action: "partners.imported" },
    async (scope, report) => {
      const lines = [];
      for (const [index, line] of sheet.rows.entries()) {
        if (index % BATCH === 0) await setImmediate(progress(index, sheet.rows.length));
        lines.push({ place: line.place, row: readContactRow(sheet, line) });
      }
      if (!dryRun) {
        await holdOffLeavings(scope);
        await lockPartners(scope);
      }
      const book = await openBook(
        scope,
        lines.flatMap(({ row }) => (Array.isArray(row) ? [] : (row.email ?? []))),
      );
      for (const [index, { place, row }] of lines.entries()) {
        if (index % BATCH === 0) await setImmediate();
        const causes = Array.isArray(row) ? [row.join(" ")] : [];
        if (!Array.isArray(row))
          attempt(causes, "", () => {
            const { isNew, differences } = planRow(book, row, (message) =>
              note(report, { ...place, message, blocks: false }),
            );
            const outcome = isNew ? "created" : differences.length > 0 ? "updated" : "unchanged";
            report[outcome]++;
            const values = Object.entries(row).map(([field, value]) => [contactLabel(field as ContactField), value]);
            if (report.preview.length < PREVIEW_ROWS)
              report.preview.push({ ...place, values: Object.fromEntries(values) });
            const name = [row.organization, row.first && row.last && `${row.first} ${row.last}`]
              .filter(Boolean)
              .join(": ");
            if (dryRun && outcome !== "unchanged")
              report.changes.push({ ...place, name, email: row.email ?? "", isNew, differences });
          });
        for (const message of causes) note(report, { ...place, message, blocks: true });
      }
      if (!dryRun && !report.blocked) await writeBook(scope, book);
    },
  );
}

export const importPartners = procedure({
  access: ["partners.manage"],
  pool: "long",
  route: "POST /organizations/import",
  summary:
    "Add and update companies, universities and contacts from a CSV or XLSX file, all or nothing. Nobody is mailed (multipart)",
})
  .input(sheetInput)
  .output(importReport)
  .handler(({ input, context }) => runContactImport(context, input));

export const importPartnersWithProgress = procedure({
  access: ["partners.manage"],
  pool: "long",
  route: "POST /organizations/import/events",
  summary: "The same import of partners, as server-sent events: progress, then the report or a refusal",
})
  .input(sheetInput)
  .output(eventIterator(importEvent))
  .handler(({ input, context }) => withProgress(context, (progress) => runContactImport(context, input, progress)));
