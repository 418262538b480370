const RETRY_MS = 2000;
const TIMEOUT_MS = 10_000;

/** `closed`: the server will take no more, because the attempt was submitted or set aside elsewhere. */
export type SaveState = "saved" | "saving" | "retrying" | "closed";

interface Save {
  optionId: string;
  revision: number;
}

export interface AnswerSaver {
  save(questionId: string, optionId: string): void;
}

/** Sends answers one at a time and keeps each until the server has acknowledged it. */
export function createAnswerSaver(
  attemptId: string,
  lastRevision: number,
  report: (state: SaveState) => void,
): AnswerSaver {
  const waiting = new Map<string, Save>();
  let revision = lastRevision;
  let running = false;

  async function send(questionId: string, save: Save): Promise<SaveState> {
    const response = await fetch(`/api/v1/attempts/${attemptId}/answers/${questionId}`, {
      method: "PUT",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(save),
      signal: AbortSignal.timeout(TIMEOUT_MS),
      keepalive: true,
    }).catch(() => undefined);
    if (response?.ok) return "saved";
    return response?.status === 404 || response?.status === 409 ? "closed" : "retrying";
  }

  async function drain(): Promise<void> {
    running = true;
    report("saving");
    for (let [next] = waiting; next; [next] = waiting) {
      const [questionId, save] = next;
      const outcome = await send(questionId, save);
      if (outcome === "closed") return report("closed");
      if (outcome === "retrying") {
        report("retrying");
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      } else if (waiting.get(questionId) === save) {
        waiting.delete(questionId);
      }
    }
    running = false;
    report("saved");
  }

  return {
    save(questionId, optionId) {
      // The clock puts the saves of two tabs in order; the count keeps one tab's rising if the clock does not.
      revision = Math.max(revision + 1, Date.now());
      waiting.set(questionId, { optionId, revision });
      if (!running) void drain();
    },
  };
}
