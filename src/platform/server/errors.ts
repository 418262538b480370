import { ORPCError, ValidationError } from "@orpc/server";
import { msg, t } from "~/platform/macros";
import { fieldMessages, type Problem } from "~/platform/problem";
import type { Words } from "~/platform/words";
import { say, worded } from "~/platform/words";
import { asOutage } from "./outages";

type Refusal = ORPCError<string, { fields: Record<string, string> } | undefined>;

export function refusal(status: number, code: string, words: Words, field?: string): Refusal {
  const message = say(words);
  return new ORPCError(code, { status, message, data: field ? { fields: { [field]: message } } : undefined });
}

export function forbidden(message: Words = t`Your account may not do this.`, field?: string): Refusal {
  return refusal(403, "FORBIDDEN", message, field);
}

/** Also the answer for a row that exists but is somebody else's. */
export function notFound(message: Words = t`We couldn't find that.`): Refusal {
  return refusal(404, "NOT_FOUND", message);
}

export function invalid(field: string, message: Words): Refusal {
  return refusal(400, "BAD_REQUEST", message, field);
}

/** Several at once, by the names of their fields. */
export function invalidFields(fields: Record<string, string>): Refusal {
  const [name, first] = Object.entries(fields)[0] ?? [];
  return new ORPCError("BAD_REQUEST", { status: 400, message: `${name}: ${first}`, data: { fields } });
}

export function conflict(message: Words, field?: string): Refusal {
  return refusal(409, "CONFLICT", message, field);
}

export function found<Row>([row]: Row[]): Row {
  if (row === undefined) throw notFound();
  return row;
}

const FAULT: Problem = worded({
  code: "INTERNAL_SERVER_ERROR",
  message: msg`Something went wrong on our side. Please try again in a moment.`,
});

/** What the caller may learn of an error: refusals and outages explain themselves, faults stay in the log. */
export function describeProblem(error: unknown): { status: number; problem: Problem } {
  const outage = asOutage(error);
  if (outage) return { status: outage.status, problem: { code: outage.code, message: outage.message } };
  if (!(error instanceof ORPCError) || error.status >= 500) return { status: 500, problem: FAULT };
  const { status, code, message, cause, data } = error;
  if (!(cause instanceof ValidationError)) return { status, problem: { code, message, ...data } };
  const fields = fieldMessages(cause.issues);
  const [name, first] = Object.entries(fields)[0] ?? ["", message];
  return { status, problem: { code, message: name ? `${name}: ${first}` : first, fields } };
}

/** For money, which must neither move twice nor be passed over in silence. @english */
export function sentWithOtherContent(what: string): Refusal {
  return conflict(
    `This form went through before, as ${what}. Your change was not saved. Close it and look at the list.`,
  );
}
