interface ShippedQuestion {
  prompt: string;
  snippet?: string;
  options: [string, string, string, string];
  /** The right option, counted from 1. */
  key: 1 | 2 | 3 | 4;
}

export interface ShippedAssessment {
  title: string;
  path: string;
  course: string;
  passMark: number;
  pages: ShippedQuestion[][];
}

export const WHAT_PRINTS = "What does this JavaScript print?";
