import { useLocalStorage, useWindowEvent } from "@mantine/hooks";
import { type ReactNode, useEffect, useState } from "react";
import { useNavigate, useNavigation, useSearchParams } from "react-router";
import { OUTCOMES, type Outcome } from "~/features/admissions/labels";
import type { AdmissionRules, CaseSummary, DecisionResults } from "~/features/admissions/queue-schemas";
import type { CohortChoice } from "~/features/training/schemas";
import { fullName } from "~/platform/names";
import type { FormState } from "~/ui/forms/action-form";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Switch } from "~/ui/kit/ticks";
import { useSelection } from "~/ui/lists/selection";
import { useMay } from "~/ui/rights";
import { isTyping } from "~/ui/shortcuts";
import { DecisionDialog, namesOf, type PendingDecision } from "./decision-dialog";
import classes from "./queue.module.css";
import { QueueList } from "./queue-list";

const DECISION_KEYS: Record<string, Outcome> = { a: "admitted", h: "held", r: "rejected" };

interface QueueProps {
  items: CaseSummary[];
  open: CaseSummary | null;
  form: FormState<DecisionResults>;
  cohorts: CohortChoice[];
  rules: AdmissionRules;
  /** The open case's details. */
  children: ReactNode;
}

/** The case that is open or on its way. A key must act on that one, however slowly its details arrive. */
function useCurrentCase(items: CaseSummary[], open: CaseSummary | null): [CaseSummary | null, (id: string) => void] {
  const [chosen, setChosen] = useState<{ id: string; from: CaseSummary | null }>();
  const loading = new URLSearchParams(useNavigation().location?.search).get("case");
  const wanted = chosen?.from === open ? chosen.id : loading;
  return [items.find(({ id }) => id === wanted) ?? open, (id) => setChosen({ id, from: open })];
}

/** The list beside the open case. A decision applies to whoever is ticked, or else to the open case. */
export function Queue({ items, open, form, cohorts, rules, children }: QueueProps): ReactNode {
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const selection = useSelection(items, fullName);
  const [pending, setPending] = useState<PendingDecision & { after: unknown }>();
  const [shortcuts, setShortcuts] = useLocalStorage({ key: "foothold.queue-shortcuts", defaultValue: true });
  const ticked = selection.selected;
  const decides = useMay()("admissions.decide");
  const [current, choose] = useCurrentCase(items, open);
  const people = ticked.length > 0 ? ticked : current ? [current] : [];
  const positionOf = (id: string | undefined): number => items.findIndex((item) => item.id === id);
  const addressOf = (id: string): string =>
    `?${new URLSearchParams({ ...Object.fromEntries(params), case: id, at: String(positionOf(id)) })}`;
  const decide = (outcome: Outcome): void => {
    form.show(undefined);
    if (decides && people.length > 0) setPending({ outcome, people, after: form.result });
  };
  if (pending && form.result && form.result !== pending.after) {
    setPending(undefined);
    selection.clear();
  }

  useEffect(() => {
    const row = open && document.querySelector<HTMLElement>(`.${classes.list} [aria-current]`);
    if (row && document.activeElement?.closest(`.${classes.list} a`)) row.focus();
  }, [open]);

  useWindowEvent("keydown", (event) => {
    if (!shortcuts || pending || isTyping(event)) return;
    const { key } = event;
    const next = key === "j" || key === "k" ? items[positionOf(current?.id) + (key === "j" ? 1 : -1)] : undefined;
    const outcome = DECISION_KEYS[key];
    if (next) {
      choose(next.id);
      void navigate(addressOf(next.id), { replace: true, preventScrollReset: true });
    }
    if (key === "x" && current) selection.toggle(current);
    if (!outcome) return;
    // Or the letter would land in the dialog's first field.
    event.preventDefault();
    decide(outcome);
  });

  return (
    <div className={classes.queue}>
      <QueueList items={items} openId={current?.id} onOpen={choose} addressOf={addressOf} selection={selection} />
      <div className={classes.detail}>
        <div className={classes.bar}>
          <strong aria-live="polite">{ticked.length > 0 ? `Selected: ${namesOf(people)}` : namesOf(people)}</strong>
          {decides &&
            Object.entries(DECISION_KEYS).map(([key, outcome]) => (
              <Button
                key={key}
                variant={outcome === "admitted" ? "filled" : "default"}
                aria-keyshortcuts={shortcuts ? key : undefined}
                onClick={() => decide(outcome)}
              >
                {OUTCOMES[outcome]}
              </Button>
            ))}
        </div>
        {decides && (
          <Group gap="xs" visibleFrom="sm">
            <Switch label="Keys" checked={shortcuts} onChange={({ target }) => setShortcuts(target.checked)} />
            <Text size="xs" c="dimmed">
              <kbd className="key">j</kbd> next · <kbd className="key">k</kbd> previous · <kbd className="key">x</kbd>{" "}
              select · <kbd className="key">a</kbd> admit · <kbd className="key">h</kbd> hold ·{" "}
              <kbd className="key">r</kbd> reject
            </Text>
          </Group>
        )}
        <div className={classes.details} aria-busy={current?.id !== open?.id}>
          {children}
        </div>
      </div>
      {pending && (
        <DecisionDialog
          form={form}
          decision={pending}
          cohorts={cohorts}
          rules={rules}
          onClose={() => setPending(undefined)}
        />
      )}
    </div>
  );
}
