import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { Link } from "react-router";
import { overallGrade } from "~/features/candidates/grade-sheet";
import { layOutPaste, type Place, readGradeCell } from "~/features/training/grade-cells";
import type { Column, RosterEntry } from "~/features/training/roster-schemas";
import { fullName } from "~/platform/names";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Tag } from "~/ui/tag";
import { EnrolmentTag } from "./enrolment-actions";
import classes from "./gradebook.module.css";
import type { Cell, GradebookStore } from "./gradebook-store";

const HELP_ID = "gradebook-help";

const count = (number: number, one: string, many: string): string => (number === 1 ? `1 ${one}` : `${number} ${many}`);

/** Left and right move the caret until it reaches the end of the text. */
function stepFor({
  key,
  shiftKey,
  currentTarget: input,
}: KeyboardEvent<HTMLInputElement>): [number, number] | undefined {
  if (key === "Enter") return [shiftKey ? -1 : 1, 0];
  if (shiftKey) return undefined;
  if (key === "ArrowDown" || key === "ArrowUp") return [key === "ArrowUp" ? -1 : 1, 0];
  if (key === "ArrowLeft" && input.selectionStart === 0) return [0, -1];
  return key === "ArrowRight" && input.selectionEnd === input.value.length ? [0, 1] : undefined;
}

export function GradebookNotices({ store }: { store: GradebookStore }): ReactNode {
  return (
    <div className={classes.notices}>
      {store.problem && store.unsaved > 0 && (
        <Notice tone="bad" title="Not saved yet">
          {store.problem.fields?.changes ?? store.problem.message}
        </Notice>
      )}
      {store.refused.size > 0 && (
        <Notice tone="bad" title={`${count(store.refused.size, "grade was", "grades were")} not saved`}>
          {[...store.refused].map(([key, words]) => (
            <div key={key}>{words}</div>
          ))}
        </Notice>
      )}
      {store.unreadable > 0 && (
        <Notice tone="bad">
          {count(store.unreadable, "cell is", "cells are")} not saved. A grade is a number from 0 to 100.
        </Notice>
      )}
      {store.conflicts > 0 && (
        <Notice tone="warm">
          Somebody else changed {count(store.conflicts, "grade", "grades")} just before you. The marked cells show
          theirs; type yours again to replace it.
        </Notice>
      )}
    </div>
  );
}

function statusOf({ saving, unsaved, saves, refused }: GradebookStore): string {
  if (saving) return "Saving…";
  return unsaved === 0 && saves > 0 ? `All ${refused.size > 0 ? "other " : ""}changes saved` : "";
}

interface GradebookProps {
  cohortId: string;
  readOnly: boolean;
  measures: Column[];
  students: RosterEntry[];
  /** When the browser asked for them, unless they came with the document. */
  askedAt: number | undefined;
  store: GradebookStore;
}

interface Paste {
  before: { cell: Cell; text: string }[];
  leftOver: number;
  stray: string | undefined;
}

