import { lazy, type ReactNode, Suspense, useState } from "react";
import { useFormState } from "~/ui/forms/action-form";
import { Labelled } from "~/ui/kit/inputs";
import { Skeleton } from "~/ui/kit/progress";
import { useHydrated } from "~/ui/use-hydrated";
import type { EditorProps } from "./editor";

const Editor = lazy(() => import("./editor"));

/** The form's schema reads it with `richTextField`. */
export function RichTextField({
  name,
  onEdit,
  ...props
}: Omit<EditorProps, "onChange"> & { name: string; onEdit(): void }): ReactNode {
  const form = useFormState();
  const [json, setJson] = useState(() => JSON.stringify(props.initial));
  const placeholder = <Skeleton height="25rem" />;
  function change(changed: string): void {
    setJson(changed);
    form.markEdited(name);
    onEdit();
  }
  return (
    <Labelled label={props.label} error={form.field(name).error}>
      <input type="hidden" name={name} value={json} />
      <Suspense fallback={placeholder}>
        {useHydrated() ? <Editor {...props} onChange={change} /> : placeholder}
      </Suspense>
    </Labelled>
  );
}
