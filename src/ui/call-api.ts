import type { Problem } from "~/platform/problem";
import { SIGNED_OUT_EVENT } from "./forms/action-form";

const TIMEOUT_MS = 30_000;

/** For what saves or loads by itself, outside a form. It never throws. */
export async function callApi<Result>(
  method: string,
  path: string,
  body: object = {},
): Promise<{ result: Result; problem?: never } | { result?: never; problem: Problem }> {
  const response = await fetch(`/api/v1/${path}`, {
    method,
    headers: { "content-type": "application/json" },
    body: method === "GET" ? null : JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => undefined);
  // A hotel's sign-in page also answers 200, but not in JSON.
  const reply = await response?.json().catch(() => undefined);
  if (reply && response?.ok) return { result: reply };
  if (reply?.code === "UNAUTHORIZED") dispatchEvent(new Event(SIGNED_OUT_EVENT));
  return { problem: reply?.code ? reply : { code: "NOT_SENT", message: "The connection is down." } };
}
