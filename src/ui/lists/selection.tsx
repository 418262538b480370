import { type ReactNode, useState } from "react";
import { t } from "~/platform/macros";
import { Checkbox } from "~/ui/kit/ticks";
import classes from "./lists.module.css";

export interface Selection<Row> {
  /** Only rows that are on the page, so that nothing is done to one that cannot be seen. */
  selected: Row[];
  all: boolean;
  has(row: Row): boolean;
  nameOf(row: Row): string;
  toggle(row: Row): void;
  toggleAll(): void;
  clear(): void;
}

export function useSelection<Row extends { id: string }>(rows: Row[], nameOf: (row: Row) => string): Selection<Row> {
  const [ids, setIds] = useState<string[]>([]);
  const has = ({ id }: Row): boolean => ids.includes(id);
  const selected = rows.filter(has);
  const all = selected.length === rows.length;
  return {
    ...{ selected, all, has, nameOf },
    toggle: ({ id }) =>
      setIds((ticked) => (ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked, id])),
    toggleAll: () => setIds(all ? [] : rows.map(({ id }) => id)),
    clear: () => setIds([]),
  };
}

export function RowBox<Row>({ selection, row }: { selection: Selection<Row>; row: Row }): ReactNode {
  return (
    <Checkbox
      aria-label={t`Select ${selection.nameOf(row)}`}
      checked={selection.has(row)}
      onChange={() => selection.toggle(row)}
    />
  );
}

export function PageBox<Row>({ selection: { all, selected, toggleAll } }: { selection: Selection<Row> }): ReactNode {
  return (
    <Checkbox
      label="Everyone on this page"
      checked={all}
      ref={(box) => {
        if (box) box.indeterminate = selected.length > 0 && !all;
      }}
      onChange={toggleAll}
    />
  );
}

/** Goes above a list. `children`, the actions, appear once something is selected, and then follow the scrolling. */
export function SelectionBar<Row>({
  selection,
  children,
}: {
  selection: Selection<Row>;

  children: ReactNode;
}): ReactNode {
  const count = selection.selected.length;
  return (
    <div className={classes.bar} data-active={count > 0 || undefined}>
      <PageBox selection={selection} />
      <strong aria-live="polite">{count > 0 && `${count} selected`}</strong>
      {count > 0 && children}
    </div>
  );
}
