import { type ReactNode, useId, useState } from "react";
import type { FeedbackDraft, FeedbackForm as FeedbackPage, Ratings } from "~/features/interviews/feedback/schemas";
import { DECISIONS, MAX_COMMENTS, MAX_RATING, RATINGS } from "~/features/interviews/labels";
import { Autosaver } from "~/ui/autosaver";
import { callApi } from "~/ui/call-api";
import { ActionForm, SubmitButton, useFormState } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Caption } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { useStore } from "~/ui/store";
import { useLeaveWarning } from "~/ui/use-leave-warning";
import classes from "./feedback.module.css";

const TOWARD_ZERO = ["Home", "ArrowLeft", "ArrowDown", "0"];

interface RatingSliderProps {
  name: keyof Ratings;
  value: number | undefined;
  onRate(value: number): void;
}

/** It rests at 0, but has no name, and so is not sent, until it is used. */
function RatingSlider({ name, value, onRate }: RatingSliderProps): ReactNode {
  const id = useId();
  const { error: refusal } = useFormState().field(name);
  const rated = value !== undefined;
  const error = !rated && refusal;
  const rate = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => onRate(Number(currentTarget.value));
  return (
    <div className={classes.rating}>
      <label htmlFor={id}>{RATINGS[name]}</label>
      <input
        id={id}
        name={rated ? name : undefined}
        type="range"
        min={0}
        max={MAX_RATING}
        value={value ?? 0}
        aria-valuetext={rated ? `${value} of ${MAX_RATING}` : "Not rated"}
        aria-invalid={Boolean(error)}
        aria-describedby={error ? `${id}-error` : undefined}
        onChange={rate}
        // Choosing 0 moves nothing, so no change is reported.
        onClick={rate}
        onKeyDown={({ key }) => !rated && TOWARD_ZERO.includes(key) && onRate(0)}
      />
      <span aria-hidden>
        {rated ? (
          <>
            <strong>{value}</strong> / {MAX_RATING}
          </>
        ) : (
          "Not rated"
        )}
      </span>
      {error && (
        <Caption kind="error" of={id}>
          {error}
        </Caption>
      )}
    </div>
  );
}

interface DecisionFieldsProps {
  page: FeedbackPage;
  draft: FeedbackDraft;
  onEdit(changes: FeedbackDraft): void;
}

function DecisionFields({ page: { leads, hrUsers, nextRound }, draft, onEdit }: DecisionFieldsProps): ReactNode {
  const { finalDecision } = draft;
  return (
    <>
      <ChoiceField
        name="finalDecision"
        label={leads ? "Final decision" : "Your recommendation"}
        options={optionsOf(DECISIONS)}
        initial={finalDecision && [finalDecision]}
        onChoose={(value) => onEdit({ finalDecision: DECISIONS.find((decision) => decision === value) })}
      />
      {leads && finalDecision === "Pending" && (
        <TextField
          name="newMeeting"
          type="date"
          label="Schedule a new meeting"
          description="The candidate is invited to pick a time from this day on, in the same hours. Leave it empty to decide later."
          {...nextRound}
          defaultValue={draft.newMeeting}
          onChange={({ target }) => onEdit({ newMeeting: target.value })}
        />
      )}
      {leads && finalDecision === "Accepted" && hrUsers.length > 0 && (
        <SelectField
          name="hrUserId"
          label="HR manager"
          description="They can make the offer, and they send the documents."
          placeholder={null}
          options={[
            ...hrUsers.map(({ id, name }) => ({ value: id, label: name })),
            { value: "", label: "Nobody, I will do it myself" },
          ]}
          defaultValue={draft.hrUserId}
          onChange={({ target }) => onEdit({ hrUserId: target.value })}
        />
      )}
      {leads && finalDecision === "Accepted" && hrUsers.length === 0 && (
        <Text size="sm" c="dimmed">
          Your company has no HR user, so the offer and the documents are with you.
        </Text>
      )}
    </>
  );
}

function draftSaver({ interview, draft: saved }: FeedbackPage): Autosaver<FeedbackDraft> {
  const path = `interviews/${interview.id}/feedback/draft`;
  return new Autosaver(saved, async (draft) => (await callApi("PUT", path, { draft })).problem);
}

function draftStatus({ problem, unsaved, value: draft }: Autosaver<FeedbackDraft>): string {
  if (problem) return `Draft not saved. ${problem.message}`;
  if (unsaved) return "Saving…";
  return Object.values(draft).some((answer) => answer !== undefined) ? "Draft saved" : "A draft is kept as you go.";
}

/** The page's action handles the intent "feedback". */
export function FeedbackForm({ page }: { page: FeedbackPage }): ReactNode {
  const { id } = page.interview;
  const [saver] = useState(() => draftSaver(page));
  useStore(saver);
  useLeaveWarning(saver.unsaved);
  const draft = saver.value;
  const edit = (changes: FeedbackDraft): void => saver.edit({ ...saver.value, ...changes });
  return (
    <ActionForm intent="feedback" values={{ id }}>
      {(Object.keys(RATINGS) as (keyof Ratings)[]).map((name) => (
        <RatingSlider key={name} name={name} value={draft[name]} onRate={(value) => edit({ [name]: value })} />
      ))}
      <TextareaField
        name="optionalComments"
        label="Comments (optional)"
        rows={4}
        maxLength={MAX_COMMENTS}
        defaultValue={draft.optionalComments}
        onChange={({ target }) => edit({ optionalComments: target.value })}
      />
      <DecisionFields page={page} draft={draft} onEdit={edit} />
      <Group>
        <SubmitButton size="md">Submit feedback</SubmitButton>
        <Text size="sm" c={saver.problem ? "var(--danger)" : "dimmed"} role={saver.problem && "status"}>
          {draftStatus(saver)}
        </Text>
      </Group>
    </ActionForm>
  );
}

/** For a decision that was left pending. The page's action handles the intent "decision". */
export function DecisionForm({ page }: { page: FeedbackPage }): ReactNode {
  const [draft, setDraft] = useState<FeedbackDraft>({});
  return (
    <ActionForm intent="decision" values={{ id: page.interview.id }}>
      <DecisionFields page={page} draft={draft} onEdit={(changes) => setDraft({ ...draft, ...changes })} />
      <SubmitButton w="fit-content">Save decision</SubmitButton>
    </ActionForm>
  );
}
