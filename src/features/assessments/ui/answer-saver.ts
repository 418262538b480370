import type { Answer } from "~/features/assessments/schemas";
import { callApi } from "~/ui/call-api";

const PAUSE_MS = 2000;
const TIMEOUT_MS = 10_000;

/** `closed`: the server will take no more, because the attempt was handed in, set aside or ran out of time. */
export type SaveState = "saved" | "saving" | "retrying" | "closed";

export interface Save {
  answer: Answer;
  revision: number;
}

export interface AnswerSaver {
  save(questionId: string, save: Save): void;
  /** Cuts short the pause before the next try. */
  hurry(): void;
}

const storageKey = (attemptId: string): string => `foothold.unsaved.${attemptId}`;

/** What an earlier page of this browser could not get through. Storage may be switched off or full. */
export function unsavedAnswers(attemptId: string): Record<string, Save> {
  try {
    return JSON.parse(localStorage.getItem(storageKey(attemptId)) ?? "{}");
  } catch {
    return {};
  }
}

function keepUnsaved(attemptId: string, change: (kept: Record<string, Save>) => [string, Save][]): void {
  try {
    const kept = change(unsavedAnswers(attemptId));
    if (kept.length === 0) localStorage.removeItem(storageKey(attemptId));
    else localStorage.setItem(storageKey(attemptId), JSON.stringify(Object.fromEntries(kept)));
  } catch {
    // The answer is still in memory, and is still being sent.
  }
}

async function send(attemptId: string, questionId: string, { answer, revision }: Save): Promise<SaveState> {
  const { result, problem } = await callApi<{ ok?: true }>(
    "PUT",
    `attempts/${attemptId}/answers/${questionId}`,
    { ...answer, revision },
    { timeoutMs: TIMEOUT_MS, outlivesPage: true },
  );
  if (result?.ok === true) return "saved";
  return problem?.code === "NOT_FOUND" || problem?.code === "CONFLICT" ? "closed" : "retrying";
}

/** Sends answers one at a time and keeps each, in memory and on disk, until the server has acknowledged it. */
export function createAnswerSaver(attemptId: string, onChange: (state: SaveState) => void): AnswerSaver {
  let state: SaveState = "saved";
  function report(changed: SaveState): void {
    state = changed;
    onChange(changed);
  }
  const waiting = new Map<string, Save>();
  let running = false;
  let wake = (): void => {};
  const pause = (): Promise<void> =>
    new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, PAUSE_MS);
    });

  async function drain(): Promise<void> {
    running = true;
    for (let [next] = waiting; next; [next] = waiting) {
      const [questionId, save] = next;
      const outcome = await send(attemptId, questionId, save);
      // What is still kept tells the next page which answers came too late.
      if (outcome === "closed") return report("closed");
      // To the back of the line, so that one answer that cannot be saved holds up no other.
      const latest = waiting.get(questionId) ?? save;
      waiting.delete(questionId);
      if (outcome === "retrying" || latest !== save) waiting.set(questionId, latest);
      if (outcome === "saved") {
        keepUnsaved(attemptId, (kept) =>
          Object.entries(kept).filter(([id, { revision }]) => id !== questionId || revision > save.revision),
        );
      }
      report(outcome === "saved" && waiting.size > 0 ? "saving" : outcome);
      // Typing is gathered up, rather than sent key by key.
      if (outcome === "retrying" || "code" in save.answer) await pause();
    }
    running = false;
  }

  return {
    save(questionId, save) {
      if (state === "closed") return;
      waiting.set(questionId, save);
      keepUnsaved(attemptId, (kept) => Object.entries({ ...kept, [questionId]: save }));
      if (state === "saved") report("saving");
      if (!running) void drain();
      else if ("optionId" in save.answer) wake();
    },
    hurry: () => wake(),
  };
}
