import { setTimeout as sleep } from "node:timers/promises";
import type { ImportEvent, ImportReport } from "~/features/spreadsheets/schemas";
import type { ActorScope } from "~/platform/server/context";
import { describeProblem } from "~/platform/server/errors";
import type { Progress } from "./report";

const PROGRESS_MS = 300;

export async function* withProgress(
  { services }: ActorScope,
  run: (progress: Progress) => Promise<ImportReport>,
): AsyncGenerator<ImportEvent, void> {
  let latest: ImportEvent = { done: 0, total: 0 };
  const ending = run((done, total) => {
    latest = { done, total };
  }).then(
    (report) => ({ report }),
    (error) => {
      const { status, problem } = describeProblem(error);
      if (status >= 500) services.log.error({ error }, "import failed");
      return { refusal: problem.message };
    },
  );
  for (;;) {
    const end = await Promise.race([ending, sleep(PROGRESS_MS)]);
    yield { ...latest, ...end };
    if (end) return;
  }
}
