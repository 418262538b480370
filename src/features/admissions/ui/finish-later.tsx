import type { ReactNode } from "react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Track } from "~/features/assessments/schemas";
import { Trans, t } from "~/platform/macros";
import { callApi } from "~/ui/call-api";
import { useFormState } from "~/ui/forms/action-form";
import { Button } from "~/ui/kit/button";
import { Notice } from "~/ui/notice";
import { randomUuid } from "~/ui/use-submission-key";
import type { Kept } from "./keep-draft";
import { keepDraft } from "./keep-draft";
import { typedIn } from "./use-draft";
import classes from "./wizard.module.css";

const SAVE_AFTER_MS = 1500;

interface FinishLaterProps {
  track: Track;
  /** Of a draft that is on the server already. */
  initialKey: string | undefined;
  /** Call it when the form has changed without being typed in. */
  onKept(): void;
}

/** Nothing leaves the browser until the person asks for that. From then on the draft follows the form. */
export function FinishLater({ track, initialKey, onKept }: FinishLaterProps): ReactNode {
  const form = useFormState();
  const [key, setKey] = useState(initialKey);
  const [state, setState] = useState<{ busy?: true; mailedTo?: string; behind?: string; linkless?: true }>({});
  /** One save at a time, so that an older one never lands last. */
  const saving = useRef<Promise<unknown>>(Promise.resolve());
  function keep(element: HTMLFormElement, under: string, known: boolean): Promise<Kept> {
    const saved = saving.current.then(() => keepDraft(element, { key: under, known, track }));
    saving.current = saved;
    return saved;
  }

  const follow = useEffectEvent(async () => {
    const element = form.element.current;
    if (!key || !element || form.pending) return;
    const { problem, readdressed } = await keep(element, key, true);
    const behind = `${problem?.code === "DRAFT_GONE" ? `${problem.message} ` : ""}${t`Your latest changes are only in this tab so far.`}`;
    setState(({ behind: _, ...rest }) => ({
      ...(readdressed ? { linkless: true } : rest),
      ...(problem && { behind }),
    }));
  });
  useEffect(() => {
    const element = form.element.current;
    let timer: number | undefined;
    function wait(): void {
      clearTimeout(timer);
      timer = window.setTimeout(() => follow(), SAVE_AFTER_MS);
    }
    element?.addEventListener("input", wait);
    return () => {
      clearTimeout(timer);
      element?.removeEventListener("input", wait);
    };
  }, [form.element]);

  async function mailLink(): Promise<void> {
    const [element, under] = [form.element.current, key ?? randomUuid()];
    if (!element) return;
    setState({ busy: true });
    const problem =
      (await keep(element, under, false)).problem ??
      (await callApi("POST", "application-drafts/link", { key: under })).problem;
    form.show(problem);
    setState(problem ? {} : { mailedTo: typedIn(element).email ?? "" });
    if (problem) return;
    setKey(under);
    onKept();
  }

  return (
    <div className={classes.later}>
      {key && <input type="hidden" name="draftKey" value={key} />}
      <Button variant="subtle" size="sm" busy={Boolean(state.busy)} onClick={mailLink}>
        <Trans>Save and finish later</Trans>
      </Button>
      {state.behind && <Notice tone="warm">{state.behind}</Notice>}
      {state.linkless && (
        <Notice tone="warm">
          <Trans>Your address has changed, so the link in your mail has ended. Save again for a new one.</Trans>
        </Notice>
      )}
      {state.mailedTo && (
        <Notice tone="good">
          <Trans>Saved. We have mailed {state.mailedTo} a link that opens it on any device.</Trans>
        </Notice>
      )}
    </div>
  );
}
