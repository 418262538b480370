// The page's action handles the intents of `stepForms`.
import type { ReactNode } from "react";
import { REVIEWS_PAGE } from "~/features/admissions/labels";
import type { CaseReview, CaseStep, CaseSteps } from "~/features/admissions/steps/case-schemas";
import { isBuiltInStep, OFFER_TITLE } from "~/features/admissions/steps/kinds";
import { formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { Facts } from "~/ui/facts";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { SelectField, TextField } from "~/ui/forms/fields";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Instant } from "~/ui/instant";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { Notice } from "~/ui/notice";
import { PageButton, useMay } from "~/ui/rights";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import { Scores } from "./scores";
import type { PathStep } from "./step-path";
import { StepPath } from "./step-path";

interface ReasonDialogProps {
  button: string;
  title: string;
  label: string;
  intent: string;
  values: Record<string, string>;
}

function ReasonDialog({ button, title, label, ...form }: ReasonDialogProps): ReactNode {
  return (
    <FormDialog title={title} trigger={openButton(button, { "aria-label": title })}>
      {(close) => (
        <ActionForm {...form} onDone={close}>
          <TextareaField name="reason" label={label} rows={2} data-autofocus />
          <SubmitButton>{button}</SubmitButton>
        </ActionForm>
      )}
    </FormDialog>
  );
}

const FINDING_WORDS = {
  stop: "Stopped by",
  flag: "Does not meet",
  unknown: "Could not be checked against",
  changed: "An earlier application of theirs was stopped by",
};

export function Findings({ findings, decides }: Pick<CaseSteps, "findings"> & { decides: boolean }): ReactNode {
  return findings.map(({ id, name, effect, overruled }) => (
    <Notice key={id} tone={overruled ? "neutral" : "warm"} title={`${FINDING_WORDS[effect]} “${name}”`}>
      {overruled ? (
        <p>
          Overruled{overruled.by && ` by ${overruled.by}`}: {overruled.reason}
        </p>
      ) : (
        decides && (
          <Group mt={6}>
            <ReasonDialog
              button="Overrule"
              title={`Overrule ${name}`}
              label="Reason"
              intent="overrule"
              values={{ id }}
            />
          </Group>
        )
      )}
    </Notice>
  ));
}

const DOCUMENT_TAGS = {
  missing: ["Not sent", "neutral"],
  sent: ["To check", "warm"],
  accepted: ["Accepted", "good"],
  returned: ["Asked again", "neutral"],
} as const;

function Documents({ documents, acts }: Pick<CaseStep, "documents"> & { acts: boolean }): ReactNode {
  const opens = useMay()("admissions.decide");
  return (
    <Lines label="Documents">
      {documents.map(({ id, label, state, reason }) => (
        <Line
          key={id ?? label}
          detail={reason}
          title={
            id && opens ? (
              <a href={`/api/v1/admission-documents/${id}/file`} target="_blank" rel="noreferrer">
                {label}
              </a>
            ) : (
              label
            )
          }
        >
          <Tag tone={DOCUMENT_TAGS[state][1]}>{DOCUMENT_TAGS[state][0]}</Tag>
          {id && acts && state !== "accepted" && (
            <ActionButton intent="check" values={{ id, state: "accepted" }} primary={state === "sent"}>
              Accept
            </ActionButton>
          )}
          {id && acts && state !== "returned" && (
            <ReasonDialog
              button="Ask again"
              title={`Ask again for ${label}`}
              label="What they are told is wrong with it"
              intent="check"
              values={{ id, state: "returned" }}
            />
          )}
        </Line>
      ))}
    </Lines>
  );
}

function Reviews({ step, caseId, acts }: { step: CaseStep; caseId: string; acts: boolean }): ReactNode {
  const { reviews, reviewersLacking, assignable } = step;
  const toolsFor = ({ id, own }: CaseReview): ReactNode => (
    <>
      {own && (
        <PageButton to={`${REVIEWS_PAGE}/${id}`} size="xs">
          Score
        </PageButton>
      )}
      {acts && (
        <ActionButton intent="unassign" values={{ id }}>
          Take back
        </ActionButton>
      )}
    </>
  );
  return (
    <>
      {reviews.length > 0 && <Scores reviews={reviews} toolsFor={toolsFor} />}
      {reviewersLacking > 0 && <Text size="sm">Reviewers still to be assigned: {reviewersLacking}.</Text>}
      {acts && assignable.length > 0 && (
        <Group>
          <FormDialog title="Assign a reviewer" trigger={openButton("Assign a reviewer")}>
            {(close) => (
              <ActionForm
                intent="assign"
                values={{ id: caseId, stepId: step.id }}
                done="They have been told."
                onDone={close}
              >
                <SelectField
                  name="reviewerId"
                  label="Reviewer"
                  options={assignable.map(({ id, name }) => ({ value: id, label: name }))}
                />
                <SubmitButton>Assign</SubmitButton>
              </ActionForm>
            )}
          </FormDialog>
        </Group>
      )}
    </>
  );
}

