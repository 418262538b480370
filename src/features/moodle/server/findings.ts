import { explainFailure } from "~/features/moodle/failures";
import type { Finding } from "~/features/moodle/schemas";
import { isOutage, MoodleError } from "./client";

export const fine = (subject: string, detail = "Allowed."): Finding => ({ subject, verdict: "fine", detail });

export const problem = (subject: string, detail: string): Finding => ({ subject, verdict: "problem", detail });

export const unknown = (subject: string, detail: string): Finding => ({ subject, verdict: "unknown", detail });

/** An outage ends the whole test. */
export function findingOf(error: unknown, subject: string, permission: string, expected: string[] = []): Finding {
  if (!(error instanceof MoodleError) || isOutage(error)) throw error;
  if (expected.includes(error.reason)) return fine(subject);
  if (error.reason === "accessexception") return unknown(subject, "Not tested, because its function is missing.");
  if (error.reason.startsWith("nopermission")) return problem(subject, `The token's user needs ${permission}.`);
  return problem(subject, explainFailure(error.code));
}

export function probe(
  subject: string,
  permission: string,
  call: Promise<unknown>,
  ...expected: string[]
): Promise<Finding> {
  return call.then(
    () => fine(subject),
    (error) => findingOf(error, subject, permission, expected),
  );
}
