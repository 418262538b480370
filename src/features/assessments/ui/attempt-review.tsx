import type { ReactNode } from "react";
import type { AttemptReview, AttemptSummary, ReviewedAnswer } from "~/features/assessments/admin-schemas";
import { ATTEMPT_STATES, PUBLIC_KEY } from "~/features/assessments/labels";
import { LANGUAGES } from "~/platform/code";
import { MINUTE_MS } from "~/platform/durations";
import { CodeBlock, CodeEditor } from "~/ui/code/code-editor";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { Disclosure } from "~/ui/disclosure";
import { Facts } from "~/ui/facts";
import { openButton } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Group, Stack } from "~/ui/kit/layout";
import { Text, Title } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Tag, type Tone } from "~/ui/tag";
import { PagePreview } from "./page-preview";
import { TestRow } from "./test-results";

// The page's action handles the intents of `reviewForms`.

const STATE_TONES: Record<AttemptSummary["state"], Tone> = {
  open: "neutral",
  scoring: "warm",
  passed: "good",
  failed: "bad",
  set_aside: "neutral",
};

export function AttemptState({ attempt: { state, disputed, publicKey } }: { attempt: AttemptSummary }): ReactNode {
  return (
    <Group gap={6} component="span" display="inline-flex">
      <Tag tone={disputed ? "warm" : STATE_TONES[state]}>
        {ATTEMPT_STATES[state]}
        {disputed && ", disputed"}
      </Tag>
      {state === "passed" && publicKey && <Tag tone="warm">{PUBLIC_KEY}</Tag>}
    </Group>
  );
}

export function scoreOf({ score, outOf, soFar }: AttemptSummary): string | null {
  if (soFar) return `${soFar.score} of ${outOf} so far, with ${soFar.unscored} to score`;
  return score === null ? null : `${score} of ${outOf}`;
}

export function AttemptFacts({ attempt }: { attempt: AttemptSummary }): ReactNode {
  const { startedAt, submittedAt, deadline } = attempt;
  const minutes = submittedAt && Math.max(1, Math.round((+submittedAt - +startedAt) / MINUTE_MS));
  const ranOut = submittedAt && deadline && +submittedAt === +deadline;
  return (
    <Facts
      items={{
        Result: <AttemptState attempt={attempt} />,
        Score: scoreOf(attempt),
        "Pass mark": attempt.passMark,
        Took: minutes && `${minutes} min${ranOut ? ", until time ran out" : ""}`,
        Started: <Instant value={startedAt} />,
        Ends: !submittedAt && deadline && <Instant value={deadline} />,
      }}
    />
  );
}

/** The page's action handles the intent "dispute". */
export function Dispute({ attempt: { id: attemptId, disputed } }: { attempt: AttemptSummary }): ReactNode {
  if (!disputed) return null;
  return (
    <Notice tone="warm" title="They say that this was not them">
      <p>The result stands until you decide. Setting it aside lets them sit again at once. Either way they are told.</p>
      <Group gap="xs" mt="xs">
        <ActionButton intent="dispute" values={{ attemptId, ruling: "upheld" }}>
          Keep the result
        </ActionButton>
        <ConfirmDialog
          intent="dispute"
          values={{ attemptId, ruling: "set_aside" }}
          question="Set this attempt aside?"
          done="The attempt is set aside."
          confirmLabel="Set aside"
          destructive
          trigger={openButton("Set aside")}
        >
          It stays in their history, and no longer counts. This cannot be undone.
        </ConfirmDialog>
      </Group>
    </Notice>
  );
}

function HandScore({ attemptId, task }: { attemptId: string; task: ReviewedAnswer }): ReactNode {
  return (
    <ActionForm
      intent="score"
      values={{ attemptId, questionId: task.question.id }}
      editing={{ score: task.scoredByHand ? task.score : null }}
    >
      <Group gap="xs" align="flex-end">
        <TextField
          name="score"
          size="sm"
          w="11rem"
          inputMode="numeric"
          label="Your score, 0 to 100"
          aria-label={`Your score, 0 to 100, for question ${task.number}`}
          defaultValue={task.scoredByHand ? String(task.score) : ""}
        />
        <SubmitButton variant="default">Save score</SubmitButton>
      </Group>
    </ActionForm>
  );
}

