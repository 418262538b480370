import type { ReactNode } from "react";
import { t } from "~/platform/macros";
import classes from "./lists.module.css";
import { RowBox, type Selection } from "./selection";

interface DataTableProps<Row> {
  caption: string;
  rows: Row[];
  /** The heading of a column of running text, which gets the spare room. */
  wide?: string;
  /** Cells by heading. The first column names the row. False leaves a column out. */
  columns: Record<string, ((row: Row) => ReactNode) | false>;
  /** Puts a checkbox before each row's first cell. */
  selection?: Selection<Row>;
  /** What it returns stands in place of the row's cells. */
  editor?(row: Row): ReactNode;
}

/** A table on a desk, and a stack of labelled cards on a phone. */
export function DataTable<Row extends { id: string }>({
  caption,
  rows,
  wide,
  columns,
  selection,
  editor,
}: DataTableProps<Row>): ReactNode {
  const shown = Object.entries(columns).flatMap(([heading, cell]) => (cell ? [{ heading, cell }] : []));
  return (
    <div className={classes.frame}>
      <table className={classes.table} aria-label={caption}>
        <thead>
          <tr>
            {shown.map(({ heading }) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id} data-selected={selection?.has(row) || undefined}>
              {editor?.(row) ? (
                <td colSpan={shown.length} data-editor>
                  {editor(row)}
                </td>
              ) : (
                shown.map(({ heading, cell }, index) => (
                  <td
                    key={heading}
                    data-heading={heading}
                    data-actions={heading === t`Actions` || undefined}
                    data-wide={heading === wide || undefined}
                  >
                    {selection && index === 0 ? (
                      <div className={classes.selectable}>
                        <RowBox selection={selection} row={row} />
                        <div>{cell(row)}</div>
                      </div>
                    ) : (
                      cell(row)
                    )}
                  </td>
                ))
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
