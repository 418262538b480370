import { IconReceipt } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { METHODS } from "~/features/payments/labels";
import { type Order, type OrderTotals, offlineInput, orderQuery, refundInput } from "~/features/payments/schemas";
import { type Catalogue, OfflineForm, RefundForm } from "~/features/payments/ui/admin-forms";
import { Amount } from "~/features/payments/ui/amount";
import { programmeFilter } from "~/features/school/ui/cohort-options";
import { byId } from "~/platform/fields";
import { DeleteButton } from "~/ui/confirm-dialog";
import { Facts } from "~/ui/facts";
import { AddDialog, FormDialog } from "~/ui/form-dialog";
import { withMoneyForm } from "~/ui/forms/money-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing, readQuery } from "~/ui/lists/listing";
import { May } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { EmptyState, Panel } from "~/ui/surfaces";
import { useMoney } from "~/ui/use-money";
import type { Route } from "./+types/orders";
import { loadCatalogue, Payer, PaymentsHeader } from "./admin-parts";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context,
}: Route.LoaderArgs): Promise<{ list: Listing<Order>; totals: OrderTotals; catalogue: Catalogue }> {
  const { payments } = context.api;
  return {
    list: await loadListing(request, orderQuery, payments.listOrders),
    totals: await payments.totalOrders(readQuery(request, orderQuery)),
    catalogue: await loadCatalogue(context),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { payments } = args.context.api;
  return submitForm(args, {
    record: withMoneyForm(args.context, offlineInput, payments.recordPayment),
    delete: withForm(byId, payments.deleteRecordedPayment),
    refund: withMoneyForm(args.context, refundInput, payments.refundOrder),
  });
}

function RefundButton(order: Order): ReactNode {
  const title = `Refund order ${order.number}`;
  const trigger = (open: () => void): ReactNode =>
    order.refundedCents < order.amountCents && (
      <Button variant="default" size="xs" onClick={open} aria-label={title}>
        Refund
      </Button>
    );
  return (
    <FormDialog title={title} trigger={trigger}>
      {(close) => <RefundForm order={order} onDone={close} />}
    </FormDialog>
  );
}

export default function Orders({ loaderData: { list, totals, catalogue } }: Route.ComponentProps): ReactNode {
  const formatCents = useMoney();
  const { timeZone } = useSchool();
  const { paidCents, refundedCents } = totals;
  return (
    <>
      <PaymentsHeader
        title="Orders"
        lead="Every payment, by card or otherwise. The totals follow the filters, and count a refund on its own day."
      >
        <ExportButton from="/api/v1/orders/export" />
        <May to="payments.manage">
          <AddDialog label="Record a payment">{(close) => <OfflineForm {...catalogue} onDone={close} />}</AddDialog>
        </May>
      </PaymentsHeader>
      <ListView
        list={list}
        searchLabel="Search by name, email or number"
        filters={[programmeFilter(catalogue.programmes), filterOf("method", "Paid by", "Any method", METHODS)]}
        more={[
          { name: "from", label: "Paid on or after", type: "date" },
          { name: "to", label: "Paid on or before", type: "date" },
        ]}
        empty={
          <EmptyState icon={IconReceipt} title="No payments yet">
            Make a purchase link, or record a payment that came from a sponsor or by transfer.
          </EmptyState>
        }
      >
        <Panel>
          <Facts
            items={{
              Received: formatCents(paidCents),
              Refunded: formatCents(refundedCents),
              Net: formatCents(paidCents - refundedCents),
            }}
          />
        </Panel>
        <DataTable
          caption="Orders"
          rows={list.items}
          columns={{
            From: Payer,
            Order: ({ number, paidAt }) => (
              <>
                No. {number}
                <Text size="sm" c="dimmed">
                  <Instant value={paidAt} as="date" timeZone={timeZone} />
                </Text>
              </>
            ),
            For: ({ description, method, reference }) => (
              <>
                {description}
                <Text size="sm" c="dimmed">
                  {[METHODS[method], method !== "card" && reference].filter(Boolean).join(" · ")}
                </Text>
              </>
            ),
            Amount,
            Actions: (order) => (
              <May to="payments.manage">
                <Group gap={6} wrap="nowrap">
                  <RefundButton {...order} />
                  {(order.isTest || (order.method !== "card" && order.refunds.length === 0)) && (
                    <DeleteButton id={order.id} what={`order ${order.number}`}>
                      <p>
                        For a payment that was recorded by mistake, or made as a test. They are told that the receipt is
                        void.
                      </p>
                    </DeleteButton>
                  )}
                </Group>
              </May>
            ),
          }}
        />
      </ListView>
    </>
  );
}
