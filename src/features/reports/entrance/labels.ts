export const ONLY_ADMITTED =
  "Only admitted people have outcomes. Nothing here shows how those who were turned away would have done, and leaving out low scores usually makes a test look less predictive than it is.";

/** Below this many people, the statistics move a lot from one class to the next. */
export const ENOUGH_TAKERS = 30;

export const CONCERNS = {
  backward: "Check the key",
  easy: "Very easy",
  hard: "Very hard",
  weak: "Separates little",
} as const;

export type Concern = keyof typeof CONCERNS;

export function formatBand({ from, to }: { from: number; to: number }): string {
  return from === to ? String(from) : `${from} to ${to}`;
}
