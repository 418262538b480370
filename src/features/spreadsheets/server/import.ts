import { setTimeout as sleep } from "node:timers/promises";
import { eventIterator } from "@orpc/server";
import {
  type ImportEvent,
  type ImportInput,
  type ImportReport,
  importEvent,
  importInput,
  importReport,
} from "~/features/spreadsheets/schemas";
import type { ActorScope } from "~/platform/server/context";
import { describeProblem } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { type Progress, runImport } from "./run-import";

const PROGRESS_MS = 300;

async function importUpload(
  scope: ActorScope,
  { file, ...options }: ImportInput,
  progress?: Progress,
): Promise<ImportReport> {
  return runImport(scope, Buffer.from(await file.arrayBuffer()), { ...options, actorId: scope.actor.id }, progress);
}

export const importCandidates = procedure({
  access: ["admin"],
  route: "POST /candidates/import",
  summary: "Add and update people, grades and cohorts from a CSV or XLSX file, all or nothing (multipart)",
})
  .input(importInput)
  .output(importReport)
  .handler(({ input, context }) => importUpload(context, input));

export const importWithProgress = procedure({
  access: ["admin"],
  route: "POST /candidates/import/events",
  summary:
    "The same import, as server-sent events: progress, then the report or a refusal. Hanging up does not stop it",
})
  .input(importInput)
  .output(eventIterator(importEvent))
  .handler(async function* ({ input, context }) {
    let latest: ImportEvent = { done: 0, total: 0 };
    const ending = importUpload(context, input, (done, total) => {
      latest = { done, total };
    }).then(
      (report) => ({ report }),
      (error) => {
        const { status, problem } = describeProblem(error);
        if (status >= 500) context.services.log.error({ error }, "import failed");
        return { refusal: problem.message };
      },
    );
    for (;;) {
      const end = await Promise.race([ending, sleep(PROGRESS_MS)]);
      yield { ...latest, ...end };
      if (end) return;
    }
  });
