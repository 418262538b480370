import type { Track } from "~/features/assessments/schemas";
import type { Problem } from "~/platform/problem";
import { MINUTE_MS } from "~/platform/time";
import { callApi } from "~/ui/call-api";
import { typedIn } from "./use-draft";

/** The files that the server has, so that none is sent twice. */
const uploaded = new WeakSet<File>();

/** Keeps the form and its files on the server. Returns what went wrong, if anything did. */
export async function keepDraft(element: HTMLFormElement, key: string, track: Track): Promise<Problem | undefined> {
  const typed = typedIn(element);
  const { result, problem } = await callApi<{ files: string[] }>("PUT", "application-drafts", {
    key,
    track,
    typed,
    email: typed.email,
    course: typed.course,
  });
  if (!result) return problem;
  for (const { name, files } of element.querySelectorAll<HTMLInputElement>("input[type=file]:enabled")) {
    const file = files?.[0];
    if (!file || (uploaded.has(file) && result.files.includes(name))) continue;
    const body = new FormData();
    for (const [part, value] of Object.entries({ key, name, file })) body.set(part, value);
    const sent = await callApi("PUT", "application-drafts/file", body, { timeoutMs: 5 * MINUTE_MS });
    if (sent.problem) return sent.problem;
    uploaded.add(file);
  }
  return undefined;
}
