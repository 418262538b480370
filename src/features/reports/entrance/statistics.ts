import type { Concern } from "./labels";

/** The people who have one score, and how many of them got each question right. */
export interface ScoreGroup {
  score: number;
  people: number;
  right: number[];
}

export function sumOf<Item>(items: Item[], value: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + value(item), 0);
}

// Variances and covariances are kept multiplied by the square of the number of people. That makes them whole numbers,
// so a variance of zero is exactly zero.

function moments(groups: ScoreGroup[]): { people: number; total: number; variance: number } {
  const people = sumOf(groups, (group) => group.people);
  const total = sumOf(groups, (group) => group.people * group.score);
  return { people, total, variance: people * sumOf(groups, (group) => group.people * group.score ** 2) - total ** 2 };
}

export function rightAnswers(groups: ScoreGroup[], question: number): number {
  return sumOf(groups, ({ right }) => right[question] ?? 0);
}

/** Kuder and Richardson's formula 20. Null for a single question, or when all scores are the same. */
export function kr20(groups: ScoreGroup[], questions: number): number | null {
  const { people, variance } = moments(groups);
  if (questions < 2 || variance === 0) return null;
  const rights = Array.from({ length: questions }, (_, question) => rightAnswers(groups, question));
  return (questions / (questions - 1)) * (1 - sumOf(rights, (right) => right * (people - right)) / variance);
}

/** The point-biserial correlation of a question with the score on the others. Null when either does not vary. */
export function discrimination(groups: ScoreGroup[], question: number): number | null {
  const { people, total, variance } = moments(groups);
  const right = rightAnswers(groups, question);
  const own = right * (people - right);
  const withTotal = people * sumOf(groups, (group) => (group.right[question] ?? 0) * group.score) - right * total;
  const rest = variance - 2 * withTotal + own;
  return own === 0 || rest === 0 ? null : (withTotal - own) / Math.sqrt(own * rest);
}

export function concernOf(right: number, people: number, correlation: number | null): Concern | null {
  if (correlation !== null && correlation <= -0.2) return "backward";
  if (100 * right > 95 * people) return "easy";
  if (100 * right < 25 * people) return "hard";
  return correlation !== null && correlation < 0.1 ? "weak" : null;
}

/** Scores under half of the questions, then by tenths. A band also begins at the pass mark, so that none spans it. */
export function bandsOf(outOf: number, passMark: number): { from: number; to: number }[] {
  const tenths = [5, 6, 7, 8, 9].map((tenth) => Math.ceil((tenth * outOf) / 10));
  const starts = [...new Set([0, passMark, ...tenths])].sort((a, b) => a - b);
  return starts.map((from, index) => ({ from, to: (starts[index + 1] ?? outOf + 1) - 1 }));
}
