import { and, desc, isNotNull, isNull, sql } from "drizzle-orm";
import { openAnswers } from "~/features/accounts/server/grants";
import { attempts } from "~/features/assessments/server/tables";
import type { Version } from "~/features/assessments/server/versions";
import { compareGroups, groupsToMask, totalOf } from "~/features/reports/fairness/compare";
import {
  MASKED_WARNING,
  OPTIONAL_STEPS,
  periodOf,
  STEPS,
  type Step,
  TOO_FEW_TO_COMPARE,
  TRAITS,
  type Trait,
  WARNING,
} from "~/features/reports/fairness/labels";
import type { ClosedBatch } from "~/features/reports/fairness/schemas";
import {
  type FairnessQuery,
  type FairnessReport,
  fairnessQuery,
  fairnessReport,
  type GroupFigures,
  type StepFigures,
} from "~/features/reports/fairness/schemas";
import { ratioColumns, rounded } from "~/features/reports/server/csv-columns";
import { type Selection, selectionOf } from "~/features/reports/server/filters";
import { fairnessBatches } from "~/features/reports/server/tables";
import { readVersions } from "~/features/reports/server/versions";
import { SMALLEST_GROUP } from "~/features/talent/masking";
import { ratioOf } from "~/platform/ratio";
import type { ActorScope, RequestScope, Scope } from "~/platform/server/context";
import { CSV_ROUTE, csvOf } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import type { Count, Counted } from "./counts";
import { atStep, countSteps, groupsOf } from "./counts";

const USUAL_PERCENTS = [50, 55, 60, 65, 70, 75, 80, 85, 90, 95, 100];

function figuresOf(counted: Counted, count: Count, before?: StepFigures): StepFigures {
  const { selected, people } = totalOf(counted.tallies.filter(({ trait }) => trait === "gender").map(count));
  const traits = (Object.keys(TRAITS) as Trait[]).map((trait, index) => {
    const groups = groupsOf(counted, trait, count);
    const already = before?.traits[index]?.groups.flatMap(({ group, masked }) => (masked ? [group] : []));
    return compareGroups(trait, groups, groupsToMask(groups, already));
  });
  return { selected: people > 0 && people < SMALLEST_GROUP ? null : ratioOf(selected, people), traits };
}

function stepsOf(counted: Counted): FairnessReport["steps"] {
  const steps: (FairnessReport["steps"][number] & { grouped: number })[] = [];
  for (const step of Object.keys(STEPS) as Step[]) {
    const count = atStep(step);
    if (OPTIONAL_STEPS.includes(step) && totalOf(counted.tallies.map(count)).people === 0) continue;
    const { people, selected } = totalOf(groupsOf(counted, "gender", count));
    // Where one step's selected are a later one's people, a size shown here would undo the masking there.
    const before = steps.findLast(({ grouped }) => grouped === people);
    steps.push({ step, grouped: selected, ...figuresOf(counted, count, before) });
  }
  // Scripts find the five that every school has in their places.
  return steps.toSorted((a, b) => Number(OPTIONAL_STEPS.includes(a.step)) - Number(OPTIONAL_STEPS.includes(b.step)));
}

/** Of each assessment that the programme's candidates have taken, the latest version that they took. */
async function versionsTaken({ db }: Scope, { inProgramme }: Selection, versions: Version[]): Promise<Version[]> {
  const used = await db
    .selectDistinct({ id: attempts.versionId })
    .from(attempts)
    .where(and(isNotNull(attempts.score), isNull(attempts.setAsideAt), inProgramme(sql`programme_id`)));
  const taken = versions.filter((version) => used.some(({ id }) => id === version.id));
  return taken.filter(({ assessmentId }, index) => assessmentId !== taken[index - 1]?.assessmentId);
}

