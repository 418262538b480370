import type { Services } from "./context";
import type { Database } from "./database/connection";

export interface Verdict {
  status: "broken" | "warning" | "unchecked" | "working" | "off";
  detail: string;
  remedy?: string;
}

/** Less than a request has, because the command also runs when the database is down. */
export interface CheckScope extends Pick<Services, "config" | "secret" | "demo" | "storage" | "sandbox"> {
  now: Date;
  /** Or why it cannot be used. */
  database: { db: Database; verdict?: undefined } | { db?: undefined; verdict: Verdict };
  /** Of the admin's request, when a running server does the checks. */
  requestHeaders?: Headers;
}

export interface Check {
  name: string;
  title: string;
  /** For a failure that `run` does not explain, and for no answer at all. */
  remedy: string;
  run(scope: CheckScope): Promise<Verdict>;
}

/** How long one call to another server may take. */
export const CALL_TIMEOUT_MS = 8000;

export const working = (detail: string): Verdict => ({ status: "working", detail });

export const off = (detail: string, remedy: string): Verdict => ({ status: "off", detail, remedy });

export const warning = (detail: string, remedy: string): Verdict => ({ status: "warning", detail, remedy });

export const broken = (detail: string, remedy: string): Verdict => ({ status: "broken", detail, remedy });

export const NEEDS_DATABASE: Verdict = { status: "unchecked", detail: "This check needs the database." };

export function propertyOf(error: unknown, name: string): unknown {
  return typeof error === "object" && error !== null ? Reflect.get(error, name) : undefined;
}

/** One word for an error, such as ECONNREFUSED. Never its message, which may quote a password or a person. */
export function codeOf(error: unknown): string {
  const cause = propertyOf(error, "cause");
  const words = [propertyOf(cause, "code"), propertyOf(error, "code"), propertyOf(error, "name")];
  return words.find((word): word is string => typeof word === "string" && /^\w{1,48}$/.test(word)) ?? "Error";
}
