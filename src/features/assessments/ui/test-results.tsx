import type { ReactNode } from "react";
import type { CodeTest, TestResult } from "~/features/assessments/schemas";
import { CODE_LIMITS, VERDICTS, type Verdict } from "~/platform/code";
import { msg, t } from "~/platform/macros";
import { worded } from "~/platform/words";
import { Tag, type Tone } from "~/ui/tag";
import classes from "./exam.module.css";

export function verdictTone(verdict: Verdict): Tone {
  return verdict === "passed" ? "good" : verdict === "not_run" ? "neutral" : "bad";
}

export const VERDICT_HINTS: Record<Verdict, string> = worded({
  passed: msg`Your code passes these examples. More tests run after you submit.`,
  failed: msg`Your code ran, but printed something else. Print only the answer: a prompt for input counts as output too.`,
  error: msg`Your code did not compile, or stopped with an error.`,
  time_limit: msg`Your code was stopped after a few seconds. Look for a loop that never ends.`,
  memory_limit: msg`Your code asked for more than ${CODE_LIMITS.memoryMegabytes} MB of memory.`,
  output_limit: msg`Your code printed more than ${CODE_LIMITS.outputBytes / 1024} KB. Look for a print inside a loop.`,
  not_run: msg`This language cannot be run here. Your answer is kept all the same, and a person will score it.`,
});

function Sample({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <div>
      <span>{label}</span>
      <pre tabIndex={text.length > 200 || text.split("\n").length > 9 ? 0 : undefined}>
        {text.replace(/\n$/, "") || " "}
      </pre>
    </div>
  );
}

/** A test, and how a run of it went if there was one. */
export function TestRow({
  name,
  test,
  result,
}: {
  name: string;
  test: CodeTest;
  result?: TestResult | undefined;
}): ReactNode {
  return (
    <div className={classes.test}>
      <strong>
        {name} {result && <Tag tone={verdictTone(result.verdict)}>{VERDICTS[result.verdict]}</Tag>}
      </strong>
      <Sample label={t`Input`} text={test.input} />
      <Sample label={t`Expected output`} text={test.output} />
      {result && result.verdict !== "not_run" && result.verdict !== "passed" && (
        <Sample label={t`Actual output`} text={result.output} />
      )}
    </div>
  );
}

export function ExpectedPage({ sketch }: { sketch: string }): ReactNode {
  return (
    <div className={classes.test}>
      <Sample label={t`Expected output`} text={sketch} />
    </div>
  );
}
