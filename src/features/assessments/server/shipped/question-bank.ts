import type { CodeTest, Track } from "~/features/assessments/schemas";
import type { Language } from "~/platform/code";

interface ShippedChoice {
  prompt: string;
  snippet?: string;
  options: [string, string, string, string];
  /** The right option, counted from 1. */
  key: 1 | 2 | 3 | 4;
}

export interface ShippedTask {
  prompt: string;
  starters: Partial<Record<Language, string>>;
  examples: CodeTest[];
  hiddenTests: CodeTest[];
  expectedPage?: string;
}

export interface ShippedAssessment {
  title: string;
  path: string;
  course: string;
  tracks: Track[];
  passMark: number;
  pages: (ShippedChoice | ShippedTask)[][];
}

export const WHAT_PRINTS = "What does this JavaScript print?";

/** Outputs by input, each of which ends in a line break. */
export function testsOf(...pairs: [input: string, output: string][]): CodeTest[] {
  return pairs.map(([input, output]) => ({ input: `${input}\n`, output: `${output}\n` }));
}
