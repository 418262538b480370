import { IconChevronDown } from "@tabler/icons-react";
import { type FormEvent, type ReactNode, useRef, useState } from "react";
import { useRevalidator, useSearchParams } from "react-router";
import { colleagueOptions } from "~/features/desk/ui/colleagues";
import type { BulkAction } from "~/features/records/labels";
import { BULK_ACTIONS, BULK_NEEDS } from "~/features/records/labels";
import type { PeopleList, PersonRow } from "~/features/records/list-schemas";
import type { BulkResults } from "~/features/records/schemas";
import { cohortLabel } from "~/features/school/ui/cohort-options";
import type { CohortChoice } from "~/features/training/schemas";
import { idsOf } from "~/platform/grouping";
import { LIMITS } from "~/platform/limits";
import { fullName } from "~/platform/names";
import { formatCount } from "~/platform/ratio";
import { callApi } from "~/ui/call-api";
import { confirmDone } from "~/ui/confirmations";
import { Button } from "~/ui/kit/button";
import { Dropdown } from "~/ui/kit/dropdown";
import { Select, TextInput } from "~/ui/kit/inputs";
import { Group, Stack } from "~/ui/kit/layout";
import { Modal } from "~/ui/kit/modal";
import { Progress } from "~/ui/kit/progress";
import { Text } from "~/ui/kit/text";
import type { Selection } from "~/ui/lists/selection";
import { Notice } from "~/ui/notice";
import { useMay } from "~/ui/rights";
import { usePart } from "~/ui/school";
import { useLeaveWarning } from "~/ui/use-leave-warning";
import { inShort, peopleCount, WORDING } from "./bulk-report";
import type { Choices } from "./candidate-filters";
import { universityOptions } from "./candidate-filters";
import classes from "./people-table.module.css";
import { runBulk } from "./run-bulk";

/** Who is meant is settled when the dialog opens, whatever the list does behind it. */
interface Asked {
  action: BulkAction;
  ids: string[];
  /** Unless it is everybody who matches. */
  rows: PersonRow[] | undefined;
}

interface Offered extends Choices {
  /** The cohort that they came to fill. */
  seating: CohortChoice | undefined;
}

const NOBODY = "nobody";

function Target({ action, rows, cohorts, universities, colleagues, seating }: Offered & Asked): ReactNode {
  const select = { value: "", label: "Select" };
  if (action === "owner")
    return (
      <Select
        name="ownerId"
        label="Owner"
        required
        data={[select, ...colleagueOptions(colleagues, "people.read"), { value: NOBODY, label: "Nobody" }]}
      />
    );
  if (action === "university") {
    const suggested = { value: "suggested", label: "The one that each person's education suggests" };
    return (
      <Select name="universityId" label="University" data={[select, ...universityOptions(universities), suggested]} />
    );
  }
  if (action !== "seat") return null;
  const options = cohorts
    .filter(({ course }) => rows?.some((person) => person.course === course) ?? true)
    .map((cohort) => ({ value: cohort.id, label: `${cohortLabel(cohort)} · ${cohort.courseName}` }));
  return <Select name="cohortId" label="Cohort" data={[select, ...options]} defaultValue={seating?.id} />;
}

