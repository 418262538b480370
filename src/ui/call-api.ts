import { t } from "~/platform/macros";
import type { Problem } from "~/platform/problem";
import { languageHeader } from "~/platform/speech";
import { announceSignedOut } from "./signed-out";

interface CallOptions {
  timeoutMs?: number;
  /** The request goes on when the page is closed. */
  outlivesPage?: boolean;
}

/** Browsers refuse a larger body that is to outlive the page. */
const KEEPALIVE_CHARACTERS = 15_000;

/** What is left of a reply after JSON, which has no dates. A loader's data does have them. */
export type Wired<Value> = Value extends Date
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Wired<Value[Key]> }
    : Value;

/** For what saves or loads by itself, outside a form. `path` starts from /api/v1/, or from "/". It never throws. */
export async function callApi<Result>(
  method: string,
  path: string,
  input: object = {},
  { timeoutMs = 30_000, outlivesPage = false }: CallOptions = {},
): Promise<{ result: Wired<Result>; problem?: never } | { result?: never; problem: Problem }> {
  const body = input instanceof FormData ? input : JSON.stringify(input);
  const response = await fetch(new URL(path, `${location.origin}/api/v1/`), {
    method,
    headers: { ...languageHeader(), ...(typeof body === "string" && { "content-type": "application/json" }) },
    body: method === "GET" ? null : body,
    signal: AbortSignal.timeout(timeoutMs),
    keepalive: outlivesPage && typeof body === "string" && body.length < KEEPALIVE_CHARACTERS,
  }).catch(() => undefined);
  // A hotel's sign-in page also answers 200, but not in JSON.
  const reply = await response?.json().catch(() => undefined);
  if (reply && response?.ok) return { result: reply };
  if (reply?.code === "UNAUTHORIZED") announceSignedOut();
  return { problem: reply?.code ? reply : { code: "NOT_SENT", message: t`The connection is down.` } };
}
