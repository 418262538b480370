import type { Problem } from "~/platform/problem";

/** What every page action answers with, unless it redirects. */
export interface FormResult<Result = unknown> {
  intent?: string | undefined;
  result?: Result;
  problem?: Problem;
  /** The parts that an edit changed. */
  changed?: string[] | undefined;
  /** What was typed, to fill the form again when it was sent before scripts had loaded. */
  values?: Record<string, string>;
}
