import { type ReactNode, useState } from "react";
import type { Cohort } from "~/features/school/schemas";
import { cohortOptions } from "~/features/school/ui/cohort-options";
import { TO_GRADUATE } from "~/features/training/attendance/rules";
import { ENROLMENT_STATUSES, REFUND_DECISIONS } from "~/features/training/labels";
import type { EndingResults, Seat } from "~/features/training/roster-schemas";
import { dateIn, formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { confirmDone } from "~/ui/confirmations";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { CheckboxField, optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { Group, Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { useMay } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { Tag, type Tone } from "~/ui/tag";

// The page's action handles the intents "end", "move", "unmove", "reopen" and "refund".

const TONES: Partial<Record<Seat["status"], Tone>> = { enrolled: "good", graduated: "good" };

export function EnrolmentTag({ status }: Pick<Seat, "status">): ReactNode {
  return <Tag tone={TONES[status]}>{ENROLMENT_STATUSES[status]}</Tag>;
}

const CHANGES = {
  move: ["Move", "Their grades go with them, and they are mailed the new dates."],
  deferred: [
    "Defer",
    "This frees the seat. Their admission and grades stand, and you can seat them in a later cohort.",
  ],
  withdrawn: [
    "Withdraw",
    "This frees the seat, hides their profile, cancels their interviews and suspends them in Moodle.",
  ],
  graduated: ["Graduate", ""],
  not_completed: ["Not completed", "They stayed to the end without graduating."],
} as const;

type Change = keyof typeof CHANGES;

interface EndingFormProps {
  status: Exclude<Change, "move">;
  cohort: Seat["cohort"];
  submitLabel: string;
  onDone(ended: number): void;
  /** Fields named `enrolmentIds`. */
  children: ReactNode;
}

export function EndingForm({ status, cohort, submitLabel, onDone, children }: EndingFormProps): ReactNode {
  const form = useActionForm<EndingResults>("end");
  const today = dateIn(new Date(), useSchool().timeZone);
  const atTheEnd = (status === "graduated" || status === "not_completed") && cohort.endsOn < today;
  const skipped = form.result?.skipped ?? [];
  const may = useMay();
  function finish(): void {
    if (skipped.length > 0) return;
    confirmDone(`Recorded: ${ENROLMENT_STATUSES[status].toLowerCase()}.`);
    onDone(form.result?.ended ?? 0);
  }
  return (
    <ActionForm form={form} values={{ status }} done="" onDone={finish}>
      {skipped.length > 0 && (
        <Notice tone="bad" title="Not changed">
          {skipped.map(({ id, name, because }) => (
            <p key={id}>
              {name}: {because}
            </p>
          ))}
        </Notice>
      )}
      {children}
      <TextField
        key={String(atTheEnd)}
        name="on"
        label="Day"
        type="date"
        defaultValue={atTheEnd ? cohort.endsOn : today}
      />
      {status !== "graduated" && (
        <TextField name="reason" label="Reason (optional, for staff only)" autoComplete="off" />
      )}
      {status === "withdrawn" && may("payments.manage") && !cohort.isFree && <RefundField cohort={cohort} />}
      {status === "graduated" && may("hiring.manage") && (
        <CheckboxField
          name="makeAvailable"
          label="Make available to employers, if they have consented"
          defaultChecked
        />
      )}
      {skipped.some(({ because }) => because.startsWith(TO_GRADUATE)) && (
        <CheckboxField name="despiteShortfalls" label="Graduate them all the same" />
      )}
      <CheckboxField name="notify" label="Tell them by email" defaultChecked />
      <SubmitButton size="md" color={status === "withdrawn" ? "red" : undefined}>
        {submitLabel}
      </SubmitButton>
    </ActionForm>
  );
}

function RefundField({ cohort, refund }: Pick<Seat, "cohort" | "refund">): ReactNode {
  return (
    <SelectField
      name="refund"
      label="Refund"
      description={`The last refund date is ${formatDate(cohort.lastRefundOn)}. This records your decision and moves no money.`}
      placeholder={null}
      options={optionsOf(REFUND_DECISIONS)}
      defaultValue={refund ?? undefined}
    />
  );
}

interface ActionsProps {
  seat: Seat;
  name: string;
  /** The cohorts that anybody could move to. */
  cohorts: Cohort[];
}

function MoveForm({ seat, cohorts, onDone }: ActionsProps & { onDone(): void }): ReactNode {
  const others = cohorts.filter(
    ({ id, course, phase }) => course === seat.course && id !== seat.cohort.id && phase !== "finished",
  );
  if (others.length === 0)
    return (
      <Notice>
        You have no other cohort of this program that is running or to come. An admin can add one, or move them to
        another campus.
      </Notice>
    );
  return (
    <ActionForm intent="move" done="They are in their new cohort." values={{ enrolmentId: seat.id }} onDone={onDone}>
      <SelectField name="cohortId" label="New cohort" options={cohortOptions(others)} />
      <SubmitButton size="md">Move</SubmitButton>
    </ActionForm>
  );
}

function ChangeForm(props: ActionsProps & { onDone(): void }): ReactNode {
  const { seat, onDone } = props;
  const [change, setChange] = useState<Change>();
  const options = Object.entries(CHANGES).map(([value, [label]]) => ({ value, label }));
  return (
    <Stack>
      <ActionForm>
        <ChoiceField
          name="change"
          label="What happens?"
          options={options}
          onChoose={(value) => setChange(value as Change)}
        />
      </ActionForm>
      {change && CHANGES[change][1] && <Text size="sm">{CHANGES[change][1]}</Text>}
      {change === "move" && <MoveForm {...props} />}
      {change && change !== "move" && (
        <EndingForm
          status={change}
          cohort={seat.cohort}
          submitLabel={change === "not_completed" ? "Save" : CHANGES[change][0]}
          onDone={onDone}
        >
          <input type="hidden" name="enrolmentIds" value={seat.id} />
        </EndingForm>
      )}
    </Stack>
  );
}

export function EnrolmentActions(props: ActionsProps): ReactNode {
  const { seat, name } = props;
  const button = (label: string) => openButton(label, { "aria-label": `${label}: ${name}` });
  const values = { enrolmentId: seat.id };
  const may = useMay();
  const refund = seat.status === "withdrawn" && !seat.cohort.isFree && may("payments.manage") && (
    <FormDialog title={`Refund for ${name}`} trigger={button("Refund")}>
      {(close) => (
        <ActionForm intent="refund" values={values} onDone={close}>
          <RefundField {...seat} />
          <SubmitButton size="md">Save</SubmitButton>
        </ActionForm>
      )}
    </FormDialog>
  );
  if (!may("seats.manage")) return refund;
  if (seat.status === "enrolled") {
    return (
      <Group gap="xs">
        <FormDialog title={`${name} in ${seat.cohort.name}`} trigger={button("Change")}>
          {(close) => <ChangeForm {...props} onDone={close} />}
        </FormDialog>
        {seat.movedFrom && (
          <ConfirmDialog
            intent="unmove"
            values={values}
            question={`Move ${name} back?`}
            done={`${name} is back in ${seat.movedFrom}.`}
            confirmLabel="Undo the move"
            trigger={button("Undo move")}
          >
            They leave {seat.cohort.name}, and their place in {seat.movedFrom} is as it was, with its date. They are
            told by email.
          </ConfirmDialog>
        )}
      </Group>
    );
  }
  return (
    <Group gap="xs">
      {seat.status === "deferred" && (
        <FormDialog title={`A new seat for ${name}`} trigger={button("New seat")}>
          {(close) => <MoveForm {...props} onDone={close} />}
        </FormDialog>
      )}
      {refund}
      <ConfirmDialog
        intent="reopen"
        values={values}
        question={`Enroll ${name} again?`}
        done={`${name} is enrolled again.`}
        confirmLabel="Undo"
        trigger={button("Undo")}
      >
        They go back to being enrolled in {seat.cohort.name}.{" "}
        {seat.status === "withdrawn" && "Interviews that were canceled stay canceled."}
        <CheckboxField name="notify" label="Tell them by email" defaultChecked />
      </ConfirmDialog>
    </Group>
  );
}

/** How and when it ended, with what instructors are not sent. */
export function EndingNote({ seat }: { seat: Pick<Seat, "endedAt" | "endReason" | "refund"> }): ReactNode {
  const { timeZone } = useSchool();
  const parts = [
    seat.endedAt && formatDate(dateIn(seat.endedAt, timeZone)),
    seat.endReason,
    seat.refund && REFUND_DECISIONS[seat.refund],
  ];
  return (
    <Text size="sm" c="dimmed">
      {parts.filter(Boolean).join(" · ")}
    </Text>
  );
}
