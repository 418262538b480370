import { eventIterator } from "@orpc/server";
import { answerInWords, NO_ANSWERS, storedAnswer, TOPICS } from "~/features/candidates/demographics";
import { saveDemographics } from "~/features/candidates/server/self-identification";
import { demographics } from "~/features/candidates/server/tables";
import { ANSWER_COLUMNS } from "~/features/funders/sheets";
import {
  type ImportReport,
  importEvent,
  importReport,
  type SheetInput,
  sheetInput,
} from "~/features/spreadsheets/schemas";
import { fail } from "~/features/spreadsheets/server/bad-cells";
import { choice, email, text } from "~/features/spreadsheets/server/cells";
import {
  type Batch,
  importPersonRows,
  type RowOf,
  repeatFinder,
} from "~/features/spreadsheets/server/person-rows-import";
import { withProgress } from "~/features/spreadsheets/server/progress-events";
import type { Progress } from "~/features/spreadsheets/server/report";
import { DEMOGRAPHIC_LISTS, type DemographicList, type Lists, labelsOf } from "~/platform/choices";
import { perCandidate } from "~/platform/grouping";
import type { ActorScope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { fold } from "~/platform/sheet-values";
import { demandAnswers } from "./report";

const DECLINING = ["Prefer not to answer", "Prefer not to say", "Declined", "Decline to state"];

/** Takes a choice's words, its short name or its code. It gives the answer in words, as the preview shows it. */
function answerReader(lists: Lists, name: DemographicList, codes: Map<string, string>): (cell: string) => string {
  const choices = lists[name]?.choices ?? [];
  const others = [
    ...choices.map(({ code, short }) => [short ?? code, code]),
    ...DECLINING.map((words) => [words, NO_ANSWERS[name]]),
  ];
  const labels = { ...labelsOf(choices), [NO_ANSWERS[name]]: answerInWords(lists, name, NO_ANSWERS[name]) };
  const one = choice(labels, Object.fromEntries(others));
  const isOne = (cell: string): boolean => Object.values(labels).some((label) => fold(label) === fold(cell));
  return (cell) => {
    // It says only that the sheet does not know.
    if (/^(not answered|no answer)$/i.test(cell)) return "";
    const parts = isOne(cell) ? [cell] : cell.split(/[;|\n]/).filter((part) => part.trim());
    const stored = storedAnswer(lists, name, parts.map(one)) ?? fail("This question takes one answer.");
    codes.set(`${name} ${answerInWords(lists, name, stored)}`, stored);
    return answerInWords(lists, name, stored);
  };
}

async function runImport(outer: ActorScope, input: SheetInput, progress?: Progress): Promise<ImportReport> {
  const { lists } = await readSettings(outer.db);
  const codes = new Map<string, string>();
  const answer = (name: DemographicList) => answerReader(lists, name, codes);
  const readers = {
    email,
    externalId: text,
    ethnicity: answer("ethnicity"),
    gender: answer("gender"),
    veteran: answer("veteran"),
    disabilities: answer("disabilities"),
  };
  const findRepeat = repeatFinder("person");

  async function openBatch(scope: TransactionScope, ids: string[]): Promise<Batch<RowOf<typeof readers>>> {
    const answersOf = perCandidate(
      await scope.db.select().from(demographics).where(isAnyOf(demographics.candidateId, ids)),
    );
    const writes: Parameters<typeof saveDemographics>[] = [];
    return {
      plan(row, candidateId, place) {
        const repeat = findRepeat(
          candidateId,
          DEMOGRAPHIC_LISTS.map((name) => row[name]),
          place,
        );
        if (repeat) return repeat;
        const [stored] = answersOf(candidateId);
        const changes = DEMOGRAPHIC_LISTS.flatMap((name) => {
          const code = codes.get(`${name} ${row[name]}`);
          return code && code !== stored?.[name] ? { name, code } : [];
        });
        if (changes.length === 0) return { outcome: "unchanged", differences: [] };
        writes.push([scope, candidateId, Object.fromEntries(changes.map(({ name, code }) => [name, code]))]);
        const differences = changes.map(({ name }) => ({
          label: TOPICS[name],
          from: stored ? answerInWords(lists, name, stored[name]) : "",
          to: row[name] ?? "",
        }));
        return { outcome: stored ? "updated" : "created", differences };
      },
      async write() {
        for (const given of writes) await saveDemographics(...given);
      },
    };
  }

  return importPersonRows(
    outer,
    {
      ...{
        columns: ANSWER_COLUMNS,
        readers,
        openBatch,
        example: "email, ethnicity and gender",
        action: "self_identification.imported",
      },
      faults: (has) =>
        DEMOGRAPHIC_LISTS.some(has) ? [] : ["No column holds the answers to one of the four questions."],
    },
    input,
    progress,
  );
}

export const importAnswers = procedure({
  access: ["funders.manage"],
  sessionOnly: true,
  pool: "long",
  route: "POST /self-identification/import",
  summary:
    "Record demographic answers, with the special permission to read them, from a CSV or XLSX file, all or nothing (multipart)",
})
  .input(sheetInput)
  .output(importReport)
  .handler(async ({ input, context }) => {
    await demandAnswers(context, "self_identification.read");
    return runImport(context, input);
  });

export const importAnswersWithProgress = procedure({
  access: ["funders.manage"],
  sessionOnly: true,
  pool: "long",
  route: "POST /self-identification/import/events",
  summary: "The same import of answers, as server-sent events: progress, then the report or a refusal",
})
  .input(sheetInput)
  .output(eventIterator(importEvent))
  .handler(async ({ input, context }) => {
    await demandAnswers(context, "self_identification.read");
    return withProgress(context, (progress) => runImport(context, input, progress));
  });
