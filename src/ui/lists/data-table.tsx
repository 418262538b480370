import type { ReactNode } from "react";
import classes from "./lists.module.css";

interface DataTableProps<Row> {
  caption: string;
  rows: Row[];
  /** The heading of a column of running text, which gets the spare room. */
  wide?: string;
  /** Cells by heading. The first column names the row. False leaves a column out. */
  columns: Record<string, ((row: Row) => ReactNode) | false>;
}

/** A table on a desk, and a stack of labelled cards on a phone. */
export function DataTable<Row extends { id: string }>({
  caption,
  rows,
  wide,
  columns,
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
            <tr key={row.id}>
              {shown.map(({ heading, cell }) => (
                <td key={heading} data-heading={heading} data-wide={heading === wide || undefined}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
