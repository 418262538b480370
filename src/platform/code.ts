import { msg } from "~/platform/macros";
import { worded } from "./words";

/** @english */
export const LANGUAGES = { javascript: "JavaScript", python: "Python", java: "Java" } as const;

export type Language = keyof typeof LANGUAGES;

export interface Program {
  language: Language;
  code: string;
}

export const CODE_LIMITS = {
  /** The JVM and its compiler of hot loops run on this clock too. */
  cpuSeconds: { javascript: 3, python: 3, java: 5 },
  /** For a program that sleeps or waits, and so uses no processor time. */
  idleSeconds: 15,
  memoryMegabytes: 128,
  /** At least. */
  nestedCalls: 10_000,
  outputBytes: 64 * 1024,
} as const;

export const VERDICTS = worded({
  passed: msg`Passed`,
  failed: msg`Wrong output`,
  error: msg`Error`,
  time_limit: msg`Time limit exceeded`,
  memory_limit: msg`Memory limit exceeded`,
  output_limit: msg`Output limit exceeded`,
  not_run: msg`Not run`,
});

export type Verdict = keyof typeof VERDICTS;

/** How one run of a program ended. `ok` says nothing about whether its output is right. */
export interface Execution {
  outcome: "ok" | Exclude<Verdict, "passed" | "failed">;
  stdout: string;
  stderr: string;
}

/** Whether there is more than the starter. Spaces do not count, since Tab indents on its way through the editor. */
export function isWritten(code: string, starter = ""): boolean {
  const [written, given] = [code, starter].map((text) => text.replace(/\s/g, ""));
  return written !== "" && written !== given;
}