function standingOf({ answer, tests, score, scoredByHand, question }: ReviewedAnswer): [Tone, string] {
  if (!answer) return ["neutral", "Not answered"];
  if (scoredByHand) return ["good", `Scored ${score} by hand`];
  if (question.kind === "code" && question.expectedPage) return ["warm", "Needs your score"];
  if (!tests) return ["neutral", "Not tested yet"];
  if (score === null) return ["warm", "Not run: needs your score"];
  const passed = tests.filter(({ verdict }) => verdict === "passed").length;
  return [passed === tests.length ? "good" : "bad", `${passed} of ${tests.length} tests passed`];
}

function TaskReview({ attempt, task }: { attempt: AttemptReview; task: ReviewedAnswer }): ReactNode {
  const { number, question, answer, tests } = task;
  const program = answer && "code" in answer ? answer : undefined;
  const [tone, standing] = standingOf(task);
  return (
    <Stack gap="xs" component="section" aria-label={`Question ${number}`}>
      <Group justify="space-between" gap="xs">
        <Title order={3}>
          Question {number}
          {program && ` · ${LANGUAGES[program.language]}`}
        </Title>
        <Tag tone={tone}>{standing}</Tag>
      </Group>
      <Text size="sm" c="dimmed">
        {question.prompt}
      </Text>
      {program && <CodeEditor label={`Code for question ${number}`} {...program} />}
      {program && question.kind === "code" && question.expectedPage && <PagePreview code={program.code} />}
      {tests && (
        <Disclosure label="Show the tests">
          {tests.map((result, index) => {
            const name = `Test ${index + 1}`;
            return (
              <TestRow key={name} name={name} test={{ input: result.input, output: result.expected }} result={result} />
            );
          })}
        </Disclosure>
      )}
      {program && attempt.submittedAt && <HandScore attemptId={attempt.id} task={task} />}
    </Stack>
  );
}

export function TaskReviews({ attempt }: { attempt: AttemptReview }): ReactNode {
  return (
    <Stack gap="xl">
      {attempt.answers
        .filter(({ question }) => question.kind === "code")
        .map((task) => (
          <TaskReview key={task.question.id} attempt={attempt} task={task} />
        ))}
    </Stack>
  );
}

export function ChoiceReviews({ attempt }: { attempt: AttemptReview }): ReactNode {
  return attempt.answers.map(({ number, question, answer }) => {
    if (question.kind !== "choice") return null;
    const textOf = (id: unknown): string | undefined => question.options.find((option) => option.id === id)?.text;
    const chosen = answer && "optionId" in answer ? answer.optionId : undefined;
    const right = chosen === question.rightOptionId;
    return (
      <Stack key={question.id} gap={6}>
        <Text size="sm" fw={600}>
          {number}. {question.prompt}
        </Text>
        {question.snippet && <CodeBlock>{question.snippet}</CodeBlock>}
        <Text size="sm">
          <Tag tone={right ? "good" : chosen ? "bad" : "neutral"}>
            {right ? "Right" : chosen ? "Wrong" : "Not answered"}
          </Tag>{" "}
          {textOf(chosen)}
        </Text>
        {!right && (
          <Text size="sm" c="dimmed">
            Key: {textOf(question.rightOptionId)}
          </Text>
        )}
      </Stack>
    );
  });
}

export function RetakeButton({ attempt }: { attempt: AttemptSummary }): ReactNode {
  if (attempt.retakeGrantedAt) return <Tag>New attempt granted</Tag>;
  return (
    <ConfirmDialog
      intent="retake"
      values={{ attemptId: attempt.id }}
      question={`Give ${attempt.first} a new attempt?`}
      done={`${attempt.first} can start again.`}
      confirmLabel="Grant it"
      trigger={(open) => (
        <Button variant="default" w="fit-content" onClick={open}>
          Grant a new attempt
        </Button>
      )}
    >
      They are mailed a link and can start at once.{" "}
      {attempt.submittedAt ? "This result stands until they hand in another." : "The attempt under way is set aside."}
    </ConfirmDialog>
  );
}

export function ExtraTimeForm({ candidateId, minutes }: { candidateId: string; minutes: number }): ReactNode {
  const form = useActionForm("extraTime");
  return (
    <ActionForm form={form} values={{ candidateId }} editing={{ minutes }}>
      <Group gap="xs" align="flex-end">
        <TextField
          name="minutes"
          size="sm"
          w="11rem"
          inputMode="numeric"
          label="Extra time in minutes"
          defaultValue={minutes}
        />
        <SubmitButton variant="default">Save time</SubmitButton>
      </Group>
      <Text size="sm" c="dimmed" role="status" mt={-10}>
        {form.result ? "Saved. " : ""}It is added to a hard time limit, also in an attempt under way.
      </Text>
    </ActionForm>
  );
}