async function readFairness(
  scope: RequestScope & ActorScope,
  { passPercent, ...filters }: FairnessQuery,
): Promise<FairnessReport> {
  const selection = await selectionOf(scope, filters);
  const versions = await readVersions(scope);
  const counted = await countSteps(scope, selection, versions);
  const taken = await versionsTaken(scope, selection, versions);
  const percents = new Set([...USUAL_PERCENTS, ...(passPercent === undefined ? [] : [passPercent])]);
  const passMarks = [...percents]
    .sort((a, b) => a - b)
    .map((percent) => ({
      passPercent: percent,
      marks: taken.map(({ title, outOf, passMark }) => ({
        ...{ assessment: title, outOf, passMark },
        tried: Math.ceil((percent * outOf) / 100),
      })),
      ...figuresOf(counted, ({ best, assessment: [, people] }) => ({
        selected: best !== null && best >= percent ? people : 0,
        people,
      })),
    }));
  const live = await openAnswers(scope, "self_identification.figures_read");
  const allowed = <Figures extends StepFigures>(figures: Figures): Figures =>
    live ? figures : { ...figures, traits: [] };
  const closedBatches = await scope.db.select().from(fairnessBatches).orderBy(desc(fairnessBatches.through));
  return {
    warning: WARNING,
    live,
    closedBatches,
    steps: stepsOf(counted).map(allowed),
    passMarks: passMarks.map(allowed),
  };
}

export const getFairness = procedure({
  access: ["reports.school"],
  route: "GET /reports/fairness",
  summary: "Selection rates by group at each step, and at other pass marks; the dates select by a person's first step",
})
  .input(fairnessQuery)
  .output(fairnessReport)
  .handler(({ input, context }) => readFairness(context, input));

type Line = Partial<GroupFigures> & { step: string; passPercent?: number; trait?: string; note?: string };

function linesOf({ selected, traits }: StepFigures, where: Pick<Line, "step" | "passPercent">): Line[] {
  return [
    { ...where, label: "Everybody", selected, masked: selected === null },
    ...traits.flatMap(({ trait, groups, maskedFlag }) => [
      ...groups.map((group) => ({ ...where, ...group, trait: TRAITS[trait] })),
      ...(maskedFlag ? [{ ...where, trait: TRAITS[trait], flagged: true, note: MASKED_WARNING }] : []),
    ]),
  ];
}

function batchLines(batch: ClosedBatch): Line[] {
  const step = `${STEPS[batch.step]}, closed batch: ${periodOf(batch)}`;
  return batch.verdicts.flatMap(({ trait, reference, flagged }) => [
    {
      step,
      trait: TRAITS[trait],
      ...(reference ? { label: reference, reference: true } : { note: TOO_FEW_TO_COMPARE }),
    },
    ...flagged.map((label) => ({ step, trait: TRAITS[trait], label, flagged: true })),
  ]);
}

export const exportFairness = procedure({
  access: ["reports.school"],
  route: "GET /reports/fairness/export",
  summary: "Export the fairness report, with a row per step or pass mark, and group",
  ...CSV_ROUTE,
})
  .input(fairnessQuery)
  .output(download)
  .handler(async ({ input, context }) => {
    const { steps, passMarks, live, closedBatches } = await readFairness(context, input);
    return csvOf<Line>(
      "fairness",
      {
        Step: (line) => line.step,
        "Pass mark tried, in percent": (line) => line.passPercent ?? null,
        Trait: (line) => line.trait ?? null,
        Group: (line) => line.label ?? null,
        ...ratioColumns<Line>("Selected", (line) => line.selected ?? null),
        "Ratio to the highest group": ({ ratio, flagged }) =>
          rounded(flagged && ratio ? Math.min(ratio, 0.7999) : ratio),
        "Below 0.80": (line) => line.flagged || (typeof line.ratio === "number" ? false : null),
        "Fisher's exact p": ({ pValue }) => (typeof pValue === "number" ? Number(pValue.toPrecision(4)) : null),
        Note: (line) => line.note ?? (line.masked ? "Masked" : line.reference ? "Reference group" : null),
      },
      [
        ...steps.flatMap((figures) => linesOf(figures, { step: STEPS[figures.step] })),
        ...passMarks.flatMap((figures) =>
          linesOf(figures, { step: "Assessment, at another pass mark", passPercent: figures.passPercent }),
        ),
        ...(live ? [] : closedBatches.flatMap(batchLines)),
        { step: "All steps", note: WARNING },
      ],
    );
  });
