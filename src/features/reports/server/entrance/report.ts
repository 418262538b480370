import { countedQuestions } from "~/features/assessments/marking";
import type { Version } from "~/features/assessments/server/versions";
import { CONCERNS, formatBand, ONLY_ADMITTED } from "~/features/reports/entrance/labels";
import {
  type AssessmentFigures,
  type BandFigures,
  type EntranceReport,
  entranceReport,
  type QuestionFigures,
} from "~/features/reports/entrance/schemas";
import { bandsOf, concernOf, discrimination, kr20, rightAnswers, sumOf } from "~/features/reports/entrance/statistics";
import { type ReportFilters, reportFilters } from "~/features/reports/filters";
import { ratioColumns, rounded } from "~/features/reports/server/csv-columns";
import { selectionOf } from "~/features/reports/server/filters";
import { readVersions } from "~/features/reports/server/versions";
import { ratioOf } from "~/platform/ratio";
import type { Scope } from "~/platform/server/context";
import { CSV_ROUTE, csvOf } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { countScores, type Tally } from "./counts";

const idsOf = (version: Version): string[] => countedQuestions(version).map(({ id }) => id);

/** Versions that count the same questions are one test, whatever their order, pass mark or time limit. */
function poolVersions(versions: Version[]): [Version, ...Version[]][] {
  const pools = new Map<string, [Version, ...Version[]]>();
  for (const version of versions) {
    const key = [version.assessmentId, ...idsOf(version).sort()].join();
    pools.set(key, [...(pools.get(key) ?? []), version]);
  }
  return [...pools.values()];
}

function figuresOf(pool: [Version, ...Version[]], tallies: Tally[]): AssessmentFigures {
  const [latest] = pool;
  const counted = countedQuestions(latest);
  const groups = pool.flatMap((version) => {
    const ids = idsOf(version);
    return tallies
      .filter(({ versionId }) => versionId === version.id)
      .map((tally) => ({ ...tally, right: counted.map(({ id }) => tally.right[ids.indexOf(id)] ?? 0) }));
  });
  const people = sumOf(groups, (group) => group.people);
  const questions = counted.map((question, index) => {
    const [right, correlation] = [rightAnswers(groups, index), discrimination(groups, index)];
    return {
      id: question.id,
      number: latest.questions.indexOf(question) + 1,
      prompt: question.prompt,
      snippet: (question.kind === "choice" && question.snippet) || null,
      difficulty: ratioOf(right, people),
      discrimination: correlation,
      concern: concernOf(right, people, correlation),
    };
  });
  const bands = bandsOf(latest.outOf, latest.passMark).map(({ from, to }) => {
    const within = groups.filter(({ score }) => score >= from && score <= to);
    const count = (what: "people" | "admitted" | "finished" | "graduated" | "hired"): number =>
      sumOf(within, (group) => group[what]);
    return {
      ...{ from, to },
      takers: ratioOf(count("people"), people),
      admitted: ratioOf(count("admitted"), count("people")),
      graduated: ratioOf(count("graduated"), count("finished")),
      hired: ratioOf(count("hired"), count("graduated")),
    };
  });
  const passed = sumOf(groups, (group) => group.passed);
  return {
    ...latest,
    versions: pool.map(({ number }) => number).reverse(),
    passed: ratioOf(passed, people),
    meanScore: sumOf(groups, (group) => group.score * group.people) / people,
    kr20: kr20(groups, counted.length),
    questions,
    bands,
  };
}

async function readEntranceTest(scope: Scope, filters: ReportFilters): Promise<EntranceReport> {
  const selection = await selectionOf(scope, filters);
  const versions = await readVersions(scope);
  const tallies = await countScores(scope, selection, Math.max(0, ...versions.map(({ outOf }) => outOf)));
  const taken = versions.filter(({ id }) => tallies.some(({ versionId }) => versionId === id));
  return { note: ONLY_ADMITTED, assessments: poolVersions(taken).map((pool) => figuresOf(pool, tallies)) };
}

export const getEntranceTest = procedure({
  access: ["reports.school"],
  route: "GET /reports/entrance-test",
  summary: "Each assessment's reliability, questions and score bands; the dates select by the day of handing in",
})
  .input(reportFilters)
  .output(entranceReport)
  .handler(({ input, context }) => readEntranceTest(context, input));

interface Line {
  of?: AssessmentFigures;
  whole?: AssessmentFigures;
  question?: QuestionFigures;
  band?: BandFigures;
}

export const exportEntranceTest = procedure({
  access: ["reports.school"],
  route: "GET /reports/entrance-test/export",
  summary: "Export the entrance test report, with a row per assessment, question and score band",
  ...CSV_ROUTE,
})
  .input(reportFilters)
  .output(download)
  .handler(async ({ input, context }) => {
    const { assessments } = await readEntranceTest(context, input);
    return csvOf<Line>(
      "entrance-test",
      {
        Assessment: ({ of }) => of?.title ?? null,
        Versions: ({ of }) => of?.versions.join(" and ") ?? null,
        Row: ({ whole, question, band }) =>
          question ? `Question ${question.number}` : band ? `Score ${formatBand(band)}` : whole ? "Total" : "Note",
        Text: ({ of, question }) => (of ? (question?.prompt ?? null) : ONLY_ADMITTED),
        ...ratioColumns<Line>("Passed", ({ whole }) => whole?.passed ?? null),
        "Mean score": ({ whole }) => rounded(whole?.meanScore),
        "Out of": ({ whole }) => whole?.outOf ?? null,
        "KR-20": ({ whole }) => rounded(whole?.kr20),
        ...ratioColumns<Line>("Right", ({ question }) => question?.difficulty ?? null),
        Discrimination: ({ question }) => rounded(question?.discrimination),
        Concern: ({ question }) => (question?.concern ? CONCERNS[question.concern] : null),
        ...ratioColumns<Line>("Admitted", ({ band }) => band?.admitted ?? null),
        ...ratioColumns<Line>("Graduated", ({ band }) => band?.graduated ?? null),
        ...ratioColumns<Line>("Hired", ({ band }) => band?.hired ?? null),
        ...ratioColumns<Line>("People in the band", ({ band }) => band?.takers ?? null),
        "Pass mark": ({ whole }) => whole?.passMark ?? null,
        Code: ({ question }) => question?.snippet ?? null,
      },
      [
        ...assessments.flatMap((of) => [
          { of, whole: of },
          ...of.questions.map((question) => ({ of, question })),
          ...of.bands.map((band) => ({ of, band })),
        ]),
        {},
      ],
    );
  });