interface CaseStepsProps {
  caseId: string;
  steps: CaseStep[];
  /** The reader decides, and the case is underway. */
  acts: boolean;
  meetingsAt(stepId: string): ReactNode;
}

export function CaseStepList({ caseId, steps, acts, meetingsAt }: CaseStepsProps): ReactNode {
  function asideOf(step: CaseStep): ReactNode {
    const [{ progress, title }, values] = [step, { id: caseId, stepId: step.id }];
    if (progress === "skipped" || progress === "predated")
      return (
        <Group gap="xs">
          <Tag>{progress === "skipped" ? "Excused" : "Added after they had passed here"}</Tag>
          {acts && (
            <ActionButton intent="unskip" values={values}>
              Ask for it
            </ActionButton>
          )}
        </Group>
      );
    return (
      acts &&
      progress === "current" &&
      !isBuiltInStep(step) && (
        <ReasonDialog button="Excuse" title={`Excuse from ${title}`} label="Reason" intent="skip" values={values} />
      )
    );
  }
  const path = steps.map((step): PathStep => {
    const { id, kind, progress, documents, reason } = step;
    return {
      ...{
        id,
        title: step.title,
        aside: asideOf(step),
        progress: progress === "current" || progress === "ahead" ? progress : "done",
      },
      children: (
        <>
          {reason && (
            <Text size="sm" c="dimmed">
              {reason}
            </Text>
          )}
          {kind === "documents" && (progress === "current" || documents.some((one) => one.id)) && (
            <Documents documents={documents} acts={acts} />
          )}
          {kind === "review" && <Reviews step={step} caseId={caseId} acts={acts} />}
          {meetingsAt(id)}
        </>
      ),
    };
  });
  return <StepPath steps={path} />;
}

export function OfferPanel({
  offer,
  signed,
  decides,
}: Pick<CaseSteps, "signed"> & {
  offer: NonNullable<CaseSteps["offer"]>;
  decides: boolean;
}): ReactNode {
  const { id, open, lapsed, lastDay, acceptedAt } = offer;
  return (
    <Panel
      title={OFFER_TITLE}
      aside={
        <Tag tone={acceptedAt ? "good" : open ? "warm" : "neutral"}>
          {acceptedAt ? "Accepted" : open ? "Not accepted yet" : lapsed ? "Lapsed" : "Ended"}
        </Tag>
      }
    >
      <Facts
        items={{
          "Last day": !acceptedAt && (lastDay ? formatDate(lastDay) : "None"),
          Accepted: acceptedAt && <Instant value={acceptedAt} />,
          Agreement:
            signed.length > 0 &&
            signed.map((one) => (
              <div key={one.id}>
                <a href={`/api/v1/seat-acceptances/${one.id}/agreement`}>Signed as {one.name}</a> on{" "}
                <Instant value={one.at} as="date" />
              </div>
            )),
        }}
      />
      {open && decides && (
        <Group gap="xs">
          <FormDialog title="Change the last day" trigger={openButton("Change the last day")}>
            {(close) => (
              <ActionForm intent="lastDay" values={{ id }} onDone={close}>
                <TextField
                  name="lastDay"
                  type="date"
                  label="Last day"
                  description="Empty for none. They are told of a change."
                  defaultValue={lastDay ?? ""}
                />
                <SubmitButton>Save</SubmitButton>
              </ActionForm>
            )}
          </FormDialog>
          <ConfirmDialog
            question="Record the seat as accepted?"
            confirmLabel="Record it"
            done="The seat is accepted."
            intent="accepted"
            values={{ id }}
            trigger={openButton("They accepted another way")}
          >
            They are then not asked to sign here. Keep any paper that they signed on their record.
          </ConfirmDialog>
        </Group>
      )}
    </Panel>
  );
}
