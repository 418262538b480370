import { data } from "react-router";
import type * as z from "zod";
import type { Edit } from "~/platform/edits";
import { changedSince } from "~/platform/edits";
import { t } from "~/platform/macros";
import { parseForm } from "~/platform/parse-form";
import type { Problem } from "~/platform/problem";
import type { FormResult } from "./form-result";
import { isRefusal } from "./refusal";

type Reply<Value> = ReturnType<typeof data<Value>>;

export type FormReply = Response | Reply<FormResult>;

export type Submit = (form: FormData) => Promise<FormReply>;

function typedValues(form: FormData): Record<string, string> {
  return Object.fromEntries(
    [...form].flatMap(([name, value]) => (typeof value === "string" && !/password/i.test(name) ? [[name, value]] : [])),
  );
}

/** Reads a form by its schema and runs `work`. A refusal goes back to the form; a returned redirect is followed. */
export function withForm<Schema extends z.ZodType>(
  schema: Schema,
  work: (input: z.output<Schema>) => Promise<unknown>,
  read: (form: FormData) => FormData = (form) => form,
): Submit {
  return async (form) => {
    const intent = form.get("intent")?.toString();
    const refuse = (problem: Problem, init: ResponseInit | null): FormReply =>
      data({ intent, problem, values: typedValues(form) }, init ?? 400);
    const parsed = parseForm(read(form), schema);
    if (parsed.problem) return refuse(parsed.problem, { status: 400 });
    try {
      const result = await work(parsed.value);
      const { was } = Object(parsed.value) as Edit;
      return result instanceof Response
        ? result
        : data({ intent, result, changed: was && changedSince(was, Object(parsed.value)) });
    } catch (thrown) {
      if (!isRefusal(thrown)) throw thrown;
      return refuse(thrown.data, thrown.init);
    }
  };
}

/** The body of a page's action: one form, or several told apart by intent. The route's parameters join the fields. */
export async function submitForm(
  {
    request,
    params,
    context,
  }: { request: Request; params: Record<string, string | undefined>; context: { form: FormData | undefined } },
  forms: Submit | Record<string, Submit>,
): Promise<FormReply> {
  const unreadable = data(
    { problem: { code: "BAD_REQUEST", message: t`This form could not be read.` } },
    { status: 400 },
  );
  const form = context.form ?? (await request.formData().catch(() => undefined));
  if (!form) return unreadable;
  for (const [name, value] of Object.entries(params)) form.set(name, value ?? "");
  const submit =
    typeof forms === "function" ? forms : new Map(Object.entries(forms)).get(String(form.get("intent") ?? ""));
  return submit ? submit(form) : unreadable;
}
