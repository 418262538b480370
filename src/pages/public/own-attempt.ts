import type { AppLoadContext } from "react-router";
import type { Attempt } from "~/features/assessments/schemas";
import { unlessMissing } from "~/ui/forms/refusal";

// Once two people have sat in one browser, a page shows only the attempt that its address names.

export function naming(path: string, id: string): string {
  return `${path}?attempt=${id}`;
}

export async function attemptOfPage(
  request: Request,
  { api }: AppLoadContext,
): Promise<{ attempt: Attempt | null; name: string | null; addressOf(path: string): string }> {
  const id = new URL(request.url).searchParams.get("attempt");
  const { attempt: latest, open, shared } = await api.assessments.getCurrentAttempt();
  const attempt = id ? await unlessMissing(api.assessments.getAttempt({ id })) : shared ? null : latest;
  const name = open.find((one) => one.id === attempt?.id)?.name ?? null;
  return { attempt, name, addressOf: (path) => (id ? naming(path, id) : path) };
}

/** Asked before the attempt is opened, which may be what makes the browser a shared one. */
export async function addressFor({ api }: AppLoadContext): Promise<(path: string, id: string) => string> {
  const { attempt, shared } = await api.assessments.getCurrentAttempt();
  return (path, id) => (shared || (attempt && attempt.id !== id) ? naming(path, id) : path);
}
