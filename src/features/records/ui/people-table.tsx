import { IconArrowDown, IconArrowUp, IconLayoutSidebarRightExpand, IconPencil } from "@tabler/icons-react";
import type { KeyboardEvent, MouseEvent, ReactNode } from "react";
import { Link, useSearchParams } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import type { Stage } from "~/features/candidates/stages";
import { StageTag } from "~/features/candidates/ui/stage-tag";
import { DueDay } from "~/features/desk/ui/tasks";
import type { ListColumn, PeopleList, PersonRow } from "~/features/records/list-schemas";
import { fullName } from "~/platform/names";
import { formatDate } from "~/platform/time";
import type { Selection } from "~/ui/lists/selection";
import { useMay } from "~/ui/rights";
import classes from "./people-table.module.css";
import { editPath } from "./record-links";

const STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };

function Heading({ by, label, children }: { by: string; label: string; children?: ReactNode }): ReactNode {
  const [params] = useSearchParams();
  const [sorted, descending] = [params.get("by") === by, params.has("descending")];
  const kept = [...params].filter(([name]) => !["by", "descending", "page"].includes(name));
  const next = new URLSearchParams([...kept, ["by", by], ...(sorted && !descending ? [["descending", "true"]] : [])]);
  const Arrow = descending ? IconArrowDown : IconArrowUp;
  return (
    <th scope="col" aria-sort={sorted ? (descending ? "descending" : "ascending") : undefined}>
      <div>
        {children}
        <Link to={`?${next}`} replace preventScrollReset>
          {label} {sorted && <Arrow size={14} aria-hidden />}
        </Link>
      </div>
    </th>
  );
}

function cellOf({ kind }: ListColumn, value: PersonRow["cells"][number] | undefined): ReactNode {
  if (value === null || value === undefined) return null;
  if (kind === "stage") return <StageTag stage={value as Stage} />;
  if (kind === "due") return <DueDay day={String(value)} />;
  return kind === "date" ? formatDate(String(value)) : value;
}

export const rowLinkId = (id: string): string => `person-${id}`;

interface PeopleTableProps {
  list: PeopleList;
  selection: Selection<PersonRow>;
  /** Who is in the side panel. */
  openId: string | undefined;
  /** With `enter` the focus follows. */
  onOpen(id: string | undefined, enter?: boolean): void;
}

/** One line a row. The keys work while the focus is in it, so they are in nobody's way. */
export function PeopleTable({ list: { items, columns }, selection, openId, onOpen }: PeopleTableProps): ReactNode {
  const edits = useMay()("people.edit");

  function onKeyDown(event: KeyboardEvent, person: PersonRow): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const next = STEPS[key] && items[items.indexOf(person) + (STEPS[key] ?? 0)];
    const onName = event.target === document.getElementById(rowLinkId(person.id));
    if (next) {
      document.getElementById(rowLinkId(next.id))?.focus();
      if (openId) onOpen(next.id);
    } else if (key === "x") selection.toggle(person);
    else if (key === " " && onName) onOpen(openId === person.id ? undefined : person.id);
    else if (key === "ArrowRight" && onName) onOpen(person.id, true);
    else if (key === "Escape") onOpen(undefined);
    else return;
    event.preventDefault();
  }

  function onClick({ target }: MouseEvent, { id }: PersonRow): void {
    if (target instanceof Element && target.closest("a, button, input")) return;
    if (getSelection()?.isCollapsed === false) return;
    document.getElementById(rowLinkId(id))?.focus({ preventScroll: true });
    onOpen(id);
  }

  return (
    <div className={classes.frame}>
      <table aria-label="Candidates" aria-describedby="people-keys">
        <thead>
          <tr>
            <Heading by="name" label="Name">
              <input
                type="checkbox"
                aria-label="Everyone on this page"
                checked={selection.all}
                onChange={selection.toggleAll}
              />
            </Heading>
            {columns.map(({ key, label }) => (
              <Heading key={key} by={key} label={label} />
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((person) => {
            const [{ id, cells }, name] = [person, fullName(person)];
            return (
              <tr
                key={id}
                data-marked={selection.has(person) || id === openId || undefined}
                onKeyDown={(event) => onKeyDown(event, person)}
                onClick={(event) => onClick(event, person)}
              >
                <th scope="row">
                  <div>
                    <input
                      type="checkbox"
                      aria-label={`Select ${name}`}
                      checked={selection.has(person)}
                      onChange={() => selection.toggle(person)}
                    />
                    <Link id={rowLinkId(id)} to={recordPath(id)}>
                      {name}
                    </Link>
                    <button
                      type="button"
                      className={classes.tool}
                      aria-label={`Preview ${name}`}
                      title="Open beside the list"
                      tabIndex={-1}
                      onClick={() => onOpen(id, true)}
                    >
                      <IconLayoutSidebarRightExpand size={17} aria-hidden />
                    </button>
                    {edits && (
                      <Link
                        to={editPath(id)}
                        className={classes.tool}
                        aria-label={`Edit ${name}`}
                        title="Edit Candidate"
                      >
                        <IconPencil size={16} aria-hidden />
                      </Link>
                    )}
                  </div>
                </th>
                {columns.map((column, place) => (
                  <td key={column.key} title={column.kind === "text" ? String(cells[place] ?? "") : undefined}>
                    {cellOf(column, cells[place])}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      <p id="people-keys" className={classes.keys}>
        In the list: <kbd>↓</kbd> <kbd>↑</kbd> move · <kbd>Space</kbd> preview · <kbd>→</kbd> into the preview ·{" "}
        <kbd>x</kbd> select · <kbd>Enter</kbd> open
      </p>
    </div>
  );
}