export function Gradebook({ cohortId, readOnly, measures, students, askedAt = 0, store }: GradebookProps): ReactNode {
  const table = useRef<HTMLTableElement>(null);
  const [paste, setPaste] = useState<Paste>();
  // While the table itself has the focus, Tab passes over the cells.
  const [leaving, setLeaving] = useState(false);
  const tabIndex = leaving ? -1 : undefined;
  const columns = measures.toSorted((a, b) => Number(a.kind === "overall") - Number(b.kind === "overall"));
  const grid = students.map(({ candidateId, values, ...student }) =>
    columns.map(
      (measure): Cell => ({
        candidateId,
        measureId: measure.id,
        label: `${fullName(student)}, ${measure.label}`,
        value: values[measures.indexOf(measure)] ?? null,
        askedAt,
      }),
    ),
  );

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>, cell: Cell, { row, column }: Place): void {
    if (event.key === "Escape" && store.isTyping(cell)) store.revert(cell);
    else if (event.key === "Escape") table.current?.focus();
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && paste && store.unsaved === 0) undoPaste();
    const step = stepFor(event);
    if (!step) return;
    event.preventDefault();
    store.finish();
    table.current?.tBodies[0]?.rows[row + step[0]]?.querySelectorAll("input")[column + step[1]]?.focus();
  }

  function fill(entries: Paste["before"]): void {
    for (const { cell, text } of entries) store.type(cell, text);
    store.finish();
  }

  function undoPaste(): void {
    fill(paste?.before ?? []);
    setPaste(undefined);
  }

  function onPaste(event: ClipboardEvent, from: Place): void {
    const text = event.clipboardData.getData("text/plain");
    if (readOnly || !/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    const { cells, leftOver } = layOutPaste(text, from, { row: students.length, column: columns.length });
    // A heading or a name would push every grade after it onto the wrong student or skill.
    const stray = cells.find((cell) => readGradeCell(cell.text) === undefined)?.text;
    const entries = (stray ? [] : cells).flatMap(({ row, column, text: pasted }) => {
      const cell = grid[row]?.[column];
      return cell && !students[row]?.closed ? [{ cell, text: pasted }] : [];
    });
    setPaste({ leftOver, stray, before: entries.map(({ cell }) => ({ cell, text: store.text(cell) })) });
    fill(entries);
  }

  const meanOf = (cells: Cell[]): number | null =>
    overallGrade(
      null,
      cells.flatMap((cell, column) =>
        columns[column]?.kind === "skill" ? { value: store.storedValue(cell), weight: columns[column].weight } : [],
      ),
    );

  return (
    <>
      <Group justify="space-between" gap="xs" mih={30}>
        <Text id={HELP_ID} size="sm" c="dimmed">
          {readOnly
            ? "Your account may read these grades, and not change them."
            : "Grades from 0 to 100 save as you go. Move with the arrows, Enter and Tab, or paste from a spreadsheet. Escape leaves the grid."}
        </Text>
        <Text size="sm" c="dimmed" role="status">
          {statusOf(store)}
        </Text>
      </Group>
      {paste?.stray && (
        <Notice tone="bad" title="Nothing was pasted">
          “{paste.stray.slice(0, 40)}” is not a grade from 0 to 100. Copy the grades alone, without headings or names.
        </Notice>
      )}
      {paste && !paste.stray && (
        <Notice tone={paste.leftOver > 0 ? "warm" : "neutral"}>
          <Group justify="space-between" gap="xs">
            <span>
              Pasted {count(paste.before.length, "cell", "cells")}.{" "}
              {paste.leftOver > 0 && `${paste.leftOver} more did not fit on this page.`}
            </span>
            <Button variant="default" size="xs" onClick={undoPaste}>
              Undo paste
            </Button>
          </Group>
        </Notice>
      )}
      <div className={classes.frame}>
        <table
          ref={table}
          className={classes.sheet}
          aria-label="Gradebook"
          aria-describedby={HELP_ID}
          tabIndex={-1}
          onFocus={({ target }) => setLeaving(target === table.current)}
          onBlur={() => setLeaving(false)}
        >
          <thead>
            <tr>
              <th scope="col">Student</th>
              {columns.map(({ id, label, kind, fromMoodle }) => (
                <th key={id} scope="col">
                  {label}
                  {(fromMoodle || kind === "overall") && (
                    <small>{fromMoodle ? "from Moodle" : "mean, or your own"}</small>
                  )}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {students.map((student, row) => (
              <tr key={student.id}>
                <th scope="row">
                  <div className={classes.student}>
                    <Link to={`/cohorts/${cohortId}/students/${student.candidateId}`} tabIndex={tabIndex}>
                      {fullName(student)}
                    </Link>
                    {student.concerns.length > 0 && (
                      <span title={student.concerns.join("\n")}>
                        <Tag tone="warm">Behind</Tag>
                      </span>
                    )}
                    {student.status !== "enrolled" && student.status !== "graduated" && (
                      <EnrolmentTag status={student.status} />
                    )}
                  </div>
                </th>
                {grid[row]?.map((cell, column, cells) => {
                  const isOverall = columns[column]?.kind === "overall";
                  return (
                    <td key={cell.measureId} className={isOverall ? classes.overall : undefined}>
                      <input
                        aria-label={`${fullName(student)}, ${columns[column]?.label}`}
                        aria-invalid={store.state(cell) === "unreadable"}
                        data-state={store.state(cell)}
                        readOnly={readOnly || student.closed}
                        title={student.closed ? "They have joined a later cohort. Grade them there." : undefined}
                        tabIndex={tabIndex}
                        size={4}
                        inputMode="decimal"
                        enterKeyHint="next"
                        autoComplete="off"
                        placeholder={String((isOverall ? meanOf(cells) : null) ?? "–")}
                        value={store.text(cell)}
                        onChange={({ target }) => store.type(cell, target.value)}
                        onFocus={({ target }) => target.select()}
                        onBlur={() => store.finish()}
                        onKeyDown={(event) => onKeyDown(event, cell, { row, column })}
                        onPaste={(event) => onPaste(event, { row, column })}
                      />
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
