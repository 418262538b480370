import { availableParallelism } from "node:os";
import PQueue from "p-queue";
import type { Execution, Language, Program } from "~/platform/code";
import { MINUTE_MS } from "~/platform/durations";
import { refusal } from "~/platform/server/errors";
import { findOnPath } from "~/platform/server/system-packages";
import { RUNTIMES } from "./runtimes";

const MAX_WAITING = 40;

const PROBES: Record<Language, string> = {
  javascript: 'console.log("ready")',
  python: 'print("ready")',
  java: 'class Main { public static void main(String[] args) { System.out.println("ready"); } }',
};

const NOT_RUN: Execution = { outcome: "not_run", stdout: "", stderr: "" };

export interface Sandbox {
  canRun(language: Language): Promise<boolean>;
  /** One execution per input. Somebody who is `waiting` goes first, and hears of the first crash or limit at once. */
  run(program: Program, inputs: string[], mode: "waiting" | "background"): Promise<Execution[]>;
}

/** The only way in which submitted code runs. `bubblewrap` is that program's path, if it is not on the PATH. */
export function createSandbox(bubblewrap: string | undefined): Sandbox {
  const queue = new PQueue({ concurrency: Math.min(8, availableParallelism()) });
  const probes = new Map<Language, Promise<boolean>>();
  const prepare = ({ language, code }: Program) =>
    RUNTIMES[language](code, bubblewrap ?? findOnPath("bwrap") ?? "/usr/bin/bwrap");

  /** Tried for real: a program may be installed and still be barred, as in many containers. */
  async function probe(language: Language): Promise<boolean> {
    const { stdout } = await prepare({ language, code: PROBES[language] })
      .then((execute) => execute(""))
      .catch(() => NOT_RUN);
    // It may be installed while we run.
    if (stdout !== "ready\n") setTimeout(() => probes.delete(language), MINUTE_MS).unref();
    return stdout === "ready\n";
  }

  function canRun(language: Language): Promise<boolean> {
    const known = probes.get(language) ?? probe(language);
    probes.set(language, known);
    return known;
  }

  return {
    canRun,
    async run(program, inputs, mode) {
      if (!(await canRun(program.language))) return inputs.map(() => NOT_RUN);
      if (mode === "waiting" && queue.size >= MAX_WAITING) {
        throw refusal(
          429,
          "TOO_MANY_REQUESTS",
          "Many people are running code right now. Please try again in a moment.",
        );
      }
      async function work(): Promise<Execution[]> {
        const execute = await prepare(program);
        const executions: Execution[] = [];
        for (const input of inputs) {
          const stopped = mode === "waiting" && executions.some(({ outcome }) => outcome !== "ok");
          executions.push(stopped ? NOT_RUN : await execute(input));
        }
        return executions;
      }
      return queue.add(work, { priority: mode === "waiting" ? 1 : 0 });
    },
  };
}
