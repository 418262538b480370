import { IconPlayerPlay } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import type { RunResult, Task } from "~/features/assessments/schemas";
import { LANGUAGES, type Language, type Program, VERDICTS } from "~/platform/code";
import { MINUTE_MS } from "~/platform/durations";
import { LIMITS } from "~/platform/limits";
import { msg, Trans, t } from "~/platform/macros";
import { say } from "~/platform/words";
import { callApi } from "~/ui/call-api";
import { CodeEditor } from "~/ui/code/code-editor";
import { Button } from "~/ui/kit/button";
import { Select } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { PagePreview } from "./page-preview";
import { ExpectedPage, TestRow, VERDICT_HINTS, verdictTone } from "./test-results";

export interface Runner {
  url(questionId: string): string;
  /** For an admin's preview. */
  offersHiddenTests?: true;
}

type Outcome = RunResult | { message: string };

/** A run may have to wait its turn behind a whole class. */
const RUN_TIMEOUT_MS = 5 * MINUTE_MS;

const UNREACHABLE = msg`We could not reach the server. Your code is still here; check your connection and try again.`;

async function run(url: string, body: Program & { withHiddenTests: boolean }): Promise<Outcome> {
  const { result, problem } = await callApi<RunResult>("POST", url, body, { timeoutMs: RUN_TIMEOUT_MS });
  return result ?? { message: problem.code === "NOT_SENT" ? say(UNREACHABLE) : problem.message };
}

function RunPanel({ task, program, runner }: { task: Task; program: Program; runner: Runner }): ReactNode {
  const [outcome, setOutcome] = useState<Outcome | "running">();
  const result = typeof outcome === "object" && "verdict" in outcome ? outcome : undefined;
  const tests = result?.tests.map(({ input, expected }) => ({ input, output: expected })) ?? task.examples;
  async function start(withHiddenTests: boolean): Promise<void> {
    if (outcome === "running") return;
    setOutcome("running");
    setOutcome(await run(runner.url(task.id), { ...program, withHiddenTests }));
  }
  return (
    <>
      <Group gap="xs">
        <Button
          leftSection={<IconPlayerPlay size={16} aria-hidden />}
          onClick={() => start(false)}
          aria-disabled={outcome === "running"}
        >
          <Trans>Run</Trans>
        </Button>
        {runner.offersHiddenTests && (
          <Button variant="default" onClick={() => start(true)}>
            <Trans>Run hidden tests too</Trans>
          </Button>
        )}
        <Text size="sm" c="dimmed" role="status">
          {outcome === "running" && t`Running…`}
        </Text>
      </Group>
      {typeof outcome === "object" && "message" in outcome && <Notice tone="bad">{outcome.message}</Notice>}
      {result && (
        <Notice tone={verdictTone(result.verdict)} title={VERDICTS[result.verdict]}>
          {VERDICT_HINTS[result.verdict]}
        </Notice>
      )}
      {tests.map((test, index) => {
        const name =
          index < task.examples.length ? t`Example ${index + 1}` : t`Hidden test ${index + 1 - task.examples.length}`;
        return <TestRow key={name} name={name} test={test} result={result?.tests[index]} />;
      })}
    </>
  );
}

interface TaskAnswerProps {
  task: Task;
  given: Program | undefined;
  saved: boolean;
  runner: Runner;
  onChange(program: Program): void;
}

/** Changing language keeps whatever has been written, so that what is on the screen is always what is saved. */
export function TaskAnswer({ task, given, saved, runner, onChange }: TaskAnswerProps): ReactNode {
  const [chosen, setChosen] = useState(task.languages[0] ?? "javascript");
  const [tooLong, setTooLong] = useState(false);
  const starterIn = (language: Language): Program => ({ language, code: task.starters[language] ?? "" });
  const program = given ?? starterIn(chosen);
  const untouched = program.code === starterIn(program.language).code;
  function switchTo(language: Language): void {
    setChosen(language);
    if (given) onChange(untouched ? starterIn(language) : { ...given, language });
  }
  return (
    <>
      <Group gap="xs" justify="space-between" style={{ clear: "both" }}>
        {task.languages.length > 1 ? (
          <Select
            size="sm"
            aria-label={t`Language of question ${task.number}`}
            data={task.languages.map((value) => ({ value, label: LANGUAGES[value] }))}
            value={program.language}
            onChange={({ target }) => switchTo(target.value as Language)}
          />
        ) : (
          <Text size="sm" fw={600}>
            {LANGUAGES[program.language]}
          </Text>
        )}
        <Text size="xs" c="dimmed" visibleFrom="xs">
          <Trans>Tab indents. Press Escape, then Tab, to leave the editor.</Trans>
        </Text>
      </Group>
      <CodeEditor
        label={t`Code for question ${task.number}`}
        {...program}
        onTooLong={() => setTooLong(true)}
        onChange={(code) => {
          setTooLong(false);
          onChange({ ...program, code });
        }}
      />
      {tooLong && (
        <Notice tone="bad">
          <Trans>That would be too long. The limit is {LIMITS.codeBytes / 1024} KB.</Trans>
        </Notice>
      )}
      {task.expectedPage ? (
        <>
          <PagePreview code={program.code} saved={saved} />
          <ExpectedPage sketch={task.expectedPage} />
        </>
      ) : (
        <RunPanel task={task} program={program} runner={runner} />
      )}
    </>
  );
}
