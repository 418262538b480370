import type { Track } from "~/features/assessments/schemas";
import { MINUTE_MS } from "~/platform/durations";
import type { Problem } from "~/platform/problem";
import { callApi } from "~/ui/call-api";
import { typedIn } from "./use-draft";

/** The files that the server has, so that none is sent twice. */
const uploaded = new WeakSet<File>();

export interface Kept {
  problem?: Problem | undefined /** The address has changed, so the mailed link no longer works. */;
  readdressed?: boolean;
}

/** Keeps the form and its files on the server. */
export async function keepDraft(
  element: HTMLFormElement,
  draft: { key: string; known: boolean; track: Track },
): Promise<Kept> {
  const { key } = draft;
  const typed = typedIn(element);
  const { result, problem } = await callApi<{ files: string[]; readdressed: boolean }>("PUT", "application-drafts", {
    ...draft,
    typed,
    email: typed.email,
    course: typed.course,
  });
  if (!result) return { problem };
  for (const { name, files } of element.querySelectorAll<HTMLInputElement>("input[type=file]:enabled")) {
    const file = files?.[0];
    if (!file || (uploaded.has(file) && result.files.includes(name))) continue;
    const body = new FormData();
    for (const [part, value] of Object.entries({ key, name, file })) body.set(part, value);
    const sent = await callApi("PUT", "application-drafts/file", body, { timeoutMs: 5 * MINUTE_MS });
    if (sent.problem) return { ...result, problem: sent.problem };
    uploaded.add(file);
  }
  return result;
}
