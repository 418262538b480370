import { Fragment, type ReactNode } from "react";
import { rowName } from "~/features/spreadsheets/row-places";
import type { ImportReport, RowProblem } from "~/features/spreadsheets/schemas";
import { formatCount } from "~/platform/ratio";
import { Facts } from "~/ui/facts";
import { Select } from "~/ui/kit/inputs";
import { Divider } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Notice } from "~/ui/notice";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { SheetKind } from "./sheet-kinds";

export function ColumnMapping({
  report: { columns, skills, fields },
  kind,
  mapping,
  onChange,
}: {
  kind: SheetKind;
  report: ImportReport;
  mapping: string[];
  onChange(mapping: string[]): void;
}): ReactNode {
  const options = kind.targets({ skills, fields });
  return (
    <DataTable
      caption="Columns"
      wide="Is read as"
      rows={columns.map((column, index) => ({
        ...column,
        id: String(index),
        index,
        name: column.heading || `Column ${index + 1}`,
      }))}
      columns={{
        "Your column": ({ name }) => <strong>{name}</strong>,
        "For example": ({ sample }) => sample,
        "Is read as": ({ name, index }) => (
          <Select
            size="sm"
            aria-label={`Read ${name} as`}
            data={options}
            value={mapping[index]}
            onChange={({ target }) => onChange(mapping.with(index, target.value))}
          />
        ),
      }}
    />
  );
}

/** Beside the Import button, since the table of columns is below the fold. */
export function LeftOut({ report: { columns } }: { report: ImportReport }): ReactNode {
  const headings = columns.flatMap(({ heading, target, sample }) =>
    heading && sample && !target ? `“${heading}”` : [],
  );
  if (headings.length === 0) return null;
  return (
    <Notice title={headings.length === 1 ? "One column is left out" : `${headings.length} columns are left out`}>
      {headings.join(", ")}. To import one, say below what it is read as.
    </Notice>
  );
}

export function ColumnHints({ kind }: { kind: SheetKind }): ReactNode {
  return (
    <Panel title="Columns that a sheet can have">
      <Facts items={kind.hints} />
      <Text size="sm" c="dimmed">
        Your own headings work too: you can say what each one means once you have chosen the file.
      </Text>
    </Panel>
  );
}

const SHOWN_ERRORS = 100;

/** Rows with the same fault share a line. */
function byCause(problems: RowProblem[]): (RowProblem & { id: string; rows: string[] })[] {
  return problems
    .filter(({ message }, index) => problems.findIndex((other) => other.message === message) === index)
    .map((first) => ({
      ...first,
      id: first.message,
      rows: problems.filter(({ message }) => message === first.message).map(rowName),
    }));
}

export function RowProblems({ report: { errors, errorCount } }: { report: ImportReport }): ReactNode {
  if (errors.length === 0) return null;
  const shown = errors.toSorted((a, b) => Number(b.blocks) - Number(a.blocks)).slice(0, SHOWN_ERRORS);
  return (
    <>
      <DataTable
        caption="Problems"
        rows={byCause(shown)}
        columns={{
          Problem: ({ rows, message }) => (
            <>
              <strong>{`${rows.length === 1 ? "Row" : "Rows"} ${rows.join(", ")}`}</strong>
              <p>{message}</p>
            </>
          ),
          Effect: ({ blocks }) => (
            <span style={{ whiteSpace: "nowrap" }}>
              <Tag tone={blocks ? "bad" : "neutral"}>{blocks ? "Stops the import" : "Does not stop it"}</Tag>
            </span>
          ),
        }}
      />
      {errorCount > shown.length && (
        <Text size="sm" c="dimmed">
          And {formatCount(errorCount - shown.length)} more.
        </Text>
      )}
    </>
  );
}

export function Preview({ report: { preview } }: { report: ImportReport }): ReactNode {
  if (preview.length === 0) return null;
  return (
    <Panel title="The first rows, as they were understood">
      {preview.slice(0, 5).map(({ values, ...place }) => (
        <Fragment key={rowName(place)}>
          {" "}
          <Divider label={`Row ${rowName(place)}`} at="start" />
          <Facts items={values} />
        </Fragment>
      ))}
    </Panel>
  );
}
