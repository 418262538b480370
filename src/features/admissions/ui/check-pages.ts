import { applicationInput } from "~/features/admissions/schemas";
import type { Problem } from "~/platform/problem";
import { parseForm } from "~/ui/forms/parse-form";
import { pageOf } from "./wizard-pages";

/** The server's own schema, applied to the pages seen so far. */
export function problemUpTo(page: number, form: HTMLFormElement): Problem | undefined {
  const { problem } = parseForm(new FormData(form), applicationInput);
  const seen = Object.entries(problem?.fields ?? {}).filter(([name]) => pageOf(name) <= page);
  if (!problem || seen.length === 0) return undefined;
  return {
    ...problem,
    fields: Object.fromEntries(
      seen.map(([name, message]) => [name, name === "email" ? "Email Field is Invalid" : message]),
    ),
  };
}
