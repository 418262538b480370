import { msg } from "~/platform/macros";

export const ALREADY_TAKEN = msg`You have already taken the exam`;

export const TRACKS = { standard: "Standard", bootcamp: "Bootcamp graduates" } as const;

export const ATTEMPT_STATES = {
  open: "Under way",
  scoring: "Waiting for scores",
  passed: "Passed",
  failed: "Did not pass",
  set_aside: "Set aside",
} as const;

/** Where tasks count, one with at least this score counts as a right answer. */
export const TASK_PASS_SCORE = 70;

export const PREVIEW_FRAME = "/page-preview";

export const TASKS_COUNT = msg`A coding task counts as a right answer with a score of ${TASK_PASS_SCORE} or more out of 100.`;

export const reviewPath = (attemptId: string): string => `/admin/admissions/attempts/${attemptId}`;

export const PUBLIC_KEY = "Public answer key";

export const MOST_OPTIONS = 8;
