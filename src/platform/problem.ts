import { msg } from "~/platform/macros";

/** What every refusal looks like, from the API and in a form. */
export interface Problem {
  code: string;
  message: string;
  /** Messages by field name, such as `education[0].start`. */
  fields?: Record<string, string>;
  /** The record that already has the address. */
  existingId?: string;
}

interface Issue {
  message: string;
  path?: readonly (PropertyKey | { key: PropertyKey })[] | undefined;
}

function fieldName(path: Issue["path"] = []): string {
  return path
    .map((part) => (typeof part === "object" ? part.key : part))
    .map((key, index) => (typeof key === "number" ? `[${key}]` : `${index ? "." : ""}${String(key)}`))
    .join("");
}

/** Keeps the first message of each field. */
export function fieldMessages(issues: readonly Issue[]): Record<string, string> {
  const messages = new Map<string, string>();
  for (const issue of issues) {
    const name = fieldName(issue.path);
    if (!messages.has(name)) messages.set(name, issue.message);
  }
  return Object.fromEntries(messages);
}

export const UNKNOWN_LINK = msg`This link is not valid. It may have been copied only in part, or what it was for has been deleted.`;
