import { parseWithZod } from "@conform-to/zod/v4";
import type * as z from "zod";
import { t } from "~/platform/macros";
import type { Problem } from "~/platform/problem";

/** Turns a form's strings into the schema's types and checks them. */
export function parseForm<Schema extends z.ZodType>(
  form: FormData | URLSearchParams,
  schema: Schema,
): { value: z.output<Schema>; problem?: never } | { problem: Problem } {
  const submission = parseWithZod(form, { schema });
  if (submission.status === "success") return { value: submission.value };
  const messages = Object.entries(submission.error ?? {}).map(([name, all]) => [name, all?.[0] ?? ""]);
  return {
    problem: { code: "BAD_REQUEST", message: t`Please complete all fields`, fields: Object.fromEntries(messages) },
  };
}

/** The API writes field[laptop], and the forms' parser field.laptop. */
export function formNames(query: URLSearchParams): URLSearchParams {
  return new URLSearchParams([...query].map(([name, text]) => [name.replace(/\[([a-z].*)\]$/i, ".$1"), text]));
}
