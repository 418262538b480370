import { createContext, type ReactNode, use, useState } from "react";
import type { Parts } from "~/platform/edits";
import { Text } from "~/ui/kit/text";
import { ActionForm, useActionForm } from "./action-form";
import { UnsavedGuard } from "./unsaved-guard";

const SaveContext = createContext("");

interface LongFormProps {
  intent?: string;
  values?: Record<string, string>;
  editing?: Parts;
  /** Call `edited` for a change that is not typed into a field. */
  children(edited: () => void): ReactNode;
}

/** A form that stays open after it is saved, knows whether it has changed since, and asks before that is lost. */
export function LongForm({ intent, values = {}, editing, children }: LongFormProps): ReactNode {
  const form = useActionForm(intent);
  const [edited, setEdited] = useState(false);
  const unsaved = edited || form.pending || Boolean(form.problem);
  const settled = form.result ? "Saved." : "";
  function markEdited(name: string): void {
    setEdited(true);
    form.markEdited(name);
  }
  function beforeSubmit(): boolean {
    setEdited(false);
    return true;
  }
  return (
    <SaveContext value={unsaved ? "Not saved yet." : settled}>
      <ActionForm form={{ ...form, markEdited }} values={values} editing={editing} beforeSubmit={beforeSubmit}>
        {children(() => setEdited(true))}
      </ActionForm>
      <UnsavedGuard unsaved={unsaved} />
    </SaveContext>
  );
}

export function SaveState(): ReactNode {
  return (
    <Text size="sm" c="dimmed" role="status">
      {use(SaveContext)}
    </Text>
  );
}
