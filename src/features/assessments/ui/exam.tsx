import { IconClock, IconCloudCheck, IconCloudOff, IconCloudUp, IconUser, type TablerIcon } from "@tabler/icons-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Attempt } from "~/features/assessments/schemas";
import { msg, Trans, t } from "~/platform/macros";
import { formatCountdown } from "~/platform/time";
import { worded } from "~/platform/words";
import { ActionForm, useActionForm } from "~/ui/forms/action-form";
import { Notice } from "~/ui/notice";
import { useLeaveWarning } from "~/ui/use-leave-warning";
import type { SaveState } from "./answer-saver";
import { ExamPaper } from "./exam-paper";
import { useAttempt } from "./use-attempt";

const SAVE_STATES: Record<SaveState, [TablerIcon, string]> = worded({
  saved: [IconCloudCheck, msg`All answers saved`],
  saving: [IconCloudUp, msg`Saving…`],
  retrying: [IconCloudOff, msg`Not saved yet. Retrying…`],
  closed: [IconCloudOff, msg`This attempt is closed`],
});

const WARN_SECONDS = 5 * 60;

function Countdown({ secondsLeft }: { secondsLeft: number }): ReactNode {
  const urgent = secondsLeft <= WARN_SECONDS;
  return (
    <span data-urgent={urgent || undefined}>
      <IconClock size={18} aria-hidden />
      <span role="timer" aria-label={t`Time left`}>
        {formatCountdown(secondsLeft)}
      </span>
      <span role="alert">{urgent && (secondsLeft > 0 ? t`Time is nearly up` : t`Time is up`)}</span>
    </span>
  );
}

export function Exam({ attempt, name }: { attempt: Attempt; name: string | null }): ReactNode {
  const form = useActionForm();
  const { answers, give, saveState, hurry, secondsLeft, timeIsUp } = useAttempt(attempt);
  const [wantsToSubmit, setWantsToSubmit] = useState(false);
  const unsaved = saveState === "saving" || saveState === "retrying";
  const over = timeIsUp || saveState === "closed";
  useLeaveWarning(unsaved);

  // Handing in waits for the last answer to be saved.
  useEffect(() => {
    if (unsaved || !(wantsToSubmit || over)) return;
    setWantsToSubmit(false);
    form.element.current?.requestSubmit();
  }, [wantsToSubmit, over, unsaved, form.element]);

  const [SaveIcon, saveLabel] = SAVE_STATES[saveState];
  return (
    <ExamPaper
      title={attempt.title}
      questions={attempt.questions}
      answers={answers}
      give={give}
      saved={saveState === "saved"}
      closed={over || secondsLeft === 0}
      runner={{ url: (questionId) => `/api/v1/attempts/${attempt.id}/answers/${questionId}/run` }}
      submitting={form.pending || wantsToSubmit}
      onSubmit={() => {
        setWantsToSubmit(true);
        hurry();
      }}
      status={
        <>
          {" "}
          {name && (
            <span>
              <IconUser size={18} aria-hidden /> {name}
            </span>
          )}
          {secondsLeft !== undefined && <Countdown secondsLeft={secondsLeft} />}
          <span role="status" data-urgent={saveState === "retrying" || saveState === "closed" || undefined}>
            <SaveIcon size={18} aria-hidden /> {saveLabel}
          </span>
        </>
      }
    >
      {secondsLeft === 0 && (
        <Notice tone="warm">
          <Trans>Every answer that was saved is being handed in.</Trans>
          {saveState === "retrying" && ` ${t`Your latest ones have not reached us. Please reconnect.`}`}
        </Notice>
      )}
      <ActionForm form={form} values={{ id: attempt.id }} />
    </ExamPaper>
  );
}
