import { type ReactNode, useState } from "react";
import { CandidateEmailField } from "~/features/candidates/ui/candidate-email-field";
import { OFFLINE_METHODS, SECOND_THOUGHTS } from "~/features/payments/labels";
import type { MadeLink, Order } from "~/features/payments/schemas";
import type { ProgrammeSettings } from "~/features/school/programme-schemas";
import { cohortOptions } from "~/features/school/ui/cohort-options";
import type { CohortChoice } from "~/features/training/schemas";
import { CopyField } from "~/ui/copy-field";
import { ActionForm, FieldRow, SubmitButton, useActionForm, useFormState } from "~/ui/forms/action-form";
import { CheckboxField, optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { MoneyField } from "~/ui/forms/money-field";
import { Button } from "~/ui/kit/button";
import { Stack } from "~/ui/kit/layout";
import { Checkbox } from "~/ui/kit/ticks";
import { Notice } from "~/ui/notice";
import { useMoney } from "~/ui/use-money";
import { useSubmissionKey } from "~/ui/use-submission-key";

export interface Catalogue {
  programmes: ProgrammeSettings[];
  cohorts: CohortChoice[];
}

type SaleFormProps = Catalogue & { onDone(): void };

function SaleFields({ programmes, cohorts }: Catalogue): ReactNode {
  const formatCents = useMoney();
  const [course, setCourse] = useState("");
  return (
    <>
      <CandidateEmailField name="email" label="The candidate's email" data-autofocus />
      <SelectField
        name="course"
        label="Program"
        options={programmes
          .filter(({ priceCents }) => priceCents > 0)
          .map(({ code, name, priceCents }) => ({
            value: code,
            label: `${name}, ${formatCents(priceCents)}`,
          }))}
        onChange={({ target }) => setCourse(target.value)}
      />
      <SelectField
        key={course}
        name="cohortId"
        label="Cohort (optional)"
        description="Paying enrolls them in it, if they are admitted and it has room."
        placeholder="None"
        options={cohortOptions(cohorts.filter((cohort) => cohort.course === course && cohort.phase !== "finished"))}
      />
    </>
  );
}

/** Asks the server to be careful, and after its warning offers to go ahead. */
function SecondThoughts(): ReactNode {
  const warned = useFormState().problem?.code === SECOND_THOUGHTS;
  const [insists, setInsists] = useState(false);
  return (
    <>
      {!insists && <input type="hidden" name="careful" value="on" />}
      {(warned || insists) && (
        <Checkbox label="Go ahead all the same" checked={insists} onChange={() => setInsists(!insists)} />
      )}
    </>
  );
}

/** The page's action handles the intent "add". */
export function LinkForm({ onDone, ...catalogue }: SaleFormProps): ReactNode {
  const form = useActionForm<MadeLink>("add");
  const requestId = useSubmissionKey();
  const [mail, setMail] = useState(true);
  if (form.result) {
    return (
      <Stack>
        <Notice tone="good">
          The link is ready{mail && ", and has been mailed to them"}. It asks for what is left to pay, and whoever has
          it can pay it once.
        </Notice>
        <CopyField label="Purchase link" value={form.result.url} />
        <Button onClick={onDone}>Done</Button>
      </Stack>
    );
  }
  return (
    <ActionForm form={form} values={{ requestId }}>
      <SaleFields {...catalogue} />
      <FieldRow>
        <MoneyField name="scholarshipCents" label="Scholarship" optional />
        <TextField name="expiresOn" label="Last day (optional)" type="date" />
      </FieldRow>
      <CheckboxField
        name="mail"
        label="Mail it to them"
        defaultChecked
        onChange={({ target }) => setMail(target.checked)}
      />
      <SecondThoughts />
      <SubmitButton size="md">Make the link</SubmitButton>
    </ActionForm>
  );
}

/** The page's action handles the intent "record". On a record, whose `account` it is needs no asking. */
export function OfflineForm({
  onDone,
  ...props
}: { onDone(): void } & (Catalogue | { account: Record<"email" | "course", string> })): ReactNode {
  const requestId = useSubmissionKey();
  return (
    <ActionForm intent="record" values={{ requestId, ...("account" in props && props.account) }} onDone={onDone}>
      <p>
        For money that came another way. They are mailed a receipt, and their open purchase links for the program are
        revoked.
      </p>
      {"programmes" in props && <SaleFields {...props} />}
      <FieldRow>
        <MoneyField name="amountCents" label="Amount" />
        <SelectField name="method" label="Paid by" options={optionsOf(OFFLINE_METHODS)} />
      </FieldRow>
      <MoneyField
        name="scholarshipCents"
        label="Scholarship"
        optional
        description="One that you gave in their link or with an earlier payment already counts."
      />
      <FieldRow>
        <TextField name="reference" label="Sponsor or reference (optional)" autoComplete="off" />
        <TextField name="paidOn" label="Day, if not today" type="date" />
      </FieldRow>
      <SecondThoughts />
      <SubmitButton size="md">Record it</SubmitButton>
    </ActionForm>
  );
}

/** The page's action handles the intent "refund". */
export function RefundForm({ order, onDone }: { order: Order; onDone(): void }): ReactNode {
  const requestId = useSubmissionKey();

  return (
    <ActionForm intent="refund" values={{ id: order.id, requestId }} onDone={onDone}>
      <p>
        {order.method === "card"
          ? "The money goes back to their card."
          : "This is entered in the books; send the money yourself."}{" "}
        It cannot be undone.
      </p>
      <MoneyField name="amountCents" label="Amount" cents={order.amountCents - order.refundedCents} data-autofocus />
      {order.enrolled && (
        <CheckboxField
          name="owedAgain"
          label="They are to pay it again"
          description="Otherwise a part that goes back comes off their price."
        />
      )}
      {order.enrolled && <CheckboxField name="withdraw" label={`Also withdraw ${order.name} from their cohort`} />}
      <SubmitButton size="md" color="red">
        Refund
      </SubmitButton>
    </ActionForm>
  );
}
