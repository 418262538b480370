import type { Wizard } from "~/features/admissions/labels";
import { APPLICATION_INPUTS } from "~/features/admissions/schemas";
import type { Problem } from "~/platform/problem";
import { parseForm } from "~/ui/forms/parse-form";
import { pageOf } from "./wizard-pages";

/** The server's own schema, applied to the pages seen so far. */
export function problemUpTo(page: number, form: HTMLFormElement, wizard: Wizard): Problem | undefined {
  const { problem } = parseForm(new FormData(form), APPLICATION_INPUTS[wizard]);
  const seen = Object.entries(problem?.fields ?? {}).filter(([name]) => pageOf(name) <= page);
  if (!problem || seen.length === 0) return undefined;
  return {
    ...problem,
    fields: Object.fromEntries(
      seen.map(([name, message]) => [name, name === "email" ? "Email Field is Invalid" : message]),
    ),
  };
}
