import type { ReactNode } from "react";
import { redirect } from "react-router";
import type { Debtor } from "~/features/payments/ledger-schemas";
import { invoiceInput } from "~/features/payments/ledger-schemas";
import { addDays, dateIn } from "~/platform/time";
import { Disclosure } from "~/ui/disclosure";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { MoneyField } from "~/ui/forms/money-field";
import { withMoneyForm } from "~/ui/forms/money-form";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { useSchool } from "~/ui/school";
import { PageHeader, Panel } from "~/ui/surfaces";
import { useMoney } from "~/ui/use-money";
import { useSubmissionKey } from "~/ui/use-submission-key";
import type { Route } from "./+types/new-invoice";

export { clientAction } from "~/ui/forms/client-action";

const INVOICES = "/admin/payments/invoices";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<Debtor[]> {
  return (await api.ledger.listDebtors()).items;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withMoneyForm(args.context, invoiceInput, async (input) => {
      await args.context.api.ledger.issueInvoice(input);
      return redirect(INVOICES);
    }),
  );
}

export default function NewInvoice({ loaderData }: Route.ComponentProps): ReactNode {
  const [requestId, formatCents, { timeZone }] = [useSubmissionKey(), useMoney(), useSchool()];
  const debtors = loaderData.map((one, place) => ({ ...one, line: `lines[${place}]` }));
  const people = Object.fromEntries(
    debtors.flatMap(({ id, course, line }) => [
      [`${line}.candidateId`, id],
      [`${line}.course`, course],
    ]),
  );
  return (
    <>
      <PageHeader title="Bill a sponsor" back={{ to: INVOICES, label: "Invoices" }} />
      <Stack maw="42rem">
        <Panel>
          <ActionForm values={{ requestId, ...people }}>
            <TextField name="sponsor" label="Sponsor" autoComplete="off" />
            <TextareaField name="address" label="Their address (optional)" rows={2} />
            <FieldRow>
              <TextField name="reference" label="Their reference (optional)" autoComplete="off" />
              <TextField
                name="dueOn"
                type="date"
                label="Due on"
                defaultValue={addDays(dateIn(new Date(), timeZone), 30)}
              />
            </FieldRow>

            <Text size="sm" c="dimmed">
              {debtors.length > 0
                ? "Enter what the sponsor pays for each of its students. The invoice names them."
                : "Nobody owes anything."}
            </Text>
            {[...new Set(debtors.map(({ cohort }) => cohort))].map((cohort, place) => (
              <Disclosure key={cohort} label={cohort} open={place === 0}>
                <Stack gap="xs" mt="xs">
                  {debtors
                    .filter((one) => one.cohort === cohort)
                    .map(({ id, name, balanceCents, line }) => (
                      <MoneyField
                        key={id}
                        name={`${line}.amountCents`}
                        label={`For ${name}`}
                        description={`They owe ${formatCents(balanceCents)}.`}
                      />
                    ))}
                </Stack>
              </Disclosure>
            ))}
            <SubmitButton size="md" w="fit-content">
              Issue the invoice
            </SubmitButton>
          </ActionForm>
        </Panel>
      </Stack>
    </>
  );
}
