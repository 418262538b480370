import { Button, List, Menu, Modal, Text } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { CandidateSummary } from "~/features/candidates/views";
import { BULK_ACTIONS, type BulkAction } from "~/features/records/labels";
import type { BulkResults } from "~/features/records/schemas";
import type { Cohort } from "~/features/school/schemas";
import { fullName } from "~/platform/names";
import { ConfirmButtons } from "~/ui/confirm-dialog";
import { ActionForm, type FormState } from "~/ui/forms/action-form";
import { SelectField } from "~/ui/forms/fields";
import { type Selection, SelectionBar } from "~/ui/lists/selection";
import { Notice } from "~/ui/surfaces";
import { type Choices, universityOptions } from "./candidate-filters";

const WORDING: Record<BulkAction, { button: string; effect: string; done: string }> = {
  available: {
    button: "Make available",
    effect: "Employers then see those who have consented.",
    done: "Made available",
  },
  unavailable: {
    button: "Take off the list",
    effect: "Interviews that are already arranged stay.",
    done: "Took off the list",
  },
  seat: {
    button: "Admit and enroll",
    effect: "Each is mailed their admission, in this order, while seats last.",
    done: "Enrolled",
  },
  university: { button: "Link", effect: "The university then sees those who have consented.", done: "Linked" },
  invite: { button: "Send", effect: "Each is mailed a link to set a password.", done: "Invited" },
  erase: {
    button: "Delete",
    effect:
      "This erases their profiles, files, answers, grades, interviews and accounts, and cannot be undone. Anonymous counts stay.",
    done: "Deleted",
  },
};

const people = (count: number): string => `${count} ${count === 1 ? "person" : "people"}`;

/** People with the same thing to be said of them share a line. */
function Remarks({ results, prefix }: { results: BulkResults["results"]; prefix: string }): ReactNode {
  return [...new Set(results.flatMap(({ note }) => note ?? []))].map((note) => (
    <List.Item key={note}>
      {prefix}
      {results.flatMap((result) => (result.note === note ? result.name : [])).join(", ")}. {note}
    </List.Item>
  ));
}

export function BulkReport({ form: { result } }: { form: FormState<BulkResults> }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (result) element.current?.scrollIntoView({ block: "center" });
  }, [result]);
  if (!result) return null;
  const done = result.results.filter((one) => one.done);
  const skipped = result.results.filter((one) => !one.done);
  const title = `${WORDING[result.action].done}: ${people(done.length)}.${skipped.length > 0 ? ` Skipped: ${skipped.length}.` : ""}`;
  return (
    <div ref={element}>
      <Notice tone={skipped.length > 0 ? "warm" : "good"} title={title}>
        <List size="sm">
          <Remarks results={skipped} prefix="Skipped " />
          <Remarks results={done} prefix="" />
        </List>
      </Notice>
    </div>
  );
}

function Target({
  action,
  selected,
  cohorts,
  universities,
  seating,
}: Choices & { action: BulkAction; selected: CandidateSummary[]; seating: Cohort | undefined }): ReactNode {
  if (action === "university") {
    const suggested = { value: "suggested", label: "The one that each person's education suggests" };
    return (
      <SelectField name="universityId" label="University" options={[...universityOptions(universities), suggested]} />
    );
  }
  if (action !== "seat") return null;
  const options = cohorts
    .filter(({ course }) => selected.some((person) => person.course === course))
    .map(({ id, name, courseName, capacity, seatsTaken, phase }) => ({
      value: id,
      label: `${name} (${phase === "finished" ? "finished" : `${capacity - seatsTaken} free`}) · ${courseName}`,
    }));
  return <SelectField name="cohortId" label="Cohort" options={options} defaultValue={seating?.id} />;
}

interface BulkActionsProps extends Choices {
  form: FormState<BulkResults>;
  selection: Selection<CandidateSummary>;
  /** The cohort that the admin came to fill. */
  seating: Cohort | undefined;
}

export function BulkActions({ form, selection, ...choices }: BulkActionsProps): ReactNode {
  // Who is meant is settled when the dialog opens, whatever the list does behind it.
  const [asked, setAsked] = useState<{ action: BulkAction; selected: CandidateSummary[]; after: unknown }>();
  if (asked && form.result && form.result !== asked.after) setAsked(undefined);
  const close = (): void => setAsked(undefined);
  const idsOf = (rows: CandidateSummary[]): string => rows.map(({ id }) => id).join(",");
  function ask(action: BulkAction): void {
    form.show(undefined);
    setAsked({ action, selected: selection.selected, after: form.result });
  }
  return (
    <>
      <SelectionBar selection={selection}>
        {choices.seating && <Button onClick={() => ask("seat")}>Give a seat</Button>}
        <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
          <Menu.Target>
            <Button
              variant={choices.seating ? "default" : "filled"}
              rightSection={<IconChevronDown size={16} aria-hidden />}
            >
              Actions
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item component="a" download href={`/api/v1/candidates/export?ids=${idsOf(selection.selected)}`}>
              Export the selection
            </Menu.Item>
            {(Object.keys(BULK_ACTIONS) as BulkAction[]).map((action) => (
              <Menu.Item
                key={action}
                c={action === "erase" ? "var(--mantine-color-error)" : undefined}
                onClick={() => ask(action)}
              >
                {BULK_ACTIONS[action]}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      </SelectionBar>
      {asked && (
        <Modal
          opened
          onClose={close}
          title={`${BULK_ACTIONS[asked.action]}: ${people(asked.selected.length)}`}
          withCloseButton={false}
        >
          <ActionForm form={form} values={{ action: asked.action, ids: idsOf(asked.selected) }}>
            <Text fw={600}>{asked.selected.map(fullName).join(", ")}</Text>
            <Target {...asked} {...choices} />
            <Text size="sm">{WORDING[asked.action].effect}</Text>
            <ConfirmButtons
              label={WORDING[asked.action].button}
              destructive={asked.action === "erase"}
              onCancel={close}
            />
          </ActionForm>
        </Modal>
      )}
    </>
  );
}
