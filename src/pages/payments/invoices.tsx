import { IconFileInvoice } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Invoice } from "~/features/payments/ledger-schemas";
import { byEntry, invoicePaymentInput } from "~/features/payments/ledger-schemas";
import { TakeBack } from "~/features/payments/ui/account-tools";
import { byId } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { MoneyField } from "~/ui/forms/money-field";
import { withMoneyForm } from "~/ui/forms/money-form";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Group, Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { PageButton } from "~/ui/rights";
import { EmptyState } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import { useMoney } from "~/ui/use-money";
import { useSubmissionKey } from "~/ui/use-submission-key";
import type { Route } from "./+types/invoices";
import { PaymentsHeader } from "./admin-parts";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<Invoice>> {
  return loadListing(request, listQuery, api.ledger.listInvoices);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { ledger } = args.context.api;
  return submitForm(args, {
    pay: withMoneyForm(args.context, invoicePaymentInput, ledger.recordInvoicePayment),
    takeBack: withForm(byEntry, ledger.takeBackEntry),
    void: withForm(byId, ledger.voidInvoice),
  });
}

function PaymentForm({ invoice, onDone }: { invoice: Invoice; onDone(): void }): ReactNode {
  return (
    <ActionForm
      intent="pay"
      values={{ id: invoice.id, requestId: useSubmissionKey() }}
      done="The payment is recorded."
      onDone={onDone}
    >
      <FieldRow>
        <MoneyField name="amountCents" label="Amount" cents={invoice.leftCents} />
        <TextField name="paidOn" label="Day, if not today" type="date" />
      </FieldRow>
      <TextField name="note" label="Reference (optional)" autoComplete="off" />
      <SubmitButton>Record it</SubmitButton>
    </ActionForm>
  );
}

function InvoiceState({ isVoid, leftCents, daysOverdue, dueOn, payments }: Invoice): ReactNode {
  const formatCents = useMoney();
  const state = isVoid
    ? "Void"
    : leftCents === 0
      ? "Paid"
      : daysOverdue > 0
        ? `Overdue since ${formatDate(dueOn)}`
        : `Due ${formatDate(dueOn)}`;
  return (
    <Stack gap={4} align="start">
      <Tag tone={daysOverdue > 0 ? "warm" : leftCents === 0 && !isVoid ? "good" : "neutral"}>{state}</Tag>
      {payments.map(({ id, on, amountCents }) => (
        <Group key={id} gap="xs">
          <Text size="xs" c="dimmed">
            {formatCents(amountCents)} on {formatDate(on)}
          </Text>
          <TakeBack entryId={id} what={`the payment of ${formatCents(amountCents)}`} />
        </Group>
      ))}
    </Stack>
  );
}

export default function Invoices({ loaderData: list }: Route.ComponentProps): ReactNode {
  const formatCents = useMoney();
  return (
    <>
      <PaymentsHeader
        title="Invoices"
        lead="For an employer or agency that pays for students, who then owe that much less."
      >
        <PageButton to="/admin/payments/invoices/new">Bill a sponsor</PageButton>
      </PaymentsHeader>
      <ListView
        list={list}
        searchLabel="Search by sponsor or number"
        empty={<EmptyState icon={IconFileInvoice} title="No invoices yet" />}
      >
        <DataTable
          caption="Invoices"
          rows={list.items}
          columns={{
            Invoice: ({ id, number, sponsor, lines }) => (
              <div>
                <a href={`/api/v1/invoices/${id}/pdf`} download>
                  No. {number}, {sponsor}
                </a>
                <Text size="xs" c="dimmed" lineClamp={2}>
                  {lines.map(({ name }) => name).join(", ")}
                </Text>
              </div>
            ),
            Total: ({ totalCents }) => formatCents(totalCents),
            Left: ({ leftCents }) => <strong>{formatCents(leftCents)}</strong>,
            Status: (row) => <InvoiceState {...row} />,
            Actions: (row) => (
              <Group gap="xs" justify="end">
                {row.leftCents > 0 && (
                  <FormDialog title={`Payment of invoice ${row.number}`} trigger={openButton("Record a payment")}>
                    {(close) => <PaymentForm invoice={row} onDone={close} />}
                  </FormDialog>
                )}
                {!row.isVoid && row.payments.length === 0 && (
                  <ConfirmDialog
                    question={`Void invoice ${row.number}?`}
                    confirmLabel="Void it"
                    done="It is void."
                    destructive
                    intent="void"
                    values={{ id: row.id }}
                    trigger={openButton("Void")}
                  >
                    Its students owe their parts again.
                  </ConfirmDialog>
                )}
              </Group>
            ),
          }}
        />
      </ListView>
    </>
  );
}
