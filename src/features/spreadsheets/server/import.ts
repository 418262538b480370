import { eventIterator } from "@orpc/server";
import {
  type ImportInput,
  type ImportReport,
  importEvent,
  importInput,
  importReport,
  sheetInput,
} from "~/features/spreadsheets/schemas";
import type { ActorScope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import { runPlacementImport } from "./placement-import";
import { withProgress } from "./progress-events";
import type { Progress } from "./report";
import { runImport } from "./run-import";

async function importUpload(
  scope: ActorScope,
  { file, ...options }: ImportInput,
  progress?: Progress,
): Promise<ImportReport> {
  return runImport(scope, Buffer.from(await file.arrayBuffer()), { ...options, actorId: scope.actor.id }, progress);
}

export const importCandidates = procedure({
  access: ["people.import"],
  pool: "long",
  route: "POST /candidates/import",
  summary: "Add and update people, grades and cohorts from a CSV or XLSX file, all or nothing (multipart)",
})
  .input(importInput)
  .output(importReport)
  .handler(({ input, context }) => importUpload(context, input));

export const importWithProgress = procedure({
  access: ["people.import"],
  pool: "long",
  route: "POST /candidates/import/events",
  summary:
    "The same import, as server-sent events: progress, then the report or a refusal. Hanging up does not stop it",
})
  .input(importInput)
  .output(eventIterator(importEvent))
  .handler(({ input, context }) => withProgress(context, (progress) => importUpload(context, input, progress)));

export const importPlacements = procedure({
  access: ["people.import"],
  pool: "long",
  route: "POST /placements/import",
  summary: "Add and update people's jobs from a CSV or XLSX file, all or nothing (multipart)",
})
  .input(sheetInput)
  .output(importReport)
  .handler(({ input, context }) => runPlacementImport(context, input));

export const importPlacementsWithProgress = procedure({
  access: ["people.import"],
  pool: "long",
  route: "POST /placements/import/events",
  summary: "The same import of jobs, as server-sent events: progress, then the report or a refusal",
})
  .input(sheetInput)
  .output(eventIterator(importEvent))
  .handler(({ input, context }) => withProgress(context, (progress) => runPlacementImport(context, input, progress)));
