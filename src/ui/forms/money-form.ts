import type { AppLoadContext } from "react-router";
import type { z } from "zod";
import { typedCents } from "~/platform/money";
import { withForm } from "./submit-form";

/** `withForm`, where each field whose name ends in "Cents" is typed in the school's currency. */
export function withMoneyForm<Schema extends z.ZodType>(
  { api }: AppLoadContext,
  schema: Schema,
  work: (input: z.output<Schema>) => Promise<unknown>,
): ReturnType<typeof withForm> {
  return async (form) => {
    const { currency } = await api.school.getSchool();
    const inCents = new FormData();
    for (const [name, value] of form) {
      const isAmount = /Cents$/.test(name) && typeof value === "string" && value.trim();
      inCents.append(name, isAmount ? String(typedCents(value, currency) ?? Number.NaN) : value);
    }
    return withForm(schema, work, () => inCents)(form);
  };
}
