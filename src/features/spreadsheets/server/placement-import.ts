import { and, eq, sql } from "drizzle-orm";
import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import { saveAnswers } from "~/features/placements/server/follow-ups";
import { saveJobs } from "~/features/placements/server/reported-jobs";
import { followUps, placements } from "~/features/placements/server/tables";
import {
  guessPlacementField,
  PLACEMENT_TARGETS,
  type PlacementField,
  placementLabel,
} from "~/features/spreadsheets/placement-columns";
import type { ImportReport, SheetInput } from "~/features/spreadsheets/schemas";
import { enrolments } from "~/features/training/server/tables";
import { perCandidate } from "~/platform/grouping";
import type { ActorScope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { fold } from "~/platform/sheet-values";
import { type Batch, importPersonRows, repeatFinder } from "./person-rows-import";
import { differencesOf, planPlacement, type Step, type Worker } from "./placement-plan";
import { type PlacementRow, payColumnFault, placementReaders, takePlacementCell } from "./placement-rows";
import { type Progress, shownValue } from "./report";

async function readWorkers({ db }: TransactionScope, ids: string[]): Promise<(id: string) => Worker> {
  const { timeZone } = await readSettings(db);
  const jobsOf = perCandidate(await db.select().from(placements).where(isAnyOf(placements.candidateId, ids)));
  const answersOf = perCandidate(await db.select().from(followUps).where(isAnyOf(followUps.candidateId, ids)));
  const { candidateId, cohortId, endedAt, status } = enrolments;
  const graduationsOf = perCandidate(
    await db
      .select({ candidateId, cohortId, on: sql<string>`(${endedAt} at time zone ${timeZone})::date::text` })
      .from(enrolments)
      .where(and(isAnyOf(candidateId, ids), eq(status, "graduated")))
      .orderBy(endedAt),
  );
  return (id) => ({ id, jobs: jobsOf(id), answers: answersOf(id), graduation: graduationsOf(id).at(-1) });
}

function previewOf(row: PlacementRow): Record<string, string> {
  const values = Object.entries({ ...row, ...(row.type && { type: EMPLOYMENT_TYPES[row.type] }) });
  return Object.fromEntries(
    values.map(([field, value]) => [placementLabel(field as PlacementField), shownValue(value)]),
  );
}

async function write(scope: TransactionScope, steps: Step[]): Promise<void> {
  const jobs = (wanted: Step["outcome"]) => steps.flatMap(({ outcome, job }) => (outcome === wanted && job) || []);
  await saveJobs(scope, jobs("created"), jobs("updated"));
  const answers = steps.flatMap(({ answer }) => answer ?? []);
  await saveAnswers(scope, "import", answers);
}

async function openBatch(
  scope: TransactionScope,
  ids: string[],
  findRepeat: ReturnType<typeof repeatFinder>,
): Promise<Batch<PlacementRow>> {
  const [workerOf, today] = [await readWorkers(scope, ids), await schoolToday(scope)];
  const steps: Step[] = [];
  return {
    plan(row, id, place) {
      const job = [id, fold(row.employer ?? ""), row.startsOn].join(" ");
      const repeat = findRepeat(job, { ...row, email: "", externalId: "" }, place);
      if (repeat) return repeat;
      const step = planPlacement(scope, workerOf(id), row, today);
      steps.push(step);
      return { outcome: step.outcome, differences: differencesOf(step), values: previewOf(row) };
    },
    write: () => write(scope, steps),
  };
}

/** A person may have a row per job. */
export async function runPlacementImport(
  outer: ActorScope,
  input: SheetInput,
  progress?: Progress,
): Promise<ImportReport> {
  const { currency } = await readSettings(outer.db);
  const findRepeat = repeatFinder("person, employer and start date");
  return importPersonRows(
    outer,
    {
      columns: { guess: guessPlacementField, targets: PLACEMENT_TARGETS, labelOf: placementLabel },
      ...{ readers: placementReaders(currency), take: takePlacementCell, columnFault: payColumnFault },
      ...{ dates: ["startsOn", "endedOn"], names: ["employer"] },
      ...{ example: "email, employer and start date", action: "placements.imported" },
      faults: (has) =>
        has("employer") || has("seeking") ? [] : ["No column names the employer, or says who is still seeking."],
      openBatch: (scope, ids) => openBatch(scope, ids, findRepeat),
    },
    input,
    progress,
  );
}
