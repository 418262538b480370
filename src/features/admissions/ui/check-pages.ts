import { readApplication } from "~/features/admissions/check-application";
import { pageOf } from "~/features/admissions/form";
import type { ApplicationForm } from "~/features/admissions/form-schemas";
import { wizardForm } from "~/features/admissions/schemas";
import type { Lists } from "~/platform/choices";
import { t } from "~/platform/macros";
import { parseForm } from "~/platform/parse-form";
import type { Problem } from "~/platform/problem";
import { KEPT_FILE } from "./form-blocks";
/** The server's own rules, applied to the pages seen so far. */
export function problemUpTo(
  page: number,
  element: HTMLFormElement,
  form: ApplicationForm,
  lists: Lists,
): Problem | undefined {
  const data = new FormData(element);
  function sent(input: string): unknown {
    const kept = data.get(KEPT_FILE + input);
    if (kept) return new File([], String(kept));
    return [...data].flatMap(([name, value]) => (name === input || name.startsWith(`${input}[`) ? value : []));
  }
  const all = { ...readApplication(form, lists, sent).problems, ...parseForm(data, wizardForm).problem?.fields };
  const seen = Object.entries(all).filter(([name]) => pageOf(form.pages, name) <= page);
  if (seen.length === 0) return undefined;
  return {
    code: "BAD_REQUEST",
    message: t`Please complete all fields`,
    fields: Object.fromEntries(
      seen.map(([name, message]) => [name, name === "email" ? t`Email Field is Invalid` : message]),
    ),
  };
}
