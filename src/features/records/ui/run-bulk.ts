import type { BulkInput, BulkResults } from "~/features/records/schemas";
import { MINUTE_MS } from "~/platform/durations";
import { LIMITS } from "~/platform/limits";
import type { Problem } from "~/platform/problem";
import { callApi } from "~/ui/call-api";

type Request = Omit<BulkInput, "ids">;

/**
 * A page of people at a time, so that no request is long, however many there are. It ends at the first that fails, or
 * when `onProgress` answers false, with what has been done by then.
 */
export async function runBulk(
  request: Request,
  ids: string[],
  onProgress: (done: number) => boolean,
): Promise<{ results: BulkResults["results"]; problem?: Problem }> {
  const results: BulkResults["results"] = [];
  for (let from = 0; from < ids.length && onProgress(from); from += LIMITS.pageSize) {
    const batch = { ...request, ids: ids.slice(from, from + LIMITS.pageSize) };
    const { result, problem } = await callApi<BulkResults>("POST", "candidate-actions", batch, {
      timeoutMs: 2 * MINUTE_MS,
    });
    if (problem) return { results, problem };
    results.push(...result.results);
  }
  return { results };
}
