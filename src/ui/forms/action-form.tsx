import {
  type Context,
  createContext,
  type ReactNode,
  type RefObject,
  use,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import { useActionData, useFetcher } from "react-router";
import type { Parts } from "~/platform/edits";
import { tooLargeMessage } from "~/platform/limits";
import { Trans, t } from "~/platform/macros";
import type { Problem } from "~/platform/problem";
import { DONE_FIELD } from "~/ui/confirmations";
import { Button, type ButtonProps } from "~/ui/kit/button";
import { Notice } from "~/ui/notice";
import { announceSignedOut } from "~/ui/signed-out";
import { ConflictChoice, EditGuard } from "./edit-guard";
import type { FormResult } from "./form-result";
import classes from "./forms.module.css";

export interface FormState<Result = unknown> {
  element: RefObject<HTMLFormElement | null>;
  fetcher: ReturnType<typeof useFetcher<FormResult<Result>>>;
  intent: string | undefined;
  pending: boolean;
  result: Result | undefined;
  problem: Problem | undefined;
  /** Shows a problem that was found in the browser. */
  show(problem: Problem | undefined): void;
  markEdited(...names: string[]): void;
  field(name: string): { name: string; error: string | undefined; sent: string | undefined };
}

/** For a page that needs its form's state. Others let ActionForm keep it. */
export function useActionForm<Result = unknown>(intent?: string): FormState<Result> {
  const fetcher = useFetcher<FormResult<Result>>();
  const withoutScripts = useActionData() as FormResult<Result> | undefined;
  const reply =
    (fetcher.data as FormResult<Result> | undefined) ??
    (withoutScripts?.intent === intent ? withoutScripts : undefined);
  // What happened in the browser counts only until the next reply.
  const [local, setLocal] = useState({ reply, problem: reply?.problem, edited: [] as string[] });
  const { problem, edited } = local.reply === reply ? local : { problem: reply?.problem, edited: [] as string[] };
  return {
    element: useRef(null),
    fetcher,
    intent,
    pending: fetcher.state !== "idle",
    result: reply?.result,
    problem,
    show: (found) => setLocal({ reply, problem: found, edited: [] }),
    markEdited(...names) {
      const mended = names.filter((name) => problem?.fields?.[name] && !edited.includes(name));
      if (mended.length > 0) setLocal({ reply, problem, edited: [...edited, ...mended] });
    },
    field: (name) => ({
      name,
      error: edited.includes(name) ? undefined : problem?.fields?.[name],
      sent: withoutScripts?.intent === intent ? withoutScripts?.values?.[name] : undefined,
    }),
  };
}

export const InDialog: Context<boolean> = createContext(false);

/** Where forms are sent that are shown on another page than their own. */
export const FormAddress: Context<string | undefined> = createContext<string | undefined>(undefined);

const FormContext = createContext<FormState | undefined>(undefined);

export function useFormState(): FormState {
  const form = use(FormContext);
  if (!form) throw new Error("This belongs inside an ActionForm.");
  return form;
}

/** Found before sending, because the server hangs up on a file far past its limit. */
function oversizedFiles(form: HTMLFormElement): Problem | undefined {
  const fields = [...form.querySelectorAll<HTMLInputElement>("[data-max-bytes]")]
    .filter(({ files, dataset }) => (files?.[0]?.size ?? 0) > Number(dataset.maxBytes))
    .map(({ name, dataset }) => [name, tooLargeMessage(Number(dataset.maxBytes))]);
  if (fields.length === 0) return undefined;
  return { code: "PAYLOAD_TOO_LARGE", message: t`A file is too large.`, fields: Object.fromEntries(fields) };
}

interface ActionFormProps {
  form?: FormState;
  intent?: string;
  action?: string;
  /** Its accessible name, where a page has several forms. */
  label?: string;
  multipart?: boolean;
  /** Sent along as hidden fields. */
  values?: Record<string, string>;
  /** For a form that edits: what its fields are filled from, under the names of the input. */
  editing?: Parts | undefined;
  /** Said above the form when a field that is needed was left empty. */
  incomplete?: string | undefined;
  /** Return false to keep the form from being sent. */
  beforeSubmit?(): boolean;
  /** Shown once it has gone through. A form that closes its dialog says "Saved." unless it has better words, or "". */
  done?: string | undefined;
  onDone?(): void;
  children?: ReactNode;
}

/** Puts errors beside their fields, focuses the first, keeps what was typed and ignores a second submit in flight. */
export function ActionForm({
  form: given,
  intent,
  action,
  label,
  multipart,
  values,
  editing,
  incomplete,
  beforeSubmit,
  done,
  onDone,
  children,
}: ActionFormProps): ReactNode {
  const own = useActionForm(intent);
  const form = given ?? own;
  const { element, fetcher, problem, result } = form;
  const [besideFields, setBesideFields] = useState(true);
  const [leftEmpty, setLeftEmpty] = useState(false);
  const inFlight = useRef(false);

  useEffect(() => {
    if (fetcher.state === "idle") inFlight.current = false;
  }, [fetcher]);

  useEffect(() => {
    if (!problem) return;
    if (problem.code === "UNAUTHORIZED") announceSignedOut();
    const invalid = [
      ...(element.current?.querySelectorAll<HTMLInputElement>(":is(input, select, textarea)[aria-invalid=true]") ?? []),
    ];
    const [first] = invalid;
    setLeftEmpty(invalid.some(({ value }) => !value.trim()));
    setBesideFields(Boolean(first));
    first?.focus({ preventScroll: true });
    (first ?? element.current?.querySelector("[role=alert]"))?.scrollIntoView({ block: "center" });
  }, [problem, element]);

  const finish = useEffectEvent(() => onDone?.());
  useEffect(() => {
    if (result !== undefined) finish();
  }, [result]);

  const address = use(FormAddress);
  const inDialog = use(InDialog);
  const says = done ?? (inDialog && onDone ? t`Saved.` : "");
  const hidden = { ...values, ...(says && { [DONE_FIELD]: says }), ...(form.intent && { intent: form.intent }) };
  return (
    <fetcher.Form
      ref={element}
      method="post"
      action={action ?? address}
      aria-label={label}
      encType={multipart ? "multipart/form-data" : undefined}
      noValidate
      className={classes.form}
      onChange={({ target }) => "name" in target && form.markEdited(String(target.name))}
      onSubmit={(event) => {
        if (inFlight.current || beforeSubmit?.() === false) return event.preventDefault();
        const oversized = oversizedFiles(event.currentTarget);
        inFlight.current = !oversized;
        if (!oversized) return;
        event.preventDefault();
        form.show(oversized);
      }}
    >
      {Object.entries(hidden).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      {problem && !(problem.fields && besideFields) && <ProblemNotice problem={problem} />}
      {problem?.code === "CHANGED_MEANWHILE" && <ConflictChoice />}
      {editing && <EditGuard parts={editing} reply={fetcher.data as FormResult | undefined} pending={form.pending} />}
      {problem && leftEmpty && incomplete && <Notice tone="bad">{incomplete}</Notice>}
      <FormContext value={form}>{children}</FormContext>
    </fetcher.Form>
  );
}

function ProblemNotice({ problem }: { problem: Problem }): ReactNode {
  return (
    <Notice tone="bad">
      {Object.values(problem.fields ?? {})[0] ?? problem.message}
      {problem.code === "UNAUTHORIZED" && (
        <p>
          <Trans>This was not saved. Send it again once you are logged in.</Trans>
        </p>
      )}
    </Notice>
  );
}

export function SubmitButton(props: ButtonProps): ReactNode {
  return <Button type="submit" busy={useFormState().pending} {...props} />;
}

export function FieldRow({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.row}>{children}</div>;
}
