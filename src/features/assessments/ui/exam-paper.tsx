import { type ReactNode, useRef, useState } from "react";
import type { Answer, Question } from "~/features/assessments/schemas";
import { isWritten } from "~/platform/code";
import { plural, Trans, t } from "~/platform/macros";
import { CodeBlock, useEditorPreload } from "~/ui/code/code-editor";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { CloseOverlayButton, Overlay, OverlayPanel } from "~/ui/overlay";
import { PageTitle } from "~/ui/school";
import { useHydrated } from "~/ui/use-hydrated";
import classes from "./exam.module.css";
import { ExamProgress } from "./exam-progress";
import { type Runner, TaskAnswer } from "./task-card";

interface Answering {
  answers: Record<string, Answer>;
  give(questionId: string, answer: Answer): void;
  saved: boolean;
  runner: Runner;
  closed?: boolean;
}

function QuestionCard({
  question,
  answers,
  give,
  saved,
  runner,
  closed,
}: Answering & { question: Question }): ReactNode {
  const answer = answers[question.id];
  // An answer given before scripts have loaded could not be saved.
  const ready = useHydrated();
  return (
    <fieldset className={classes.question} disabled={!ready} inert={closed}>
      <legend>
        <span>
          <Trans>Question {question.number}</Trans>
        </span>{" "}
        {question.prompt}
      </legend>
      <div>
        {question.kind === "code" ? (
          <TaskAnswer
            task={question}
            given={answer && "code" in answer ? answer : undefined}
            saved={saved}
            runner={runner}
            onChange={(program) => give(question.id, program)}
          />
        ) : (
          <>
            {question.snippet && <CodeBlock>{question.snippet}</CodeBlock>}
            {question.options.map(({ id, text }) => (
              <label key={id} className={classes.option}>
                <input
                  type="radio"
                  name={question.id}
                  checked={Boolean(answer && "optionId" in answer && answer.optionId === id)}
                  onChange={() => give(question.id, { optionId: id })}
                />
                {text}
              </label>
            ))}
          </>
        )}
      </div>
    </fieldset>
  );
}

function isAnswered(question: Question, answer: Answer | undefined): boolean {
  if (question.kind !== "code" || !answer || !("code" in answer)) return Boolean(answer);
  return isWritten(answer.code, question.starters[answer.language]);
}

function BlanksWarning({
  numbers,
  onClose,
  onSubmit,
}: {
  numbers: number[];
  onClose(): void;
  onSubmit(): void;
}): ReactNode {
  const title = t`Submit with questions unanswered?`;
  return (
    <Overlay label={title} onClose={onClose}>
      <OverlayPanel
        title={title}
        lead={t`You have not answered ${plural({ count: numbers.length }, { one: "question", other: "questions" })} ${{ numbers: numbers.join(", ") }}. You cannot change anything after you submit.`}
      >
        <Group>
          <CloseOverlayButton>
            <Trans>Keep working</Trans>
          </CloseOverlayButton>
          <Button size="md" variant="default" onClick={onSubmit}>
            <Trans>Submit anyway</Trans>
          </Button>
        </Group>
      </OverlayPanel>
    </Overlay>
  );
}

interface ExamPaperProps extends Answering {
  title: string;
  questions: Question[];
  /** Shown in the bar that stays in view. */
  status: ReactNode;
  submitting: boolean;
  onSubmit(): void;
  /** Stands above the buttons. */
  children?: ReactNode;
}

/** An assessment page by page, for a candidate or for an admin's preview. It opens on the first blank question. */
export function ExamPaper({
  title,
  questions,
  status,
  submitting,
  onSubmit,
  children,
  ...answering
}: ExamPaperProps): ReactNode {
  const pageCount = Math.max(...questions.map((question) => question.page));
  const blanks = questions.filter((question) => !isAnswered(question, answering.answers[question.id]));
  const [page, setPage] = useState(blanks[0]?.page ?? pageCount);
  const [warning, setWarning] = useState(false);
  const heading = useRef<HTMLHeadingElement>(null);
  useEditorPreload(questions.some(({ kind }) => kind === "code"));

  function turnTo(target: number): void {
    setPage(target);
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  function submit(): void {
    setWarning(false);
    onSubmit();
  }

  const percent = Math.round(((page - 1) / pageCount) * 100);
  return (
    <div className={classes.exam}>
      <PageTitle>{title}</PageTitle>
      <h1 ref={heading} tabIndex={-1}>
        {title}
      </h1>
      <div className={classes.status}>
        <Text size="sm" fw={600}>
          <Trans>
            Page {page} of {pageCount} · {percent}%
          </Trans>
        </Text>
        {status}
        <ExamProgress percent={percent} />
      </div>
      {questions
        .filter((question) => question.page === page)
        .map((question) => (
          <QuestionCard key={question.id} question={question} {...answering} />
        ))}
      {children}
      <div className={classes.buttons}>
        {page > 1 && (
          <Button variant="default" size="md" onClick={() => turnTo(page - 1)}>
            <Trans>Previous Page</Trans>
          </Button>
        )}
        {page < pageCount ? (
          <Button key="next" size="md" ml="auto" onClick={() => turnTo(page + 1)}>
            <Trans>Next Page</Trans>
          </Button>
        ) : (
          <Button
            key="submit"
            size="md"
            ml="auto"
            busy={submitting}
            onClick={() => (blanks.length > 0 ? setWarning(true) : submit())}
          >
            <Trans>Submit</Trans>
          </Button>
        )}
      </div>
      {warning && (
        <BlanksWarning
          numbers={blanks.map(({ number }) => number)}
          onClose={() => setWarning(false)}
          onSubmit={submit}
        />
      )}
    </div>
  );
}