function BulkDialog({
  asked,
  onEnd,
  onReport,
  ...offered
}: Offered & { asked: Asked; onEnd(): void; onReport(report: BulkResults): void }): ReactNode {
  const { action, ids, rows } = asked;
  const [finished, setFinished] = useState<BulkResults["results"]>([]);
  const [progress, setProgress] = useState<number>();
  const [problem, setProblem] = useState<string>();
  const going = useRef(false);
  function stop(): void {
    going.current = false;
  }
  useLeaveWarning(progress !== undefined);

  // Nobody has seen all of their names.
  const asksForCount = action === "erase" && !rows;

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const { count, ...target } = Object.fromEntries(
      [...new FormData(event.currentTarget)].filter(([, value]) => value && value !== NOBODY),
    );
    if (progress !== undefined) return;
    if (asksForCount && String(count).replace(/\D/g, "") !== String(ids.length))
      return setProblem("Please type how many people this is.");
    going.current = true;
    const run = await runBulk({ action, ...target }, ids.slice(finished.length), (done) => {
      setProgress(finished.length + done);
      return going.current;
    });
    const results = [...finished, ...run.results];
    setFinished(results);
    setProgress(undefined);
    if (results.length > 0) onReport({ action, results });
    if (!run.problem) return onEnd();
    const cause = Object.values(run.problem.fields ?? {})[0] ?? run.problem.message;
    setProblem(
      results.length > 0 ? `${cause} It stopped after ${peopleCount(results.length)}, and goes on from there.` : cause,
    );
  }

  const cancel = (): void => (progress === undefined ? onEnd() : stop());
  return (
    <Modal
      opened
      onClose={cancel}
      title={`${BULK_ACTIONS[action]}: ${peopleCount(ids.length)}`}
      withCloseButton={false}
    >
      <form onSubmit={submit}>
        <Stack>
          {problem && <Notice tone="bad">{problem}</Notice>}
          <Text fw={600}>
            {rows ? inShort(rows.map(fullName)) : "Everybody whom the search and filters match, on every page."}
          </Text>
          <Target {...asked} {...offered} />
          <Text size="sm">{WORDING[action].effect}</Text>
          {asksForCount && (
            <TextInput name="count" label={`Type ${ids.length} to confirm`} inputMode="numeric" autoComplete="off" />
          )}
          {progress !== undefined && ids.length > LIMITS.pageSize && (
            <Progress value={(100 * progress) / ids.length} aria-label="Progress" />
          )}
          <Group justify="flex-end">
            <Button variant="default" onClick={cancel} data-autofocus>
              {progress === undefined ? "Cancel" : "Stop"}
            </Button>
            <Button type="submit" busy={progress !== undefined} color={action === "erase" ? "red" : undefined}>
              {WORDING[action].button}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

interface BulkActionsProps extends Offered {
  list: PeopleList;
  selection: Selection<PersonRow>;
  onReport(report: BulkResults): void;
}

export function BulkActions({ list, selection, onReport, ...offered }: BulkActionsProps): ReactNode {
  const may = useMay();
  const [params] = useSearchParams();
  const { revalidate } = useRevalidator();
  const [asked, setAsked] = useState<Asked>();
  const filters = String(new URLSearchParams([...params].filter(([name, value]) => value && !name.startsWith("page"))));
  // It holds only for the filters that it was chosen under, and while the whole page is ticked.
  const [widenedAt, setWidenedAt] = useState<string>();
  const everybody = selection.all && widenedAt === filters;
  if (widenedAt !== undefined && !everybody) setWidenedAt(undefined);
  const total = `${list.more ? "more than " : ""}${formatCount(list.total)}`;

  async function ask(action: BulkAction): Promise<void> {
    if (!everybody) return setAsked({ action, ids: idsOf(selection.selected), rows: selection.selected });
    const { result, problem } = await callApi<{ ids: string[] }>("GET", `people/ids?${filters}`);
    if (problem) return confirmDone(problem.message);
    setAsked({ action, ids: result.ids, rows: undefined });
  }

  function report(results: BulkResults): void {
    onReport(results);
    void revalidate();
  }

  const hasUniversities = usePart("universities");
  const actions = (Object.keys(BULK_ACTIONS) as BulkAction[]).filter(
    (action) => may(BULK_NEEDS[action]) && (action !== "university" || hasUniversities),
  );
  if (actions.length === 0 && !may("people.export")) return null;
  return (
    <>
      <div className={classes.actions} aria-live="polite">
        {selection.selected.length > 0 && (
          <div>
            <strong>{everybody ? `All ${total}` : selection.selected.length} selected</strong>
            {selection.all && list.total > list.items.length && !everybody && (
              <Button variant="default" onClick={() => setWidenedAt(filters)}>
                Select all {total} that match
              </Button>
            )}
            {offered.seating && <Button onClick={() => ask("seat")}>Give a seat</Button>}
            <Dropdown
              menu
              opens="up"
              trigger={(opener) => (
                <Button
                  variant={offered.seating ? "default" : "filled"}
                  rightSection={<IconChevronDown size={16} aria-hidden />}
                  {...opener}
                >
                  Actions
                </Button>
              )}
            >
              {may("people.export") &&
                Object.entries({ csv: "Export the selection", xlsx: "Export it as XLSX" }).map(([format, label]) => (
                  <a
                    key={format}
                    role="menuitem"
                    download
                    href={`/api/v1/candidates/export?${everybody ? filters : `ids=${idsOf(selection.selected)}`}&format=${format}`}
                  >
                    {label}
                  </a>
                ))}
              {actions.map((action) => (
                <button
                  key={action}
                  type="button"
                  role="menuitem"
                  data-tone={action === "erase" ? "bad" : undefined}
                  onClick={() => ask(action)}
                >
                  {BULK_ACTIONS[action]}
                </button>
              ))}
            </Dropdown>
          </div>
        )}
      </div>
      {asked && <BulkDialog asked={asked} {...offered} onReport={report} onEnd={() => setAsked(undefined)} />}
    </>
  );
}
