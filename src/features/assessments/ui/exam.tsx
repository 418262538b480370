import { Button, Progress, Text } from "@mantine/core";
import { IconCloudCheck, IconCloudOff, IconCloudUp, type TablerIcon } from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Attempt, Question } from "~/features/assessments/schemas";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { PageTitle } from "~/ui/school";
import { Notice } from "~/ui/surfaces";
import { useHydrated } from "~/ui/use-hydrated";
import { createAnswerSaver, type SaveState } from "./answer-saver";
import classes from "./exam.module.css";

const SAVE_STATES: Record<SaveState, [TablerIcon, string]> = {
  saved: [IconCloudCheck, "All answers saved"],
  saving: [IconCloudUp, "Saving…"],
  retrying: [IconCloudOff, "Not saved yet. Retrying…"],
  closed: [IconCloudOff, "This attempt is closed"],
};

function QuestionCard({
  question,
  chosen,
  onChoose,
}: {
  question: Question;
  chosen: string | undefined;
  onChoose(optionId: string): void;
}): ReactNode {
  // A choice made before scripts have loaded could not be saved.
  const ready = useHydrated();
  return (
    <fieldset className={classes.question} disabled={!ready}>
      <legend>
        <span>Question {question.number}</span> {question.prompt}
      </legend>
      {question.snippet && <pre>{question.snippet}</pre>}
      {question.options.map(({ id, text }) => (
        <label key={id}>
          <input type="radio" name={question.id} checked={chosen === id} onChange={() => onChoose(id)} />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

function useWarningBeforeLeaving(unsaved: boolean): void {
  useEffect(() => {
    if (!unsaved) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [unsaved]);
}

export function Exam({ attempt: { id, title, questions } }: { attempt: Attempt }): ReactNode {
  const form = useActionForm();
  const [chosen, setChosen] = useState(() =>
    Object.fromEntries(questions.map((question) => [question.id, question.answer?.optionId])),
  );
  const [saveState, setSaveState] = useState<SaveState>("saved");
  const [saver] = useState(() =>
    createAnswerSaver(id, Math.max(...questions.map(({ revision = 0 }) => revision)), setSaveState),
  );
  const pageCount = Math.max(...questions.map((question) => question.page));
  const unanswered = questions.filter((question) => !chosen[question.id]);
  const [page, setPage] = useState(unanswered[0]?.page ?? pageCount);
  const [submitOnceSaved, setSubmitOnceSaved] = useState(false);
  const heading = useRef<HTMLHeadingElement>(null);
  const unsaved = saveState === "saving" || saveState === "retrying";
  useWarningBeforeLeaving(unsaved);

  useEffect(() => {
    if (!submitOnceSaved || unsaved) return;
    setSubmitOnceSaved(false);
    form.element.current?.requestSubmit();
  }, [submitOnceSaved, unsaved, form.element]);

  function turnTo(target: number): void {
    setPage(target);
    setSubmitOnceSaved(false);
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  function choose(questionId: string, optionId: string): void {
    setChosen((before) => ({ ...before, [questionId]: optionId }));
    saver.save(questionId, optionId);
  }

  const [SaveIcon, saveLabel] = SAVE_STATES[saveState];
  const percent = Math.round(((page - 1) / pageCount) * 100);
  return (
    <div className={classes.exam}>
      <PageTitle>{title}</PageTitle>
      <h1 ref={heading} tabIndex={-1}>
        {title}
      </h1>
      <div className={classes.status}>
        <Text size="sm" fw={600}>
          Page {page} of {pageCount} · {percent}%
        </Text>
        <span role="status" data-state={saveState}>
          <SaveIcon size={18} aria-hidden /> {saveLabel}
        </span>
        <Progress
          value={percent}
          size="sm"
          color="var(--accent)"
          transitionDuration={25 * 65}
          aria-label="Assessment progress"
        />
      </div>
      {questions
        .filter((question) => question.page === page)
        .map((question) => (
          <QuestionCard
            key={question.id}
            question={question}
            chosen={chosen[question.id]}
            onChoose={(optionId) => choose(question.id, optionId)}
          />
        ))}
      {page === pageCount && unanswered.length > 0 && (
        <Notice tone="warm" title={`${unanswered.length} of ${questions.length} not answered`}>
          {unanswered.length === 1 ? "Question" : "Questions"} {unanswered.map(({ number }) => number).join(", ")}. You
          may still submit; a blank counts as wrong.
        </Notice>
      )}
      <ActionForm
        form={form}
        values={{ id }}
        beforeSubmit={() => {
          setSubmitOnceSaved(unsaved);
          return !unsaved;
        }}
      >
        <div className={classes.buttons}>
          {page > 1 && (
            <Button variant="default" size="md" onClick={() => turnTo(page - 1)}>
              Previous Page
            </Button>
          )}
          {page < pageCount ? (
            <Button size="md" ml="auto" onClick={() => turnTo(page + 1)}>
              Next Page
            </Button>
          ) : (
            <SubmitButton size="md" ml="auto" loading={form.pending || submitOnceSaved}>
              Submit
            </SubmitButton>
          )}
        </div>
      </ActionForm>
    </div>
  );
}
