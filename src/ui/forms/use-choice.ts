import { useEffect, useState } from "react";
import type { FormState } from "./action-form";

/** The radio button that is chosen under this name, for a form whose other fields depend on it. */
export function useChoice(form: FormState, name: string): [chosen: string, onChoose: (value: string) => void] {
  const [chosen, setChosen] = useState(form.field(name).sent ?? "");
  // On a slow phone the choice may be made before the scripts have loaded.
  useEffect(() => {
    setChosen(form.element.current?.querySelector<HTMLInputElement>(`[name=${name}]:checked`)?.value ?? "");
  }, [form.element, name]);
  return [chosen, setChosen];
}
