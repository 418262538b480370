export const SMALLEST_GROUP = 5;

export const QUESTIONS = { diversity: "Diversity", veteran: "Veteran", gender: "Gender" } as const;

export type Question = keyof typeof QUESTIONS;

/** People by the label of their answer. */
export type Counts = Record<string, number>;

export function totalOf(counts: Counts): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

export function addCounts(all: Counts[]): Counts {
  const sum: Counts = {};
  for (const [label, count] of all.flatMap((counts) => Object.entries(counts))) sum[label] = (sum[label] ?? 0) + count;
  return sum;
}

export function byQuestion<Value>(make: (question: Question) => Value): Record<Question, Value> {
  return { diversity: make("diversity"), veteran: make("veteran"), gender: make("gender") };
}

/**
 * The groups that may be shown beside their total. Small ones are left out, and then the next smallest, until what
 * subtraction yields is a mix of at least two groups and five people. An answer that everybody gave is each person's
 * answer, so it is left out too.
 */
export function maskCounts(counts: Counts): Counts {
  const groups = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .sort(([oneLabel, one], [otherLabel, other]) => one - other || oneLabel.localeCompare(otherLabel));
  if (groups.length < 2) return {};
  let masked = groups.filter(([, count]) => count < SMALLEST_GROUP).length;
  const recoverable = (): boolean =>
    masked < 2 || totalOf(Object.fromEntries(groups.slice(0, masked))) < SMALLEST_GROUP;
  while (masked > 0 && masked < groups.length && recoverable()) masked++;
  return Object.fromEntries(groups.slice(masked));
}

/** Cohorts wait for each other until they are this many people together. When no more can join, fewer will do. */
export function isReadyToPublish(people: number, yearIsComplete: boolean): boolean {
  return people >= (yearIsComplete ? 2 : 4) * SMALLEST_GROUP;
}
