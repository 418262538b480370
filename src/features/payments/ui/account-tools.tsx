import type { ReactNode } from "react";
import { useState } from "react";
import { INTERVALS } from "~/features/payments/labels";
import type { Fund, PlanTemplate, Statement } from "~/features/payments/ledger-schemas";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { CheckboxField, optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { MoneyField } from "~/ui/forms/money-field";
import { Text } from "~/ui/kit/text";
import { May } from "~/ui/rights";
import { useMoney } from "~/ui/use-money";
import { useSubmissionKey } from "~/ui/use-submission-key";

export interface AccountChoices {
  templates: PlanTemplate[];
  funds: Fund[];
}

interface FormProps extends AccountChoices {
  course: string;
  onDone(): void;
}

export function TermsFields({ seatLabel }: { seatLabel: string }): ReactNode {
  return (
    <>
      <MoneyField name="depositCents" label="Deposit" optional />
      <FieldRow>
        <TextField name="count" label="Installments" inputMode="numeric" autoComplete="off" />
        <SelectField name="every" label="How often" placeholder={null} options={optionsOf(INTERVALS)} />
      </FieldRow>
      <CheckboxField name="acceptsSeat" label={seatLabel} />
    </>
  );
}

function PlanForm({ course, templates, onDone }: FormProps): ReactNode {
  const own = templates.filter((one) => one.course === course);
  const [templateId, setTemplateId] = useState(own[0]?.id ?? "");
  return (
    <ActionForm intent="plan" values={{ course }} done="They have been mailed the plan." onDone={onDone}>
      <Text size="sm" c="dimmed">
        It spreads their whole balance, and takes the place of any earlier plan or open link.
      </Text>
      {own.length > 0 && (
        <SelectField
          name="templateId"
          label="Plan"
          placeholder="One of their own"
          defaultValue={templateId}
          options={own.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={({ target }) => setTemplateId(target.value)}
        />
      )}
      {!templateId && <TermsFields seatLabel="The deposit is what accepts their seat" />}
      <FieldRow>
        <TextField name="depositOn" type="date" label="Any deposit by (optional)" description="Or else today" />
        <TextField
          name="firstOn"
          type="date"
          label="First installment (optional)"
          description="Or else the first day, or in 30 days"
        />
      </FieldRow>
      <SubmitButton>Set the plan</SubmitButton>
    </ActionForm>
  );
}

function AwardForm({ course, funds, onDone }: FormProps): ReactNode {
  const [requestId, formatCents] = [useSubmissionKey(), useMoney()];
  return (
    <ActionForm intent="award" values={{ course, requestId }} done="The scholarship is awarded." onDone={onDone}>
      <SelectField
        name="fundId"
        label="Fund"
        options={funds.map(({ id, name, leftCents }) => ({
          value: id,
          label: `${name} (${formatCents(leftCents)} left)`,
        }))}
      />
      <MoneyField name="amountCents" label="Amount" />
      <SubmitButton>Award</SubmitButton>
    </ActionForm>
  );
}

const DIRECTIONS = { less: "They owe less", more: "They owe more" };

function CorrectionForm({ course, onDone }: FormProps): ReactNode {
  return (
    <ActionForm
      intent="correct"
      values={{ course, requestId: useSubmissionKey() }}
      done="The correction is entered."
      onDone={onDone}
    >
      <ChoiceField name="direction" label="Correction" options={optionsOf(DIRECTIONS)} initial={["less"]} />
      <MoneyField name="amountCents" label="Amount" />
      <TextField name="note" label="Why" description="For staff. They see only the amount." autoComplete="off" />
      <SubmitButton>Enter it</SubmitButton>
    </ActionForm>
  );
}

/** The page's action handles the intents "plan", "endPlan", "award" and "correct". */
export function AccountTools({
  course,
  statement,
  ...choices
}: AccountChoices & { course: string; statement?: Statement }): ReactNode {
  const dialog = (title: string, Form: typeof PlanForm): ReactNode => (
    <FormDialog title={title} trigger={openButton(title)}>
      {(close) => <Form {...choices} course={course} onDone={close} />}
    </FormDialog>
  );
  const { plan, closed, balanceCents = 1 } = statement ?? {};
  return (
    <May to="payments.manage">
      {balanceCents > 0 && dialog(plan ? "Change the plan" : "Make a plan", PlanForm)}
      {plan && balanceCents > 0 && (
        <ConfirmDialog
          question="End this plan?"
          confirmLabel="End it"
          done="The plan has ended."
          destructive
          intent="endPlan"
          values={{ linkId: plan.linkId }}
          trigger={openButton("End the plan")}
        >
          Its link and its reminders stop, and the whole balance is due once their cohort has begun.
        </ConfirmDialog>
      )}
      {!closed && choices.funds.length > 0 && dialog("Award a scholarship", AwardForm)}
      {!closed && dialog("Correct", CorrectionForm)}
    </May>
  );
}

/** The page's action handles the intent "takeBack". */
export function TakeBack({ entryId, what }: { entryId: number; what: string }): ReactNode {
  return (
    <May to="payments.manage">
      <span data-screen-only>
        <ConfirmDialog
          question={`Take back ${what}?`}
          confirmLabel="Take it back"
          done="It is taken back."
          destructive
          intent="takeBack"
          values={{ entryId: String(entryId) }}
          trigger={openButton("Take back", { "aria-label": `Take back ${what}` })}
        >
          The ledger keeps it, and gets a second entry that undoes it.
        </ConfirmDialog>
      </span>
    </May>
  );
}
