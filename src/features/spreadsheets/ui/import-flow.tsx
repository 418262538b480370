import { IconFileSpreadsheet } from "@tabler/icons-react";
import { type ReactNode, useRef, useState } from "react";
import { Link } from "react-router";
import type { Programme } from "~/features/school/schemas";
import { programmeOptions } from "~/features/school/ui/programme-options";
import { DATE_ORDERS } from "~/features/spreadsheets/columns";
import type { ImportEvent, ImportReport } from "~/features/spreadsheets/schemas";
import { LIMITS, tooLargeMessage } from "~/platform/limits";
import { formatCount } from "~/platform/ratio";
import { FieldRow } from "~/ui/forms/action-form";
import { optionsOf } from "~/ui/forms/fields";
import { DropBox } from "~/ui/forms/file-field";
import { Button } from "~/ui/kit/button";
import { Select } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import { Progress } from "~/ui/kit/progress";
import { Text } from "~/ui/kit/text";
import { Checkbox } from "~/ui/kit/ticks";
import { Notice } from "~/ui/notice";
import { Panel } from "~/ui/surfaces";
import { ChangeList, HeldBack } from "./change-list";
import { type Corrections, correctedMapping, noteCorrections } from "./corrections";
import { EncodingChoice, TabChoice } from "./file-choices";
import { ColumnHints, ColumnMapping, LeftOut, Preview, RowProblems } from "./import-report";
import { type Choices, sendSheet } from "./send-sheet";
import type { SheetKind } from "./sheet-kinds";
import { SkipRows } from "./skip-rows";

function counts({ created, updated, unchanged }: ImportReport): string {
  const [added, changed, same] = [created, updated, unchanged].map(formatCount);
  return `${added} new, ${changed} updated, ${same} unchanged.`;
}

function Verdict({ report, kind: { result } }: { report: ImportReport; kind: SheetKind }): ReactNode {
  if (report.blocked) {
    return (
      <Notice tone="bad" title="Nothing can be imported yet">
        Correct the choices below, or mend the rows in your sheet and choose it again. Your choices are kept.
      </Notice>
    );
  }
  return (
    <Notice tone="good" title={report.imported ? "Imported" : "Ready to import"}>
      {counts(report)} {report.imported ? <Link to={result.to}>{result.label}</Link> : "Nothing has changed yet."}
    </Notice>
  );
}

/**
 * Every change of file or choice is checked at once, by the import itself without its writes.
 * Only a sheet that can add people needs `programmes`.
 */
export function ImportFlow({ kind, programmes }: { kind: SheetKind; programmes?: Programme[] }): ReactNode {
  const [file, setFile] = useState<File>();
  const [choices, setChoices] = useState<Choices>({});
  const [work, setWork] = useState<ImportEvent & { dryRun: boolean }>();
  const [{ report, refusal }, setOutcome] = useState<Pick<ImportEvent, "report" | "refusal">>({});
  const latest = useRef(0);
  const corrections = useRef<Corrections>(new Map());

  async function send(sheet: File, chosen: Choices, dryRun: boolean): Promise<void> {
    const turn = ++latest.current;
    setChoices(chosen);
    setWork({ done: 0, total: 0, dryRun });
    const end = await sendSheet(
      kind.url,
      sheet,
      chosen,
      dryRun,
      (event) => turn === latest.current && setWork({ ...event, dryRun }),
    );
    if (turn !== latest.current) return;
    const mapping = dryRun && !chosen.mapping && correctedMapping(corrections.current, end.report?.columns ?? []);
    if (mapping) return send(sheet, { ...chosen, mapping }, true);
    setWork(undefined);
    setOutcome(end);
  }
  function choose(sheet: File | undefined): void {
    if (!sheet) return;
    // Mending a sheet may move its rows and columns, and another file has other tabs.
    const { course, dateOrder, invite } = choices;
    const kept = { course, dateOrder, invite };
    setFile(sheet);
    setOutcome(sheet.size > LIMITS.sheetBytes ? { refusal: tooLargeMessage(LIMITS.sheetBytes) } : {});
    if (sheet.size <= LIMITS.sheetBytes) void send(sheet, kept, true);
  }
  const change = (changed: Choices): void => void (file && send(file, { ...choices, ...changed }, true));

  const importing = work?.dryRun === false;
  const editable = report && !report.imported && !importing;
  return (
    <>
      <Panel>
        <fieldset disabled={importing} style={{ display: "contents" }}>
          <DropBox
            label="Spreadsheet"
            formats="CSV or XLSX"
            accept=".csv,.tsv,.txt,.xlsx"
            maxBytes={LIMITS.sheetBytes}
            icon={IconFileSpreadsheet}
            error={refusal}
            status={file?.name}
            onChoose={choose}
          />
        </fieldset>
        {work && (
          <div role="status">
            <Progress
              value={(100 * work.done) / (work.total || 1)}
              color="var(--accent)"
              aria-label="Import progress"
              mb={6}
            />
            <Text size="sm" c="dimmed">
              {work.total === 0
                ? "Reading the file…"
                : `${importing ? "Importing" : "Checking"} row ${formatCount(work.done)} of ${formatCount(work.total)}…`}
            </Text>
          </div>
        )}
        {report && !work && <Verdict kind={kind} report={report} />}
        {editable && (
          <>
            <TabChoice
              report={report}
              chosen={choices.tabs}
              onChange={(tabs) => change({ tabs, mapping: undefined, skipRows: undefined })}
            />
            <EncodingChoice report={report} chosen={choices.encoding} onChange={(encoding) => change({ encoding })} />
            {!work && (
              <SkipRows report={report} skipped={choices.skipRows} onChange={(skipRows) => change({ skipRows })} />
            )}
            <HeldBack
              report={report}
              included={choices.includeErased}
              onChange={(includeErased) => change({ includeErased })}
            />
            <LeftOut report={report} />
            <FieldRow>
              {programmes && (
                <Select
                  label="Program for new people whose row names none"
                  data={programmeOptions(programmes)}
                  value={choices.course}
                  onChange={({ target }) => change({ course: target.value })}
                />
              )}
              <Select
                label="Order of dates"
                data={optionsOf({ "": "As the sheet shows", ...DATE_ORDERS })}
                value={choices.dateOrder}
                onChange={({ target }) => change({ dateOrder: target.value })}
              />
            </FieldRow>
            <Group justify="space-between">
              {programmes && (
                <Checkbox
                  label="Mail an invitation to everyone who has no account"
                  checked={choices.invite ?? false}
                  onChange={({ target }) => setChoices({ ...choices, invite: target.checked })}
                />
              )}
              <Button
                size="md"
                ml="auto"
                disabled={report.blocked || Boolean(work)}
                onClick={() => file && send(file, choices, false)}
              >
                Import
              </Button>
            </Group>
          </>
        )}
      </Panel>
      {report ? <RowProblems report={report} /> : <ColumnHints kind={kind} />}
      {editable && (
        <>
          <ChangeList report={report} />
          <ColumnMapping
            kind={kind}
            report={report}
            mapping={choices.mapping ?? report.columns.map(({ target }) => target)}
            onChange={(mapping) => {
              noteCorrections(corrections.current, report.columns, mapping);
              change({ mapping });
            }}
          />
          <Preview report={report} />
        </>
      )}
    </>
  );
}
